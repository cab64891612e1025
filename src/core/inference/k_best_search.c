// Best-first enumeration of the subsets of a sorted list.
#include "core/inference/k_best_search.h"

#include "core/inference/priors.h"

#include <stdlib.h>

void k_best_add_substitution(k_best_search *search, substitution alternative)
{
    if (alternative.cost < INVALID_PUZZLE_COST + NEGLIGIBLE_COST &&
        search->substitution_count < MAX_SUBSTITUTIONS)
        search->substitutions[search->substitution_count++] = alternative;
}

static int compare_substitutions(const void *left_pointer, const void *right_pointer)
{
    const substitution *left = left_pointer;
    const substitution *right = right_pointer;
    if (left->cost != right->cost)
        return left->cost < right->cost ? -1 : 1;
    return left->variable != right->variable ? left->variable - right->variable
                                             : left->value - right->value;
}

static void push_set(k_best_search *search, substitution_set set)
{
    int index = search->heap_size++;
    for (; index > 0 && search->heap[(index - 1) / 2].cost > set.cost; index = (index - 1) / 2)
        search->heap[index] = search->heap[(index - 1) / 2];
    search->heap[index] = set;
}

static substitution_set pop_cheapest_set(k_best_search *search)
{
    const substitution_set cheapest = search->heap[0];
    const substitution_set last = search->heap[--search->heap_size];
    int index = 0;
    for (int child = 1; child < search->heap_size; index = child, child = 2 * index + 1) {
        child += search->heap[child + 1].cost < search->heap[child].cost;
        if (last.cost <= search->heap[child].cost)
            break;
        search->heap[index] = search->heap[child];
    }
    search->heap[index] = last;
    return cheapest;
}

// Appending the next substitution, or replacing the last by it, reaches every set exactly once.
static void push_successors(k_best_search *search, substitution_set set)
{
    const int next = set.count ? set.indexes[set.count - 1] + 1 : 0;
    if (next == search->substitution_count)
        return;
    if (set.count > 0) {
        substitution_set replaced = set;
        replaced.indexes[set.count - 1] = (int16_t)next;
        replaced.cost += search->substitutions[next].cost - search->substitutions[next - 1].cost;
        push_set(search, replaced);
    }
    if (set.count < MAX_SUBSTITUTIONS_PER_SET) {
        set.indexes[set.count++] = (int16_t)next;
        set.cost += search->substitutions[next].cost;
        push_set(search, set);
    }
}

static bool has_duplicate_variable(const k_best_search *search, const substitution_set *set)
{
    for (int i = 0; i < set->count; i++)
        for (int j = 0; j < i; j++)
            if (search->substitutions[set->indexes[i]].variable ==
                search->substitutions[set->indexes[j]].variable)
                return true;
    return false;
}

bool k_best_find_next(k_best_search *search, float best_cost, substitution_set *set)
{
    if (search->iteration_count == 0) {
        qsort(search->substitutions, (size_t)search->substitution_count,
              sizeof *search->substitutions, compare_substitutions);
        push_set(search, (substitution_set){});
    }
    while (search->iteration_count++ < MAX_K_BEST_ITERATIONS && search->heap_size > 0) {
        *set = pop_cheapest_set(search);
        if (set->cost > best_cost + NEGLIGIBLE_COST)
            return false;
        push_successors(search, *set);
        if (!has_duplicate_variable(search, set))
            return true;
    }
    return false;
}
