// The annotations that proofreading adds to a solved book.
#ifndef NINE_RENDER_FINDING_ANNOTATIONS_H
#define NINE_RENDER_FINDING_ANNOTATIONS_H

#include "core/proofread/grid_index.h"
#include "core/render/annotations.h"

// Returns whether `record` is a printed answer that was compared with its puzzle or found wrong.
bool is_checked_answer(const grid_record *record);

// Adds the solution of a puzzle, or a flag if it has none. A checked answer gets a ring on each
// wrong cell, or a flag if it is wrong as a whole.
void annotate_findings(annotation_list *list, const grid_record *record);

// If `record` was corrected, adds a C beside it, and frames each changed cell.
void annotate_corrections(annotation_list *list, const grid_record *record);

#endif
