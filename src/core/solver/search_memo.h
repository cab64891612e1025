// Memoizes the general solver. Inference runs again whenever a grid gains evidence, and most of the
// puzzles that it tries are then the same.
#ifndef NINE_SOLVER_SEARCH_MEMO_H
#define NINE_SOLVER_SEARCH_MEMO_H

#include "core/solver/solver.h"

constexpr int SEARCH_MEMO_CAPACITY = 1024;

typedef struct {
    uint64_t hash; // of the rules and the givens
    int64_t work;  // what the search subtracted from its budget; 0 in an unused entry
    bool is_complete;
    nine_status status;
    digit_board solution;
} memo_entry;

// A direct-mapped cache. A zeroed one is empty. Too large for the stack.
typedef struct {
    memo_entry entries[SEARCH_MEMO_CAPACITY];
} search_memo;

// Has the same results as solve_with_budget(), including the one in `*budget`. Reads and updates
// `memo`, unless that is nullptr.
nine_status solve_with_memo(search_memo *memo, const constraint_set *constraints,
                            const digit_board *givens, int64_t *budget, digit_board *solution);

#endif
