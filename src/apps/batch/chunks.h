// The container format of the state that a run stores for later runs.
//
// A file has a line with the format's version, and then chunks. Each chunk is a line
// "NAME SIZE CRC32" followed by SIZE bytes, and the last is named "end". Readers skip unknown
// names.
#ifndef NINE_APPS_BATCH_CHUNKS_H
#define NINE_APPS_BATCH_CHUNKS_H

#include "host/os/output.h"

constexpr int CHUNK_NAME_SIZE = 16;

// Opens a temporary file for `path`, and writes the version line. End it with chunks_finish().
[[nodiscard]] nine_error chunks_create(output_file *file, const char *path, error_info *error);

// Appends a chunk of `size` bytes. chunks_finish() reports any write error.
void chunks_add(output_file *file, const char *name, const void *bytes, size_t size);

// Commits `file` atomically. If `error_code` is set, discards it instead and returns that code.
[[nodiscard]] nine_error chunks_finish(output_file *file, nine_error error_code, error_info *error);

typedef struct {
    FILE *stream;
    size_t file_size; // limits the allocation for a corrupt chunk
    char name[CHUNK_NAME_SIZE];
    char *bytes; // null-terminated; the caller may take ownership by setting this to nullptr
    size_t size;
    bool is_complete; // the "end" chunk was reached
} chunk_reader;

// Starts reading `path`. A file that is missing or of another version has no chunks.
void chunks_open(chunk_reader *reader, const char *path);

// Loads the next chunk into `reader`. Returns false at the end, or at a corrupt chunk.
bool chunks_next(chunk_reader *reader);

bool chunk_has_name(const chunk_reader *reader, const char *name);

// Frees `reader`, and returns whether the file was read up to its "end" chunk.
bool chunks_close(chunk_reader *reader);

#endif
