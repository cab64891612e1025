// The grammar of fixes. Each parse_ function that takes `const char **text` advances it on success.
#include "core/formats/fix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Parses a number, a letter or ".". After "#" it is a number, whatever the puzzle's symbols are.
static bool parse_digit(const char **text, puzzle_fix *fix)
{
    const bool is_number = skip_prefix(text, "#");
    const char *start = *text;
    const char lowercase = (char)(*start | ' ');
    int digit = 0;
    if (!is_number && lowercase >= 'a' && lowercase <= 'z')
        digit = character_to_digit(*(*text)++);
    else if (!parse_positive_number(text, MAX_SIZE, &digit) && !skip_prefix(text, "0"))
        return skip_prefix(text, ".");
    fix->digit = (uint8_t)digit;
    fix->symbol = (char)(!is_number && *text == start + 1 ? *start : 0);
    return true;
}

static bool parse_notes(const char **text, puzzle_fix *fix)
{
    const char *cursor = *text;
    digit_set digits = 0;
    while (character_to_digit(*cursor))
        digits |= digit_to_set(character_to_digit(*cursor++));
    if ((!digits && !skip_prefix(&cursor, ".")) || !skip_prefix(&cursor, ":notes"))
        return false;
    *text = cursor;
    fix->notes = digits;
    fix->cell_class = NINE_NOTES;
    return true;
}

static bool parse_sum(const char **text, puzzle_fix *fix)
{
    const char *cursor = *text;
    int sum = 0;
    if (!(parse_positive_number(&cursor, UINT8_MAX, &sum) || skip_prefix(&cursor, ".")) ||
        !skip_prefix(&cursor, ":sum"))
        return false;
    *text = cursor;
    fix->target = FIX_TARGET_SUM;
    fix->digit = (uint8_t)sum;
    return true;
}

static bool parse_cell_value(const char **text, puzzle_fix *fix)
{
    if (parse_notes(text, fix) || parse_sum(text, fix))
        return true;
    if (!parse_digit(text, fix))
        return false;
    if (skip_prefix(text, ":clue") || skip_prefix(text, ":given"))
        fix->cell_class = NINE_GIVEN;
    else if (skip_prefix(text, ":entry"))
        fix->cell_class = NINE_ENTRY;
    return true;
}

// Starts at the second cell, which may be any neighbor of the first.
static bool parse_edge(const char **text, puzzle_fix *fix)
{
    int row, column;
    if (!(*text = parse_cell_name(*text, &row, &column)) || !skip_prefix(text, "=") ||
        abs(row - fix->row) + abs(column - fix->column) != 1)
        return false;
    fix->axis = row != fix->row;
    fix->row = (uint8_t)(row < fix->row ? row : fix->row);
    fix->column = (uint8_t)(column < fix->column ? column : fix->column);
    fix->digit = !skip_prefix(text, "no-");
    fix->target = skip_prefix(text, "border") ? FIX_TARGET_BORDER : FIX_TARGET_WALL;
    return fix->target == FIX_TARGET_BORDER || skip_prefix(text, "wall");
}

// Returns the text after a fix of a cell, an edge or a sum, or nullptr.
static const char *parse_cell_fix(const char *text, puzzle_fix *fix)
{
    int row, column;
    if (!(text = parse_cell_name(text, &row, &column)))
        return nullptr;
    fix->row = (uint8_t)row;
    fix->column = (uint8_t)column;
    const bool is_valid = skip_prefix(&text, "-")
                              ? parse_edge(&text, fix)
                              : skip_prefix(&text, "=") && parse_cell_value(&text, fix);
    return is_valid ? text : nullptr;
}

// Returns the rest of the list if a fix may end at `end`, which may be nullptr; or else nullptr.
static const char *skip_separator(const char *end)
{
    return end && (!*end || skip_prefix(&end, ",")) ? end : nullptr;
}

const char *fix_parse(const char *text, puzzle_fix *fix)
{
    int grid = 0;
    if (skip_prefix(&text, "g") && !parse_positive_number(&text, UINT8_MAX, &grid))
        return nullptr;
    *fix = (puzzle_fix){.grid = (uint8_t)grid};
    const char *rest = skip_separator(parse_cell_fix(text, fix));
    if (rest)
        return rest;
    *fix = (puzzle_fix){FIX_TARGET_CONSTRAINT, (uint8_t)grid, .constraint = {}};
    return skip_separator(constraint_fix_parse(text, &fix->constraint));
}

// Returns 0 for an empty cell, and -1 for a symbol that the puzzle lacks. In a 9 x 9 grid, 1 to 9
// are always the indexes of the symbols. An exact match takes precedence over one that ignores
// case.
static int resolve_digit(const constraint_set *constraints, const puzzle_fix *fix)
{
    const symbol_set *symbols = &constraints->spec.symbols;
    const bool is_letter = fix->symbol > '9';
    if (!fix->symbol || (!is_letter && constraints->size == 9))
        return fix->digit;
    const char text[] = {fix->symbol, '\0'};
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < symbols->count; i++)
            if (!(pass == 0 ? strcmp : strcasecmp)(symbols->text[i], text))
                return i + 1;
    return is_letter && !fix->digit ? -1 : fix->digit;
}

static int find_highest_digit(const constraint_set *constraints, const puzzle_fix *fix)
{
    int highest_digit = resolve_digit(constraints, fix);
    FOR_DIGITS (digit, fix->notes)
        highest_digit = digit;
    return highest_digit;
}

// Returns the rule flag that `fix` requires and the puzzle lacks, or 0.
static unsigned find_missing_rule(const constraint_set *constraints, const puzzle_fix *fix)
{
    const unsigned required_flag = fix->target == FIX_TARGET_CELL     ? 0
                                   : fix->target == FIX_TARGET_BORDER ? RULE_JIGSAW
                                                                      : RULE_KILLER;
    return required_flag & ~constraints->spec.rule_flags;
}

int fix_resolve(const constraint_set *constraints, puzzle_fix *fix)
{
    const int size = constraints->size;
    const int cell = fix->row * size + fix->column;
    fix->part = (uint8_t)constraints->spec.part;
    if (fix->target == FIX_TARGET_CONSTRAINT)
        return constraint_fix_check(&fix->constraint, &constraints->spec, (char[FIX_ERROR_SIZE]){})
                   ? 0
                   : -1;
    if (fix->row >= size || fix->column >= size || find_missing_rule(constraints, fix))
        return -1;
    if (fix->target == FIX_TARGET_SUM)
        return cell;
    if (fix->target != FIX_TARGET_CELL)
        return get_neighbor_cell(size, cell, fix->axis) >= 0 ? cell : -1;
    const int highest_digit = find_highest_digit(constraints, fix);
    if (highest_digit < 0 || highest_digit > size)
        return -1;
    fix->digit = (uint8_t)resolve_digit(constraints, fix);
    fix->symbol = '\0';
    return cell;
}

const char *fix_format_error(const constraint_set *constraints, const puzzle_fix *fix,
                             char message[FIX_ERROR_SIZE])
{
    static const char *const TARGET_NAMES[] = {"cell", "border", "wall", "sum"};
    const int row = fix->row + 1, column = fix->column + 1, size = constraints->size;
    const unsigned missing_rule = find_missing_rule(constraints, fix);
    if (fix->target == FIX_TARGET_CONSTRAINT)
        constraint_fix_check(&fix->constraint, &constraints->spec, message);
    else if (missing_rule)
        snprintf(message, FIX_ERROR_SIZE, "the %s at r%dc%d needs a %s, or else --add-rules %s",
                 TARGET_NAMES[fix->target], row, column, get_rule_name(missing_rule),
                 get_rule_name(missing_rule));
    else if (fix->target != FIX_TARGET_CELL)
        snprintf(message, FIX_ERROR_SIZE, "the %s at r%dc%d lies outside a grid of %d x %d",
                 TARGET_NAMES[fix->target], row, column, size, size);
    else if (find_highest_digit(constraints, fix) < 0)
        snprintf(message, FIX_ERROR_SIZE, "r%dc%d=%c names a symbol that the puzzle lacks", row,
                 column, fix->symbol);
    else
        snprintf(message, FIX_ERROR_SIZE, "r%dc%d=%d lies outside a grid of %d x %d", row, column,
                 find_highest_digit(constraints, fix), size, size);
    return message;
}
