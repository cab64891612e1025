// Collects the operands of batch from the command line and from --files-from.
#include "apps/cli/operand_list.h"

#include "apps/cli/operand.h"
#include "apps/cli/terminal.h"
#include "core/base/array.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool add_operand(operand_list *list, const char *text, bool is_puzzle)
{
    batch_operand *added = ARRAY_APPEND(list);
    if (added)
        *added = (batch_operand){text, is_puzzle};
    return added != nullptr;
}

static bool read_stream(FILE *source, char **text, size_t *size)
{
    FILE *copy = open_memstream(text, size);
    if (!copy)
        return false;
    for (int character; (character = getc(source)) != EOF;)
        putc(character, copy);
    bool has_failed = ferror(source) || ferror(copy);
    return fclose(copy) == 0 && !has_failed && *text;
}

// Reads one name per line from `path`, or null-terminated names as `find -print0` writes them.
static exit_status add_operands_from_file(operand_list *list, const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    size_t size = 0;
    bool is_read = file && read_stream(file, &list->list_text, &size);
    int saved_errno = errno;
    if (file && file != stdin)
        fclose(file);
    if (!is_read)
        return print_diagnostic(path, "cannot be read: %s", strerror(saved_errno));
    const char *separators = strlen(list->list_text) < size ? "" : "\r\n";
    for (size_t offset = 0, length; offset < size; offset += length + 1) {
        char *name = list->list_text + offset;
        length = strcspn(name, separators);
        name[length] = '\0';
        if (length > 0 && !add_operand(list, name, false))
            return print_diagnostic(path, "out of memory");
    }
    return EXIT_OK;
}

exit_status operand_list_parse(operand_list *list, const arguments *args)
{
    const char *list_path = get_option_value(args, "files-from");
    if (args->input_count == 0 && !list_path)
        return print_usage_error(args, "name at least one file or directory, or use --files-from");
    nine_reader *reader = nine_reader_new();
    bool added = reader != nullptr;
    for (int i = 0; i < args->input_count && added; i++)
        added = add_operand(list, args->inputs[i], is_inline_puzzle(reader, args->inputs[i]));
    nine_reader_free(reader);
    if (!added)
        return print_diagnostic(nullptr, "out of memory");
    return list_path ? add_operands_from_file(list, list_path) : EXIT_OK;
}

void operand_list_free(operand_list *list)
{
    free(list->items);
    free(list->list_text);
}
