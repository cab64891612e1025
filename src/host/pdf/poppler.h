// Runs one of Poppler's programs on a PDF, without a shell and with a timeout.
#ifndef NINE_HOST_PDF_POPPLER_H
#define NINE_HOST_PDF_POPPLER_H

#include "core/base/cancellation.h"
#include "core/base/error.h"

// The input path to put in `command`. The PDF is the child's standard input.
constexpr char POPPLER_INPUT_PATH[] = "/dev/fd/0";

typedef struct {
    bool succeeded;  // the exit status was 0
    uint8_t *output; // standard output, read-only and followed by a zero byte
    size_t output_size;
    char error_output[4096]; // the start of standard error, as a string
} poppler_result;

// Runs `command`, a nullptr-terminated argument list, on the file `pdf_descriptor`. A nonzero exit
// status is not an error: see `result->succeeded`. Returns NINE_ERROR_MISSING if the program is not
// installed. Kills it and returns NINE_ERROR_LIMIT if `cancellation` (which may be nullptr) is
// triggered, or after 30 seconds; the variable NINESIGHT_RENDER_SECONDS overrides that timeout.
[[nodiscard]] nine_error poppler_run(const char *const command[], int pdf_descriptor,
                                     const cancellation_token *cancellation, poppler_result *result,
                                     error_info *error);

// Frees the output. Does nothing to a zeroed result, or to that of a failed call.
void poppler_free_result(poppler_result *result);

#endif
