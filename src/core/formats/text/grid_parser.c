// Dispatches each line to the parser for its format, and returns the grids in input order.
#include "core/formats/text/grid_parser.h"

#include "core/formats/text/alphabet.h"
#include "core/formats/text/candidate_string.h"
#include "core/formats/text/game_id.h"
#include "core/formats/text/hodoku.h"
#include "core/formats/text/other_sizes.h"
#include "core/formats/text/pencil_mark_row.h"
#include "core/formats/text/puzzle_link.h"
#include "core/formats/text/run_classifier.h"
#include "core/formats/text/sudokuwiki.h"
#include "core/formats/text/table_row.h"
#include "core/formats/text/wrapped_board.h"

#include <string.h>

void grid_parser_init(grid_parser *parser, text_read_callback *read_bytes, void *context)
{
    memset(parser, 0, offsetof(grid_parser, queue.rows));
    line_reader_init(&parser->lines, read_bytes, context);
}

void grid_parser_close(grid_parser *parser)
{
    line_reader_close(&parser->lines);
}

// The fast path for large collections: a line that starts with 81 digits and dots, and is too short
// to hold a second board. Returns false for any other line.
static bool parse_plain_line(text_span line, text_puzzle *puzzle)
{
    ptrdiff_t size = line.end - line.start;
    if (size < NINE_CELLS || size >= 2 * (ptrdiff_t)NINE_CELLS)
        return false;
    if (size > NINE_CELLS && !strchr(" \t,;#", line.start[NINE_CELLS]))
        return false;
    uint8_t digits[NINE_CELLS], has_invalid_cell = 0;
    // The last cell is handled separately, because a loop over 80 cells vectorizes exactly.
    for (int cell = 0; cell < NINE_CELLS - 1; cell++) {
        digits[cell] = (uint8_t)(line.start[cell] == '.' ? 0 : line.start[cell] - '0');
        has_invalid_cell |= digits[cell] > 9;
    }
    char last_character = line.start[NINE_CELLS - 1];
    digits[NINE_CELLS - 1] = (uint8_t)(last_character == '.' ? 0 : last_character - '0');
    if (has_invalid_cell || digits[NINE_CELLS - 1] > 9)
        return false;
    puzzle->givens = puzzle->entries = (digit_board){};
    memcpy(puzzle->givens.digit, digits, NINE_CELLS);
    puzzle->spec.symbols.count = 0;
    puzzle->note_cells = (cell_set){};
    return true;
}

static bool scan_board_run(run_scanner *scanner, cell_run *run)
{
    while (scan_run(scanner, run))
        if (is_board_run(run))
            return true;
    return false;
}

static bool is_unsolved_board(const cell_run *run)
{
    return run->count == NINE_CELLS && run->statistics.blank_count > 0;
}

static nine_error convert_run(grid_parser *parser, const cell_run *run, text_puzzle *puzzle,
                              error_info *error)
{
    uint64_t line_number = parser->lines.line_number;
    if (run->count != NINE_CELLS)
        return set_cell_count_error(line_number, run->count, error);
    memcpy(parser->grid.cells, run->cells, sizeof run->cells);
    for (int row = 0; row < 9; row++)
        parser->grid.line_numbers[row] = line_number;
    return convert_text_grid(&parser->grid, puzzle, error);
}

// Copies the digits of `saved_state` that are not givens to the entries of `puzzle`. Does nothing
// to a board of symbols, since each grid numbers its symbols separately.
static void set_entries(text_puzzle *puzzle, const text_puzzle *saved_state)
{
    for (int cell = 0; cell < NINE_CELLS && !puzzle->spec.symbols.count; cell++)
        puzzle->entries.digit[cell] =
            puzzle->givens.digit[cell] ? 0 : saved_state->givens.digit[cell];
}

// Reads the next board on the current line, skipping solutions and long numbers beside a puzzle.
// Returns NINE_END after the last.
static nine_error read_board_on_line(grid_parser *parser, text_puzzle *puzzle, error_info *error)
{
    cell_run *run = &parser->run, *following_run = &parser->other_run;
    while (scan_board_run(&parser->scanner, run)) {
        bool is_full = run->statistics.blank_count == 0, is_short = run->count < NINE_CELLS * 3 / 4;
        if ((is_full || is_short) && parser->line_has_puzzle)
            continue;
        if (is_full && parser->input_has_puzzle && text_contains(run->preceding_text, "solution"))
            continue;
        run_scanner lookahead = parser->scanner;
        bool has_following = scan_board_run(&lookahead, following_run);
        if ((is_full || is_short) && has_following && is_unsolved_board(following_run))
            continue;

        parser->line_has_puzzle = !is_full;
        parser->input_has_puzzle |= !is_full;
        nine_error error_code = convert_run(parser, run, puzzle, error);
        if (!error_code && has_following &&
            text_contains(following_run->preceding_text, "entries")) {
            text_puzzle saved_state = {};
            parser->scanner = lookahead;
            error_code = convert_run(parser, following_run, &saved_state, error);
            if (!error_code)
                set_entries(puzzle, &saved_state);
        }
        return error_code;
    }
    parser->is_on_board_line = false;
    return NINE_END;
}

static bool is_comment(text_span line)
{
    while (line.start < line.end && strchr(" \t\"", *line.start))
        line.start++;
    ptrdiff_t size = line.end - line.start;
    bool is_puzzle_number = size > NINE_CELLS && line.start[1] >= '1' && line.start[1] <= '9';
    return (size >= 1 && *line.start == '#' && !is_puzzle_number) ||
           (size >= 2 && memcmp(line.start, "//", 2) == 0);
}

// Handles a line without a whole board as a divider, an empty line, a list fragment, a row or a
// title. `run` is its longest run.
static void enqueue_longest_run(grid_parser *parser, text_span line, const cell_run *run)
{
    const run_scanner *scanner = &parser->scanner;
    row_queue *queue = &parser->queue;
    if (is_divider_line(scanner, run)) {
        row_queue_add_gap(queue, GAP_DIVIDER);
    } else if (run->count == 0 && !scanner->prose_word_count) {
        if (scanner->has_bracket)
            row_queue_end_group(queue);
        else
            row_queue_add_gap(queue, GAP_EMPTY_LINE);
    } else if (run->count > 0 && is_list_fragment(scanner, run)) {
        row_queue_add_cells(queue, run, parser->lines.line_number);
    } else if (run->count > 0 && is_row_run(scanner, run, row_queue_is_mid_grid(queue))) {
        row_queue_add_row(queue, run, parser->lines.line_number);
    } else {
        parser->has_state_section = queue->count > 0 && text_contains(line, "[state]");
        row_queue_close(queue);
    }
}

// Enqueues the 81 `cells` as a complete grid, separate from any earlier rows.
static void enqueue_board(grid_parser *parser, const cell_run *cells, uint64_t line_number)
{
    row_queue_add_gap(&parser->queue, GAP_END - 1 - parser->queue.gap);
    row_queue_add_cells(&parser->queue, cells, line_number);
    row_queue_close(&parser->queue);
}

// Handles a line of delimited or fixed-width fields. Returns false for any other line.
static bool try_table_row(grid_parser *parser, text_span line)
{
    cell_run *row = &parser->run;
    if (parser->scanner.list_depth > 0 || !parse_table_row(line, row))
        return false;
    int written_count = count_written_cells(&row->statistics);
    bool has_wide_margin = row->count < NINE_CELLS / 2 && written_count <= MAX_ROW_CELLS;
    if (row->count <= MAX_ROW_CELLS || has_wide_margin) {
        row_queue_add_row(&parser->queue, row, parser->lines.line_number);
        return true;
    }
    if (written_count >= NINE_CELLS)
        return false;
    if (written_count > 0 && row->count == NINE_CELLS) {
        enqueue_board(parser, row, parser->lines.line_number);
    } else if (written_count > 0) {
        parser->pending_error_code =
            set_cell_count_error(parser->lines.line_number, row->count, &parser->pending_error);
    }
    row_queue_close(&parser->queue);
    return true;
}

// Handles a line of pencil marks. Returns false for any other line.
static bool try_pencil_mark_row(grid_parser *parser, text_span line)
{
    cell_run *row = &parser->run;
    if (!parse_pencil_mark_row(line, row))
        return false;
    if (row->count == NINE_CELLS)
        enqueue_board(parser, row, parser->lines.line_number);
    else
        row_queue_add_row(&parser->queue, row, parser->lines.line_number);
    return true;
}

// Enqueues the cells of `line`, or sets `is_on_board_line` if it contains whole boards.
static void classify_line(grid_parser *parser, text_span line)
{
    if (try_pencil_mark_row(parser, line) || try_table_row(parser, line))
        return;
    cell_run *run = &parser->run, *longest_run = &parser->other_run;
    scanner_start_line(&parser->scanner, line);
    run_scanner initial_scanner = parser->scanner;
    run_clear(longest_run);
    while (scan_run(&parser->scanner, run)) {
        if (is_board_run(run)) {
            parser->scanner = initial_scanner;
            parser->is_on_board_line = true;
            parser->line_has_puzzle = false;
            row_queue_close(&parser->queue);
            return;
        }
        if (run->count > longest_run->count)
            *longest_run = *run;
    }
    enqueue_longest_run(parser, line, longest_run);
}

// Handles a candidate string, grids side by side or a wrapped board that starts on `line`. Returns
// false if there is none.
static bool try_multiline_formats(grid_parser *parser, text_span *line)
{
    line_reader *lines = &parser->lines;
    error_info *error = &parser->pending_error;
    const uint64_t first_line_number = lines->line_number;
    nine_error error_code = read_candidate_string(lines, line, &parser->run, error);
    const bool is_between_bands = parser->queue.count % 9 == 3 || parser->queue.count % 9 == 6;
    if (error_code == NINE_END && !row_queue_is_mid_grid(&parser->queue) && !is_between_bands &&
        !parser->scanner.list_depth) {
        error_code = read_side_by_side_grids(lines, line, &parser->side_by_side, error);
        parser->pending_grid_count = error_code ? 0 : parser->side_by_side.grid_count;
        if (error_code == NINE_END)
            error_code = read_wrapped_board(lines, line, &parser->run, error);
    }
    if (error_code == NINE_END)
        return false;
    parser->pending_error_code = error_code;
    if (error_code || parser->pending_grid_count)
        row_queue_close(&parser->queue);
    else
        enqueue_board(parser, &parser->run, first_line_number);
    return true;
}

// Handles the formats that determine their own size or rules, by setting the pending puzzle or
// error. Returns false if none starts on `line`.
static bool try_formats_with_spec(grid_parser *parser, text_span *line)
{
    line_reader *lines = &parser->lines;
    error_info *error = &parser->pending_error;
    nine_error error_code =
        read_json_object(&parser->json, lines, line, &parser->pending_puzzle, error);
    if (parser->json.is_line_split)
        return false;
    if (error_code == NINE_END)
        error_code = read_puzzle_link(lines, *line, parser->json.stated_rule_flags,
                                      &parser->pending_puzzle, error, &parser->citation_error);
    if (error_code == NINE_END)
        error_code = read_sudokuwiki_string(lines, *line, &parser->pending_puzzle, error);
    if (error_code == NINE_END)
        error_code = read_hodoku_line(lines, *line, &parser->pending_puzzle, error);
    if (error_code == NINE_END)
        error_code = read_game_id(lines, *line, &parser->pending_puzzle, error);
    if (error_code == NINE_END && parser->json.stated_rule_flags & RULE_JIGSAW)
        error_code = parse_jigsaw_line(lines, *line, &parser->pending_puzzle);
    if (error_code == NINE_END && parser->allows_other_sizes &&
        !row_queue_is_mid_grid(&parser->queue))
        error_code = read_other_size_board(lines, line, &parser->pending_puzzle, error);
    if (error_code == NINE_END)
        return false;
    parser->pending_error_code = error_code;
    parser->has_pending_puzzle = !error_code;
    parser->scanner.list_depth = 0;
    row_queue_close(&parser->queue);
    return true;
}

// Returns true if `line` is a plain line, and has been parsed into `puzzle`. Otherwise updates the
// row queue or the pending results, and returns false.
static bool process_line(grid_parser *parser, text_span line, text_puzzle *puzzle)
{
    const bool is_plain = parser->queue.count == 0 && parse_plain_line(line, puzzle);
    puzzle->line = parser->lines.line_number;
    if (is_plain && !could_be_candidate_string(&puzzle->givens))
        return true;
    if (is_comment(line))
        row_queue_add_gap(&parser->queue, GAP_EMPTY_LINE);
    else if (!try_formats_with_spec(parser, &line) &&
             (parser->json.is_line_split || !try_multiline_formats(parser, &line)))
        classify_line(parser, strip_markup(line, parser->markup_buffer));
    return false;
}

// Returns pending results in input order, and reads further lines when none remains.
static nine_error read_grid(grid_parser *parser, text_puzzle *puzzle, error_info *error)
{
    for (;;) {
        nine_error error_code = NINE_END;
        text_span line;
        if (row_queue_is_ready(&parser->queue)) {
            error_code = row_queue_pop_grid(&parser->queue, &parser->grid, error);
            if (error_code == NINE_OK)
                error_code = convert_text_grid(&parser->grid, puzzle, error);
        } else if (parser->pending_error_code) {
            error_code = parser->pending_error_code;
            *error = parser->pending_error;
            parser->pending_error_code = NINE_OK;
            return error_code;
        } else if (parser->has_pending_puzzle) {
            parser->has_pending_puzzle = false;
            *puzzle = parser->pending_puzzle;
            return NINE_OK;
        } else if (parser->pending_grid_count) {
            enqueue_side_by_side_grid(
                &parser->side_by_side,
                parser->side_by_side.grid_count - parser->pending_grid_count--, &parser->queue);
        } else if (parser->is_on_board_line) {
            error_code = read_board_on_line(parser, puzzle, error);
        } else if ((parser->pending_error_code =
                        line_reader_next(&parser->lines, &line, &parser->pending_error))) {
            row_queue_close(&parser->queue);
        } else if (process_line(parser, line, puzzle)) {
            return NINE_OK;
        }
        if (error_code != NINE_END)
            return error_code;
    }
}

nine_error grid_parser_next(grid_parser *parser, text_puzzle *puzzle, error_info *error)
{
    nine_error error_code = read_grid(parser, puzzle, error);
    if (error_code == NINE_END && !parser->has_result && parser->citation_error.message[0]) {
        *error = parser->citation_error;
        error_code = NINE_ERROR_FORMAT;
    }
    parser->has_result = true;
    // In an .sdk file, a second grid under "[State]" holds the entries.
    if (!parser->has_state_section || parser->queue.count > 0)
        return error_code;
    parser->has_state_section = false;
    if (error_code)
        return error_code;
    text_puzzle saved_state = {};
    error_code = read_grid(parser, &saved_state, error);
    if (error_code == NINE_OK)
        set_entries(puzzle, &saved_state);
    return error_code == NINE_END ? NINE_OK : error_code;
}
