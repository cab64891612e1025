// The stages of a job that collect its grids and report findings. Only job.c calls them.
#ifndef NINE_JOB_PROOFREADING_H
#define NINE_JOB_PROOFREADING_H

#include "core/base/json_writer.h"
#include "job/reader_state.h"

// Returns the number of grids that run off the current page.
int count_cut_off_grids(const nine_reader *reader);

// Returns whether `job` keeps its grids, for findings or for a book.
bool needs_grid_index(const job_state *job);

// Adds `puzzle`, with the job's latest caption, to the index.
[[nodiscard]] nine_error store_puzzle(nine_reader *reader, const nine_puzzle *puzzle,
                                      bool is_ignored);

// Adds the current page to the index, if the job has one and a grid runs off the page.
[[nodiscard]] nine_error store_page(nine_reader *reader);

// Fills the job's findings, and advances it to JOB_EMIT_FINDINGS.
[[nodiscard]] nine_error run_proofreading(nine_reader *reader);

// Sets `job->result` to the next finding or skipped check, and writes it to `record` if that has a
// stream. Returns NINE_END after the last.
[[nodiscard]] nine_error emit_finding(job_state *job, json_writer *record);

#endif
