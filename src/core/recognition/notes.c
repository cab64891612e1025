// Decides the notes of each cell from the probabilities of its small marks.
#include "core/recognition/notes.h"

#include "core/base/model_weights.h"
#include "core/recognition/evidence.h"
#include "core/recognition/note_model.h"

#include <math.h>
#include <stdlib.h>

// Thresholds on the joint probability of all the marks of a cell.
constexpr float MIN_LEGIBLE_PROBABILITY = 0.15F;
constexpr float MIN_CERTAIN_PROBABILITY = 0.7F;

static void infer_cell_notes(const note_style *style, const cell_marks *marks, digit_set candidates,
                             int cell, notes_observation *notes)
{
    float joint_probability = 1;
    digit_set digits = 0;
    bool is_suspect = marks->is_cluttered;
    const small_mark *last_marks[MAX_SIZE + 1] = {};
    for (const small_mark *mark = marks->marks; mark < marks->marks + marks->count; mark++) {
        float probabilities[MAX_SIZE + 1];
        compute_note_probabilities(style, mark, candidates, marks->is_cluttered, probabilities);
        const int digit = probabilities[0] < 0.5F ? find_best_digit_except(probabilities, 0) : 0;
        digits |= digit_to_set(digit);

        // A digit may be both a corner note and a center note, but not twice in one row.
        const small_mark *previous = last_marks[digit];
        is_suspect |=
            !digit || (previous && 2 * fabsf(previous->center.y - mark->center.y) < mark->height);
        last_marks[digit] = mark;
        joint_probability *= probabilities[digit];
    }
    notes->digits[cell] = joint_probability > MIN_LEGIBLE_PROBABILITY ? digits : 0;
    if (notes->digits[cell] && (joint_probability < MIN_CERTAIN_PROBABILITY || is_suspect))
        add_cell(&notes->uncertain, cell);
}

// Adds the certain notes of the empty cells that the context model has not classified as notes. It
// may have missed small or faint ones.
[[nodiscard]] static nine_error find_missed_notes(mark_recognizer *recognizer,
                                                  const note_style *style,
                                                  const digit_set candidates[], cell_set cells,
                                                  notes_observation *notes, error_info *error)
{
    FOR_CELLS (cell, cells) {
        cell_marks marks;
        // The notes of a cluttered cell are never certain.
        const nine_error error_code = recognize_small_marks(recognizer, cell, true, &marks, error);
        if (error_code)
            return error_code;
        infer_cell_notes(style, &marks, candidates[cell], cell, notes);
        if (has_cell(notes->uncertain, cell))
            notes->digits[cell] = 0;
        remove_cell(&notes->uncertain, cell);
    }
    return NINE_OK;
}

nine_error recognize_notes(const cell_classifier *classifier, const cell_images *images,
                           const constraint_set *constraints, const digit_board *board,
                           cell_set noted_cells, notes_observation *notes, error_info *error)
{
    *notes = (notes_observation){};
    if (!has_any_cell(noted_cells))
        return NINE_OK;
    mark_recognizer *recognizer = mark_recognizer_new(classifier, images, noted_cells);
    cell_marks *marks = calloc((size_t)constraints->cell_count, sizeof *marks);
    nine_error error_code =
        recognizer && marks
            ? NINE_OK
            : set_allocation_error(error, 0, "the notes of %d cells", constraints->cell_count);
    for (cell_set pending_cells = noted_cells; has_any_cell(pending_cells) && !error_code;) {
        const int cell = pop_first_cell(&pending_cells);
        error_code = recognize_small_marks(recognizer, cell, false, &marks[cell], error);
    }
    if (!error_code) {
        const note_style style = estimate_note_style(get_model_weights("notes.f32").data,
                                                     constraints, marks, noted_cells);
        digit_set candidates[MAX_CELLS];
        board_compute_candidates(constraints, board, candidates);
        FOR_CELLS (cell, noted_cells)
            infer_cell_notes(&style, &marks[cell], candidates[cell], cell, notes);
        cell_set other_empty_cells = {};
        for (int cell = 0; cell < constraints->cell_count; cell++)
            if (!board->digit[cell] && !has_cell(noted_cells, cell))
                add_cell(&other_empty_cells, cell);
        if (style.height > 0)
            error_code =
                find_missed_notes(recognizer, &style, candidates, other_empty_cells, notes, error);
    }
    free(marks);
    free(recognizer);
    return error_code;
}
