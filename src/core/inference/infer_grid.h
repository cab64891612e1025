// The entry points of inference. They are pure: equal inputs give equal results, and the earlier
// contents of a result have no effect. Nothing else writes to a result.
#ifndef NINE_INFERENCE_INFER_GRID_H
#define NINE_INFERENCE_INFER_GRID_H

#include "core/formats/overrides.h"
#include "core/inference/grid_result.h"
#include "core/puzzle/state.h"
#include "core/solver/search_memo.h"

// Infers the rules and cells of one grid. The rule flags of `overrides` restrict the hypotheses
// from the start. Its fixes affect the selection of the rules only for drawn constraints.
void infer_grid(const grid_observation *observation, const grid_overrides *overrides,
                grid_result *result);

// Has the same result as infer_grid(), and saves the searches that `memo` has from earlier calls.
void infer_grid_with_memo(const grid_observation *observation, const grid_overrides *overrides,
                          search_memo *memo, grid_result *result);

// Infers the five parts of a samurai jointly. Each observation must have cells and the size 9.
// `overrides` applies to all the parts. The results request no evidence.
void infer_samurai(const grid_observation *const observations[SAMURAI_PART_COUNT],
                   const grid_overrides *overrides, grid_result *const results[SAMURAI_PART_COUNT]);

// Converts `result` and the observed `notes` to a state that has yet to be evaluated. The state
// points to `result->constraints`.
void result_to_state(const grid_result *result, const notes_observation *notes,
                     puzzle_state *state);

#endif
