// Collects the operands of batch from the command line and from --files-from.
#ifndef NINE_APPS_CLI_OPERAND_LIST_H
#define NINE_APPS_CLI_OPERAND_LIST_H

#include "apps/batch/batch_options.h"
#include "apps/cli/arguments.h"

typedef struct {
    batch_operand *items;
    size_t count, capacity;
    char *list_text; // the text of --files-from, into which items point
} operand_list;

// Fills `list`, which starts zeroed, or prints an error. Call operand_list_free() in either case.
[[nodiscard]] exit_status operand_list_parse(operand_list *list, const arguments *args);
void operand_list_free(operand_list *list);

#endif
