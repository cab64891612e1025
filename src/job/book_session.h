// Proofreads or marks pages that were read earlier, and writes the outputs of batch to memory. It
// is the interface of the browser, so its functions take only numbers and addresses.
//
// Add the inputs, then the records of their pages in order, then call book_session_finish(). To
// change the corrections, start a new session from the same records. A session keeps about 5 kB for
// each grid, and no pixels. A function that fails sets the message of book_session_get_error().
#ifndef NINE_JOB_BOOK_SESSION_H
#define NINE_JOB_BOOK_SESSION_H

#include "ninesight.h"

typedef struct book_session book_session;

// `is_marking` is as `batch --check`. Returns nullptr if out of memory.
[[nodiscard]] book_session *book_session_new(bool is_marking);

// `session` may be nullptr.
void book_session_free(book_session *session);

const char *book_session_get_error(const book_session *session);

// Adds the next input, whose index counts from 0. `is_book` is false for a single image. Pages for
// which no record is added are reported as not checked.
[[nodiscard]] nine_error book_session_add_input(book_session *session, const char *name,
                                                int page_count, bool is_book);

// Adds one record of a job with the command "rate" and the option "captions", or an error record
// for a page that could not be rendered. `appearance` is from job_encode_appearance(), and
// `appearance_size` is 0 if there is none.
[[nodiscard]] nine_error book_session_add_record(book_session *session, int input_index,
                                                 int page_number, const char *record,
                                                 const char *appearance, size_t appearance_size);

// Applies `corrections`, the text of a corrections file, and runs the checks. A line with a syntax
// error fails the call. One that fits no grid is listed in the summary.
[[nodiscard]] nine_error book_session_finish(book_session *session, const char *corrections);

// The remaining functions need a finished session. Each returns UTF-8 text that is valid until the
// next call, or nullptr after a failure.

// Writes the output file of batch with this `name`: "findings.jsonl", "report.html", "results.csv",
// "marks.csv" or "puzzles.sdm". "summary.json" has the counts, the sheets and the skipped checks.
// The report has `src="crop:INPUT/PAGE/GRID"` where batch embeds the JPEG of job_create_crop().
const char *book_session_write_file(book_session *session, const char *name);

// Writes a `record` that was added as its line of results.jsonl, with its corrections.
const char *book_session_write_record(book_session *session, int input_index, int page_number,
                                      const char *record);

// Writes the PDF operators that draw the solutions or marks of a page, as pdf_marks.h describes.
const char *book_session_write_marks(book_session *session, int input_index, int page_number);

#endif
