// The annotations that proofreading adds to a solved book.
#include "core/render/finding_annotations.h"

#include "core/proofread/findings.h"

constexpr float FLAG_SIZE = 0.55F;
constexpr float FLAG_STROKE_WIDTH = 0.11F;
constexpr float FLAG_DISTANCE = 0.5F; // from the grid, in cell units

// Tints the whole grid and, for color-blind users, adds `sign` beside its top right corner.
static void flag_grid(annotation_list *list, sign_type sign, annotation_color color)
{
    const float size = (float)list->constraints->size;
    add_annotation(list,
                   (annotation){SIGN_FILLED_SQUARE, color, {size / 2, size / 2}, .size = size});
    add_annotation(list, (annotation){sign,
                                      color,
                                      {size + FLAG_DISTANCE, FLAG_DISTANCE},
                                      FLAG_SIZE,
                                      .stroke_width = FLAG_STROKE_WIDTH});
}

bool is_checked_answer(const grid_record *record)
{
    return record->role == ROLE_ANSWER &&
           (record->digit_match || record->omits_givens ||
            record->finding_flags & (1U << FINDING_WRONG_ANSWER | 1U << FINDING_MISSING_PUZZLE));
}

static void annotate_answer(annotation_list *list, const grid_record *record)
{
    const bool is_wrong_as_whole =
        record->finding_flags >> FINDING_WRONG_ANSWER & 1 && !has_any_cell(record->wrong_cells);
    if (is_wrong_as_whole ||
        record->finding_flags & (1U << FINDING_MISPLACED_ANSWER | 1U << FINDING_MISSING_PUZZLE))
        flag_grid(list, SIGN_CROSS, COLOR_WRONG);
    annotate_state(list,
                   &(puzzle_state){.constraints = record->state.constraints,
                                   .uncertain = grid_record_get_uncertain_cells(record)},
                   NINE_DRAW_CONFLICTS);
    FOR_CELLS (cell, record->wrong_cells) {
        if (record->expected_digits.digit[cell])
            annotate_correction(list, cell, record->expected_digits.digit[cell]);
        else
            annotate_cell(list, cell, SIGN_RING, COLOR_WRONG);
    }
}

static void annotate_puzzle(annotation_list *list, const grid_record *record)
{
    const cell_set invalid_cells = record->review.invalid_cells;
    const bool is_faulty = has_any_cell(invalid_cells) || grid_record_is_confident(record);
    if (record->role == ROLE_PUZZLE && !record->is_ignored &&
        (!grid_record_is_solved(record) || has_any_cell(invalid_cells)))
        flag_grid(list, is_faulty ? SIGN_CROSS : SIGN_QUESTION,
                  is_faulty ? COLOR_WRONG : COLOR_UNCERTAIN);
    annotate_state(list, &record->state, NINE_DRAW_SOLUTION);
    FOR_CELLS (cell, invalid_cells)
        annotate_cell(list, cell, SIGN_RING, COLOR_WRONG);
}

void annotate_findings(annotation_list *list, const grid_record *record)
{
    (is_checked_answer(record) ? annotate_answer : annotate_puzzle)(list, record);
}

void annotate_corrections(annotation_list *list, const grid_record *record)
{
    if (!record->is_corrected || record->is_ignored)
        return;
    const nine_point center = {(float)list->constraints->size + FLAG_DISTANCE, 1 + FLAG_DISTANCE};
    add_annotation(list, (annotation){SIGN_TEXT, COLOR_HINT, center, FLAG_SIZE, FLAG_STROKE_WIDTH,
                                      .text = {"C"}});
    FOR_CELLS (cell, record->review.corrected_cells)
        annotate_cell(list, cell, SIGN_DASHED_FRAME, COLOR_HINT);
}
