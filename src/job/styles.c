// Selects the annotations that a drawing style puts on a puzzle.
#include "job/styles.h"

#include "core/render/finding_annotations.h"
#include "core/render/hint_annotations.h"

void annotate_in_style(annotation_list *annotations, const puzzle_state *state,
                       const drawing_options *options)
{
    const bool is_hint = options->style == STYLE_HINT;
    annotate_state(annotations, state, is_hint ? NINE_DRAW_CONFLICTS : (nine_style)options->style);
    if (is_hint)
        annotate_hint(annotations, state, &options->hint);
}

void annotate_record(annotation_list *annotations, const grid_record *record,
                     const drawing_options *options)
{
    annotation_list_init(annotations, record->state.constraints, record->appearance->given_height);
    if (!options->grid)
        annotation_list_skip_shared_cells(annotations);
    if (options->style == STYLE_SOLUTION)
        annotate_findings(annotations, record);
    else
        annotate_in_style(annotations, &record->state, options);
    annotate_corrections(annotations, record);
}
