// The state of constraint propagation, and the removal of candidates from it.
#ifndef NINE_SOLVER_GENERAL_PROPAGATOR_H
#define NINE_SOLVER_GENERAL_PROPAGATOR_H

#include "core/solver/general/problem.h"

constexpr int MAX_TABLES = 256;

typedef enum : uint8_t {
    CAUSE_DECISION,
    CAUSE_PEER,       // the variable `index` is solved
    CAUSE_ARC,        // the arc at word `index` of the problem's arena
    CAUSE_NOGOOD,     // the nogood at `index`
    CAUSE_CONSTRAINT, // the constraint `index`, which contains the cell
    CAUSE_LOCKED,     // the constraint `index` needs the digit in a peer of the cell
    CAUSE_BOUNDS,     // the SEARCH_SUM `index`, by its least or greatest value
} cause_kind;

typedef struct {
    cause_kind kind : 8;
    unsigned index : 24;
} removal_cause;

// An entry of the trail: `digits` were removed from `cell`.
typedef struct {
    uint16_t cell;
    digit_set digits;
    removal_cause cause;
} removal;

constexpr int MAX_TRAIL_LENGTH = MAX_CELLS * MAX_SIZE;
static_assert(MAX_VARIABLES * MAX_VARIANT_SIZE <= MAX_TRAIL_LENGTH,
              "a samurai's candidates must fit");

typedef struct nogood_store nogood_store; // see nogoods.h

typedef struct {
    search_problem *problem;
    nogood_store *nogoods; // nullptr until the first one is learned

    // The state of one node of the search.
    digit_set candidates[MAX_VARIABLES];
    uint64_t positions[VARIABLE_WORDS][MAX_SIZE]; // for each digit, the variables that have it
    uint16_t tuple_counts[MAX_TABLES];            // the later tuples of each table are impossible
    int trail_length;
    uint32_t nogood_stack_size; // see nogoods.h

    // All removals that led to this node, in order, and the trail index of each removed digit.
    removal trail[MAX_TRAIL_LENGTH];
    uint16_t trail_indexes[MAX_VARIABLES][MAX_SIZE];
    removal_cause cause; // of the next removal

    // The changes that are not yet propagated.
    digit_set removed_digits[MAX_VARIABLES];
    uint16_t changed_cells[MAX_VARIABLES + MAX_TRAIL_LENGTH]; // those with `removed_digits`
    int changed_count;
    int visited_length;                 // the nogoods have not seen the trail from this index on
    uint64_t pending[CONSTRAINT_WORDS]; // a bit for each constraint that must be revised
    uint64_t bound_constraints[CONSTRAINT_WORDS];   // those that only a changed bound queues
    digit_set unit_changes[MAX_SEARCH_CONSTRAINTS]; // the digits that a unit has lost in any cell

    // For each table, the candidates after its last revision, if that was in the current
    // `run_number` of propagate_to_fixpoint(). They save a revision that only the table itself
    // caused.
    struct {
        digit_tuple candidates;
        uint64_t run_number;
    } table_results[MAX_TABLES];
    uint64_t run_number;

    // After a contradiction, the variable from which `cause` would remove the last candidates, or
    // -1 if the constraint of `cause` failed as a whole.
    int failed_cell;

    int use_counts[MAX_SEARCH_CONSTRAINTS]; // how often each constraint has explained a conflict

    int64_t operation_count; // about one for each access to a cell
} propagator;

// Removes `digits`, which must be some but not all of its candidates, from `cell`.
static inline void remove_candidates(propagator *state, unsigned cell, unsigned digits)
{
    state->candidates[cell] ^= digits;
    state->changed_cells[state->changed_count] = (uint16_t)cell;
    state->changed_count += !state->removed_digits[cell];
    state->removed_digits[cell] |= digits;
    const int trail_index = state->trail_length++;
    state->trail[trail_index] = (removal){(uint16_t)cell, (digit_set)digits, state->cause};
    do {
        state->positions[cell / 64][__builtin_ctz(digits)] ^= 1ULL << cell % 64;
        state->trail_indexes[cell][__builtin_ctz(digits)] = (uint16_t)trail_index;
    } while (digits &= digits - 1);
}

// Intersects the candidates of `cell` with `allowed_digits`. Returns false, without a change, if no
// candidate would remain.
static inline bool restrict_candidates(propagator *state, unsigned cell, unsigned allowed_digits)
{
    const unsigned removed = state->candidates[cell] & ~allowed_digits;
    if (!removed)
        return true;
    if (removed == state->candidates[cell]) {
        state->failed_cell = (int)cell;
        return false;
    }
    remove_candidates(state, cell, removed);
    return true;
}

// Removes the digit with the bit index `digit_index` from the variables `cells` of one word, which
// all have it. Like all revise functions, returns false at a contradiction.
static inline bool eliminate_digit(propagator *state, int word, uint64_t cells, int digit_index)
{
    const digit_set digit = (digit_set)(1U << digit_index);
    const removal_cause cause = state->cause;
    state->positions[word][digit_index] ^= cells;
    int changed_count = state->changed_count, trail_length = state->trail_length;
    for (; cells; cells &= cells - 1) {
        const int cell = 64 * word + __builtin_ctzll(cells);
        if (state->candidates[cell] == digit) {
            state->failed_cell = cell;
            break;
        }
        state->candidates[cell] ^= digit;
        state->changed_cells[changed_count] = (uint16_t)cell;
        changed_count += !state->removed_digits[cell];
        state->removed_digits[cell] |= digit;
        state->trail_indexes[cell][digit_index] = (uint16_t)trail_length;
        state->trail[trail_length++] = (removal){(uint16_t)cell, digit, cause};
    }
    state->changed_count = changed_count;
    state->trail_length = trail_length;
    return !cells;
}

// Sets the initial candidates of `problem`, and queues every constraint.
void propagator_init(propagator *state, search_problem *problem);

// Queues every constraint, as is necessary after the problem has changed.
void propagator_queue_all(propagator *state);

// Discards the queued changes and constraints, before the state of an earlier node is restored.
void clear_queues(propagator *state);

// For the revise functions: `cells` must contain each of `digits`, so removes it from every
// variable that is a peer of all those that have it as a candidate. Returns false at a
// contradiction.
bool eliminate_locked_digits(propagator *state, const cell_index *cells, int cell_count,
                             unsigned digits);

#endif
