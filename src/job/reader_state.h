// The fields of a nine_reader. Only src/job and src/api include this header.
#ifndef NINE_JOB_READER_STATE_H
#define NINE_JOB_READER_STATE_H

#include "core/formats/text/reader.h"
#include "core/pipeline/video.h"
#include "core/proofread/findings.h"
#include "host/host.h"
#include "job/puzzle.h"
#include "job/request.h"

#include <locale.h>
#include <sys/stat.h>

// A slot holds one grid. The puzzles of a text that start in the first MAX_GRIDS slots are retained
// for drawing, and each later one replaces its predecessor.
constexpr int PUZZLE_SLOTS = MAX_GRIDS + 2 * MAX_PARTS - 1;

// What the next call of job_next() does. The values are in the order in which a job ends.
typedef enum : uint8_t {
    JOB_READ_PAGE,
    JOB_EMIT_PUZZLES,
    JOB_EMIT_PAGE_END,
    JOB_PROOFREAD,
    JOB_EMIT_FINDINGS,
    JOB_FINISHED
} job_stage;

typedef struct {
    const nine_request *request; // nullptr while no job is running
    job_stage stage;
    int page, last_page;         // from 1
    int64_t skipped_count;       // puzzles that the `grid` option excluded, malformed ones included
    int64_t emitted_count;       // puzzle and error results
    nine_result result;          // the latest result
    FILE *record_stream;         // writes to `record`; nullptr if records are not requested
    byte_buffer record;          // the JSON of `result`
    grid_caption *page_captions; // MAX_GRIDS items, or nullptr until captions are needed
    grid_caption caption;        // of the latest puzzle
    bool draws_book;
    grid_index grids; // every grid so far, if findings or a book are requested
    finding_list findings;
    size_t next_finding, next_skipped_check; // indexes of the next ones to emit
} job_state;

// A view that nine_next_grid() returns, followed by the rules that it has no fields for.
typedef struct {
    nine_grid grid;
    const constraint_set *constraints;
} grid_view;

// The caller's callback from nine_set_stage_callback(). Only src/api uses it.
typedef struct {
    nine_stage_callback *function;
    void *context;
    locale_t caller_locale; // in which `function` runs; zero outside a public function
} stage_callback;

struct nine_reader {
    // State that persists from one input to the next.
    const host_functions *host;
    error_info error;
    char *password;
    cell_classifier classifier;      // opened for the first image
    text_recognizer text_recognizer; // opened for the first caption
    stage_observer observer;
    stage_callback callback;

    // The open input: either `input`, or the caller's pixels, which are copied to `loaded`.
    input_source *input;
    int page_count;           // 0 while no input is open
    struct stat input_status; // identifies the file, which no drawing may overwrite; else zero
    text_reader *text;
    video_reader *video; // if the pixels are a video frame; retained for the next frame
    job_state job;
    byte_buffer drawing; // the latest drawing to memory
    const char *drawing_warning;

    // The current page. There is none while `page.number` is 0.
    nine_page page;
    char page_advice[ADVICE_SIZE];
    loaded_page loaded;
    word_list words;             // of the text layer
    int words_page_number;       // the page of `words`, or 0 if none has been read
    form_value_list form_values; // only of a page that the caller supplies
    page_result page_grids;
    int64_t consumed_puzzle_count; // puzzles taken from the page so far, malformed ones included
    int used_slot_count;           // of `puzzles`
    int pending_part_count; // slots after those, with parts of a text that have not been taken yet
    nine_puzzle puzzles[PUZZLE_SLOTS];
    constraint_set slot_constraints[PUZZLE_SLOTS]; // storage for a slot's non-classic constraints
    grid_view views[PUZZLE_SLOTS];
};

#endif
