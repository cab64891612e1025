// The groups of a constraint set, and the names of its cells, digits and errors.
#include "core/puzzle/constraint_set.h"

bool constraint_set_add_group(constraint_set *constraints, group_type type,
                              const constraint_view *view)
{
    if (!view->handler->is_valid(view, constraints->size))
        return false;
    cell_group *group = &constraints->groups[constraints->group_count];
    const bool is_first = constraints->group_count == 0 || group[-1].type != type;
    *group = (cell_group){.handler = view->handler,
                          .type = type,
                          .number = is_first ? 0 : (uint8_t)(group[-1].number + 1),
                          .cell_count = (uint8_t)view->cell_count,
                          .sum = type == GROUP_CAGE ? (uint8_t)view->value : 0};
    memcpy(group->cells, view->cells, (size_t)view->cell_count * sizeof *view->cells);
    constraints->group_count++;
    if (type != GROUP_CAGE)
        constraints->unit_count = constraints->group_count;
    return true;
}

void constraint_set_add_pair(constraint_set *constraints, const constraint_handler *handler,
                             int first_cell, int second_cell)
{
    if (!constraints->pair_rule_count ||
        constraints->pair_rules[constraints->pair_rule_count - 1].handler != handler)
        constraints->pair_rules[constraints->pair_rule_count++].handler = handler;
    cell_index *pair = constraints->pairs[constraints->pair_count++];
    pair[0] = (cell_index)first_cell;
    pair[1] = (cell_index)second_cell;
    constraints->pair_rules[constraints->pair_rule_count - 1].pair_end = constraints->pair_count;
}

void constraint_set_report_error(constraint_set *constraints, spec_error error, int cell)
{
    if (constraints->spec_error)
        return;
    constraints->spec_error = error;
    constraints->spec_error_cell = cell;
}

cell_set group_get_cells(const cell_group *group)
{
    // Not through a view, since this is the hottest call in setting up a killer's search.
    cell_set cells = {};
    for (int i = 0; i < group->cell_count; i++)
        add_cell(&cells, group->cells[i]);
    return cells;
}

const char *group_get_name(const cell_group *group)
{
    const constraint_view view = group_get_view(group);
    return group->handler->get_name(&view);
}

const char *get_cell_name(const constraint_set *constraints, int cell)
{
    return get_sized_cell_name(constraints->size, cell);
}

const char *get_sized_cell_name(int size, int cell)
{
    static const char names[MAX_SIZE][MAX_SIZE][sizeof "r16c16"] = {
        NUMBERED_NAMES("r1c"),  NUMBERED_NAMES("r2c"),  NUMBERED_NAMES("r3c"),
        NUMBERED_NAMES("r4c"),  NUMBERED_NAMES("r5c"),  NUMBERED_NAMES("r6c"),
        NUMBERED_NAMES("r7c"),  NUMBERED_NAMES("r8c"),  NUMBERED_NAMES("r9c"),
        NUMBERED_NAMES("r10c"), NUMBERED_NAMES("r11c"), NUMBERED_NAMES("r12c"),
        NUMBERED_NAMES("r13c"), NUMBERED_NAMES("r14c"), NUMBERED_NAMES("r15c"),
        NUMBERED_NAMES("r16c")};
    return names[cell / size][cell % size];
}

const char *get_spec_error_name(spec_error error)
{
    static const char *const names[] = {"",          "size",      "regions",   "windows",
                                        "cage-size", "cage-sums", "constraint"};
    return names[error];
}

int character_to_digit(char character)
{
    const int letter_index = (character | ' ') - 'a';
    if (character >= '1' && character <= '9')
        return character - '0';
    return letter_index >= 0 && letter_index <= MAX_SIZE - 10 ? letter_index + 10 : 0;
}

const char *get_symbol_text(const constraint_set *constraints, int digit)
{
    static const char digits[MAX_SIZE + 1][2] = {".", "1", "2", "3", "4", "5", "6", "7", "8",
                                                 "9", "A", "B", "C", "D", "E", "F", "G"};
    const symbol_set *symbols = &constraints->spec.symbols;
    if (symbols->count == 0 || digit == 0)
        return digits[digit];
    // The givens of a valid puzzle may omit one symbol, whose text is then unknown.
    return digit <= symbols->count ? symbols->text[digit - 1] : "?";
}
