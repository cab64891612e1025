// Fills the grid index of a job, proofreads it, and emits the findings.
#include "job/proofreading.h"

#include "core/proofread/finding_record.h"
#include "core/proofread/proofread.h"
#include "core/proofread/skipped_checks.h"
#include "job/grid_records.h"

#include <string.h>

int count_cut_off_grids(const nine_reader *reader)
{
    return reader->page.is_picture ? reader->page_grids.cut_off_count : 0;
}

bool needs_grid_index(const job_state *job)
{
    return job->request->findings || job->draws_book;
}

nine_error store_puzzle(nine_reader *reader, const nine_puzzle *puzzle, bool is_ignored)
{
    job_state *job = &reader->job;
    if (add_puzzle_to_index(reader, &job->grids, puzzle, job->draws_book))
        return NINE_ERROR_MEMORY;
    grid_record *record = &job->grids.items[job->grids.count - 1];
    record->is_ignored = is_ignored;
    const bool needs_caption = reader->page.is_picture || job->caption.text[0];
    if (needs_caption && !grid_record_set_caption(record, &job->caption))
        return set_out_of_memory_error(&reader->error);
    return NINE_OK;
}

nine_error store_page(nine_reader *reader)
{
    job_state *job = &reader->job;
    if (!needs_grid_index(job) || !count_cut_off_grids(reader))
        return NINE_OK;
    grid_record *page = grid_index_add_page(
        &job->grids, (grid_location){.source = job->request->source, .page = job->page, .grid = 1});
    if (!page || (reader->page.member && !(page->member = strdup(reader->page.member))))
        return set_out_of_memory_error(&reader->error);
    page->is_cut_off = true;
    return NINE_OK;
}

nine_error run_proofreading(nine_reader *reader)
{
    job_state *job = &reader->job;
    const correction_list *corrections = &job->request->corrections;
    job->stage = JOB_EMIT_FINDINGS;
    for (size_t i = 0; i < corrections->count; i++)
        if (corrections->items[i].page_range)
            grid_index_ignore_pages(&job->grids, 0, &corrections->items[i]);
    return proofread_grids(&job->grids, &job->findings, &reader->error);
}

[[nodiscard]] static nine_error emit_skipped_check(job_state *job, json_writer *record)
{
    message_buffer message;
    while (job->next_skipped_check < SKIPPED_CHECK_COUNT) {
        const skipped_check check = (skipped_check)job->next_skipped_check++;
        if (!format_skipped_check(&message, &job->findings, check))
            continue;
        job->result = (nine_result){.kind = NINE_RESULT_UNCHECKED};
        if (record->stream)
            write_skipped_check_record(record, message.text);
        return NINE_OK;
    }
    return NINE_END;
}

nine_error emit_finding(job_state *job, json_writer *record)
{
    if (!job->request->findings)
        return NINE_END;
    if (job->next_finding == job->findings.count)
        return emit_skipped_check(job, record);
    const book_finding *finding = &job->findings.items[job->next_finding++];
    const grid_location *location = &finding->grids[0]->location;
    job->page = location->page;
    job->result = (nine_result){.kind = NINE_RESULT_FINDING, .grid = location->grid};
    if (record->stream)
        write_finding_record(record, finding);
    return NINE_OK;
}
