// Generates the records of a response in chunks, pausing the task between them.
#include "apps/server/record_stream.h"

#include "core/formats/record_writer.h"
#include "job/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A chunk holds the records of one page, or for a long text about this many bytes of records.
constexpr int TARGET_CHUNK_SIZE = 256 << 10;

typedef struct {
    request_task task;
    nine_error job_result;   // the result that ended the job; NINE_OK while it runs
    int64_t record_count;    // includes the next two
    int64_t failure_count;   // records of pages or puzzles that could not be read
    int64_t unchecked_count; // records that report a skipped proofreading check
    nine_error last_failure;
    FILE *output; // writes to `chunk`, which it reuses
    char *chunk;  // generated records, of which `sent_size` bytes have been sent
    size_t chunk_size, sent_size;
} record_stream;

static void write_record(record_stream *stream, const char *line, FILE *output)
{
    const bool is_array = !stream->task.params->accepts_json_lines;
    if (is_array)
        fputs(stream->record_count ? ",\n" : "[", output);
    fwrite(line, 1, is_array ? strcspn(line, "\n") : strlen(line), output);
    stream->record_count++;
}

static bool has_failed(const record_stream *stream)
{
    return stream->job_result && stream->job_result != NINE_END &&
           stream->job_result != NINE_ERROR_NO_GRID;
}

// A response that is already streaming cannot change its status. It reports a failure as a last
// error record, and leaves the array open.
static void write_ending(const record_stream *stream, FILE *output)
{
    const bool is_array = !stream->task.params->accepts_json_lines;
    if (has_failed(stream)) {
        const nine_page *page = nine_current_page(stream->task.reader);
        error_info buffer;
        fputs(!is_array ? "" : stream->record_count ? ",\n" : "[", output);
        write_error_record(&(json_writer){.stream = output}, stream->task.params->request->source,
                           page ? page->number : 1, 1,
                           task_get_error_message(&stream->task, &buffer));
    } else if (is_array) {
        fputs(stream->record_count ? "]\n" : "[]\n", output);
    }
}

// Writes the job's next record, if any. Returns false where the chunk should end: between pages, or
// at the end of the job.
static bool write_next_result(record_stream *stream, FILE *output)
{
    const nine_result *result;
    if ((stream->job_result = nine_job_next(stream->task.reader, &result)))
        return false;
    if (result->kind == NINE_RESULT_PAGE_END)
        return result->last;
    stream->unchecked_count += result->kind == NINE_RESULT_UNCHECKED;
    if (result->error) {
        stream->failure_count++;
        stream->last_failure = result->error;
    }
    // Text without a puzzle gets no record, so that set_complete_response() reports status 415.
    if (result->kind != NINE_RESULT_NO_GRID || nine_current_page(stream->task.reader)->advice)
        write_record(stream, result->record, output);
    return true;
}

// Replaces `chunk` with the next records. Returns false if out of memory.
static bool generate_chunk(record_stream *stream)
{
    if (!stream->output)
        stream->output = open_memstream(&stream->chunk, &stream->chunk_size);
    FILE *output = stream->output;
    if (!output || fseek(output, 0, SEEK_SET))
        return false;
    stream->sent_size = 0;
    if (!task_resume(&stream->task))
        stream->job_result = NINE_ERROR_LIMIT;
    while (!stream->job_result && write_next_result(stream, output) &&
           ftell(output) < TARGET_CHUNK_SIZE)
        continue;
    if (stream->job_result)
        write_ending(stream, output);
    task_pause(&stream->task);
    return fflush(output) == 0 && !ferror(output);
}

static ssize_t read_record_stream(void *context, char *bytes, size_t capacity)
{
    record_stream *stream = context;
    while (stream->sent_size == stream->chunk_size && !stream->job_result)
        if (!generate_chunk(stream))
            return -1;
    if (stream->sent_size == stream->chunk_size && has_failed(stream))
        return -1;
    size_t remaining_size = stream->chunk_size - stream->sent_size;
    size_t size = remaining_size < capacity ? remaining_size : capacity;
    memcpy(bytes, stream->chunk + stream->sent_size, size);
    stream->sent_size += size;
    return (ssize_t)size;
}

static void close_record_stream(void *context)
{
    record_stream *stream = context;
    task_end(&stream->task);
    if (stream->output)
        fclose(stream->output);
    free(stream->chunk);
    free(stream);
}

// For a job that ended within its first chunk. If it produced only errors, the response is an
// error.
static void set_complete_response(const record_stream *stream, const char *content_type,
                                  http_response *response)
{
    if (stream->job_result != NINE_END)
        task_set_error_response(&stream->task, stream->job_result, response);
    else if (stream->record_count > stream->failure_count + stream->unchecked_count)
        response_set_body(response, content_type, stream->chunk, stream->chunk_size);
    else if (stream->failure_count)
        task_set_error_response(&stream->task, stream->last_failure, response);
    else
        task_set_no_grid_response(&stream->task, response);
}

void respond_with_records(request_task *task, http_response *response)
{
    record_stream *stream = malloc(sizeof *stream);
    if (!stream) {
        set_out_of_memory_response(response);
        return;
    }
    int page_count = nine_page_count(task->reader);
    const char *content_type =
        task->params->accepts_json_lines ? "application/x-ndjson" : "application/json";
    *stream = (record_stream){};
    task_move(&stream->task, task);

    if (!generate_chunk(stream))
        set_out_of_memory_response(response);
    else if (stream->job_result)
        set_complete_response(stream, content_type, response);
    else
        *response = (http_response){.status = HTTP_OK,
                                    .content_type = content_type,
                                    .stream = {read_record_stream, close_record_stream, stream}};
    if (!response->stream.read)
        close_record_stream(stream);
    if (response->status == HTTP_OK) {
        char page_count_text[sizeof "2147483647"];
        snprintf(page_count_text, sizeof page_count_text, "%d", page_count);
        response_set_header(response, "Ninesight-Pages", page_count_text);
    }
}
