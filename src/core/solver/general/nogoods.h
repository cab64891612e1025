// The nogoods that the search learns. A nogood says that at least one of its cells has one of the
// digits that it lists for that cell.
#ifndef NINE_SOLVER_GENERAL_NOGOODS_H
#define NINE_SOLVER_GENERAL_NOGOODS_H

#include "core/solver/general/propagator.h"

typedef struct {
    uint16_t cell;
    digit_set digits;
} nogood_literal;

// Each of the first two literals is watched through one of its digits. It is visited only when that
// digit is removed.
typedef struct {
    uint32_t next_watches[2]; // in the list of each of the two watched digits
    uint16_t literal_count;
    // The number of decision levels among the literals when it was learned; lower is better. A
    // nogood with 0 excludes a solution that has been counted, and is never deleted.
    uint8_t level_count;
    bool is_used; // it has explained a contradiction since the last reduction
    nogood_literal literals[];
} nogood;

constexpr int NOGOOD_STORE_SIZE = 1 << 18; // in 4-byte words

// The watched nogoods lie at the start of `words`. The others only explain their one removal; they
// form a stack at its end, whose size the propagator saves and restores with each node.
struct nogood_store {
    int count;    // of the watched nogoods
    uint32_t end; // the index after them
    // The first watch of each digit of each variable, as 2 * the nogood's index + the literal's, or
    // 0.
    uint32_t watches[MAX_VARIABLES][MAX_SIZE];
    uint32_t words[NOGOOD_STORE_SIZE]; // the nogoods, from index 1
};

static inline nogood *get_nogood(nogood_store *store, uint32_t index)
{
    return (nogood *)&store->words[index];
}

// Makes `store` the empty store of `state`.
void nogood_store_init(nogood_store *store, propagator *state);

// Returns whether the store of `state` may lack room for another nogood.
bool is_nogood_store_full(const propagator *state);

// Adds a nogood to a store that is not full, and enforces its first literal. All others must be
// false, and the second must be the one that became false last.
void add_nogood(propagator *state, const nogood_literal *literals, int literal_count,
                int level_count);

// Visits the nogoods that watch the removals from `visited_length` on, until one of them changes a
// variable. Returns false at a contradiction.
bool propagate_nogoods(propagator *state);

// Deletes about half of the nogoods. `state` must be at the root of the search and at a fixpoint.
void reduce_nogoods(propagator *state);

#endif
