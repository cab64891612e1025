// The search is deterministic, and its budget only decides where it stops. A complete search
// therefore answers for any greater budget, and an incomplete one for any lesser budget.
#include "core/solver/search_memo.h"

#include "core/base/hash.h"

static uint64_t hash_cell(uint64_t hash, const puzzle_spec *spec, int cell, int given)
{
    uint64_t fields = (uint64_t)given << 16 | spec->sums[cell] << 8 | spec->region_labels[cell];
    for (int axis = 0; axis < 2; axis++)
        fields = fields << 2 | has_cell(spec->region_edges.after[axis], cell) << 1 |
                 has_cell(spec->cage_edges.after[axis], cell);
    return extend_hash(hash, fields);
}

// The order of the constraints counts, because it affects the work of the search.
static uint64_t hash_problem(const constraint_set *constraints, const digit_board *givens)
{
    const puzzle_spec *spec = &constraints->spec;
    uint64_t hash =
        extend_hash(extend_hash(INITIAL_HASH, spec->rule_flags), (uint64_t)spec->box_width);
    for (int cell = 0; cell < constraints->cell_count; cell++)
        hash = hash_cell(hash, spec, cell, givens->digit[cell]);
    for (int i = 0; i < spec->constraints.count; i++) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        hash = extend_hash(extend_hash(hash, (uintptr_t)view.handler), (uint64_t)view.value);
        for (int j = 0; j < view.cell_count; j++)
            hash = extend_hash(hash, view.cells[j]);
    }
    return hash;
}

nine_status solve_with_memo(search_memo *memo, const constraint_set *constraints,
                            const digit_board *givens, int64_t *budget, digit_board *solution)
{
    if (!memo || *budget <= 0 || constraints->is_classic ||
        spec_count_parts(&constraints->spec) > 1)
        return solve_with_budget(constraints, givens, budget, solution);
    const uint64_t hash = hash_problem(constraints, givens);
    memo_entry *entry = &memo->entries[hash % SEARCH_MEMO_CAPACITY];
    if (entry->hash == hash && entry->work > 0 &&
        (entry->is_complete ? *budget >= entry->work
                            : *budget <= entry->work && entry->status == NINE_TOO_HARD)) {
        *budget = entry->is_complete ? *budget - entry->work : 0;
        *solution = entry->solution;
        return entry->status;
    }
    const int64_t initial_budget = *budget;
    const nine_status status = solve_with_budget(constraints, givens, budget, solution);
    *entry = (memo_entry){hash, initial_budget - *budget, *budget > 0, status, *solution};
    return status;
}
