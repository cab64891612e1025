// Applies the configured rules to each parsed grid, and assembles the parts of a samurai.
#include "core/formats/text/reader.h"

#include "core/base/utf8.h"
#include "core/constraints/registry.h"
#include "core/formats/text/grid_parser.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct text_reader {
    locale_t utf8_locale;
    bool replaces_rules;    // the stated rules replace those of the text
    int pending_part_count; // elements at the end of `parts` that have not been returned yet
    const text_puzzle *deferred_puzzle; // read where a part was expected, and returned next
    text_puzzle parts[SAMURAI_PART_COUNT];
    grid_parser parser;
};

text_reader *text_reader_new(text_read_callback *read_bytes, void *context)
{
    text_reader *reader = malloc(sizeof *reader);
    if (!reader)
        return nullptr;
    memset(reader, 0, offsetof(text_reader, parts));
    grid_parser_init(&reader->parser, read_bytes, context);
    reader->utf8_locale = utf8_create_locale();
    if (reader->utf8_locale)
        return reader;
    free(reader);
    return nullptr;
}

void text_reader_free(text_reader *reader)
{
    grid_parser_close(&reader->parser);
    freelocale(reader->utf8_locale);
    free(reader);
}

void text_reader_configure(text_reader *reader, int rule_flags, unsigned added_rule_flags,
                           bool allows_other_sizes)
{
    reader->replaces_rules = rule_flags != RULE_FLAGS_DETECTED;
    reader->parser.json.stated_rule_flags =
        (reader->replaces_rules ? (unsigned)rule_flags : 0) | added_rule_flags;
    reader->parser.allows_other_sizes = allows_other_sizes;
}

// Reads the next grid and applies the configured rules. A plain classic puzzle gets no spec.
static nine_error read_puzzle_with_spec(text_reader *reader, text_puzzle *puzzle, error_info *error)
{
    const unsigned stated_flags = reader->parser.json.stated_rule_flags;
    puzzle->has_spec = false;
    const nine_error error_code = grid_parser_next(&reader->parser, puzzle, error);
    puzzle_spec *spec = &puzzle->spec;
    if (error_code || !(puzzle->has_spec || spec->symbols.count || stated_flags))
        return error_code;
    if (!puzzle->has_spec || reader->replaces_rules)
        puzzle->possible_rule[0] = '\0';
    if (!puzzle->has_spec) {
        symbol_set symbols = {.count = spec->symbols.count};
        memcpy(symbols.text, spec->symbols.text, (size_t)symbols.count * SYMBOL_SIZE);
        *spec = (puzzle_spec){.size = 9, .box_width = 3, .symbols = symbols, .part = -1};
    }
    puzzle->has_spec = true;
    spec->rule_flags = (reader->replaces_rules ? 0 : spec->rule_flags) | stated_flags;
    const unsigned unsupported_flags = find_unsupported_rules(spec);
    if (!unsupported_flags)
        return NINE_OK;
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64
                     ": the rule \"%s\" is supported only in a single grid of up to %d x %d cells",
                     puzzle->line, get_rule_name(unsupported_flags & -unsupported_flags),
                     MAX_VARIANT_SIZE, MAX_VARIANT_SIZE);
}

static bool is_samurai_part(const text_puzzle *puzzle, int part)
{
    const puzzle_spec *spec = &puzzle->spec;
    return puzzle->has_spec && spec->rule_flags & RULE_SAMURAI && spec->size == 9 &&
           (spec->part < 0 || spec->part == part);
}

// A text may state a shared given in one of its two parts only. Where they have different digits,
// each keeps its own.
static void complete_shared_boxes(text_puzzle parts[SAMURAI_PART_COUNT])
{
    puzzle_board givens = {};
    for (int part = 0; part < SAMURAI_PART_COUNT; part++)
        puzzle_board_add_part(&givens, part, parts[part].givens.digit);
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        digit_board merged_givens = {};
        puzzle_board_copy_part(&givens, part, merged_givens.digit);
        parts[part].givens = board_merge(&parts[part].givens, &merged_givens);
    }
}

// Reads the four parts after `first_part`, and completes their shared boxes.
// If a puzzle is not the expected part, it is deferred to the next call, and an error is returned.
static nine_error read_samurai_parts(text_reader *reader, const text_puzzle *first_part,
                                     error_info *error)
{
    text_puzzle *parts = reader->parts;
    parts[0] = *first_part;
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        const nine_error error_code =
            part ? read_puzzle_with_spec(reader, &parts[part], error) : NINE_OK;
        if (error_code && error_code != NINE_END)
            return error_code;
        if (!error_code && is_samurai_part(&parts[part], part)) {
            parts[part].spec.part = part;
            continue;
        }
        if (!error_code && part)
            reader->deferred_puzzle = &parts[part];
        return set_error(error, NINE_ERROR_FORMAT,
                         "line %" PRIu64
                         ": a samurai needs all its five 9 x 9 grids, in reading order",
                         first_part->line);
    }
    complete_shared_boxes(parts);
    reader->pending_part_count = SAMURAI_PART_COUNT;
    return NINE_OK;
}

static nine_error read_puzzle(text_reader *reader, text_puzzle *puzzle, error_info *error)
{
    if (!reader->pending_part_count) {
        nine_error error_code = NINE_OK;
        if (reader->deferred_puzzle)
            *puzzle = *reader->deferred_puzzle;
        else
            error_code = read_puzzle_with_spec(reader, puzzle, error);
        reader->deferred_puzzle = nullptr;
        if (error_code || !puzzle->has_spec || !(puzzle->spec.rule_flags & RULE_SAMURAI) ||
            (error_code = read_samurai_parts(reader, puzzle, error)))
            return error_code;
    }
    *puzzle = reader->parts[SAMURAI_PART_COUNT - reader->pending_part_count--];
    return NINE_OK;
}

nine_error text_reader_next(text_reader *reader, text_puzzle *puzzle, error_info *error)
{
    locale_t caller_locale = uselocale(reader->utf8_locale);
    nine_error error_code = read_puzzle(reader, puzzle, error);
    uselocale(caller_locale);
    return error_code;
}
