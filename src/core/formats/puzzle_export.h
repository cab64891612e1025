// Writes a whole puzzle in any text format, and reports what a format would omit.
#ifndef NINE_FORMATS_PUZZLE_EXPORT_H
#define NINE_FORMATS_PUZZLE_EXPORT_H

#include "core/formats/text_writer.h"
#include "core/puzzle/state.h"

#include <stdio.h>

constexpr int EXPORT_MESSAGE_SIZE = 640;

// The digits to write.
typedef enum : uint8_t {
    EXPORT_POSITION, // the givens, entries and notes
    EXPORT_GIVENS,
    EXPORT_SOLUTION, // in a link, as the givens and entries; the status must be NINE_SOLVED
} export_content;

// How much of a puzzle's rules a format holds.
typedef enum : uint8_t {
    EXPORT_COMPLETE,
    EXPORT_WITHOUT_RULES, // only the digits
    EXPORT_IMPOSSIBLE,    // a link would open another puzzle
} export_fidelity;

// Unless the result is EXPORT_COMPLETE, writes the cause and a remedy to `message`.
export_fidelity get_export_fidelity(const constraint_set *constraints, text_format format,
                                    char message[EXPORT_MESSAGE_SIZE]);

// Writes `content` of `state` and a newline, or "no-link" for EXPORT_IMPOSSIBLE. Returns false if
// out of memory.
[[nodiscard]] bool export_puzzle(FILE *stream, const puzzle_state *state, export_content content,
                                 text_format format);

#endif
