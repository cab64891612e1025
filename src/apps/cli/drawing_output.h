// Implements -o FILE: draws the pages of one input as the job finishes them. Each function prints
// its own errors.
#ifndef NINE_APPS_CLI_DRAWING_OUTPUT_H
#define NINE_APPS_CLI_DRAWING_OUTPUT_H

#include "apps/cli/arguments.h"
#include "ninesight.h"

typedef struct {
    const arguments *args;
    const char *path;        // nullptr without -o, and after a drawing has failed
    bool has_undrawn_puzzle; // set by the caller for each puzzle result
    int drawn_page_count;
} drawing_output;

// Validates the drawing options in `args`, and sets the output format of `request` for a PDF.
[[nodiscard]] exit_status drawing_output_init(drawing_output *output, const arguments *args,
                                              nine_request *request);

// Checks that the open input, named `source`, can be drawn to the path, before any page is read.
[[nodiscard]] exit_status drawing_output_check_input(const drawing_output *output,
                                                     const nine_reader *reader, const char *source);

// Draws the page that `page_end` ends, if it had a puzzle. The first image goes to the path, and
// later ones to the path with "-pN" before its extension. A PDF is written after the last page.
[[nodiscard]] exit_status drawing_output_end_page(drawing_output *output, nine_reader *reader,
                                                  const nine_result *page_end);

#endif
