// The advice in a record whose puzzle is unsolved, unconfident or missing.
#ifndef NINE_JOB_ADVICE_H
#define NINE_JOB_ADVICE_H

#include "core/inference/grid_result.h"
#include "core/puzzle/state.h"

constexpr int ADVICE_SIZE = 200;

// Returns the advice for an evaluated `state`: a static string, `buffer`, or nullptr if there is
// none. `result` is nullptr for a text.
const char *format_puzzle_advice(const puzzle_state *state, const grid_result *result,
                                 char buffer[ADVICE_SIZE]);

// Returns a static string.
const char *get_no_grid_advice(image_defect defect);

// For `count` grids that nine_next_grid() skips because they are not 9 x 9. `constraints` are those
// of the first. Returns `buffer`.
const char *format_skipped_grids_advice(const constraint_set *constraints, int count,
                                        char buffer[ADVICE_SIZE]);

#endif
