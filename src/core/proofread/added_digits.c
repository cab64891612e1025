// Finds the pairs of grids whose filled cells are complementary.
#include "core/proofread/added_digits.h"

#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

#include <stdlib.h>

constexpr int MIN_CELLS_PER_CONFLICT = 3; // unrelated digits conflict in nearly all cells

// An answer without givens occurs only in a printed book, so the grids of a text, which have no
// caption, are skipped.
static bool is_candidate(const grid_record *record)
{
    return grid_record_is_checked(record, ROLE_PUZZLE) && record->caption &&
           record->other_part_count == 0;
}

// The relation is symmetric, so the caption or the position tells which grid is the answer.
static bool may_be_answer_to(const grid_record *answer, const grid_record *puzzle)
{
    if (answer->numbering.is_answer != puzzle->numbering.is_answer)
        return answer->numbering.is_answer;
    return answer->location.book == puzzle->location.book
               ? answer > puzzle
               : state_count_empty(&answer->state) < state_count_empty(&puzzle->state);
}

// Returns `answer` with the givens of `puzzle` in its empty cells.
static digit_board fill_with_givens(const grid_record *answer, const grid_record *puzzle)
{
    digit_board digits = state_get_board(&answer->state);
    FOR_CELLS (cell,
               board_get_filled_cells(&puzzle->state.givens) & ~board_get_filled_cells(&digits))
        digits.digit[cell] = puzzle->state.givens.digit[cell];
    return digits;
}

// The givens of a faulty puzzle may be wrong or incomplete, so its answer is completed by solving.
static void set_omitted_digits(grid_record *answer, const grid_record *puzzle)
{
    const constraint_set *constraints = puzzle->state.constraints;
    const digit_board printed = state_get_board(&answer->state);
    const cell_set empty_cells = ~board_get_filled_cells(&printed);
    digit_board digits = fill_with_givens(answer, puzzle), trusted_digits = digits, solution;
    FOR_CELLS (cell, find_conflicting_cells(constraints, &digits) & empty_cells)
        trusted_digits.digit[cell] = 0;
    if (!grid_record_is_solved(puzzle) &&
        solve_cancellable(constraints, &trusted_digits, &(int64_t){DEFAULT_SEARCH_BUDGET},
                          &solution, puzzle->state.cancellation) == NINE_SOLVED)
        digits = solution;
    FOR_CELLS (cell, board_get_filled_cells(&digits) & empty_cells)
        answer->omitted_digits.digit[cell] = digits.digit[cell];
}

// `filled_cells` has the printed cells of each item of `grids`.
static const grid_record *find_complement(const grid_index *grids, const cell_set filled_cells[],
                                          size_t index)
{
    const grid_record *answer = &grids->items[index];
    const int size = answer->state.constraints->size;
    const search_range range = get_search_range(index, grids->count);
    for (size_t i = range.first; i < range.end; i++) {
        const grid_record *puzzle = &grids->items[i];
        if (count_cells(filled_cells[index] ^ filled_cells[i]) < size * size - size / 2 ||
            !is_candidate(puzzle) || puzzle->state.constraints->size != size ||
            !may_be_answer_to(answer, puzzle))
            continue;
        const digit_board digits = fill_with_givens(answer, puzzle);
        if (MIN_CELLS_PER_CONFLICT *
                count_cells(find_conflicting_cells(puzzle->state.constraints, &digits)) <=
            size * size)
            return puzzle;
    }
    return nullptr;
}

static void mark_as_answer(grid_record *record)
{
    record->role = ROLE_ANSWER;
    record->omits_givens = true;
}

// Recognizes an answer that fits no puzzle from `neighbor`, an adjacent answer without givens.
static bool is_in_same_answer_key(const grid_record *record, const grid_record *neighbor)
{
    return is_candidate(record) && neighbor->omits_givens &&
           record->location.book == neighbor->location.book &&
           (record->numbering.is_answer ||
            (!neighbor->numbering.is_answer && grid_records_share_page(record, neighbor) &&
             2 * state_count_empty(&record->state) < record->state.constraints->cell_count));
}

bool find_added_digit_answers(grid_index *grids)
{
    cell_set *filled_cells =
        aligned_alloc(alignof(cell_set), (grids->count + 1) * sizeof *filled_cells);
    if (!filled_cells)
        return false;
    for (size_t i = 0; i < grids->count; i++)
        filled_cells[i] = board_get_filled_cells(&grids->items[i].state.givens);
    for (size_t i = 0; i < grids->count && !is_cancelled(grids->cancellation); i++) {
        grid_record *record = &grids->items[i];
        const grid_record *puzzle =
            is_candidate(record) ? find_complement(grids, filled_cells, i) : nullptr;
        if (puzzle) {
            mark_as_answer(record);
            set_omitted_digits(record, puzzle);
        }
    }
    free(filled_cells);
    for (size_t i = 1; i < grids->count; i++)
        if (is_in_same_answer_key(&grids->items[i], &grids->items[i - 1]))
            mark_as_answer(&grids->items[i]);
    for (size_t i = grids->count; i > 1; i--)
        if (is_in_same_answer_key(&grids->items[i - 2], &grids->items[i - 1]))
            mark_as_answer(&grids->items[i - 2]);
    return true;
}
