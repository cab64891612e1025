// Maintains a list of findings, and finds the cells that each concerns.
#include "core/proofread/findings.h"

#include "core/base/array.h"
#include "core/proofread/sums.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

book_finding *add_finding(finding_list *findings, finding_type type, grid_record *const grids[],
                          size_t count)
{
    book_finding *finding = ARRAY_APPEND(findings);
    if (!finding || !(finding->grids = calloc(count, sizeof(const grid_record *))))
        return nullptr;
    finding->type = type;
    finding->count = count;
    for (size_t i = 0; i < count; i++) {
        finding->grids[i] = grids[i];
        grids[i]->finding_flags |= 1U << type;
    }
    return finding;
}

void findings_free(finding_list *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        free(findings->items[i].grids);
    free(findings->items);
    free(findings->labels.items);
    *findings = (finding_list){};
}

cell_set finding_get_cells(const book_finding *finding, const grid_record *record)
{
    if (finding->type == FINDING_INVALID_SYMBOL)
        return record->review.invalid_cells | finding->repair_cells;
    if (finding_has_repair(finding) || has_any_cell(finding->suspect_cages))
        return finding->repair_cells | finding->repair_cages | finding->suspect_cages;
    if (finding->suspect_constraints.count > 0)
        return finding->suspect_constraints.cells;
    switch (finding->type) {
    case FINDING_CONFLICT:
        return find_conflicting_cells(record->state.constraints, &record->state.givens);
    case FINDING_NO_SOLUTION:
        return find_impossible_cages(record->state.constraints);
    case FINDING_MANY_SOLUTIONS:
        return state_find_ambiguous_cells(&record->state);
    case FINDING_WRONG_ANSWER:
        return record->wrong_cells;
    case FINDING_MISTAKES:
        return record->state.mistakes;
    case FINDING_UNSURE:
        return grid_record_get_uncertain_cells(record);
    default:
        return (cell_set){};
    }
}
