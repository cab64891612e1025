// Runs all checks, and finds the faults of single grids.
#include "core/proofread/proofread.h"

#include "core/proofread/checks.h"
#include "core/proofread/pairing.h"
#include "core/proofread/repair.h"
#include "core/proofread/sums.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

#include <stdlib.h>

// Sets the repair of `finding` and returns true if the answer of `puzzle` is complete and valid,
// and the repaired puzzle has a unique solution. That fails if the fault is in another part.
static bool find_repair_from_answer(const grid_record *puzzle, book_finding *finding)
{
    const puzzle_state *state = &puzzle->state;
    if (!puzzle->digit_match || state->constraints->spec_error)
        return false;
    const digit_board printed = grid_record_get_answer(puzzle->digit_match);
    if (board_count_filled(&printed) < state->constraints->cell_count)
        return false;
    constraint_set intended;
    build_with_board_sums(state->constraints, &printed, &intended);
    if (has_any_cell(find_conflicting_cells(&intended, &printed)))
        return false;
    digit_board givens = state->givens, solution;
    FOR_CELLS (cell, puzzle->review.invalid_cells)
        givens.digit[cell] = printed.digit[cell];
    const cell_set cells = puzzle->review.invalid_cells |
                           find_repair(&intended, &givens, &printed, state->cancellation);
    const cell_set cages = find_mismatched_cages(state->constraints, &printed);
    FOR_CELLS (cell, cells)
        givens.digit[cell] = printed.digit[cell];
    if (!has_any_cell(cells | cages) ||
        solve_cancellable(&intended, &givens, &(int64_t){DEFAULT_SEARCH_BUDGET}, &solution,
                          state->cancellation) != NINE_SOLVED)
        return false;
    finding->repair_cells = cells;
    finding->repair_cages = cages;
    return true;
}

// An answer that is itself wrong or uncertain is no evidence.
static void find_suspect_constraints(const grid_record *puzzle, book_finding *finding)
{
    const grid_record *answer = puzzle->digit_match;
    if (answer && !has_any_cell(answer->wrong_cells | answer->state.uncertain)) {
        const digit_board printed = grid_record_get_answer(answer);
        finding->suspect_constraints =
            find_violated_constraints(puzzle->state.constraints, &printed);
        finding->does_answer_violate = finding->suspect_constraints.count > 0;
    }
    if (!finding->does_answer_violate && puzzle->state.status == NINE_NO_SOLUTION)
        finding->suspect_constraints = find_removable_constraints(&puzzle->state);
}

// Returns the grid to report, and fills `details`. Of several parts it is the first that can be
// repaired, has a conflict or is ambiguous.
static grid_record *locate_fault(grid_record *first, book_finding *details)
{
    grid_record *const end = first + grid_record_count_parts(first);
    for (grid_record *record = first; record < end; record++)
        if (find_repair_from_answer(record, details))
            return record;
    for (grid_record *record = first; record < end && first->other_part_count > 0; record++)
        if (has_any_cell(find_conflicting_cells(record->state.constraints, &record->state.givens) |
                         state_find_ambiguous_cells(&record->state)))
            return record;
    details->suspect_cages = find_suspect_cages(first->state.constraints, &first->state.givens,
                                                first->state.cancellation);
    if (!has_any_cell(details->suspect_cages) && !first->state.constraints->spec_error)
        find_suspect_constraints(first, details);
    return first;
}

static bool add_faulty_puzzle(grid_record *first, finding_list *findings)
{
    static const finding_type types_by_status[] = {[NINE_CONFLICT] = FINDING_CONFLICT,
                                                   [NINE_NO_SOLUTION] = FINDING_NO_SOLUTION,
                                                   [NINE_MANY_SOLUTIONS] = FINDING_MANY_SOLUTIONS};
    book_finding details = {};
    grid_record *record = locate_fault(first, &details);
    book_finding *finding =
        add_finding(findings, types_by_status[record->state.status], &record, 1);
    if (!finding)
        return false;
    details.type = finding->type;
    details.grids = finding->grids;
    details.count = finding->count;
    *finding = details;
    return true;
}

// An invalid symbol may have replaced a given.
static bool add_invalid_symbol(grid_record *record, finding_list *findings)
{
    book_finding *finding = add_finding(findings, FINDING_INVALID_SYMBOL, &record, 1);
    if (finding && !grid_record_is_solved(record) &&
        !has_any_cell(grid_record_get_uncertain_cells(record)))
        find_repair_from_answer(record, finding);
    return finding != nullptr;
}

// A variant's answer may be printed without its rules, and so appear to violate the classic ones.
// It needs no finding if it equals the solution.
static bool is_verified_variant_answer(const grid_record *record)
{
    const digit_board printed = grid_record_get_answer(record);
    return record->role == ROLE_ANSWER && record->digit_match &&
           !record->digit_match->state.constraints->is_classic &&
           grid_record_is_confidently_solved(record->digit_match) &&
           !has_any_cell(board_find_differences(&printed, &record->digit_match->state.solution));
}

// An uncertain puzzle is never reported as faulty, because the cause may be a misreading.
static bool check_single_grid(grid_record *record, finding_list *findings)
{
    const puzzle_state *state = &record->state;
    const bool is_spare_grid = record->role == ROLE_BLANK && !board_count_filled(&state->entries);
    if (is_verified_variant_answer(record) || is_spare_grid)
        return true;
    const bool has_invalid_symbol =
        record->role == ROLE_PUZZLE &&
        has_any_cell(record->review.invalid_cells & ~get_secondary_cells(record->part_index));
    const bool is_faulty = grid_record_is_checked(record, ROLE_PUZZLE) &&
                           grid_record_is_confident(record) && !grid_record_is_solved(record);
    const bool has_other_rules =
        record->digit_match && !record->digit_match->state.constraints->is_classic;
    const bool has_mistakes =
        state->verdict == NINE_MISTAKES &&
        (grid_record_is_confident(record) || grid_record_is_solved(record)) &&
        !(record->role == ROLE_ANSWER && (record->finding_flags || has_other_rules));
    const bool is_uncertain =
        has_any_cell(grid_record_get_uncertain_cells(record)) ||
        (state->status == NINE_TOO_HARD && record->part_index == 0 && !record->omits_givens);
    return (!has_invalid_symbol || add_invalid_symbol(record, findings)) &&
           (!is_faulty || add_faulty_puzzle(record, findings)) &&
           (!has_mistakes || add_finding(findings, FINDING_MISTAKES, &record, 1)) &&
           (!is_uncertain || add_finding(findings, FINDING_UNSURE, &record, 1));
}

// Reports the grids that are cut off, or the page if they were not read at all. A photo of a sheet
// to mark is not a page, and may show part of another.
static bool check_page(grid_index *grids, grid_record *page, finding_list *findings)
{
    const page_records records =
        find_page_records(grids, page->location.input, page->location.page);
    findings->skipped_counts[SKIPPED_EMPTY_SHEETS] +=
        grids->is_marking && records.count == 0 && !page->is_ignored;
    if (!page->is_cut_off || page->is_ignored || grids->is_marking)
        return true;
    bool has_grid = false;
    for (size_t i = 0; i < records.count; i++) {
        grid_record *record = &grids->items[records.items + i - grids->items];
        has_grid |= record->is_cut_off;
        if (record->is_cut_off && !add_finding(findings, FINDING_CUT_OFF, &record, 1))
            return false;
    }
    return has_grid || add_finding(findings, FINDING_CUT_OFF, &page, 1);
}

static void count_skipped_grids(const grid_index *grids, size_t counts[SKIPPED_CHECK_COUNT])
{
    counts[SKIPPED_PAGES] = grids->unselected_page_count;
    counts[SKIPPED_FILES] = grids->skipped_file_count;
    counts[SKIPPED_OUTDATED_PAGES] = grids->outdated_page_count;
    for (size_t i = 0; i < grids->count; i++) {
        const grid_record *record = &grids->items[i];
        counts[SKIPPED_ERRORS] += grid_record_has_error(record);
        counts[SKIPPED_IGNORED] += record->is_ignored && record->part_index == 0;
        counts[SKIPPED_OVERRULED] += record->review.is_overruled && !record->is_ignored;
    }
}

static int compare_findings(const void *left, const void *right)
{
    const book_finding *first = left, *second = right;
    if (first->type != second->type)
        return (int)first->type - (int)second->type;
    const size_t index =
        first->grids[0] == second->grids[0] && first->count > 1 && second->count > 1;
    return compare_grid_locations(&first->grids[index]->location, &second->grids[index]->location);
}

nine_error proofread_grids(grid_index *grids, finding_list *findings, error_info *error)
{
    count_skipped_grids(grids, findings->skipped_counts);
    bool has_memory =
        grids->is_marking || grids->count == 0 ||
        (pair_answers(grids) && find_repeats(grids, findings) && check_numbering(grids, findings) &&
         check_answers(grids, findings) && check_difficulty(grids, findings));
    for (size_t i = 0; i < grids->count && has_memory && !is_cancelled(grids->cancellation); i++) {
        grid_record *record = &grids->items[i];
        has_memory = record->is_ignored || (record->is_cut_off && !grids->is_marking) ||
                     check_single_grid(record, findings);
    }
    for (size_t i = 0; i < grids->pages.count && has_memory; i++)
        has_memory = check_page(grids, &grids->pages.items[i], findings);
    if (!has_memory)
        return set_out_of_memory_error(error);
    if (check_cancellation(grids->cancellation, error))
        return NINE_ERROR_LIMIT;
    if (findings->count > 0)
        qsort(findings->items, findings->count, sizeof *findings->items, compare_findings);
    return NINE_OK;
}
