// Decodes the parameters and run-length encoded fields of a Solo game ID.
#include "core/formats/text/game_id.h"

#include <inttypes.h>
#include <string.h>

constexpr int NUMBER_LIMIT = 1000; // larger than any valid size, digit or sum
constexpr int MIN_DESCRIPTION_LENGTH = 4;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_lowercase_letter(char character)
{
    return character >= 'a' && character <= 'z';
}

static bool consume_character(text_span *text, char expected)
{
    const bool is_match = text->start < text->end && *text->start == expected;
    text->start += is_match;
    return is_match;
}

// Consumes a decimal number and returns it, or 0 if there is none. Saturates near NUMBER_LIMIT.
static int parse_number(text_span *text)
{
    int number = 0;
    for (; text->start < text->end && is_digit(*text->start); text->start++)
        number = number < NUMBER_LIMIT ? 10 * number + *text->start - '0' : NUMBER_LIMIT;
    return number;
}

// Parses parameters such as 2x3, 9jx or 3x3kdb. The letters for symmetry and difficulty are
// ignored.
static bool parse_parameters(text_span text, puzzle_spec *spec)
{
    const int height = parse_number(&text);
    const bool has_width =
        text.end - text.start > 1 && is_digit(text.start[1]) && consume_character(&text, 'x');
    spec->box_width = has_width ? parse_number(&text) : 1;
    spec->size = height * spec->box_width;
    for (const char *cursor = text.start; cursor < text.end; cursor++) {
        if (!*cursor || !strchr("jxkrmadtbieu248", *cursor))
            return false;
        spec->rule_flags |= *cursor == 'j' ? RULE_JIGSAW : *cursor == 'x' ? RULE_DIAGONAL : 0;
        spec->rule_flags |= *cursor == 'k' ? RULE_KILLER : 0;
    }
    if (spec->rule_flags & RULE_JIGSAW)
        spec->box_width = 0;
    return spec->size > 1 && (has_width || spec->rule_flags & RULE_JIGSAW);
}

// Parses `count` cells with values from 1 to `max_value`. A letter is a run of empty cells (a is 1,
// b is 2), and '_' separates adjacent numbers.
static bool parse_cell_numbers(text_span *text, int count, int max_value,
                               uint8_t numbers[MAX_CELLS])
{
    int cell = 0;
    while (text->start < text->end && *text->start != ',' && cell <= count) {
        if (is_lowercase_letter(*text->start)) {
            cell += *text->start++ - 'a' + 1;
        } else if (!consume_character(text, '_')) {
            const int number = parse_number(text);
            if (number < 1 || number > max_value || cell == count)
                return false;
            numbers[cell++] = (uint8_t)number;
        }
    }
    return cell == count;
}

// Parses a comma and the boundary edges of regions or cages. Each character is a run of inner edges
// ('_' is 0, a is 1) followed by a boundary edge, except that z is 25 inner edges alone. The edges
// are listed along the rows and then down the columns, and end with a sentinel boundary edge.
static bool parse_boundary_edges(text_span *text, int size, edge_set *boundary_edges)
{
    const int edges_per_axis = size * (size - 1);
    int edge = 0;
    if (!consume_character(text, ','))
        return false;
    for (; text->start < text->end && *text->start != ','; text->start++) {
        const char character = *text->start;
        edge += character == 'z' ? 25 : is_lowercase_letter(character) ? character - 'a' + 1 : 0;
        if (is_digit(character) || edge > 2 * edges_per_axis)
            return false;
        const int axis = edge / edges_per_axis, line = edge % edges_per_axis / (size - 1);
        const int offset = edge % (size - 1);
        if (character != 'z' && axis < 2)
            add_cell(&boundary_edges->after[axis],
                     axis ? offset * size + line : line * size + offset);
        edge += character != 'z';
    }
    return edge == 2 * edges_per_axis + 1;
}

// Parses the text after the colon. Returns the name of the malformed field, or nullptr on success.
static const char *parse_description(text_span text, text_puzzle *puzzle)
{
    puzzle_spec *spec = &puzzle->spec;
    const int cell_count = spec->size * spec->size;
    if (!parse_cell_numbers(&text, cell_count, spec->size, puzzle->givens.digit))
        return "givens";
    if (spec->rule_flags & RULE_JIGSAW &&
        !parse_boundary_edges(&text, spec->size, &spec->region_edges))
        return "regions";
    if (spec->rule_flags & RULE_KILLER &&
        !parse_boundary_edges(&text, spec->size, &spec->cage_edges))
        return "cages";
    if (spec->rule_flags & RULE_KILLER &&
        !(consume_character(&text, ',') &&
          parse_cell_numbers(&text, cell_count, UINT8_MAX, spec->sums)))
        return "sums";
    return text.end - text.start > 1 && text.start[1] == '_' ? "boundary edges" : nullptr;
}

// Sets `description` to the text after `colon`, and returns whether it is run-length encoded. Plain
// digits, as in "9x9:003020600...", are a labeled board instead.
static bool find_description(const char *colon, const char *end, text_span *description)
{
    bool has_runs = false;
    const char *cursor = colon + 1;
    for (; cursor < end &&
           (is_digit(*cursor) || is_lowercase_letter(*cursor) || *cursor == '_' || *cursor == ',');
         cursor++)
        has_runs |= is_lowercase_letter(*cursor) ||
                    (*cursor == '_' && cursor > colon + 1 && is_digit(cursor[-1]));
    *description = (text_span){colon + 1, cursor};
    return has_runs && cursor - colon > MIN_DESCRIPTION_LENGTH;
}

nine_error read_game_id(line_reader *lines, text_span line, text_puzzle *puzzle, error_info *error)
{
    for (const char *cursor = line.start;
         (cursor = memchr(cursor, ':', (size_t)(line.end - cursor))); cursor++) {
        text_span parameters = {cursor, cursor}, description;
        while (parameters.start > line.start &&
               (is_digit(parameters.start[-1]) || is_lowercase_letter(parameters.start[-1])))
            parameters.start--;
        if (!is_digit(*parameters.start) || !find_description(cursor, line.end, &description))
            continue;
        *puzzle = (text_puzzle){.line = lines->line_number};
        if (!parse_parameters(parameters, &puzzle->spec) || puzzle->spec.size >= NINE_CELLS)
            continue;
        puzzle->has_spec = true;
        puzzle->spec.part = -1;
        line_reader_unread(lines, description.end);
        if (puzzle->spec.size > MAX_SIZE)
            return set_error(error, NINE_ERROR_LIMIT,
                             "line %" PRIu64 ": over the limit of 16 x 16 cells", puzzle->line);
        const char *invalid_field = parse_description(description, puzzle);
        return invalid_field
                   ? set_error(error, NINE_ERROR_FORMAT,
                               "line %" PRIu64
                               ": the %s of this game id do not fit its %d x %d cells; "
                               "copy the whole id",
                               puzzle->line, invalid_field, puzzle->spec.size, puzzle->spec.size)
                   : NINE_OK;
    }
    return NINE_END;
}
