// Decides whether a grid is a printed answer, as in the back of a book, and not a player's grid.
#ifndef NINE_INFERENCE_PRINTED_ANSWER_H
#define NINE_INFERENCE_PRINTED_ANSWER_H

#include "core/inference/grid_model.h"
#include "core/inference/grid_result.h"

// Sets `has_only_givens` in all `part_count` models of one puzzle, a grid or a samurai, if its
// appearance is that of an answer. All its digits are then givens, even if some are set in bold.
void detect_answer_appearance(grid_model models[], int part_count);

// Whether the decided grid is full and typeset, apart from a few recognition errors. Unlike
// `has_only_givens`, this also holds for a large grid whose digits have two styles.
bool is_printed_answer(const grid_model *model, const grid_result *result);

#endif
