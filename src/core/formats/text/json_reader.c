// Finds the JSON objects on a line, and parses them or erases their solutions.
#include "core/formats/text/json_reader.h"

#include "core/formats/record_reader.h"
#include "core/formats/text/fpuzzles.h"
#include "core/formats/text/json_board.h"
#include "core/formats/text/json_rules.h"

#include <inttypes.h>
#include <string.h>

constexpr int MIN_BOARD_LENGTH = 16; // in characters, for a 4 x 4 board

// The state of one call of read_json_object().
typedef struct {
    json_reader *reader;
    line_reader *lines;
    text_span *line;
    const char *position;
    const char *text_end; // the end of the line, or after lookahead the end of the buffered text
    bool has_looked_ahead;
} line_cursor;

// Scans the value at `offset` from the cursor. Buffers further lines if the value continues on
// them, which invalidates earlier pointers into the text.
static nine_error scan_value(line_cursor *cursor, ptrdiff_t offset, json_value *value,
                             error_info *error)
{
    *value = json_scan(cursor->position + offset, cursor->text_end);
    if (value->start || value->end < cursor->text_end || cursor->has_looked_ahead)
        return NINE_OK;
    const ptrdiff_t column = cursor->position - cursor->line->start;
    text_span lookahead;
    const nine_error error_code =
        line_reader_peek(cursor->lines, cursor->line, MAX_LINE_SIZE, &lookahead, error);
    if (error_code)
        return error_code;
    cursor->has_looked_ahead = true;
    cursor->position = cursor->line->start + column;
    cursor->text_end = lookahead.end;
    *value = json_scan(cursor->position + offset, cursor->text_end);
    return NINE_OK;
}

// Erases the line from the cursor until `erase_depth` brackets have closed.
static void erase_open_value(line_cursor *cursor)
{
    const char *start = cursor->position, *end = cursor->line->end;
    int *depth = &cursor->reader->erase_depth;
    while (*depth > 0 && cursor->position < end) {
        const char character = *cursor->position;
        *depth += (character == '{' || character == '[') - (character == '}' || character == ']');
        cursor->position =
            character == '"' ? json_scan(cursor->position, end).end : cursor->position + 1;
    }
    line_reader_erase(cursor->lines, start, cursor->position);
}

static bool is_solution(json_value key, json_value value)
{
    return value.end - value.start > MIN_BOARD_LENGTH &&
           (json_has_type(value, '"') || json_has_type(value, '[') || json_has_type(value, '{')) &&
           json_is_solution_key(key);
}

// Erases the solutions of an object whose board is left to the later stages. Returns false if it
// has a solved board, and neither it nor the input before it has a puzzle.
static bool erase_solutions(line_cursor *cursor, json_value object)
{
    bool has_solved_board = false, may_have_puzzle = false;
    for (json_value key, value = {}; json_next_member(object, &key, &value);) {
        if (is_solution(key, value)) {
            has_solved_board |= json_is_board(value);
            // Keep the brackets or quotes, so that the object can be scanned again.
            line_reader_erase(cursor->lines, value.start + 1, value.end - 1);
            continue;
        }
        may_have_puzzle |= value.end - value.start > NINE_CELLS;
        if (json_is_board(value)) {
            cursor->reader->has_seen_board = true;
            cursor->reader->board_end_offset = line_reader_get_offset(cursor->lines, object.end);
        }
    }
    return !has_solved_board || may_have_puzzle || cursor->reader->has_seen_board;
}

static bool contains_record(json_value value)
{
    bool is_found = is_record(value);
    for (json_value item = {}; !is_found && json_next_item(value, &item);)
        is_found = contains_record(item);
    return is_found;
}

// Returns whether the size or rules of `object` would be lost if it were parsed as plain text.
static bool needs_parsing(json_value object)
{
    if (is_record(object) || is_fpuzzles_object(object))
        return true;
    const declared_rules declared = json_find_rules(object);
    if (declared.unsupported.start)
        return true;
    return (has_declared_rules(declared) || json_is_board(json_get_member(object, "regions"))) &&
           !contains_record(object);
}

// Parses `object` into `puzzle`. Returns NINE_END if it is left to the later stages.
static nine_error read_complete_object(line_cursor *cursor, json_value object, text_puzzle *puzzle,
                                       error_info *error)
{
    json_reader *reader = cursor->reader;
    line_reader *lines = cursor->lines;
    const uint64_t line_number = lines->line_number,
                   end_offset = line_reader_get_offset(lines, object.end);
    if (end_offset > reader->parsed_end_offset)
        reader->parsed_end_offset = end_offset;
    nine_error error_code;
    if (!needs_parsing(object)) {
        if (erase_solutions(cursor, object))
            return NINE_END;
        error_code =
            set_error(error, NINE_ERROR_FORMAT,
                      "line %" PRIu64 ": this JSON object has a solution but no puzzle; to read "
                      "that board, rename its key to \"givens\"",
                      line_number);
    } else if (reader->board_end_offset > line_reader_get_offset(lines, cursor->line->start) &&
               reader->board_end_offset <= line_reader_get_offset(lines, object.start)) {
        // The puzzle of an earlier object on this line must be returned first.
        cursor->line->end = object.start;
        line_reader_split(lines, object.start);
        reader->is_line_split = true;
        return NINE_END;
    } else {
        *puzzle = (text_puzzle){.line = line_number, .has_spec = true};
        reader->has_seen_board = true;
        error_code = is_fpuzzles_object(object) && !is_record(object)
                         ? parse_fpuzzles_object(object, reader->stated_rule_flags, puzzle, error)
                         : parse_record(object, reader->stated_rule_flags, puzzle, error);
    }
    line_reader_skip_to(lines, cursor->line->start, object.end);
    return error_code;
}

static nine_error reject_incomplete_object(const json_reader *reader, error_info *error)
{
    if (reader->is_oversized)
        return set_error(error, NINE_ERROR_LIMIT,
                         "line %" PRIu64
                         ": this JSON object is longer than the limit of 1 MB for a "
                         "puzzle and its rules",
                         reader->incomplete_line);
    return set_error(error, NINE_ERROR_FORMAT,
                     "line %" PRIu64
                     ": this JSON object is truncated, malformed or nested more than %d "
                     "levels deep, so its rules cannot be read",
                     reader->incomplete_line, JSON_MAX_DEPTH);
}

// Handles a member of an incomplete object. A list of puzzles may have any length, but a board that
// is a direct member is rejected, because its rules may lie beyond the buffered text.
static nine_error read_isolated_member(line_cursor *cursor, error_info *error)
{
    json_reader *reader = cursor->reader;
    json_value key = json_scan(cursor->position, cursor->line->end), value;
    const char *value_start = json_skip_colon(key, cursor->line->end);
    if (!value_start) {
        cursor->position = key.end;
        return NINE_END;
    }
    const ptrdiff_t offset = value_start - cursor->position;
    const nine_error error_code = scan_value(cursor, offset, &value, error);
    if (error_code)
        return error_code;
    key = json_scan(cursor->position, cursor->line->end);
    cursor->position += offset;
    if (json_is_solution_key(key)) {
        if (cursor->position < cursor->line->end && strchr("[{", *cursor->position)) {
            cursor->position++;
            reader->erase_depth = 1;
            erase_open_value(cursor);
        } else {
            line_reader_erase(cursor->lines, cursor->position, value.end);
        }
        return NINE_END;
    }
    const bool is_board = json_is_board(value);
    if (!(is_board && (reader->is_oversized || json_equals(key, "givens"))) &&
        !has_declared_rules(json_find_member_rules(key, value)))
        return NINE_END;
    reader->erase_depth = 1;
    erase_open_value(cursor);
    line_reader_unread(cursor->lines, cursor->position);
    return reject_incomplete_object(reader, error);
}

static nine_error read_object(line_cursor *cursor, text_puzzle *puzzle, error_info *error)
{
    json_value object;
    nine_error error_code = scan_value(cursor, 0, &object, error);
    if (error_code)
        return error_code;
    error_code = NINE_END;
    if (!json_starts_object(cursor->position, cursor->text_end)) {
        // Skip other braces, such as a C initializer or a set of candidates.
    } else if (object.start) {
        error_code = read_complete_object(cursor, object, puzzle, error);
    } else {
        cursor->reader->incomplete_line = cursor->lines->line_number;
        cursor->reader->is_oversized = object.end - cursor->line->start >= MAX_LINE_SIZE;
    }
    cursor->position++;
    return error_code;
}

nine_error read_json_object(json_reader *reader, line_reader *lines, text_span *line,
                            text_puzzle *puzzle, error_info *error)
{
    line_cursor cursor = {reader, lines, line, line->start, line->end, false};
    reader->is_line_split = false;
    if (!reader->incomplete_line && !memchr(line->start, '{', (size_t)(line->end - line->start)))
        return NINE_END;
    // In JSON Lines, a truncated record must not cause the next one to be erased.
    if (line->start < line->end && *line->start == '{')
        reader->erase_depth = 0;
    erase_open_value(&cursor);
    nine_error error_code = NINE_END;
    while (error_code == NINE_END && cursor.position < line->end) {
        if (*cursor.position == '{')
            error_code = read_object(&cursor, puzzle, error);
        else if (*cursor.position == '"' && reader->incomplete_line &&
                 line_reader_get_offset(lines, cursor.position) >= reader->parsed_end_offset)
            error_code = read_isolated_member(&cursor, error);
        else
            cursor.position++;
    }
    return error_code;
}
