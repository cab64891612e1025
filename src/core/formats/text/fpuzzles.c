// Converts an f-puzzles object to a puzzle with its regions, cages and rules.
#include "core/formats/text/fpuzzles.h"

#include "core/formats/constraint_fix.h"
#include "core/formats/fpuzzles_keys.h"
#include "core/formats/record_constraints.h"
#include "core/formats/record_reader.h"
#include "core/formats/text/fpuzzles_constraints.h"
#include "core/formats/text/fpuzzles_drawings.h"
#include "core/formats/text/json_board.h"
#include "core/formats/text/json_rules.h"
#include "core/formats/text/rules_text.h"
#include "core/puzzle/validator.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool is_fpuzzles_object(json_value object)
{
    json_value row = {}, cell = {};
    return json_next_item(json_get_member(object, "grid"), &row) && json_has_type(row, '[') &&
           json_next_item(row, &cell) && json_has_type(cell, '{');
}

// Returns whether the member `key` has a parser of its own, or is an editor's setting.
static bool is_known_key(json_value key)
{
    static const char *const KNOWN_KEYS[] = {
        "grid",          "solution",           "negative",
        "disabledlogic", "highlightConflicts", "truecandidatesoptions"};
    for (size_t index = 0; index < sizeof KNOWN_KEYS / sizeof *KNOWN_KEYS; index++)
        if (json_equals(key, KNOWN_KEYS[index]))
            return true;
    return is_fpuzzles_constraint_key(key) || is_fpuzzles_drawing_key(key);
}

static unsigned find_switch_flag(json_value key)
{
    const fpuzzles_switch *entry = FPUZZLES_SWITCHES;
    while (entry->key && !json_equals(key, entry->key))
        entry++;
    return entry->rule_flag;
}

// Treats every unknown member that is enabled as a rule.
static declared_rules find_rules(json_value object)
{
    declared_rules declared = {.prose = json_get_member(object, "ruleset")};
    for (json_value key, value = {}; json_next_member(object, &key, &value);) {
        const unsigned switch_flag = find_switch_flag(key);
        if (switch_flag || is_known_key(key)) {
            declared.flags |= json_is_enabled(value) ? switch_flag : 0;
            continue;
        }
        const declared_rules member = json_find_member_rules(key, value);
        if (member.unsupported.start)
            return member;
        if ((json_is_enabled(value) && !member.flags) ||
            member.flags & (get_listed_rule_flags() | RULE_KILLER))
            return (declared_rules){.unsupported = key};
        declared.flags |= member.flags;
    }
    return declared;
}

static int count_items(json_value array)
{
    int count = 0;
    for (json_value item = {}; json_next_item(array, &item);)
        count++;
    return count;
}

// Returns the digits in the list of pencil marks `key`, or -1 if one is out of range.
static int parse_pencil_marks(json_value object, const char *key, int size)
{
    const json_value list = json_get_member(object, key);
    int digits = 0;
    for (json_value item = {}; json_next_item(list, &item);) {
        const int digit = json_parse_small_integer(json_unquote(item));
        if (digit < 1 || digit > size)
            return -1;
        digits |= digit_to_set(digit);
    }
    return digits;
}

// Stores the digit, notes and region index of `cell`. Returns false if one is invalid.
static bool parse_cell(json_value object, int cell, text_puzzle *puzzle, uint8_t regions[MAX_CELLS])
{
    const int size = puzzle->spec.size;
    const json_value value = json_unquote(json_get_member(object, "value")),
                     region = json_get_member(object, "region"),
                     color = json_get_member(object, "c");
    const int digit = value.start != value.end ? json_parse_small_integer(value) : 0;
    const int region_index =
        region.start ? json_parse_small_integer(region) : get_default_region(size, cell);
    const int given_marks = parse_pencil_marks(object, "givenPencilMarks", size);
    int notes = parse_pencil_marks(object, "centerPencilMarks", size);
    notes = notes         ? notes
            : given_marks ? given_marks
                          : parse_pencil_marks(object, "cornerPencilMarks", size);
    if (!json_has_type(object, '{') || digit < 0 || digit > size || region_index < 0 ||
        region_index >= size || notes < 0 || given_marks < 0)
        return false;
    digit_board *target =
        json_is_enabled(json_get_member(object, "given")) ? &puzzle->givens : &puzzle->entries;
    target->digit[cell] = (uint8_t)digit;
    regions[cell] = (uint8_t)region_index;
    if (notes && !digit) {
        puzzle->notes[cell] = (digit_set)notes;
        add_cell(&puzzle->note_cells, cell);
    }
    puzzle->excluded_digits[cell] = (digit_set)(given_marks ? ~given_marks : 0);
    if (given_marks)
        snprintf(puzzle->possible_rule, POSSIBLE_RULE_SIZE, "its \"givenPencilMarks\"");
    else if (color.start && !json_equals(color, "#FFFFFF") && !puzzle->possible_rule[0])
        snprintf(puzzle->possible_rule, POSSIBLE_RULE_SIZE, "the colour of its cells");
    return true;
}

// Returns the name of a rule in a cell's `object`, or an absent value. A null region is a cell
// outside all regions.
static json_value find_cell_rule(json_value object)
{
    static constexpr char NULL_REGION[] = "region: null";
    for (json_value key, value = {}; json_next_member(object, &key, &value);) {
        if (json_equals(key, "given") || json_equals(key, "centerPencilMarks") ||
            json_equals(key, "givenPencilMarks"))
            continue;
        const json_value name = json_find_member_rules(key, value).unsupported;
        if (name.start)
            return name;
        if (json_equals(key, "region") && json_equals(value, "null"))
            return (json_value){NULL_REGION, NULL_REGION + strlen(NULL_REGION)};
    }
    return (json_value){};
}

[[nodiscard]] static nine_error parse_grid(json_value object, text_puzzle *puzzle,
                                           error_info *error)
{
    const json_value grid = json_get_member(object, "grid");
    const int size = puzzle->spec.size = count_items(grid);
    bool is_valid = size >= 2 && size <= MAX_SIZE;
    uint8_t regions[MAX_CELLS] = {};
    int cell = 0;
    for (json_value row = {}; is_valid && json_next_item(grid, &row);) {
        is_valid = count_items(row) == size;
        for (json_value item = {}; is_valid && json_next_item(row, &item); cell++) {
            const json_value rule = find_cell_rule(item);
            if (rule.start)
                return reject_unsupported_rule(puzzle->line, rule, error);
            is_valid = parse_cell(item, cell, puzzle, regions);
        }
    }
    if (!is_valid)
        return set_error(
            error, NINE_ERROR_FORMAT,
            "line %" PRIu64 ": \"grid\" must be a square of up to 16 x 16 cells like "
            "{\"value\": 5, \"given\": true}, with each value, mark and region within its size",
            puzzle->line);
    if (!json_get_member(object, "size").start &&
        !has_any_cell(board_get_filled_cells(&puzzle->givens)))
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64
                         ": no cell of \"grid\" has a \"value\" with \"given\": true",
                         puzzle->line);
    set_regions(&puzzle->spec, regions);
    return NINE_OK;
}

// In f-puzzles, a dot exempts its edge from "nonconsecutive", which is then the negative rule of
// white dots. With "ratio" in "negative", it is that of both colors. A puzzle with black dots and
// no exemption is identified by its rules text.
[[nodiscard]] static nine_error parse_negative_rules(json_value object, puzzle_spec *spec,
                                                     error_info *error)
{
    const json_value list = json_get_member(object, "negative"),
                     prose = json_get_member(object, "ruleset");
    for (json_value item = {}; json_next_item(list, &item);) {
        if (json_equals(item, "xv"))
            spec->rule_flags |= RULE_NEGATIVE_XV;
        else if (json_equals(item, "ratio") &&
                 spec->rule_flags & (RULE_NON_CONSECUTIVE | RULE_NEGATIVE_KROPKI))
            spec->rule_flags =
                (spec->rule_flags & ~(unsigned)RULE_NON_CONSECUTIVE) | RULE_NEGATIVE_KROPKI;
        else
            return set_error(error, NINE_ERROR_FORMAT,
                             "unsupported rule or constraint \"negative\" for \"%s\"%s",
                             quote_name(item, (char[QUOTED_NAME_SIZE]){}),
                             json_equals(item, "ratio") ? ", without \"nonconsecutive\"" : "");
    }
    char words[JSON_WORDS_SIZE];
    json_split_words(prose, words);
    if (spec->rule_flags & RULE_NON_CONSECUTIVE &&
        spec->rule_flags & (RULE_KROPKI | RULE_CONSECUTIVE) &&
        !strstr(words, FPUZZLES_NO_EXEMPTION_WORDS))
        spec->rule_flags ^= RULE_NON_CONSECUTIVE | RULE_NEGATIVE_CONSECUTIVE;
    return NINE_OK;
}

// A "solution" that violates a constraint shows that the puzzle gives it another meaning. One that
// differs from the givens is left over from an earlier version, and shows nothing.
[[nodiscard]] static nine_error check_solution(json_value object, const text_puzzle *puzzle,
                                               error_info *error)
{
    const puzzle_spec *spec = &puzzle->spec;
    digit_board solution = {};
    if (json_parse_board(json_get_member(object, "solution"), &solution) != spec->size ||
        board_count_filled(&solution) < spec->size * spec->size ||
        has_any_cell(board_find_differences(&solution, &puzzle->givens) &
                     board_get_filled_cells(&puzzle->givens)))
        return NINE_OK;
    constraint_set constraints;
    constraint_violation violation = {};
    if (!constraint_set_build(&constraints, spec) ||
        !find_next_violation(&constraints, &solution, &violation))
        return NINE_OK;
    return set_error(
        error, NINE_ERROR_FORMAT,
        "its \"solution\" conflicts with %s at %s, so the puzzle changes that rule in a "
        "way that is not supported",
        violation.name, get_cell_name(&constraints, get_first_cell(violation.cells)));
}

// Parses all rules but the regions. The error message has no line number.
[[nodiscard]] static nine_error parse_rules(json_value object, text_puzzle *puzzle,
                                            error_info *error)
{
    constexpr unsigned BOTH_DIAGONALS = RULE_RISING_DIAGONAL | RULE_FALLING_DIAGONAL;
    puzzle_spec *spec = &puzzle->spec;
    nine_error error_code;
    if ((error_code = parse_fpuzzles_constraints(object, spec, error)) ||
        (error_code = parse_fpuzzles_drawings(object, puzzle, error)))
        return error_code;
    spec->rule_flags = (spec->rule_flags & ~get_listed_rule_flags()) | find_used_rule_flags(spec);
    if ((spec->rule_flags & BOTH_DIAGONALS) == BOTH_DIAGONALS)
        spec->rule_flags = (spec->rule_flags & ~BOTH_DIAGONALS) | RULE_DIAGONAL;
    error_code = parse_negative_rules(object, spec, error);
    return error_code ? error_code : check_solution(object, puzzle, error);
}

nine_error parse_fpuzzles_object(json_value object, unsigned stated_rule_flags, text_puzzle *puzzle,
                                 error_info *error)
{
    const declared_rules declared = find_rules(object);
    if (declared.unsupported.start)
        return reject_unsupported_rule(puzzle->line, declared.unsupported, error);
    puzzle->spec = (puzzle_spec){.rule_flags = declared.flags, .part = -1};
    nine_error error_code = parse_grid(object, puzzle, error);
    if (error_code)
        return error_code;
    error_info cause;
    if ((error_code = parse_rules(object, puzzle, &cause)))
        return set_error(error, error_code, "line %" PRIu64 ": %.220s", puzzle->line,
                         cause.message);
    const unsigned rule_flags = puzzle->spec.rule_flags | stated_rule_flags;
    const json_value sentence = find_unexplained_sentence(declared.prose, rule_flags);
    if (sentence.start && !puzzle->possible_rule[0])
        snprintf(puzzle->possible_rule, POSSIBLE_RULE_SIZE, "its rules text \"%s\"",
                 quote_name(sentence, (char[QUOTED_NAME_SIZE]){}));
    return check_rules_text(puzzle->line, declared.prose, rule_flags, error);
}
