// Selects the annotations that a drawing style puts on a puzzle.
#ifndef NINE_JOB_STYLES_H
#define NINE_JOB_STYLES_H

#include "core/proofread/grid_index.h"
#include "core/render/annotations.h"
#include "job/request.h"

// Appends the annotations of `options->style` for `state` to `annotations`.
void annotate_in_style(annotation_list *annotations, const puzzle_state *state,
                       const drawing_options *options);

// Initializes `annotations` for `record`, which must have an appearance. The solution style also
// marks the record's findings.
void annotate_record(annotation_list *annotations, const grid_record *record,
                     const drawing_options *options);

#endif
