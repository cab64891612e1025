// A puzzle of any rules as a constraint satisfaction problem, in the form that the search reads.
#ifndef NINE_SOLVER_GENERAL_PROBLEM_H
#define NINE_SOLVER_GENERAL_PROBLEM_H

#include "core/puzzle/board.h"

constexpr int MAX_VARIABLES = MAX_PUZZLE_CELLS;
constexpr int VARIABLE_WORDS = (MAX_VARIABLES + 63) / 64;
constexpr int MAX_SEARCH_CONSTRAINTS = 768; // derived ones beyond this limit are omitted
constexpr int CONSTRAINT_WORDS = MAX_SEARCH_CONSTRAINTS / 64;
constexpr int MAX_VARIABLE_UNITS = 16; // further ones do not eliminate locked candidates

static_assert(MAX_GROUPS + 2 * MAX_LISTED_CONSTRAINTS <= MAX_SEARCH_CONSTRAINTS,
              "every stated constraint must fit");

typedef enum : uint8_t {
    SEARCH_UNIT,         // the cells contain each of `required_digits`
    SEARCH_TABLE,        // the digits of the cells are one of `tuples`
    SEARCH_COMBINATIONS, // the cells are peers, and the set of their digits is in `combinations`
    SEARCH_SUM,          // the digits times their `coefficients` add up to `sum`
    SEARCH_HANDLER,      // any other constraint, which its handler propagates
} search_constraint_kind;

// One digit for each cell of a table. From the lowest bits, it has a digit_set of `size` bits for
// each cell, and then one of the digits that none of the cells has.
typedef uint64_t digit_tuple;

typedef struct {
    search_constraint_kind kind;
    int cell_count;
    const cell_index *cells; // variable indexes

    // If the constraint is a linear equation, the factor of each cell; otherwise nullptr.
    const int16_t *coefficients;
    int sum;

    bool is_disabled; // it is redundant, and no longer revised

    union {
        digit_set required_digits;
        struct {
            digit_tuple *tuples; // the search reorders them
            int tuple_count;
            int table_index; // among the tables of the problem
        };
        struct {
            const digit_set *combinations;
            int combination_count;
        };
        // For SEARCH_SUM. A clique is a run of cells that are peers and have equal coefficients.
        struct {
            const uint8_t *clique_lengths;
            int clique_count;
        };
        constraint_view view;
    };
} search_constraint;

// A binary relation in one direction.
typedef struct search_arc {
    alignas(uint64_t) int source; // the alignment gives each arc an index in the arena
    int target;
    // For each digit_set of the source, the digits that the target may have; and the converse.
    const digit_set *supports, *converse_supports;
    const struct search_arc *next; // of the same source
} search_arc;

typedef struct {
    uint64_t peers[VARIABLE_WORDS];         // a bit for each variable whose digit differs
    const search_arc *arcs;                 // a linked list
    uint64_t constraints[CONSTRAINT_WORDS]; // a bit for each constraint that contains the variable
    uint16_t units[MAX_VARIABLE_UNITS];     // the indexes of the units among those
    int unit_count;
} search_variable;

// The cells of the grid are the first variables, with their cell indexes. Those of the puzzle's
// other parts follow.
typedef struct {
    const constraint_set *rules; // borrowed
    int size, variable_count, constraint_count, table_count;
    int word_count;     // of a bit set of variables
    bool is_infeasible; // known before the search to have no solution
    digit_set initial_candidates[MAX_VARIABLES];
    search_variable variables[MAX_VARIABLES];
    int16_t puzzle_variables[MAX_PUZZLE_CELLS]; // by get_puzzle_cell(); only with several parts
    // Units, other stated constraints, and then derived ones.
    search_constraint constraints[MAX_SEARCH_CONSTRAINTS];
    size_t arena_used; // in words
    uint64_t arena[];  // the arrays that the constraints point to, and the memory of the search
} search_problem;

static inline bool has_bit(const uint64_t *words, unsigned index)
{
    return words[index / 64] >> index % 64 & 1;
}

static inline void set_bit(uint64_t *words, unsigned index)
{
    words[index / 64] |= 1ULL << index % 64;
}

static inline void clear_bit(uint64_t *words, unsigned index)
{
    words[index / 64] &= ~(1ULL << index % 64);
}

static inline bool are_peers(const search_problem *problem, int first_cell, int second_cell)
{
    return has_bit(problem->variables[first_cell].peers, (unsigned)second_cell);
}

// Returns the arc at word `index` of the arena.
static inline const search_arc *get_arc(const search_problem *problem, unsigned index)
{
    return (const search_arc *)&problem->arena[index];
}

// Returns a problem without constraints, or nullptr if out of memory. It borrows `rules`. The
// caller releases it with free().
search_problem *search_problem_new(const constraint_set *rules);

// Returns `byte_count` bytes that last as long as `problem`, or nullptr if its arena is full. They
// are a copy of `data`, unless that is nullptr.
void *problem_allocate(search_problem *problem, const void *data, size_t byte_count);

// Appends `item`, with a copy of its cells. Returns false if a limit does not allow that.
[[nodiscard]] bool problem_add_constraint(search_problem *problem, const search_constraint *item);

#endif
