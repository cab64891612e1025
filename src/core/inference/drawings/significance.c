// A permutation test, which needs no knowledge of the constraint types.
#include "core/inference/drawings/significance.h"

#include "core/constraints/registry.h"
#include "core/inference/priors.h"

constexpr int SAMPLE_COUNT = 128;

static bool is_satisfied(const constraint_view *view, int size, const digit_board *board)
{
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    for (int i = 0; i < view->cell_count; i++)
        candidates[i] = digit_to_set(board->digit[view->cells[i]]);
    bool has_candidates = view->handler->propagate(view, size, candidates);
    for (int i = 0; i < view->cell_count; i++)
        has_candidates &= candidates[i] != 0;
    return has_candidates;
}

// Returns a pseudorandom number below `limit`, from a linear congruential generator.
static int generate_random_number(uint32_t *state, int limit)
{
    *state = *state * 1664525 + 1013904223;
    return (int)((*state >> 16) % (uint32_t)limit);
}

// Permutes the digits of `solution`, and shifts its rows and columns cyclically.
static digit_board shuffle_solution(int size, const digit_board *solution, uint32_t *state)
{
    uint8_t digits[MAX_SIZE + 1] = {};
    for (int digit = 1; digit <= size; digit++) {
        const int other = 1 + generate_random_number(state, digit);
        digits[digit] = digits[other];
        digits[other] = (uint8_t)digit;
    }
    const int row_shift = generate_random_number(state, size),
              column_shift = generate_random_number(state, size);
    digit_board board = {};
    for (int cell = 0; cell < size * size; cell++)
        board.digit[cell] = digits[solution->digit[(cell / size + row_shift) % size * size +
                                                   (cell + column_shift) % size]];
    return board;
}

drawing_significance test_significance(const puzzle_spec *spec, const digit_board *solution,
                                       cell_set filled_cells)
{
    const constraint_list *list = &spec->constraints;
    int chance_counts[MAX_LISTED_CONSTRAINTS] = {};
    uint32_t state = 1;
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        const digit_board board = shuffle_solution(spec->size, solution, &state);
        for (int i = 0; i < list->count; i++) {
            const constraint_view view = constraint_list_get(list, i);
            chance_counts[i] += is_satisfied(&view, spec->size, &board);
        }
    }
    drawing_significance significance = {};
    for (int i = 0; i < list->count; i++) {
        const constraint_view view = constraint_list_get(list, i);
        const bool is_shape = view.handler->site == SITE_CELL;
        if (view.handler == &cage_handler)
            continue;
        significance.is_violated[i] = !is_satisfied(&view, spec->size, solution);
        significance.violated_count += significance.is_violated[i] && !is_shape;
        if (significance.is_violated[i])
            significance.log_ratio -= get_odds_cost(UNUSUAL_DRAWING_ODDS);
        else if (!is_shape || !has_cell(filled_cells, view.cells[0]))
            significance.log_ratio += logf((SAMPLE_COUNT + 1) / (float)(chance_counts[i] + 1));
    }
    return significance;
}
