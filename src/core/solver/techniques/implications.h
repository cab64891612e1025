// Computes the consequences of assuming that one candidate is true or false. A chain is a path
// through the resulting implication graph.
#ifndef NINE_SOLVER_TECHNIQUES_IMPLICATIONS_H
#define NINE_SOLVER_TECHNIQUES_IMPLICATIONS_H

#include "core/solver/techniques/candidate_grid.h"

// A positive literal states that a cell holds a digit, and a negative literal that it does not.
// Literals are numbered from 0 to LITERAL_COUNT - 1.
typedef int candidate_literal;
constexpr int LITERAL_COUNT = MAX_CELLS * MAX_SIZE * 2;
constexpr candidate_literal NO_LITERAL = -1;

static inline candidate_literal make_literal(int cell, int digit, bool is_positive)
{
    return (cell * MAX_SIZE + digit - 1) * 2 + is_positive;
}

static inline int get_literal_cell(candidate_literal literal)
{
    return (int)((unsigned)literal / (2 * MAX_SIZE));
}

static inline int get_literal_digit(candidate_literal literal)
{
    return (int)((unsigned)literal / 2 % MAX_SIZE + 1);
}

static inline bool is_positive_literal(candidate_literal literal)
{
    return literal & 1;
}

static inline candidate_literal negate_literal(candidate_literal literal)
{
    return literal ^ 1;
}

typedef struct {
    digit_set digits[2][MAX_CELLS]; // indexed by is_positive_literal() and by cell
} literal_set;

static inline bool has_literal(const literal_set *set, candidate_literal literal)
{
    return set->digits[is_positive_literal(literal)][get_literal_cell(literal)] &
           digit_to_set(get_literal_digit(literal));
}

static inline void add_literal(literal_set *set, candidate_literal literal)
{
    set->digits[is_positive_literal(literal)][get_literal_cell(literal)] |=
        digit_to_set(get_literal_digit(literal));
}

// Link flags, which select the inference rules. A placed digit is always eliminated from its peers.
constexpr int CELL_LINKS = 1;    // a placement clears its cell; a cell's last candidate is placed
constexpr int UNIT_LINKS = 2;    // a digit is placed in its last position in a unit
constexpr int DYNAMIC_LINKS = 4; // eliminations accumulate, so a literal may have several causes

constexpr int NO_UNIT = MAX_UNITS;

// How a literal was derived.
typedef struct {
    int16_t cause;  // the literal that implied it (the last of several), or NO_LITERAL
    int16_t length; // the number of literals on the path from the assumption, including both ends
    uint8_t unit;   // the unit in which it is a hidden single, or NO_UNIT
} literal_derivation;

typedef struct {
    literal_set implied;        // includes the assumption
    candidate_literal conflict; // the literal that ended the search, or NO_LITERAL
    int count;
    int16_t order[LITERAL_COUNT]; // the `count` implied literals, in order of derivation
    literal_derivation derivations[LITERAL_COUNT]; // indexed by literal; valid only if implied
} implication_graph;

static inline bool is_implied(const implication_graph *graph, candidate_literal literal)
{
    return has_literal(&graph->implied, literal);
}

// Fills `graph` with the consequences of `assumption` under `link_flags`, breadth first, along
// paths of at most `max_length` literals. Stops at the first conflict: the negation of
// `assumption`, or with DYNAMIC_LINKS the negation of any implied literal.
void compute_implications(const candidate_grid *grid, candidate_literal assumption, int link_flags,
                          int max_length, implication_graph *graph);

#endif
