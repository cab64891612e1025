// Enumerates the selections of bit sets whose union has a given size.
#include "core/solver/techniques/subset_search.h"

typedef struct {
    int union_size;
    uint16_t sets[MAX_SIZE], bits[MAX_SIZE]; // the small enough sets, and the bit of each index
    subset_match *end;                       // of the output
} subset_search;

// Adds `needed_count` of the first `eligible_count` sets to `partial`. The highest index is
// selected first, so that selections are found in ascending numeric order.
static void extend_selection(subset_search *search, int eligible_count, int needed_count,
                             subset_match partial)
{
    for (int i = needed_count - 1; i < eligible_count; i++) {
        const subset_match extended = {partial.selection | search->bits[i],
                                       partial.members | search->sets[i]};
        const int member_count = count_bits(extended.members);
        if (needed_count > 1 && member_count <= search->union_size)
            extend_selection(search, i, needed_count - 1, extended);
        else if (member_count == search->union_size)
            *search->end++ = extended;
    }
}

int list_subsets(const uint16_t sets[MAX_SIZE], int set_count, int union_size,
                 subset_match matches[MAX_SUBSETS])
{
    uint16_t is_eligible[MAX_SIZE]; // a loop of its own, which is vectorized
    for (int i = 0; i < MAX_SIZE; i++)
        is_eligible[i] = (sets[i] != 0) & (count_bits(sets[i]) <= union_size);
    subset_search search = {union_size, .end = matches};
    int eligible_count = 0;
    for (int i = 0; i < MAX_SIZE; i++) {
        search.sets[eligible_count] = sets[i];
        search.bits[eligible_count] = (uint16_t)(1U << i);
        eligible_count += is_eligible[i];
    }
    extend_selection(&search, eligible_count, set_count, (subset_match){});
    return (int)(search.end - matches);
}
