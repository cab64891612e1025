// Expands the operands of the command line into the inputs of a plan.
#ifndef NINE_APPS_BATCH_INPUT_LIST_H
#define NINE_APPS_BATCH_INPUT_LIST_H

#include "apps/batch/plan.h"

// Adds the files of `count` operands to `plan`, each name once, and directories recursively in
// natural order. Inputs that cannot be read twice, such as pipes, are copied to STATE_DIRECTORY.
[[nodiscard]] nine_error list_inputs(const batch_options *options, const batch_operand operands[],
                                     size_t count, batch_plan *plan, error_info *error);

#endif
