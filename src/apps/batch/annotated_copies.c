// Draws the annotations of each input into a copy of it.
#include "apps/batch/annotated_copies.h"

#include "apps/batch/input_probe.h"
#include "apps/batch/manifest.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/page_cache.h"
#include "apps/batch/worker_pool.h"
#include "core/render/finding_annotations.h"
#include "job/book.h"
#include "job/page_image.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const batch_options *options;
    const run_result *run;
    drawing_options drawing;
    pthread_mutex_t mutex; // guards `failure_count` and the listener
    size_t failure_count;
} copy_writer;

typedef struct {
    const copy_writer *writer;
    const batch_input *input;
} book_context;

static void move_chunk_if_named(chunk_reader *chunk, const char *name, byte_buffer *buffer)
{
    if (!chunk_has_name(chunk, name) || buffer->bytes)
        return;
    *buffer = (byte_buffer){chunk->bytes, chunk->size};
    chunk->bytes = nullptr;
}

static bool has_corrected_grid(page_records grids)
{
    for (size_t i = 0; i < grids.count; i++)
        if (grids.items[i].is_corrected)
            return true;
    return false;
}

static bool has_wrong_answer(page_records grids)
{
    for (size_t i = 0; i < grids.count; i++)
        if (is_checked_answer(&grids.items[i]) &&
            grids.items[i].finding_flags & FAULT_FINDING_FLAGS)
            return true;
    return false;
}

// Uses the annotations that release 1.0 cached, unless --check or a correction invalidates them.
[[nodiscard]] static nine_error supply_cached_page(void *context, int number, book_page *page,
                                                   error_info *error)
{
    const book_context *book = context;
    const batch_options *options = book->writer->options;
    page_id requested_page = {book->input, number};
    if (*options->stop_flag)
        return NINE_END;
    if (!plan_includes(book->writer->run->plan, requested_page))
        return NINE_OK;
    chunk_reader chunk;
    page_cache_open(&chunk, options->output_directory, requested_page);
    const page_records grids = run_find_page_records(book->writer->run, requested_page);
    while (chunks_next(&chunk)) {
        if (!options->is_marking && !has_corrected_grid(grids))
            move_chunk_if_named(&chunk, CHUNK_ANNOTATIONS, &page->annotations);
        move_chunk_if_named(&chunk, CHUNK_SCAN, &page->scan);
    }
    nine_error error_code = page_cache_close(&chunk, NINE_OK, error);
    return error_code || page->annotations.bytes
               ? error_code
               : book_encode_annotations(&native_host, grids, &book->writer->drawing,
                                         &page->annotations, error);
}

[[nodiscard]] static nine_error open_copy(output_file *file, const char *path, error_info *error)
{
    const char *slash = strrchr(path, '/');
    path_buffer directory;
    snprintf(directory.text, sizeof directory.text, "%.*s", (int)(slash ? slash - path : 0), path);
    nine_error error_code = output_create_directory(directory.text, error);
    return error_code ? error_code : output_open(file, path, error);
}

[[nodiscard]] static nine_error write_book(copy_writer *writer, const batch_input *input,
                                           const char *path, error_info *error)
{
    nine_reader *reader;
    output_file file = {};
    page_supplier pages = {supply_cached_page, &(book_context){writer, input}};
    nine_error error_code = reopen_input(writer->options, input, &reader, error);
    if (!error_code)
        error_code = open_copy(&file, path, error);
    if (!error_code && (error_code = book_write(reader, &pages, file.stream)))
        set_error(error, error_code, "%s", nine_message(reader));
    if (!error_code)
        error_code = manifest_commit_output(writer->options, &file, path, error);
    if (!error_code && nine_draw_warning(reader)) {
        pthread_mutex_lock(&writer->mutex);
        report_message(writer->options, input->name, nine_draw_warning(reader));
        pthread_mutex_unlock(&writer->mutex);
    }
    output_discard(&file);
    nine_reader_free(reader);
    return error_code;
}

[[nodiscard]] static nine_error annotate_input_image(const copy_writer *writer,
                                                     const batch_input *input, byte_buffer *image,
                                                     error_info *error)
{
    drawing_options drawing = writer->drawing;
    drawing.format = nine_format_of_name(input->copy_name);
    nine_reader *reader;
    nine_error error_code = reopen_input(writer->options, input, &reader, error);
    if (!error_code &&
        (error_code = encode_annotated_image(
             reader, run_find_page_records(writer->run, (page_id){input, 1}), &drawing, image)))
        set_error(error, error_code, "%s", nine_message(reader));
    nine_reader_free(reader);
    return error_code;
}

// An image without a grid gets no copy.
[[nodiscard]] static nine_error write_image(const copy_writer *writer, const batch_input *input,
                                            const char *path, error_info *error)
{
    byte_buffer image = {};
    chunk_reader chunk;
    page_cache_open(&chunk, writer->options->output_directory, (page_id){input, 1});
    const page_records grids = run_find_page_records(writer->run, (page_id){input, 1});
    while (chunks_next(&chunk))
        if (!has_corrected_grid(grids) && !has_wrong_answer(grids))
            move_chunk_if_named(
                &chunk, writer->options->is_marking ? CHUNK_MARKED_IMAGE : CHUNK_SOLVED_IMAGE,
                &image);
    output_file file;
    nine_error error_code = page_cache_close(&chunk, NINE_OK, error);
    if (!error_code && !image.size && grids.count > 0 && grids.items->appearance)
        error_code = annotate_input_image(writer, input, &image, error);
    if (!error_code && image.size && !(error_code = open_copy(&file, path, error))) {
        fwrite(image.bytes, 1, image.size, file.stream);
        error_code = manifest_commit_output(writer->options, &file, path, error);
    }
    free(image.bytes);
    return error_code;
}

[[nodiscard]] static nine_error write_copy(void *context, int, size_t index, error_info *error)
{
    copy_writer *writer = context;
    const batch_input *input = &writer->run->plan->items[index];
    path_buffer path;
    join_path(&path, writer->options->output_directory, "%s/%s",
              run_get_copy_directory(writer->run), input->copy_name);
    if (!*input->copy_name || *input->failure)
        return NINE_OK;
    if (is_book(input) ? writer->run->plan->shard_count > 1
                       : !plan_includes(writer->run->plan, (page_id){input, 1}))
        return NINE_OK;
    nine_error error_code = is_book(input) ? write_book(writer, input, path.text, error)
                                           : write_image(writer, input, path.text, error);
    if (!error_code || error_code == NINE_ERROR_WRITE || error_code == NINE_END)
        return error_code;
    error_info message;
    set_error(&message, error_code, "no %s %s: %s", run_get_copy_directory(writer->run),
              is_book(input) ? "book" : "image", error->message);
    pthread_mutex_lock(&writer->mutex);
    writer->failure_count++;
    report_message(writer->options, input->name, message.message);
    pthread_mutex_unlock(&writer->mutex);
    return NINE_OK;
}

nine_error write_annotated_copies(const batch_options *options, run_result *run, error_info *error)
{
    const drawing_options drawing = {.style = options->is_marking ? STYLE_CHECK : STYLE_SOLUTION};
    copy_writer writer = {options, run, drawing, PTHREAD_MUTEX_INITIALIZER, 0};
    nine_error error_code = run_tasks(options, run->plan->count, write_copy, &writer, error);
    run->collection.summary.error_count += writer.failure_count;
    return error_code;
}
