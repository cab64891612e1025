// The state machine of a job. Each emit_ function produces one result in `reader->job.result`, and
// writes its JSON to `record` if that writer has a stream.
#include "job/job.h"

#include "core/formats/record_writer.h"
#include "job/book.h"
#include "job/captions.h"
#include "job/fixes.h"
#include "job/page.h"
#include "job/proofreading.h"
#include "job/reader_state.h"
#include "job/record.h"

#include <stdlib.h>

// Passes `cancellation` to the recognizer and to every puzzle slot. Unused slots are cleared, since
// a text puzzle is solved as soon as it is stored in one.
static void attach_cancellation(nine_reader *reader, const cancellation_token *cancellation)
{
    if (!cancellation && !reader->observer.cancellation)
        return;
    reader->observer.cancellation = cancellation;
    for (int i = 0; i < PUZZLE_SLOTS; i++) {
        if (i >= reader->used_slot_count + reader->pending_part_count)
            reader->puzzles[i] = (nine_puzzle){};
        reader->puzzles[i].state.cancellation = cancellation;
    }
}

void job_end(nine_reader *reader)
{
    job_state *job = &reader->job;
    attach_cancellation(reader, nullptr);
    if (job->record_stream)
        fclose(job->record_stream);
    free(job->record.bytes);
    free(job->page_captions);
    findings_free(&job->findings);
    grid_index_free(&job->grids);
    *job = (job_state){};
}

// Rejects a correction that names another source or a missing page, before any page is read.
[[nodiscard]] static nine_error check_corrections(nine_reader *reader, const nine_request *request)
{
    for (size_t i = 0; i < request->corrections.count; i++) {
        const grid_correction *correction = &request->corrections.items[i];
        if (!correction_matches_source(correction, request->source))
            return set_error(&reader->error, NINE_ERROR_USAGE,
                             "corrections, line %d: it names %.100s, which is not the source",
                             correction->line, correction->file);
        if (correction->page_range &&
            correction_check_page_range(correction, reader->page_count, &reader->error))
            return NINE_ERROR_USAGE;
        if (correction->page > reader->page_count)
            return set_error(&reader->error, NINE_ERROR_USAGE,
                             "corrections, line %d: there is no page %d", correction->line,
                             correction->page);
    }
    return NINE_OK;
}

nine_error job_start(nine_reader *reader, const nine_request *request)
{
    job_end(reader);
    if (reader->page_count == 0)
        return set_error(&reader->error, NINE_ERROR_USAGE, "no input is open");
    request = request ? request : &default_request;
    const drawing_options *drawing = &request->drawing;
    job_state *job = &reader->job;
    job->page = request->page ? request->page : 1;
    job->last_page = request->page ? request->page : reader->page_count;
    job->draws_book = is_book_drawing(reader, drawing);
    job->grids.unselected_page_count =
        (size_t)(reader->page_count - (job->last_page - job->page + 1));
    job->grids.is_partial = job->grids.unselected_page_count || drawing->grid;
    job->grids.is_marking = drawing->style == STYLE_CHECK && !drawing->clean;
    if (check_corrections(reader, request))
        return NINE_ERROR_USAGE;
    if (drawing->format == NINE_FORMAT_PDF && job->page < job->last_page && !job->draws_book)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "the plain style makes a PDF of one page: set the page option");
    if (request->records &&
        !(job->record_stream = open_memstream(&job->record.bytes, &job->record.size)))
        return set_out_of_memory_error(&reader->error);
    job->request = request;
    job->grids.cancellation = request->cancellation;
    attach_cancellation(reader, request->cancellation);
    return NINE_OK;
}

// Before the first emitted part of a puzzle, applies the fixes and corrections of all its parts.
// The fixes of an image have been applied with the page.
[[nodiscard]] static nine_error prepare_puzzle(nine_reader *reader, nine_puzzle *puzzle)
{
    if (puzzle->part_index > 0 && !reader->job.request->drawing.grid)
        return NINE_OK;
    nine_puzzle *first = puzzle - puzzle->part_index;
    const nine_error error_code = reader->page.is_picture ? NINE_OK : apply_fixes(reader, first);
    return error_code ? error_code : apply_corrections(reader, first);
}

[[nodiscard]] static nine_error emit_puzzle(nine_reader *reader, nine_puzzle *puzzle,
                                            json_writer *record)
{
    job_state *job = &reader->job;
    const bool is_image = reader->page.is_picture;
    job->emitted_count++;
    job->caption =
        is_image && job->page_captions ? job->page_captions[puzzle->number - 1] : (grid_caption){};
    job->result =
        (nine_result){.kind = NINE_RESULT_PUZZLE, .grid = puzzle->number, .puzzle = puzzle};
    nine_error error_code = prepare_puzzle(reader, puzzle);
    const bool is_ignored = apply_correction_metadata(reader, puzzle, &job->caption);
    puzzle->solution_count = 0;
    puzzle->is_count_stopped = false;
    if (!error_code && job->request->count)
        puzzle->solution_count = state_count_solutions(
            &puzzle->state, (uint64_t)job->request->count, &puzzle->is_count_stopped);
    if (!error_code && needs_grid_index(job))
        error_code = store_puzzle(reader, puzzle, is_ignored);
    if (!error_code && record->stream)
        write_puzzle_record(record, job->request, &reader->page, count_cut_off_grids(reader),
                            puzzle, &job->caption);
    return error_code;
}

const grid_caption *job_get_caption(const nine_reader *reader)
{
    return &reader->job.caption;
}

// The result's message is the reader's error message.
[[nodiscard]] static nine_error emit_error(nine_reader *reader, nine_error error_code,
                                           int64_t grid_number, json_writer *record)
{
    job_state *job = &reader->job;
    const char *source = job->request->source;
    job->emitted_count++;
    job->result =
        (nine_result){.kind = NINE_RESULT_ERROR, .grid = grid_number, .error = error_code};
    const grid_location location = {.source = source, .page = job->page, .grid = grid_number};
    if (needs_grid_index(job) && !grid_index_add(&job->grids, location, nullptr))
        return set_out_of_memory_error(&reader->error);
    if (record->stream)
        write_error_record(record, source, job->page, grid_number, reader->error.message);
    return NINE_OK;
}

static void emit_no_grid(nine_reader *reader, json_writer *record)
{
    reader->job.result = (nine_result){.kind = NINE_RESULT_NO_GRID, .grid = 1};
    if (record->stream)
        write_no_grid_record(record, reader->job.request->source, &reader->page,
                             count_cut_off_grids(reader));
}

static void emit_page_end(job_state *job)
{
    job->result = (nine_result){.kind = NINE_RESULT_PAGE_END, .last = job->page == job->last_page};
    job->stage = job->result.last ? JOB_PROOFREAD : JOB_READ_PAGE;
}

// A correction of a grid that the page does not have is an error result of that page.
[[nodiscard]] static nine_error emit_after_last_puzzle(nine_reader *reader, json_writer *record)
{
    job_state *job = &reader->job;
    const correction_list *corrections = &job->request->corrections;
    job->stage = JOB_EMIT_PAGE_END;
    for (size_t i = 0; i < corrections->count; i++) {
        const grid_correction *correction = &corrections->items[i];
        if (correction->page == job->page && correction->grid > reader->consumed_puzzle_count)
            return emit_error(reader, set_unmatched_correction_error(correction, &reader->error),
                              correction->grid, record);
    }
    if (check_fix_grid_numbers(reader))
        return NINE_ERROR_USAGE;
    if (reader->consumed_puzzle_count)
        emit_page_end(job);
    else
        emit_no_grid(reader, record);
    return NINE_OK;
}

// The `grid` option skips malformed puzzles like any other. A read error is always emitted, because
// it hides all later puzzles.
[[nodiscard]] static nine_error emit_next_of_page(nine_reader *reader, json_writer *record)
{
    job_state *job = &reader->job;
    const int requested_grid = job->request->drawing.grid;
    for (;; job->skipped_count++) {
        if (check_cancellation(job->request->cancellation, &reader->error))
            return NINE_ERROR_LIMIT;
        nine_puzzle *puzzle;
        const nine_error error_code = page_next_puzzle(reader, &puzzle);
        if (error_code == NINE_END)
            return emit_after_last_puzzle(reader, record);
        if (reader->consumed_puzzle_count == requested_grid)
            job->stage = JOB_EMIT_PAGE_END;
        if (reader->consumed_puzzle_count >= requested_grid || error_code == NINE_ERROR_READ)
            return error_code
                       ? emit_error(reader, error_code, reader->consumed_puzzle_count, record)
                       : emit_puzzle(reader, puzzle, record);
    }
}

// Findings and solved books need the puzzle numbers, and booklets the captions, even if the records
// do not show them.
[[nodiscard]] static nine_error read_captions_if_needed(nine_reader *reader)
{
    job_state *job = &reader->job;
    const nine_request *request = job->request;
    const bool shows_solutions = request_get_drawing_options(request).style == STYLE_SOLUTION;
    const bool is_needed = request->captions || request->findings ||
                           (job->draws_book && (shows_solutions || request->drawing.clean));
    if (!is_needed || !reader->page.grid_count)
        return NINE_OK;
    if (request->captions && !reader->host->captions)
        return set_error(&reader->error, NINE_ERROR_MISSING,
                         "this build cannot read captions: omit the captions option");
    if (!job->page_captions &&
        !(job->page_captions = calloc(MAX_GRIDS, sizeof *job->page_captions)))
        return set_out_of_memory_error(&reader->error);
    return page_read_captions(reader, job->page_captions);
}

[[nodiscard]] static nine_error emit_first_of_page(nine_reader *reader, json_writer *record)
{
    job_state *job = &reader->job;
    job->page += job->result.kind == NINE_RESULT_PAGE_END;
    const nine_error page_error = page_read(reader, job->page, job->request);
    attach_cancellation(reader, job->request->cancellation);
    if (check_cancellation(job->request->cancellation, &reader->error))
        return NINE_ERROR_LIMIT;
    if (page_error) {
        job->stage = JOB_EMIT_PAGE_END;
        return emit_error(reader, page_error, 1, record);
    }
    nine_error error_code = store_page(reader);
    if (!error_code)
        error_code = read_captions_if_needed(reader);
    for (int i = 0; !error_code && i < reader->page.grid_count; i += reader->puzzles[i].part_count)
        error_code = apply_fixes(reader, &reader->puzzles[i]);
    job->stage = JOB_EMIT_PUZZLES;
    return error_code ? error_code : emit_next_of_page(reader, record);
}

[[nodiscard]] static nine_error emit_after_last_page(nine_reader *reader, json_writer *record)
{
    job_state *job = &reader->job;
    if (job->skipped_count && !job->emitted_count)
        return set_error(&reader->error, NINE_ERROR_NO_GRID,
                         "there is no grid %d: omit the grid option to get every grid",
                         job->request->drawing.grid);
    const nine_error error_code = run_proofreading(reader);
    return error_code ? error_code : emit_finding(job, record);
}

[[nodiscard]] static nine_error emit_next(nine_reader *reader, json_writer *record)
{
    switch (reader->job.stage) {
    case JOB_READ_PAGE:
        return emit_first_of_page(reader, record);
    case JOB_EMIT_PUZZLES:
        return emit_next_of_page(reader, record);
    case JOB_EMIT_PAGE_END:
        emit_page_end(&reader->job);
        return NINE_OK;
    case JOB_PROOFREAD:
        return emit_after_last_page(reader, record);
    case JOB_EMIT_FINDINGS:
        return emit_finding(&reader->job, record);
    default:
        return NINE_END;
    }
}

// Returns false if any part of the record could not be written.
static bool terminate_record(json_writer *record)
{
    return fputc('\0', record->stream) != EOF && !fflush(record->stream) &&
           !ferror(record->stream) && !record->failed;
}

[[nodiscard]] static nine_error require_job(nine_reader *reader)
{
    return reader->job.request
               ? NINE_OK
               : set_error(&reader->error, NINE_ERROR_USAGE, "no job has been started");
}

[[nodiscard]] static nine_error check_index_size(nine_reader *reader)
{
    const size_t max_size = reader->job.request->max_index_size;
    if (!max_size || reader->job.grids.count <= max_size)
        return NINE_OK;
    return set_error(&reader->error, NINE_ERROR_LIMIT,
                     "the input has more than %zu grids, the limit for findings or a book: split "
                     "it, or use ninesight batch",
                     max_size);
}

nine_error job_next(nine_reader *reader, const nine_result **result)
{
    job_state *job = &reader->job;
    *result = nullptr;
    if (require_job(reader))
        return NINE_ERROR_USAGE;
    json_writer record = {.stream = job->record_stream};
    if (record.stream)
        fseek(record.stream, 0, SEEK_SET);
    nine_error error_code = emit_next(reader, &record);
    if (check_cancellation(job->request->cancellation, &reader->error) || check_index_size(reader))
        error_code = NINE_ERROR_LIMIT;
    if (!error_code && record.stream && !terminate_record(&record))
        error_code = set_out_of_memory_error(&reader->error);
    if (error_code) {
        job->stage = JOB_FINISHED;
        return error_code;
    }
    job->result.page = job->page;
    job->result.record = record.stream ? job->record.bytes : "";
    *result = &job->result;
    return NINE_OK;
}

bool job_can_draw_after_error(const nine_reader *reader, nine_error error_code)
{
    return reader->job.draws_book && !reader->job.request->drawing.clean &&
           (error_code == NINE_ERROR_FORMAT || error_code == NINE_ERROR_LIMIT);
}

// Discards results up to the end of the current page, or with `is_book` of the last page.
[[nodiscard]] static nine_error discard_results(nine_reader *reader, bool is_book)
{
    job_state *job = &reader->job;
    while (job->stage < JOB_PROOFREAD && (is_book || job->result.kind != NINE_RESULT_PAGE_END)) {
        const nine_result *result;
        const nine_error error_code = job_next(reader, &result);
        if (error_code)
            return error_code;
        if (result->error && !job_can_draw_after_error(reader, result->error))
            return result->error;
    }
    return is_book && job->stage == JOB_PROOFREAD ? run_proofreading(reader) : NINE_OK;
}

nine_error job_prepare_drawing(nine_reader *reader, nine_format default_format,
                               drawing_options *options)
{
    job_state *job = &reader->job;
    if (require_job(reader))
        return NINE_ERROR_USAGE;
    *options = request_get_drawing_options(job->request);
    options->format = options->format ? options->format : default_format;
    const bool has_results = job->result.page != 0, is_book = is_book_drawing(reader, options);
    if (options->style == STYLE_PLAIN)
        return has_results ? NINE_OK : page_load(reader, job->page);
    if (is_book && !job->draws_book && has_results)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "set output to pdf before the job starts");
    job->draws_book |= is_book;
    return discard_results(reader, is_book);
}
