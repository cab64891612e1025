// Atomic file output: data goes to a hidden temporary file in the destination's directory, which is
// renamed when it is complete. Functions that can fail return NINE_ERROR_WRITE or
// NINE_ERROR_MEMORY.
#ifndef NINE_HOST_OS_OUTPUT_H
#define NINE_HOST_OS_OUTPUT_H

#include "core/base/error.h"

#include <stdio.h>
#include <sys/stat.h>

// The name prefix of temporary files, by which a later run deletes those that a killed run left.
#define OUTPUT_TEMPORARY_PREFIX ".ninesight-part-"

typedef struct {
    FILE *stream;         // the caller writes here; output_commit() detects write errors
    char *path;           // the destination, with symbolic links resolved
    char *temporary_path; // nullptr for a pipe or device, which is written directly
} output_file;

// Opens `file` for writing to `path`. A file that is replaced keeps its permissions. After success,
// the caller must call output_commit() or output_discard().
[[nodiscard]] nine_error output_open(output_file *file, const char *path, error_info *error);

// Closes `file` and renames it to its destination. On failure, the destination is unchanged and the
// temporary file is deleted.
[[nodiscard]] nine_error output_commit(output_file *file, error_info *error);

// Closes `file` and deletes the temporary file. Does nothing to a closed or zeroed `file`.
void output_discard(output_file *file);

// Atomically replaces `path` with `size` bytes.
[[nodiscard]] nine_error output_write(const char *path, const void *bytes, size_t size,
                                      error_info *error);

// Whether `file` describes a regular file and `path` refers to it (same device and inode).
bool output_is_file(const char *path, const struct stat *file);

// Creates the directory `path` and any missing parents. Succeeds if it exists already.
[[nodiscard]] nine_error output_create_directory(const char *path, error_info *error);

#endif
