// Chooses decisions: it prefers the candidates of recent conflicts, those that failed at once when
// they were tried, and variables with few candidates.
#ifndef NINE_SOLVER_GENERAL_BRANCHING_H
#define NINE_SOLVER_GENERAL_BRANCHING_H

#include "core/solver/general/conflict.h"

constexpr int WEIGHT_LANES = 4;
typedef float weight_vector __attribute__((vector_size(WEIGHT_LANES * sizeof(float)), aligned(8)));

// A value for each digit, by its bit index.
typedef union {
    weight_vector vectors[MAX_SIZE / WEIGHT_LANES];
    float items[MAX_SIZE];
} digit_weights;

typedef struct {
    float weight;                // grows with each conflict that involves the variable
    digit_weights weights;       // the shares of that for the digits that it had lost
    digit_weights failure_rates; // how often deciding on each digit was a contradiction
} variable_weights;

typedef struct {
    int variable_count, vector_count; // the second is that of the `vectors` in use
    int conflict_count;
    variable_weights variables[MAX_VARIABLES];
} branching_weights;

// Before any conflict, the weights prefer the variables that have constraints other than units.
void branching_init(branching_weights *weights, const search_problem *problem);

// Increases the weights of everything that the analysis of `conflict` has seen.
void branching_record_conflict(branching_weights *weights, const conflict_set *conflict);

// Records whether the propagation of the decision that `cell` has `digit` failed.
void branching_record_decision(branching_weights *weights, int cell, digit_set digit,
                               bool has_failed);

// Returns the variable to decide, and writes its digit to `*digit`. Returns -1 if all are solved.
int choose_decision(const branching_weights *weights, propagator *state, digit_set *digit);

#endif
