// The search that subsets, fish and wings share: for sets whose union has few members.
#ifndef NINE_SOLVER_TECHNIQUES_SUBSET_SEARCH_H
#define NINE_SOLVER_TECHNIQUES_SUBSET_SEARCH_H

#include "core/puzzle/bitsets.h"

typedef struct {
    uint16_t selection; // a bit for each selected index
    uint16_t members;   // the union of the selected sets
} subset_match;

constexpr int MAX_SUBSETS = 1820; // 4 of 16; more sets may be selected only in smaller grids

// Writes the selections of `set_count` non-empty elements of `sets` whose union has exactly
// `union_size` members to `matches`, in ascending order of `selection`. Returns their number.
int list_subsets(const uint16_t sets[MAX_SIZE], int set_count, int union_size,
                 subset_match matches[MAX_SUBSETS]);

#endif
