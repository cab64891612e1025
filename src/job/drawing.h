// Delivers a drawing, which is an image or a book, to memory or to a file.
//
// A failure sets the reader's error message. A host without output functions gives
// NINE_ERROR_MISSING.
#ifndef NINE_JOB_DRAWING_H
#define NINE_JOB_DRAWING_H

#include "job/request.h"

// Returns the format that the extension of `path` names, or NINE_FORMAT_AUTO.
nine_format get_format_from_extension(const char *path);

// Draws the current page, or the book. The reader owns `*bytes` until the next drawing or input.
// After a failure, `*bytes` is nullptr and `*size` is 0.
[[nodiscard]] nine_error draw_to_memory(nine_reader *reader, const drawing_options *options,
                                        const void **bytes, size_t *size);

// Writes the same to `path` atomically. Returns NINE_ERROR_USAGE if `path` is the input.
[[nodiscard]] nine_error draw_to_file(nine_reader *reader, const drawing_options *options,
                                      const char *path);

// The same with the options of the running job, which is first advanced as far as the drawing
// needs. See nine_job_draw_file().
[[nodiscard]] nine_error job_draw_to_memory(nine_reader *reader, const void **bytes, size_t *size);
[[nodiscard]] nine_error job_draw_to_file(nine_reader *reader, const char *path);

#endif
