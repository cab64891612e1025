// Parses the boards, notes, symbols, regions and cages of a record.
#include "core/formats/record_reader.h"

#include "core/constraints/registry.h"
#include "core/formats/cell_names.h"
#include "core/formats/constraint_fix.h"
#include "core/formats/record_constraints.h"
#include "core/formats/rule_names.h"
#include "core/formats/sumless_cages.h"
#include "core/formats/text/json_board.h"
#include "core/formats/text/json_rules.h"
#include "core/formats/text/rules_text.h"

#include <inttypes.h>

static bool parse_notes(json_value notes, text_puzzle *puzzle)
{
    const int size = puzzle->spec.size;
    for (json_value item = {}; json_next_item(notes, &item);) {
        const int cell = parse_record_cell(item, size);
        if (cell < 0 || !json_next_item(notes, &item))
            return false;
        for (json_value digit = {}; json_next_item(item, &digit);) {
            const int number = json_parse_small_integer(digit);
            if (number < 1 || number > size)
                return false;
            puzzle->notes[cell] |= digit_to_set(number);
        }
        if (puzzle->notes[cell] && !puzzle->givens.digit[cell] && !puzzle->entries.digit[cell])
            add_cell(&puzzle->note_cells, cell);
    }
    return true;
}

// Rejects spaces, quotes, backslashes and control characters, because symbols are written unescaped
// to JSON and to terminals.
static bool parse_symbols(json_value list, puzzle_spec *spec)
{
    symbol_set *symbols = &spec->symbols;
    for (json_value item = {}; json_next_item(list, &item); symbols->count++) {
        if (symbols->count == spec->size)
            return false;
        char *text = symbols->text[symbols->count];
        if (!json_copy_string(item, text, SYMBOL_SIZE) || !*text)
            return false;
        for (const uint8_t *byte = (uint8_t *)text; *byte; byte++)
            if (*byte <= ' ' || *byte == '"' || *byte == '\\' || *byte == 0x7F ||
                (*byte == 0xC2 && byte[1] < 0xA0))
                return false;
    }
    return !symbols->count || symbols->count == spec->size;
}

static bool parse_box(json_value box, puzzle_spec *spec)
{
    if (box.start)
        spec->box_width = json_parse_small_integer(json_get_member(box, "width"));
    return !box.start || (spec->box_width > 0 && spec->size % spec->box_width == 0);
}

static bool parse_edges(json_value value, int size, edge_set *edges)
{
    if (size < 1 || !json_has_type(value, '"') || value.end - value.start != size * size + 2 ||
        strspn(value.start + 1, "0123") != (size_t)size * (size_t)size)
        return false;
    for (int cell = 0; cell < size * size; cell++)
        for (int axis = 0; axis < 2; axis++)
            if ((value.start[1 + cell] - '0') >> axis & 1 &&
                get_neighbor_cell(size, cell, axis) >= 0)
                add_cell(&edges->after[axis], cell);
    return true;
}

static bool are_box_borders(int size, int box_width, const edge_set *borders)
{
    const edge_set box_borders = find_box_edges(size, box_width);
    return !has_any_cell((box_borders.after[0] ^ borders->after[0]) |
                         (box_borders.after[1] ^ borders->after[1]));
}

// Sets `region_labels` if `labels` form complete regions, of which one has several pieces.
static void label_split_regions(puzzle_spec *spec, const uint8_t labels[])
{
    const int size = spec->size;
    uint8_t numbers[UINT8_MAX + 1] = {}, areas[MAX_CELLS];
    int cell_counts[UINT8_MAX + 1] = {}, region_count = 0;
    for (int cell = 0; cell < size * size; cell++) {
        if (!cell_counts[labels[cell]]++)
            numbers[labels[cell]] = (uint8_t)++region_count;
        if (region_count > size || cell_counts[labels[cell]] > size)
            return;
    }
    const bool is_split = label_areas(size, &spec->region_edges, areas) > size;
    for (int cell = 0; is_split && cell < size * size; cell++)
        spec->region_labels[cell] = numbers[labels[cell]];
}

void set_regions(puzzle_spec *spec, const uint8_t labels[])
{
    spec->region_edges = find_boundary_edges(spec->size, labels);
    label_split_regions(spec, labels);
    for (int width = 1; width <= spec->size && !(spec->rule_flags & RULE_JIGSAW); width++)
        if (spec->size % width == 0 && are_box_borders(spec->size, width, &spec->region_edges)) {
            spec->box_width = spec->box_width ? spec->box_width : width;
            return;
        }
    spec->rule_flags |= RULE_JIGSAW;
}

static bool parse_regions(json_value record, puzzle_spec *spec)
{
    const json_value regions = json_get_member(record, "regions");
    if (!regions.start)
        return !(spec->rule_flags & RULE_JIGSAW) ||
               parse_edges(json_get_member(record, "borders"), spec->size, &spec->region_edges);
    digit_board labels;
    if (json_has_type(regions, '"') && regions.end - regions.start == spec->size * spec->size + 2)
        set_regions(spec, (const uint8_t *)regions.start + 1);
    else if (json_parse_board(regions, &labels) == spec->size)
        set_regions(spec, labels.digit);
    else
        return false;
    return true;
}

static constexpr char INVALID_CAGES_MESSAGE[] =
    "cages must be like {\"sum\": 15, \"cells\": [\"r1c1\", \"r1c2\"]}, with null for no sum";

static bool parse_cages(json_value list, puzzle_spec *spec)
{
    for (json_value cage = {}; json_next_item(list, &cage);) {
        cell_index cells[MAX_CONSTRAINT_LENGTH];
        const json_value sum = json_unquote(json_get_member(cage, "sum"));
        const constraint_view view = {
            &cage_handler, sum.start == sum.end ? 0 : json_parse_small_integer(sum),
            parse_cell_list(json_get_member(cage, "cells"), spec->size, cells), cells};
        // A sum under another key must not be mistaken for none.
        for (json_value key, value = {}; !view.value && json_next_member(cage, &key, &value);)
            if (json_parse_small_integer(json_unquote(value)) >= 0 && !json_equals(key, "id"))
                return false;
        if (add_parsed_constraint(spec, &view, &(error_info){}))
            return false;
    }
    return list.start || !(spec->rule_flags & RULE_KILLER);
}

// Parses "walls" and "sums", for a record that has no "cages", or has a "flaw": then "cages" omits
// the malformed ones.
static bool parse_cage_edges_and_sums(json_value record, puzzle_spec *spec)
{
    const json_value sums = json_get_member(record, "sums");
    cell_set markers = {};
    for (json_value item = {}; json_next_item(sums, &item);) {
        const int cell = parse_record_cell(item, spec->size);
        if (cell < 0 || !json_next_item(sums, &item))
            return false;
        const bool is_null = json_equals(item, "null") || json_equals(item, "None");
        const int sum = is_null ? 0 : json_parse_small_integer(item);
        if (sum < 0 || sum > UINT8_MAX)
            return false;
        spec->sums[cell] = (uint8_t)sum;
        if (is_null)
            add_cell(&markers, cell);
    }
    return parse_edges(json_get_member(record, "walls"), spec->size, &spec->cage_edges) &&
           list_marked_cages(spec, markers);
}

const char *parse_record_puzzle(json_value record, json_value givens, text_puzzle *puzzle)
{
    puzzle_spec *spec = &puzzle->spec;
    const json_value size = json_get_member(record, "size"),
                     entries = json_get_member(record, "entries");
    spec->size = json_parse_board(givens, &puzzle->givens);
    if (!spec->size ||
        (json_parse_small_integer(size) >= 0 && json_parse_small_integer(size) != spec->size))
        return "givens need a character for each cell: . or 1 to 9, then A to G, up to its size";
    if (entries.start && json_parse_board(entries, &puzzle->entries) != spec->size)
        return "entries need a character for each cell, as its givens do";
    FOR_CELLS (cell, board_get_filled_cells(&puzzle->givens))
        puzzle->entries.digit[cell] = 0;
    if (!parse_notes(json_get_member(record, "notes"), puzzle))
        return "notes must be like {\"r1c3\": [1, 2, 4]}";
    if (!parse_symbols(json_get_member(record, "symbols"), spec))
        return "symbols must be a letter or emoji for each digit";
    if (!parse_box(json_get_member(record, "box"), spec))
        return "box must be like {\"width\": 3, \"height\": 2}, and divide its size";
    if (!parse_regions(record, spec))
        return "regions need a letter for each cell";
    spec->part = json_parse_small_integer(json_get_member(record, "part")) - 1;
    const json_value cages = json_get_member(record, "cages");
    const bool uses_walls = json_get_member(record, "walls").start &&
                            (json_get_member(record, "flaw").start || !cages.start);
    const bool has_valid_cages =
        uses_walls ? parse_cage_edges_and_sums(record, spec) : parse_cages(cages, spec);
    return has_valid_cages ? nullptr : INVALID_CAGES_MESSAGE;
}

// Other JSON, which includes the records of release 1.0, is searched for boards like any text.
bool is_record(json_value value)
{
    const json_value givens = json_get_member(value, "givens");
    if (!json_has_type(givens, '"') && !json_is_board(givens))
        return false;
    return json_parse_small_integer(json_get_member(value, "size")) > 0 ||
           json_has_type(json_get_member(value, "rules"), '[') ||
           json_has_type(json_get_member(value, "notes"), '{');
}

// Parses "constraints". A rule such as thermo must not be declared without them, since the puzzle
// would be solved as if it were absent. Only the "rules" of a record that has "constraints" may
// name a rule without any.
[[nodiscard]] static nine_error parse_listed_constraints(json_value object, text_puzzle *puzzle,
                                                         error_info *error)
{
    const json_value list = json_get_member(object, "constraints");
    puzzle_spec *spec = &puzzle->spec;
    error_info cause;
    const nine_error error_code = parse_record_constraints(list, spec, &cause);
    if (error_code)
        return set_error(error, error_code, "line %" PRIu64 ": %.220s", puzzle->line,
                         cause.message);
    unsigned missing_flags =
        spec->rule_flags & get_listed_rule_flags() & ~find_used_rule_flags(spec);
    if (list.start)
        missing_flags &= ~json_find_named_rules(json_get_member(object, "rules")).flags;
    if (!missing_flags)
        return NINE_OK;
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64 ": the rule \"%s\" needs its \"constraints\", as a list of "
                     "objects like {\"type\": \"thermo\", \"cells\": [\"r1c1\", \"r1c2\"]}",
                     puzzle->line, get_rule_name(missing_flags & -missing_flags));
}

nine_error parse_record(json_value object, unsigned stated_rule_flags, text_puzzle *puzzle,
                        error_info *error)
{
    const declared_rules declared = json_find_record_rules(object);
    if (declared.unsupported.start)
        return reject_unsupported_rule(puzzle->line, declared.unsupported, error);
    json_value givens = json_get_member(object, "givens");
    const int board_count = givens.start ? 1 : json_count_boards(object, &givens);
    if (board_count != 1)
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64
                         ": this JSON object has rules and %d boards; give each puzzle "
                         "an object of its own, with \"givens\" and \"rules\"",
                         puzzle->line, board_count);
    puzzle->spec.rule_flags = declared.flags;
    const char *problem = parse_record_puzzle(object, givens, puzzle);
    if (problem)
        return set_error(error, NINE_ERROR_FORMAT, "line %" PRIu64 ": a record's %s", puzzle->line,
                         problem);
    const nine_error error_code = parse_listed_constraints(object, puzzle, error);
    return error_code ? error_code
                      : check_rules_text(puzzle->line, declared.prose,
                                         puzzle->spec.rule_flags | stated_rule_flags, error);
}
