// Recognizes notes: the small candidate digits that a player has put in a cell.
#ifndef NINE_RECOGNITION_NOTES_H
#define NINE_RECOGNITION_NOTES_H

#include "core/puzzle/board.h"
#include "core/recognition/classifier.h"

typedef struct {
    digit_set digits[MAX_CELLS]; // empty if the cell has no notes, or they are illegible
    cell_set uncertain;          // the cells whose `digits` may be wrong
} notes_observation;

// Recognizes the notes of `noted_cells` in an upright grid. `board` has the givens and entries,
// which affect which digit a mark is, but not whether it is a digit. The cell classifiers often
// miss a single note, so the other empty cells are also searched, and keep only confident results.
// Returns NINE_ERROR_MEMORY or any error of the classifier.
[[nodiscard]] nine_error recognize_notes(const cell_classifier *classifier,
                                         const cell_images *images,
                                         const constraint_set *constraints,
                                         const digit_board *board, cell_set noted_cells,
                                         notes_observation *notes, error_info *error);

#endif
