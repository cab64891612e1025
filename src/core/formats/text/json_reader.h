// Handles the JSON objects in a text, before the stages that search arbitrary text for cells.
//
// An object that declares its size or rules is parsed here as a whole. In any other object, the
// solutions are overwritten with spaces, and the later stages parse the remaining text.
#ifndef NINE_FORMATS_TEXT_JSON_READER_H
#define NINE_FORMATS_TEXT_JSON_READER_H

#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

// Zero it at the start of the input. The offsets are those of line_reader_get_offset().
typedef struct {
    unsigned stated_rule_flags; // the user's rules
    uint64_t parsed_end_offset; // of the last complete outermost object
    uint64_t board_end_offset;  // of the last object whose board is left to the later stages
    uint64_t incomplete_line;   // where the last oversized or malformed object starts; 0 if none
    bool is_oversized;          // that object exceeds MAX_LINE_SIZE
    int erase_depth;            // brackets still open in a value that is being erased
    bool has_seen_board;
    bool is_line_split; // the line was split before an object, so lookahead is not possible
} json_reader;

// Parses the first object on `line` that declares its size or rules, which may continue on further
// lines, and unreads the text after it. Returns NINE_END if there is none; `line` may then have
// been moved, overwritten or split.
[[nodiscard]] nine_error read_json_object(json_reader *reader, line_reader *lines, text_span *line,
                                          text_puzzle *puzzle, error_info *error);

#endif
