// Names and validates the files of the page cache.
#include "apps/batch/page_cache.h"

#include "apps/batch/output_directory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

constexpr int LINES_BEFORE_NAME = 4; // in a CHUNK_ORIGIN

// The path depends only on the input's name and the page number, so a changed input replaces its
// old pages.
static const char *get_cache_path(path_buffer *path, const char *directory, page_id page)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325); // FNV-1a
    for (const char *character = page.input->name; *character; character++)
        hash = (hash ^ (uint8_t)*character) * UINT64_C(0x100000001B3);
    return join_path(path, directory, PAGES_DIRECTORY "/%016" PRIx64 "-%d", hash, page.number);
}

// Returns the text of a CHUNK_ORIGIN: a line with the release, which is not compared, and then
// everything that identifies the page. The caller frees it. Returns nullptr if out of memory.
static char *format_origin(page_id page)
{
    char *origin;
    return asprintf(&origin, "%s\n%s\n%s\n%d\n%s", NINE_VERSION, page.input->stamp,
                    page.input->failure, page.number, page.input->name) < 0
               ? nullptr
               : origin;
}

nine_error page_cache_create(output_file *file, const char *directory, page_id page,
                             error_info *error)
{
    path_buffer path;
    char *origin = format_origin(page);
    if (!origin)
        return set_out_of_memory_error(error);
    nine_error error_code = chunks_create(file, get_cache_path(&path, directory, page), error);
    if (!error_code)
        chunks_add(file, CHUNK_ORIGIN, origin, strlen(origin));
    free(origin);
    return error_code;
}

void page_cache_open(chunk_reader *reader, const char *directory, page_id page)
{
    path_buffer path;
    char *origin = format_origin(page);
    chunks_open(reader, get_cache_path(&path, directory, page));
    if (!origin || !chunks_next(reader) || !chunk_has_name(reader, CHUNK_ORIGIN) ||
        strcmp(strchrnul(reader->bytes, '\n'), strchr(origin, '\n')) != 0) {
        chunks_close(reader);
        reader->is_complete = false;
    }
    free(origin);
}

const char *get_origin_input_name(const char *origin)
{
    for (int line = 0; line < LINES_BEFORE_NAME && strchr(origin, '\n'); line++)
        origin = strchr(origin, '\n') + 1;
    return origin;
}

nine_error page_cache_close(chunk_reader *reader, nine_error error_code, error_info *error)
{
    if (chunks_close(reader) || error_code)
        return error_code;
    return set_error(error, NINE_ERROR_READ,
                     "a cached page is missing or corrupt: run batch again");
}
