// Creates readers, and opens and closes their inputs.
#ifndef NINE_JOB_READER_H
#define NINE_JOB_READER_H

#include "core/base/cancellation.h"
#include "host/host.h"

// Returns a reader that uses `host`, which must outlive it; nullptr if allocation fails.
nine_reader *reader_new(const host_functions *host);

// Closes the input and frees `reader`, which may be nullptr.
void reader_free(nine_reader *reader);

// Returns the cause of the latest failure of any function that took `reader`.
const char *reader_get_error_message(const nine_reader *reader);

// Copies `password` for the PDF and ZIP inputs that are opened later. nullptr clears it.
[[nodiscard]] nine_error reader_set_password(nine_reader *reader, const char *password);

// Each closes the previous input and opens another, as the nine_open_ function of the same name
// does. Files and descriptors give NINE_ERROR_MISSING on a host without decoders. `cancellation`
// may be nullptr; it and `bytes` must outlive the input.
[[nodiscard]] nine_error reader_open_file(nine_reader *reader, const char *path);
[[nodiscard]] nine_error reader_open_descriptor(nine_reader *reader, int descriptor);
[[nodiscard]] nine_error reader_open_memory(nine_reader *reader, const void *bytes, size_t size,
                                            const cancellation_token *cancellation);
[[nodiscard]] nine_error reader_open_pixels(nine_reader *reader, const nine_pixels *pixels);
[[nodiscard]] nine_error reader_open_frame(nine_reader *reader, const nine_pixels *pixels);

// Ends the job and frees the input, its results and its drawing. Settings and models remain.
void reader_close(nine_reader *reader);

#endif
