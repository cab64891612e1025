// Finds a repair as a minimum hitting set. The cells in which another solution differs from the
// intended one are an unavoidable set: one of them must be a given. Iterative deepening hits all
// such sets, and collects them as it goes.
#include "core/proofread/repair.h"

#include "core/solver/solver.h"

constexpr int MAX_SETS = 512;
constexpr int MAX_CLASSIC_NODES = 100000;
constexpr int MAX_VARIANT_NODES = 300;

typedef struct {
    const constraint_set *constraints;
    const digit_board *givens, *solution;
    const cancellation_token *cancellation;
    cell_set sets[MAX_SETS];
    int set_count;
    int remaining_nodes;
} hitting_set_search;

// Returns the cells in which another solution differs once `revealed` are givens; none if it is
// unique.
static cell_set find_alternative_cells(const hitting_set_search *search, cell_set revealed)
{
    digit_board trial_givens = *search->givens, solutions[2];
    FOR_CELLS (cell, revealed)
        trial_givens.digit[cell] = search->solution->digit[cell];
    if (count_solutions_cancellable(search->constraints, &trial_givens, 2, solutions,
                                    search->cancellation) < 2)
        return (cell_set){};
    const cell_set first = board_find_differences(&solutions[0], search->solution);
    return has_any_cell(first) ? first : board_find_differences(&solutions[1], search->solution);
}

// Returns an unavoidable set that `revealed` does not hit, reduced to a minimal one.
static cell_set find_unavoidable_set(const hitting_set_search *search, cell_set revealed)
{
    const cell_set all_cells = board_get_filled_cells(search->solution);
    cell_set set = find_alternative_cells(search, revealed);
    FOR_CELLS (cell, set) {
        const cell_set smaller =
            find_alternative_cells(search, (all_cells & ~set) | cell_to_set(cell));
        set = has_any_cell(smaller) ? smaller : set;
    }
    return set;
}

// Returns the smallest known set that `revealed` does not hit, or else a new one.
static cell_set select_unhit_set(hitting_set_search *search, cell_set revealed)
{
    cell_set best = {};
    for (int i = 0; i < search->set_count; i++)
        if (!has_any_cell(search->sets[i] & revealed) &&
            (!has_any_cell(best) || count_cells(search->sets[i]) < count_cells(best)))
            best = search->sets[i];
    if (!has_any_cell(best) && has_any_cell(best = find_unavoidable_set(search, revealed)) &&
        search->set_count < MAX_SETS)
        search->sets[search->set_count++] = best;
    return best;
}

// Returns a lower bound on the givens still needed: the count of pairwise disjoint unhit sets.
static int count_disjoint_sets(const hitting_set_search *search, cell_set revealed,
                               cell_set excluded, cell_set covered)
{
    int count = 1;
    covered &= ~excluded;
    for (int i = 0; i < search->set_count; i++)
        if (!has_any_cell(search->sets[i] & (revealed | covered))) {
            covered |= search->sets[i] & ~excluded;
            count++;
        }
    return count;
}

// Adds up to `max_additions` cells to `revealed`. `excluded` holds the cells whose branches have
// been searched.
static bool find_hitting_set(hitting_set_search *search, cell_set *revealed, cell_set excluded,
                             int max_additions)
{
    if (search->remaining_nodes-- <= 0)
        return false;
    const cell_set set = select_unhit_set(search, *revealed);
    if (!has_any_cell(set) || count_disjoint_sets(search, *revealed, excluded, set) > max_additions)
        return !has_any_cell(set);
    FOR_CELLS (cell, set & ~excluded) {
        add_cell(revealed, cell);
        if (find_hitting_set(search, revealed, excluded, max_additions - 1))
            return true;
        remove_cell(revealed, cell);
        add_cell(&excluded, cell);
    }
    return false;
}

static cell_set find_greedy_hitting_set(hitting_set_search *search, cell_set changed)
{
    cell_set revealed = changed;
    for (cell_set set; has_any_cell(set = select_unhit_set(search, revealed));)
        add_cell(&revealed, get_first_cell(set));
    FOR_CELLS (cell, revealed & ~changed)
        if (!has_any_cell(find_alternative_cells(search, revealed & ~cell_to_set(cell))))
            remove_cell(&revealed, cell);
    return revealed;
}

cell_set find_repair(const constraint_set *constraints, const digit_board *givens,
                     const digit_board *solution, const cancellation_token *cancellation)
{
    hitting_set_search search = {constraints, givens, solution, cancellation,
                                 .remaining_nodes = constraints->is_classic ? MAX_CLASSIC_NODES
                                                                            : MAX_VARIANT_NODES};
    cell_set changed = board_find_differences(givens, solution) & board_get_filled_cells(givens);
    for (int max_additions = 0; search.remaining_nodes > 0; max_additions++)
        if (find_hitting_set(&search, &changed, (cell_set){}, max_additions))
            return changed;
    return find_greedy_hitting_set(&search, changed);
}
