// Runs a job on each page, and stores its results in the page cache.
#include "apps/batch/page_reader.h"

#include "apps/batch/page_cache.h"
#include "apps/batch/read_options.h"
#include "apps/batch/worker_pool.h"
#include "core/formats/record_writer.h"
#include "core/report/stored_records.h"
#include "job/book.h"
#include "job/captions.h"
#include "job/job.h"
#include "job/page_image.h"
#include "job/puzzle.h"
#include "job/request.h"
#include "job/supplied_page.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// The state of one thread. The reader and the request are reused from page to page.
typedef struct {
    const batch_options *options;
    nine_reader *reader;
    nine_request *request;
    char read_options[READ_OPTIONS_SIZE];
    const batch_input *open_input;
    page_id page;
    output_file cache_file;
    bool lacks_caption; // a grid of `page` has no caption from a text layer
} page_worker;

typedef struct {
    const batch_options *options;
    const page_list *pages;
    page_worker *workers;
    pthread_mutex_t mutex; // guards `progress` and the listener
    batch_progress progress;
} page_pool;

static void store_record(page_worker *worker, const char *line)
{
    chunks_add(&worker->cache_file, CHUNK_RECORD, line, strcspn(line, "\n"));
}

// Stores an error record with `message`, for a failure that the job has no record for.
[[nodiscard]] static nine_error store_failure(page_worker *worker, const char *message,
                                              error_info *error)
{
    byte_buffer line;
    json_writer record = {.stream = byte_buffer_open(&line)};
    if (!record.stream)
        return set_out_of_memory_error(error);
    write_error_record(&record, worker->page.input->name, worker->page.number, 1, message);
    nine_error error_code = byte_buffer_close(
        &line, record.stream, record.failed ? set_out_of_memory_error(error) : NINE_OK, error);
    if (!error_code) {
        chunks_add(&worker->cache_file, CHUNK_FAILED, nullptr, 0);
        store_record(worker, line.bytes);
    }
    free(line.bytes);
    return error_code;
}

[[nodiscard]] static nine_error store_appearance(page_worker *worker)
{
    char bytes[MAX_APPEARANCE_SIZE];
    size_t size;
    const nine_error error_code = job_encode_appearance(worker->reader, bytes, &size);
    if (!error_code)
        chunks_add(&worker->cache_file, CHUNK_APPEARANCE, bytes, size);
    return error_code;
}

// Every grid gets a crop, because the findings that the report shows are not known yet.
[[nodiscard]] static nine_error store_crop(page_worker *worker, const nine_puzzle *puzzle)
{
    byte_buffer crop = {};
    nine_error error_code = encode_puzzle_crop(worker->reader, puzzle, &crop);
    if (!error_code)
        chunks_add(&worker->cache_file, CHUNK_CROP, crop.bytes, crop.size);
    free(crop.bytes);
    return error_code ? error_code : store_appearance(worker);
}

[[nodiscard]] static nine_error store_drawing(page_worker *worker, const nine_page *page)
{
    nine_error error_code = NINE_OK;
    if (worker->lacks_caption && !reader_has_captions(worker->reader))
        chunks_add(&worker->cache_file, CHUNK_NO_CAPTIONS, nullptr, 0);
    if (is_book(worker->page.input)) {
        byte_buffer scan;
        error_code = encode_page_scan(worker->reader, &scan);
        chunks_add(&worker->cache_file, CHUNK_SCAN, scan.bytes, scan.size);
        free(scan.bytes);
    } else if (page->grid_count > 0) {
        const void *bytes;
        size_t size;
        error_code = nine_job_draw_memory(worker->reader, &bytes, &size);
        chunks_add(&worker->cache_file,
                   worker->options->is_marking ? CHUNK_MARKED_IMAGE : CHUNK_SOLVED_IMAGE, bytes,
                   size);
    }
    return error_code;
}

// After a failure, nine_message() gives the cause.
[[nodiscard]] static nine_error store_result(page_worker *worker, const nine_result *result)
{
    const nine_page *page = nine_current_page(worker->reader);
    const bool is_image = page && page->is_picture;
    const bool is_page_end = result->kind == NINE_RESULT_PAGE_END;

    if (is_page_end)
        return is_image ? store_drawing(worker, page) : NINE_OK;
    // These failures may be transient, unlike a malformed puzzle.
    if (!page || result->error == NINE_ERROR_READ || result->error == NINE_ERROR_MEMORY)
        chunks_add(&worker->cache_file, CHUNK_FAILED, nullptr, 0);
    store_record(worker, result->record);
    worker->lacks_caption |= result->puzzle && !job_get_caption(worker->reader)->is_exact;
    return is_image && result->puzzle ? store_crop(worker, result->puzzle) : NINE_OK;
}

static bool start_job(page_worker *worker)
{
    const batch_input *input = worker->page.input;
    const bool is_png = nine_format_of_name(input->copy_name) == NINE_FORMAT_PNG;
    worker->lacks_caption = false;
    worker->request->page = worker->page.number;
    worker->request->drawing.format = is_png ? NINE_FORMAT_PNG : NINE_FORMAT_JPEG;
    if (worker->open_input != input && nine_open_file(worker->reader, input->path)) {
        worker->open_input = nullptr;
        return false;
    }
    worker->open_input =
        input->type == NINE_INPUT_TEXT ? nullptr : input; // a text cannot be rewound
    return !nine_job_start(worker->reader, worker->request);
}

[[nodiscard]] static nine_error read_into_cache(page_worker *worker, error_info *error)
{
    chunks_add(&worker->cache_file, CHUNK_PRINT_CHECKS, nullptr, 0);
    if (*worker->read_options)
        chunks_add(&worker->cache_file, CHUNK_READ_OPTIONS, worker->read_options,
                   strlen(worker->read_options));
    if (*worker->page.input->failure)
        return store_failure(worker, worker->page.input->failure, error);
    if (nine_request_set(worker->request, "source", worker->page.input->name))
        return set_out_of_memory_error(error);
    if (!start_job(worker))
        return store_failure(worker, nine_message(worker->reader), error);
    // After a write error, chunks_finish() reports the cause.
    for (const nine_result *result; !ferror(worker->cache_file.stream);) {
        nine_error error_code = nine_job_next(worker->reader, &result);
        if (error_code == NINE_END)
            break;
        const nine_page *page = nine_current_page(worker->reader);
        // A page without grids is normal in a book, so a damaged one must give an error instead.
        if (!error_code && result->kind == NINE_RESULT_NO_GRID && page->warning)
            return store_failure(worker, page->warning, error);
        if (error_code || store_result(worker, result))
            return store_failure(worker, nine_message(worker->reader), error);
        if (*worker->options->stop_flag && page && !page->is_picture)
            return NINE_END;
    }
    return NINE_OK;
}

// --any-size affects only texts.
static bool has_same_options(const page_worker *worker, const char *cached_options)
{
    if (worker->page.input->type == NINE_INPUT_TEXT)
        return strcmp(cached_options, worker->read_options) == 0;
    return strcmp(read_options_get_rules(cached_options),
                  read_options_get_rules(worker->read_options)) == 0;
}

// Returns whether the cache has a complete result for the page that this run can reuse.
static bool is_cached(page_worker *worker)
{
    chunk_reader chunk;
    page_cache_open(&chunk, worker->options->output_directory, worker->page);
    bool is_compatible = has_same_options(worker, "");
    while (chunks_next(&chunk)) {
        if (chunk_has_name(&chunk, CHUNK_READ_OPTIONS))
            is_compatible = has_same_options(worker, chunk.bytes);
        if (chunk_has_name(&chunk, CHUNK_FAILED) || chunk_has_name(&chunk, CHUNK_SKIPPED_GRIDS) ||
            (chunk_has_name(&chunk, CHUNK_NO_CAPTIONS) && reader_has_captions(worker->reader)))
            break;
    }
    return chunks_close(&chunk) && is_compatible;
}

static bool init_worker(page_worker *worker, const batch_options *options)
{
    worker->options = options;
    format_read_options(options, worker->read_options);
    worker->reader = nine_reader_new();
    worker->request = nine_request_new();
    return worker->reader && worker->request &&
           !nine_request_set(worker->request, "command", "rate") &&
           !nine_request_set(worker->request, "captions", "true") &&
           !nine_request_set(worker->request, "style",
                             options->is_marking ? "check" : "solution") &&
           !set_read_options(worker->request, options) &&
           !nine_set_password(worker->reader, options->password);
}

static void report_progress(page_pool *pool, size_t done, size_t resumed)
{
    pthread_mutex_lock(&pool->mutex);
    pool->progress.done += done;
    pool->progress.resumed += resumed;
    pool->options->listener.on_progress(pool->options->listener.context, &pool->progress);
    pthread_mutex_unlock(&pool->mutex);
}

[[nodiscard]] static nine_error process_page_task(void *context, int worker_index, size_t index,
                                                  error_info *error)
{
    page_pool *pool = context;
    page_worker *worker = &pool->workers[worker_index];
    if (!worker->options && !init_worker(worker, pool->options))
        return set_out_of_memory_error(error);
    worker->page = pool->pages->items[index];
    const bool is_resumed = is_cached(worker);
    nine_error error_code =
        is_resumed ? NINE_OK
                   : page_cache_create(&worker->cache_file, pool->options->output_directory,
                                       worker->page, error);
    if (!is_resumed && !error_code)
        error_code = chunks_finish(&worker->cache_file, read_into_cache(worker, error), error);
    if (!error_code)
        report_progress(pool, 1, is_resumed);
    return error_code;
}

nine_error read_pages(const batch_options *options, const page_list *pages, error_info *error)
{
    page_pool pool = {options,
                      pages,
                      calloc((size_t)options->worker_count, sizeof *pool.workers),
                      PTHREAD_MUTEX_INITIALIZER,
                      {.total = pages->count}};
    if (!pool.workers)
        return set_out_of_memory_error(error);
    report_progress(&pool, 0, 0);
    nine_error error_code = run_tasks(options, pages->count, process_page_task, &pool, error);
    for (int i = 0; i < options->worker_count; i++) {
        nine_reader_free(pool.workers[i].reader);
        nine_request_free(pool.workers[i].request);
    }
    free(pool.workers);
    return error_code;
}
