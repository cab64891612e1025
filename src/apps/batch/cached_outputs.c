// Copies records and crops from the page cache to the outputs.
#include "apps/batch/cached_outputs.h"

#include "apps/batch/page_cache.h"
#include "core/report/html.h"
#include "core/report/line_outputs.h"
#include "core/report/report.h"

[[nodiscard]] static nine_error write_page_records(const run_result *run, page_id page,
                                                   FILE *stream, error_info *error)
{
    const page_records grids = run_find_page_records(run, page);
    chunk_reader chunk;
    page_cache_open(&chunk, run->output_directory, page);
    nine_error error_code = NINE_OK;
    while (!error_code && chunks_next(&chunk))
        if (chunk_has_name(&chunk, CHUNK_RECORD) && !write_final_record(grids, chunk.bytes, stream))
            error_code = set_out_of_memory_error(error);
    return page_cache_close(&chunk, error_code, error);
}

nine_error write_results(const run_result *run, FILE *stream, error_info *error)
{
    nine_error error_code = NINE_OK;
    for (size_t i = 0; i < run->pages->count && !error_code; i++)
        error_code = write_page_records(run, run->pages->items[i], stream, error);
    return error_code;
}

static void write_crop_url(const void *context, const grid_record *record, FILE *stream)
{
    const run_result *run = context;
    chunk_reader chunk;
    page_cache_open(&chunk, run->output_directory,
                    (page_id){run_get_input(run, record), record->location.page});
    fputs("data:image/jpeg;base64,", stream);
    for (int64_t grid = 0; chunks_next(&chunk);)
        if (chunk_has_name(&chunk, CHUNK_CROP) && ++grid == record->location.grid)
            html_write_base64(stream, chunk.bytes, chunk.size);
    chunks_close(&chunk);
}

nine_error write_report_with_crops(const run_result *run, FILE *stream, error_info *error)
{
    return write_report(&run->collection, (crop_source){write_crop_url, run}, stream)
               ? NINE_OK
               : set_out_of_memory_error(error);
}
