// Writes and reads chunk files.
#include "apps/batch/chunks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

constexpr char VERSION_LINE[] = "ninesight batch state, format 1\n";
constexpr char END_CHUNK[] = "end";

constexpr int LINE_SIZE = 64;

nine_error chunks_create(output_file *file, const char *path, error_info *error)
{
    nine_error error_code = output_open(file, path, error);
    if (!error_code)
        fputs(VERSION_LINE, file->stream);
    return error_code;
}

void chunks_add(output_file *file, const char *name, const void *bytes, size_t size)
{
    fprintf(file->stream, "%s %zu %08lx\n", name, size, size ? crc32_z(0, bytes, size) : 0);
    if (size)
        fwrite(bytes, 1, size, file->stream);
}

nine_error chunks_finish(output_file *file, nine_error error_code, error_info *error)
{
    if (error_code) {
        output_discard(file);
        return error_code;
    }
    chunks_add(file, END_CHUNK, nullptr, 0);
    return output_commit(file, error);
}

static bool stop_reading(chunk_reader *reader)
{
    if (reader->stream)
        fclose(reader->stream);
    reader->stream = nullptr;
    return false;
}

void chunks_open(chunk_reader *reader, const char *path)
{
    *reader = (chunk_reader){.stream = fopen(path, "rbe")};
    char line[LINE_SIZE];
    struct stat status;
    if (!reader->stream || !fgets(line, sizeof line, reader->stream) ||
        strcmp(line, VERSION_LINE) != 0 || fstat(fileno(reader->stream), &status) != 0)
        stop_reading(reader);
    else
        reader->file_size = (size_t)status.st_size;
}

static bool read_chunk(chunk_reader *reader)
{
    char line[LINE_SIZE], *checksum_text;
    if (!fgets(line, sizeof line, reader->stream))
        return false;
    size_t name_length = strcspn(line, " "), size = strtoul(line + name_length, &checksum_text, 10);
    if (!strchr(line, '\n') || name_length >= CHUNK_NAME_SIZE || size > reader->file_size)
        return false;
    memcpy(reader->name, line, name_length);
    reader->name[name_length] = '\0';
    free(reader->bytes);
    reader->bytes = calloc(size + 1, 1);
    reader->size = size;
    return reader->bytes && fread(reader->bytes, 1, size, reader->stream) == size &&
           crc32_z(0, (const Bytef *)reader->bytes, size) == strtoul(checksum_text, nullptr, 16);
}

bool chunks_next(chunk_reader *reader)
{
    if (!reader->stream || !read_chunk(reader))
        return stop_reading(reader);
    reader->is_complete = chunk_has_name(reader, END_CHUNK);
    return reader->is_complete ? stop_reading(reader) : true;
}

bool chunk_has_name(const chunk_reader *reader, const char *name)
{
    return strcmp(reader->name, name) == 0;
}

bool chunks_close(chunk_reader *reader)
{
    stop_reading(reader);
    free(reader->bytes);
    reader->bytes = nullptr;
    return reader->is_complete;
}
