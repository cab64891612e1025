// The parsed options of a job. ninesight.h documents their names and values.
#ifndef NINE_JOB_REQUEST_H
#define NINE_JOB_REQUEST_H

#include "core/base/error.h"
#include "core/formats/text_writer.h"
#include "core/proofread/corrections.h"
#include "core/render/hint_annotations.h"
#include "host/pdf/booklet.h"

typedef enum : uint8_t {
    COMMAND_SOLVE,
    COMMAND_CHECK,
    COMMAND_READ,
    COMMAND_VALIDATE,
    COMMAND_HINT,
    COMMAND_EXPLAIN,
    COMMAND_RATE
} job_command;

// Extends nine_style.
typedef enum : uint8_t {
    STYLE_SOLUTION = NINE_DRAW_SOLUTION,
    STYLE_CHECK = NINE_DRAW_CHECK,
    STYLE_REVEAL = NINE_DRAW_REVEAL,
    STYLE_CONFLICTS = NINE_DRAW_CONFLICTS,
    STYLE_HINT,
    STYLE_PLAIN,          // the page as it was decoded, without annotations
    STYLE_COMMAND_DEFAULT // resolved by request_get_drawing_options()
} drawing_style;

constexpr int MAX_FIXES = 1024;

typedef struct {
    drawing_style style;
    nine_format format;
    int grid;   // from 1; 0 selects every grid
    bool clean; // draw new grids instead of annotating the page
    hint_options hint;
    booklet_options booklet; // zero outside a job, where a clean PDF is a single image
} drawing_options;

struct nine_request {
    job_command command;
    char *source;              // the input's name in records; may be nullptr
    int page;                  // from 1; 0 selects every page
    int64_t count;             // count solutions up to this limit; 0 disables counting
    int rule_flags;            // RULE_ bits, or RULE_FLAGS_DETECTED
    unsigned added_rule_flags; // apply in addition to those
    bool any_size;             // a bare board in a text may have another size than 9 x 9
    bool captions, findings, records, shapes;
    bool has_format, only_givens; // records get the puzzle as text, and without entries and notes
    text_format format;
    drawing_options drawing; // its `grid` and `hint` also apply to the records
    int fix_count;
    puzzle_fix fixes[MAX_FIXES];
    correction_list corrections;
    const cancellation_token *cancellation; // fails the job once cancelled; may be nullptr
    size_t max_index_size;                  // grids retained for findings or a book; 0 for no limit
    error_info error;                       // of the latest failed request_set_option()
};

extern const nine_request default_request;

// Returns a copy of `default_request`, or nullptr if allocation fails.
nine_request *request_new(void);

// `request` may be nullptr.
void request_free(nine_request *request);

// Parses `value` for the option `name`. On failure, only `request->error` changes.
[[nodiscard]] nine_error request_set_option(nine_request *request, const char *name,
                                            const char *value);

// Returns the request's drawing options, with the command's style unless another was set.
drawing_options request_get_drawing_options(const nine_request *request);

#endif
