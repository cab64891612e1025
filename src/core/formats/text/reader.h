// Reads puzzles from text in any supported format, as a stream and in constant memory. See
// docs/text-forms.md for the formats.
#ifndef NINE_FORMATS_TEXT_READER_H
#define NINE_FORMATS_TEXT_READER_H

#include "core/formats/rule_names.h"
#include "core/formats/text/line_reader.h"
#include "core/formats/text_puzzle.h"

typedef struct text_reader text_reader;

// Creates a reader of UTF-8, UTF-16, UTF-32 or Latin-1 text, which calls `read_bytes` with
// `context`. Returns nullptr if out of memory. Release it with text_reader_free().
text_reader *text_reader_new(text_read_callback *read_bytes, void *context);

// `reader` must not be nullptr.
void text_reader_free(text_reader *reader);

// Overrides the rules of every puzzle with the RULE_ bits in `rule_flags`, unless it is
// RULE_FLAGS_DETECTED (the default), and then adds `added_rule_flags`. `allows_other_sizes` enables
// boards other than 9 x 9 that do not declare their size; the default is false.
void text_reader_configure(text_reader *reader, int rule_flags, unsigned added_rule_flags,
                           bool allows_other_sizes);

// Reads the next puzzle, or returns NINE_END. The parts of a samurai come from five consecutive
// calls, and if the first of those succeeds, all do.
// A malformed puzzle gives an error whose message starts with "line N: ", and the next call
// continues after it. After a read error or binary input, the next call returns NINE_END.
[[nodiscard]] nine_error text_reader_next(text_reader *reader, text_puzzle *puzzle,
                                          error_info *error);

#endif
