// Anonymous in-memory files, for libraries that write only to a file descriptor.
#ifndef NINE_HOST_OS_SCRATCH_H
#define NINE_HOST_OS_SCRATCH_H

#include <stdio.h>

// Returns an empty stream for reading and writing, or nullptr if out of memory. Close it with
// fclose().
FILE *scratch_open(void);

// Copies the whole of `stream` to `*bytes`, which the caller frees, and its length to `*size`.
// Returns false if out of memory, if `stream` is empty or if an earlier write to it failed.
[[nodiscard]] bool scratch_read(FILE *stream, char **bytes, size_t *size);

#endif
