// The public functions for the solving steps and the rating of a nine_grid.
#include "api/grid_view.h"
#include "api/locale_scope.h"
#include "core/solver/step_iterator.h"

#include <stdlib.h>

constexpr int MAX_CANDIDATES = 9 * NINE_CELLS;

struct nine_steps {
    constraint_set constraints;
    step_iterator iterator;
    nine_step current; // points to the three members below
    nine_candidate placement, eliminations[MAX_CANDIDATES], pattern[MAX_CANDIDATES];
};

nine_steps *nine_steps_new(const nine_grid *grid)
{
    nine_steps *steps = malloc(sizeof *steps);
    if (!steps)
        return nullptr;
    steps->constraints.spec = grid_view_to_spec(grid);
    const bool is_valid_spec = constraint_set_build(&steps->constraints, &steps->constraints.spec);
    puzzle_state state = grid_view_to_state(grid, &steps->constraints);
    if (!is_valid_spec)
        state.status = NINE_NO_SOLUTION;
    step_iterator_init(&steps->iterator, &state);
    return steps;
}

void nine_steps_free(nine_steps *steps)
{
    free(steps);
}

// Returns the number of candidates that it stored in `list`.
static int list_candidates(const digit_set digits[NINE_CELLS], nine_candidate list[MAX_CANDIDATES])
{
    int count = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        FOR_DIGITS (digit, digits[cell])
            list[count++] = (nine_candidate){(uint8_t)cell, (uint8_t)digit};
    return count;
}

const nine_step *nine_steps_next(nine_steps *steps)
{
    USE_C_LOCALE(nullptr);
    step_iterator *iterator = &steps->iterator;
    if (!step_iterator_next(iterator))
        return nullptr;
    const solver_step *step = &iterator->step;
    steps->placement = (nine_candidate){(uint8_t)step->cell, (uint8_t)step->digit};
    steps->current = (nine_step){
        .where = iterator->where,
        .technique = step->technique,
        .text = iterator->text,
        .rating = step->rating / 10.0,
        .place_count = step->digit != 0,
        .eliminate_count = list_candidates(step->eliminate, steps->eliminations),
        .pattern_count = list_candidates(step->pattern, steps->pattern),
        .place = &steps->placement,
        .eliminate = steps->eliminations,
        .pattern = steps->pattern,
        .lines = iterator->lines,
        .eureka = iterator->eureka[0] ? iterator->eureka : nullptr,
    };
    cell_set_to_flags(step_iterator_get_region(iterator), steps->current.region);
    return &steps->current;
}

double nine_rate(const nine_grid *grid)
{
    const puzzle_state state = grid_view_to_state(grid, &classic_constraints);
    return grid->rules ? 0 : state_compute_rating(&state);
}

const char *nine_rating_word(double rating)
{
    return get_rating_name(rating);
}
