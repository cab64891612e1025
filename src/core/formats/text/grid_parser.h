// Drives the stages of text parsing, and returns one grid at a time:
//
//   bytes -> line_reader -> tokenizer -> cell_run -> row_queue -> text_grid -> alphabet -> puzzle
//
// Each line is first offered to the parsers of specific formats, such as JSON and game IDs.
#ifndef NINE_FORMATS_TEXT_GRID_PARSER_H
#define NINE_FORMATS_TEXT_GRID_PARSER_H

#include "core/formats/text/json_reader.h"
#include "core/formats/text/markup.h"
#include "core/formats/text/side_by_side.h"

typedef struct {
    // The options of text_reader_configure() are this and `json.stated_rule_flags`.
    bool allows_other_sizes;

    json_reader json;
    run_scanner scanner;
    bool is_on_board_line;  // `scanner` is within a line of whole boards
    bool line_has_puzzle;   // that line had a board with empty cells, so a full one is its solution
    bool input_has_puzzle;  // so did any earlier line of whole boards
    bool has_state_section; // the queued rows were followed by the "[State]" of an .sdk file

    // Results that are returned after the rows in `queue`, to keep the input order.
    nine_error pending_error_code;
    error_info pending_error;
    bool has_pending_puzzle; // in `pending_puzzle`
    int pending_grid_count;  // grids of `side_by_side` that are not yet enqueued

    // An unreadable link among other text is an error only if the input yields nothing else.
    error_info citation_error;
    bool has_result;

    // Scratch space.
    cell_run run, other_run;
    text_grid grid;

    // grid_parser_init() zeroes only the fields before `queue.rows`, so that unused pages of the
    // large buffers take no memory.
    row_queue queue;
    side_by_side_grids side_by_side;
    text_puzzle pending_puzzle;
    char markup_buffer[MARKUP_LINE_SIZE];
    line_reader lines;
} grid_parser;

// Initializes `parser` with the default options, to call `read_bytes` with `context`. Release it
// with grid_parser_close().
void grid_parser_init(grid_parser *parser, text_read_callback *read_bytes, void *context);
void grid_parser_close(grid_parser *parser);

// Reads the next grid, with the results and errors of text_reader_next(). Sets `puzzle->has_spec`
// only if the text determines the size or rules, so the caller must clear it first. The thread must
// be using a locale from utf8_create_locale().
[[nodiscard]] nine_error grid_parser_next(grid_parser *parser, text_puzzle *puzzle,
                                          error_info *error);

#endif
