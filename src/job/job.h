// Runs a request over the pages and puzzles of the open input, one result at a time. Every app
// reads through a job. A failure sets the reader's error message.
#ifndef NINE_JOB_JOB_H
#define NINE_JOB_JOB_H

#include "core/proofread/caption.h"
#include "job/request.h"

// Ends any previous job and starts one. A nullptr `request` selects the defaults. The request must
// remain valid and unchanged until the job ends.
[[nodiscard]] nine_error job_start(nine_reader *reader, const nine_request *request);

// Sets `*result` to the next result, which is valid until the next call, or returns NINE_END. Any
// other error ends the job: NINE_ERROR_LIMIT means that it was cancelled or exceeded
// `max_index_size`. An unreadable page or a malformed puzzle is a result, not a failure.
[[nodiscard]] nine_error job_next(nine_reader *reader, const nine_result **result);

// Frees the job's state. Does nothing if no job is running.
void job_end(nine_reader *reader);

// Returns the caption of the latest puzzle; its text is empty if there is none.
const grid_caption *job_get_caption(const nine_reader *reader);

// Returns whether the job's drawing is made despite a result with `error_code`. A solved book keeps
// a damaged page unchanged, whereas a booklet would lose that page's puzzles.
bool job_can_draw_after_error(const nine_reader *reader, nine_error error_code);

// Stores the job's drawing options in `options`, with `default_format` if the request sets none.
// Then discards results up to the end of the current page, or for a book of the last page.
[[nodiscard]] nine_error job_prepare_drawing(nine_reader *reader, nine_format default_format,
                                             drawing_options *options);

#endif
