// Enumerates the alternatives to a most probable assignment, in order of increasing cost. Costs are
// negative log-probabilities relative to that assignment.
#ifndef NINE_INFERENCE_K_BEST_SEARCH_H
#define NINE_INFERENCE_K_BEST_SEARCH_H

#include <stdint.h>

// A hypothesis that costs this much more than the best one is ignored.
constexpr float NEGLIGIBLE_COST = 5;

// A result is uncertain unless it has these odds against every other hypothesis.
constexpr int MIN_CONFIDENT_ODDS = 20;

constexpr int MAX_K_BEST_ITERATIONS = 2000;
constexpr int MAX_SUBSTITUTIONS = 1024;
constexpr int MAX_SUBSTITUTIONS_PER_SET = 6;

// The budget of the general solver that all the alternatives of one search share.
constexpr int SHARED_SEARCH_BUDGET = 30000;

// An alternative value for one variable, such as a cell, a sum or an edge.
typedef struct {
    int variable;
    int value;
    float cost;
} substitution;

typedef struct {
    float cost;
    int count;
    int16_t indexes[MAX_SUBSTITUTIONS_PER_SET]; // into k_best_search.substitutions; increasing
} substitution_set;

// Zero-initialize.
typedef struct {
    substitution substitutions[MAX_SUBSTITUTIONS]; // sorted by the first k_best_find_next()
    int substitution_count;
    substitution_set heap[MAX_K_BEST_ITERATIONS + 2]; // a min-heap by cost
    int heap_size;
    int iteration_count;
} k_best_search;

// Adds `alternative`, unless it is too improbable to matter or the search is full. Call it before
// the first k_best_find_next().
void k_best_add_substitution(k_best_search *search, substitution alternative);

// Stores in `set` the next cheapest set in which no variable occurs twice; the first is empty.
// Returns false if none is left within NEGLIGIBLE_COST of `best_cost`, or after
// MAX_K_BEST_ITERATIONS.
bool k_best_find_next(k_best_search *search, float best_cost, substitution_set *set);

#endif
