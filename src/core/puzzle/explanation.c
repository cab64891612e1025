// Replaces the placeholders in the text of a hint.
#include "core/puzzle/explanation.h"

#include <stdio.h>
#include <string.h>

static void append_bytes(explanation_text *explanation, const char *text, size_t length)
{
    if (explanation->length + length >= explanation->capacity)
        return;
    memcpy(explanation->text + explanation->length, text, length);
    explanation->length += length;
    explanation->text[explanation->length] = '\0';
}

static void append_text(explanation_text *explanation, const char *text)
{
    append_bytes(explanation, text, strlen(text));
}

static void append_number(explanation_text *explanation, int number)
{
    char text[sizeof "-2147483648"];
    snprintf(text, sizeof text, "%d", number);
    append_text(explanation, text);
}

typedef enum : uint8_t { LIST_CELLS, LIST_DIGITS, LIST_UNITS } list_type;

// Appends the names of `members`, with `conjunction` before the last. A digit_set or unit_set is
// passed in the low bits of the cell_set, so that one function lists all three types.
static void append_list(explanation_text *explanation, list_type type, cell_set members,
                        const char *conjunction)
{
    const constraint_set *constraints = explanation->constraints;
    int remaining_count = count_cells(members);
    FOR_CELLS (member, members) {
        if (type == LIST_DIGITS)
            append_text(explanation, get_symbol_text(constraints, member + 1));
        else
            append_text(explanation, type == LIST_CELLS
                                         ? get_cell_name(constraints, member)
                                         : group_get_name(&constraints->groups[member]));
        if (--remaining_count > 0)
            append_text(explanation, remaining_count == 1 ? conjunction : ", ");
    }
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Returns false, and appends nothing, if `argument` is not of the type that `placeholder` takes.
static bool append_argument(explanation_text *explanation, const char *placeholder,
                            const format_argument *argument)
{
    const char *conjunction = strchr(placeholder, '}')[-1] == '|' ? " or " : " and ";
    if (starts_with(placeholder, "{cells")) {
        if (argument->type != ARGUMENT_CELLS)
            return false;
        append_list(explanation, LIST_CELLS, argument->cells, conjunction);
        return true;
    }
    if (starts_with(placeholder, "{text}")) {
        if (argument->type != ARGUMENT_STRING)
            return false;
        append_text(explanation, argument->string);
        return true;
    }
    if (argument->type != ARGUMENT_INTEGER)
        return false;
    if (starts_with(placeholder, "{digits"))
        append_list(explanation, LIST_DIGITS, (cell_set){argument->integer}, conjunction);
    else if (starts_with(placeholder, "{units"))
        append_list(explanation, LIST_UNITS, (cell_set){argument->integer}, conjunction);
    else if (starts_with(placeholder, "{cell}"))
        append_text(explanation, get_cell_name(explanation->constraints, (int)argument->integer));
    else if (starts_with(placeholder, "{digit}"))
        append_text(explanation, get_symbol_text(explanation->constraints, (int)argument->integer));
    else if (starts_with(placeholder, "{number}"))
        append_number(explanation, (int)argument->integer);
    else if (starts_with(placeholder, "{unit}"))
        append_text(explanation,
                    group_get_name(&explanation->constraints->groups[argument->integer]));
    else
        return false;
    return true;
}

void append_format_arguments(explanation_text *explanation, const format_argument *arguments)
{
    if (!explanation->text)
        return;
    const char *format = arguments->string;
    const format_argument *argument = arguments + 1;
    for (const char *placeholder; (placeholder = strchr(format, '{'));) {
        append_bytes(explanation, format, (size_t)(placeholder - format));
        format = strchr(placeholder, '}') + 1;
        if (!append_argument(explanation, placeholder, argument))
            append_bytes(explanation, placeholder, (size_t)(format - placeholder));
        if (argument->type != ARGUMENT_END)
            argument++;
    }
    append_text(explanation, format);
}
