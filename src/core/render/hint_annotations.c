// The annotations of a hint.
#include "core/render/hint_annotations.h"

#include "core/solver/step_iterator.h"

static void annotate_candidates_with_sign(annotation_list *list, int cell, digit_set digits,
                                          sign_type sign, annotation_color color)
{
    FOR_DIGITS (digit, digits) {
        annotate_candidate(list, cell, digit, color);
        annotate_candidate_sign(list, cell, digit, sign, color);
    }
}

// Returns the cell at which arrows meet `node`: the middle one of a group.
static int get_anchor_cell(const chain_node *node)
{
    return get_first_cell(count_cells(node->cells) > 2 ? drop_first_cell(node->cells)
                                                       : node->cells);
}

// As in HoDoKu, strong links are solid and weak ones dashed. Links within a cell are omitted for
// lack of room. True candidates also get a ring, for color-blind users.
static void annotate_chain(annotation_list *list, const solver_step *step)
{
    const chain_link *const first = step->chain->links, *const end = first + step->chain->count;
    digit_set true_digits[MAX_CELLS] = {}, false_digits[MAX_CELLS] = {};
    for (const chain_link *link = first; link < end; link++) {
        FOR_CELLS (cell, link->from.cells)
            (link->strong ? false_digits : true_digits)[cell] |= digit_to_set(link->from.digit);
        FOR_CELLS (cell, link->to.cells)
            (link->strong ? true_digits : false_digits)[cell] |= digit_to_set(link->to.digit);
        const int from = get_anchor_cell(&link->from), to = get_anchor_cell(&link->to);
        if (from != to)
            annotate_arrow(list, from, link->from.digit, to, link->to.digit,
                           link->strong ? SIGN_ARROW : SIGN_DASHED_ARROW);
    }
    for (int cell = 0; cell < list->constraints->cell_count; cell++) {
        const digit_set visible_digits =
            step->digit && cell == step->cell ? 0 : ~step->eliminate[cell];
        annotate_candidates_with_sign(list, cell,
                                      false_digits[cell] & ~true_digits[cell] & visible_digits,
                                      SIGN_DISC, COLOR_CHAIN_OFF);
        annotate_candidates_with_sign(list, cell, true_digits[cell] & visible_digits, SIGN_DISC,
                                      COLOR_CHAIN_ON);
        annotate_candidates_with_sign(list, cell, true_digits[cell] & visible_digits, SIGN_RING,
                                      COLOR_CHAIN_ON);
    }
    annotate_coordinates(list);
}

static void annotate_move(annotation_list *list, const solver_step *step)
{
    if (step_is_correction(step)) {
        annotate_cell(list, step->cell, SIGN_FRAME, COLOR_WRONG);
        if (step->eliminate[step->cell])
            annotate_corner(list, step->cell, SIGN_CROSS, COLOR_WRONG);
        return;
    }
    if (step->chain->count)
        annotate_chain(list, step);
    for (int cell = 0; cell < list->constraints->cell_count; cell++) {
        if (!step->chain->count && (!step->digit || cell != step->cell))
            annotate_candidates_with_sign(list, cell, step->pattern[cell], SIGN_RING, COLOR_HINT);
        annotate_candidates_with_sign(list, cell, step->eliminate[cell], SIGN_SLASH, COLOR_WRONG);
    }
    if (step->digit) {
        annotate_cell(list, step->cell, SIGN_FRAME, COLOR_HINT);
        annotate_digit(list, step->cell, step->digit, COLOR_HINT);
    }
}

// Returns the cells in which the move draws a digit or a candidate.
static cell_set find_move_cells(const constraint_set *constraints, const solver_step *step)
{
    cell_set cells = step->digit ? cell_to_set(step->cell) : (cell_set){};
    for (int cell = 0; cell < constraints->cell_count; cell++)
        if (step->pattern[cell] | step->eliminate[cell])
            add_cell(&cells, cell);
    for (int i = 0; i < step->chain->count; i++)
        cells |= step->chain->links[i].from.cells | step->chain->links[i].to.cells;
    return cells;
}

void annotate_hint(annotation_list *list, const puzzle_state *state, const hint_options *options)
{
    puzzle_hint hint;
    find_hint(&hint, state, options->skip_count);
    const solver_step *step = &hint.iterator.step;
    const bool shows_move = hint.is_found && options->level == HINT_MOVE;
    const digit_board board = state_get_board(state);
    const cell_set empty_cells = ~board_get_filled_cells(&board),
                   move_cells =
                       shows_move ? find_move_cells(state->constraints, step) : (cell_set){};
    // The player's notes may be anywhere in a cell, so they are erased and drawn again. A chain
    // needs all candidates of its cells to be understood.
    const bool shows_chain = shows_move && step->chain->count;
    const cell_set candidate_cells = empty_cells & (options->shows_candidates ? empty_cells
                                                    : shows_chain ? move_cells
                                                                  : move_cells & state->note_cells);
    FOR_CELLS (cell, state->note_cells & (candidate_cells | hint.assumed))
        annotate_erasure(list, cell);
    if (hint.is_found)
        FOR_CELLS (cell, step_iterator_get_region(&hint.iterator))
            annotate_cell(list, cell, SIGN_FILLED_SQUARE, COLOR_HINT);
    FOR_CELLS (cell, hint.assumed & empty_cells)
        annotate_digit(list, cell, hint.filled.digit[cell], COLOR_ANSWER);
    if (shows_move && step->digit)
        hint.candidates[step->cell] = 0;
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        FOR_DIGITS (digit, has_cell(candidate_cells, cell) ? hint.candidates[cell] : 0)
            annotate_candidate(list, cell, digit, COLOR_PENCIL);
    if (shows_move)
        annotate_move(list, step);
}
