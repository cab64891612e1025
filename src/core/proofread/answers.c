// Finds wrong, misplaced and missing answers in a book's answer key.
#include "core/proofread/checks.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

constexpr int MIN_CELLS_PER_EMPTY_CELL = 4; // for a grid to count as nearly full

// Returns the puzzle that `answer` matches by its digits, or else by its number; or nullptr.
static grid_record *get_puzzle(const grid_record *answer)
{
    return answer->digit_match ? answer->digit_match : answer->number_match;
}

// Sets `wrong_cells` of `answer` to the cells that are empty or violate `constraints`, ignoring
// uncertain digits. A misprint also conflicts with correct cells, so this sets `expected_digits` if
// the other cells have a unique completion.
static void check_against_constraints(grid_record *answer, const constraint_set *constraints)
{
    digit_board trusted_digits = grid_record_get_answer(answer);
    FOR_CELLS (cell, answer->state.uncertain)
        trusted_digits.digit[cell] = 0;
    answer->wrong_cells = find_conflicting_cells(constraints, &trusted_digits);
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        if (!trusted_digits.digit[cell])
            add_cell(&answer->wrong_cells, cell);
        if (has_cell(answer->wrong_cells, cell))
            trusted_digits.digit[cell] = 0;
    }
    if (has_any_cell(answer->wrong_cells))
        solve_cancellable(constraints, &trusted_digits, &(int64_t){DEFAULT_SEARCH_BUDGET},
                          &answer->expected_digits, answer->state.cancellation);
}

// Builds the constraints for checking `answer`, which may be printed without its puzzle's rules.
// Cage sums and drawn constraints are omitted, since they may be the misprint. If the regions are
// uncertain or may not be shown, only rows and columns remain.
static void build_answer_constraints(const grid_record *answer, bool may_be_jigsaw,
                                     constraint_set *constraints)
{
    const grid_record *puzzle = get_puzzle(answer);
    if (!puzzle || puzzle->state.constraints->size != answer->state.constraints->size)
        puzzle = answer;
    constraints->spec = puzzle->state.constraints->spec;
    constraints->spec.rule_flags &= ~(unsigned)(RULE_KILLER | RULE_SAMURAI | RULE_NEGATIVE_KROPKI |
                                                RULE_NEGATIVE_XV | RULE_NEGATIVE_CONSECUTIVE);
    constraints->spec.constraints.count = 0;
    const bool is_jigsaw = constraints->spec.rule_flags & RULE_JIGSAW;
    if (!constraint_set_build(constraints, &constraints->spec) ||
        (!grid_record_is_confident(puzzle) && constraints->spec.rule_flags) ||
        (puzzle == answer && may_be_jigsaw && !is_jigsaw)) {
        constraints->spec.rule_flags = 0;
        constraints->spec.box_width = constraints->size; // each box then equals a row
        constraint_set_build(constraints, &constraints->spec);
    }
}

static void find_wrong_cells(grid_record *answer, bool may_be_jigsaw)
{
    const digit_board printed = grid_record_get_answer(answer);
    if (answer->digit_match && grid_record_is_confidently_solved(answer->digit_match)) {
        answer->expected_digits = answer->digit_match->state.solution;
    } else {
        constraint_set constraints = {};
        build_answer_constraints(answer, may_be_jigsaw, &constraints);
        check_against_constraints(answer, &constraints);
    }
    if (board_count_filled(&answer->expected_digits))
        answer->wrong_cells = board_find_differences(&printed, &answer->expected_digits);
    answer->wrong_cells |= answer->review.invalid_cells;
    answer->wrong_cells &= ~grid_record_get_uncertain_cells(answer);
}

// Returns whether `answer` has so many uncertain cells that a failure to match means nothing.
static bool is_illegible(const grid_record *answer)
{
    return count_cells(grid_record_get_uncertain_cells(answer)) > answer->state.constraints->size;
}

static bool add_wrong_answer(grid_record *answer, finding_list *findings)
{
    grid_record *puzzle = get_puzzle(answer);
    return puzzle
               ? add_finding(findings, FINDING_WRONG_ANSWER, (grid_record *[]){puzzle, answer}, 2)
               : add_finding(findings, FINDING_WRONG_ANSWER, &answer, 1);
}

// A misprint in a box that two parts share is reported for the outer one only.
static bool check_cells(grid_record *first, bool may_be_jigsaw, finding_list *findings)
{
    for (int part = 0; part < grid_record_count_parts(first); part++) {
        grid_record *answer = first + part;
        find_wrong_cells(answer, may_be_jigsaw);
        answer->wrong_cells &= ~get_secondary_cells(part);
        if (has_any_cell(answer->wrong_cells) && !add_wrong_answer(answer, findings))
            return false;
    }
    return true;
}

static bool check_answer(grid_record *answer, bool may_be_jigsaw, finding_list *findings)
{
    grid_record *digit_match = answer->digit_match, *number_match = answer->number_match;
    findings->skipped_counts[SKIPPED_NO_NUMBERS] +=
        digit_match && !number_match && (answer->caption || digit_match->caption);
    findings->skipped_counts[SKIPPED_UNMATCHED_ANSWERS] +=
        !digit_match && !number_match && !(answer->finding_flags >> FINDING_MISSING_PUZZLE & 1);
    if (digit_match && number_match && digit_match != number_match &&
        !add_finding(findings, FINDING_MISPLACED_ANSWER, (grid_record *[]){number_match, answer},
                     2))
        return false;
    if (!digit_match && number_match && grid_record_is_confidently_solved(number_match) &&
        !is_illegible(answer))
        return add_wrong_answer(answer, findings);
    return (!digit_match && !number_match && answer->state.roles_unknown) ||
           (!digit_match && answer->omits_givens) || check_cells(answer, may_be_jigsaw, findings);
}

// Minor grids and played grids are illustrations, which need no answer.
static bool needs_answer(const grid_record *record)
{
    return grid_record_is_checked(record, ROLE_PUZZLE) && !record->is_minor &&
           !grid_record_is_played(record);
}

static const grid_record *get_answer(const grid_record *puzzle)
{
    return puzzle->number_match ? puzzle->number_match : puzzle->digit_match;
}

static bool is_answered(const grid_record *record)
{
    return needs_answer(record) && get_answer(record);
}

// An answer that was reported as having no puzzle cannot be a missing one.
static bool is_unmatched_answer(const grid_record *record)
{
    return grid_record_is_unmatched_answer(record) &&
           !(record->finding_flags >> FINDING_MISSING_PUZZLE & 1);
}

// Returns whether `record` is an error, an unmatched answer, or a nearly full grid that may be a
// misread answer.
static bool may_hide_answer(const grid_record *record)
{
    return record->role == ROLE_ERROR || record->is_damaged ||
           (record->role == ROLE_ANSWER && record->is_ignored) || is_unmatched_answer(record) ||
           (record->role == ROLE_PUZZLE &&
            (record->numbering.is_answer || !state_is_confident(&record->state)) &&
            MIN_CELLS_PER_EMPTY_CELL * state_count_empty(&record->state) <
                record->state.constraints->cell_count);
}

// Returns whether a missing answer may be among the grids between the answers of
// `previous_answered` and `next_answered`, either of which may be nullptr. Other answers in that
// range mean that the key is not in order.
static bool may_be_answered(const grid_index *grids, const grid_record *previous_answered,
                            const grid_record *next_answered, bool has_unmatched_answers)
{
    const grid_record *first = previous_answered ? get_answer(previous_answered) : grids->items;
    const grid_record *last =
        next_answered ? get_answer(next_answered) : grids->items + grids->count - 1;
    if (first > last && has_unmatched_answers)
        return true;
    for (const grid_record *record = first; record <= last && record - first < SEARCH_RADIUS;
         record++)
        if (may_hide_answer(record) ||
            (has_unmatched_answers && grid_record_is_checked(record, ROLE_ANSWER) &&
             record != first && record != last))
            return true;
    return grid_index_has_unread_part(grids, first < last ? first : last,
                                      first < last ? last : first);
}

typedef struct {
    grid_record *first, *end;
    size_t puzzle_count, answered_count, numbered_count;
} book_range;

static book_range find_book_range(const grid_index *grids, grid_record *first)
{
    book_range book = {.first = first, .end = first};
    for (;
         book.end < grids->items + grids->count && book.end->location.book == first->location.book;
         book.end++) {
        book.puzzle_count += needs_answer(book.end);
        book.answered_count += is_answered(book.end);
        book.numbered_count += needs_answer(book.end) && book.end->sequence;
    }
    return book;
}

// An unnumbered puzzle is an example if most others are numbered, and may share the answer of a
// repeat.
static bool check_unanswered_puzzle(grid_record *record, const book_range *book, bool may_be_hidden,
                                    finding_list *findings)
{
    const unsigned repeat_flags = 1U << FINDING_REPEAT | 1U << FINDING_SAME_SOLUTION;
    if (2 * book->answered_count <= book->puzzle_count ||
        (!record->numbering.number && 2 * book->numbered_count > book->puzzle_count))
        findings->skipped_counts[SKIPPED_NO_ANSWERS]++;
    else if (may_be_hidden || (!record->sequence && record->finding_flags & repeat_flags))
        findings->skipped_counts[SKIPPED_UNREAD_ANSWERS]++;
    else
        return add_finding(findings, FINDING_MISSING_ANSWER, &record, 1) != nullptr;
    return true;
}

static bool find_missing_answers(const grid_index *grids, const book_range *book,
                                 bool has_unmatched_answers, finding_list *findings)
{
    for (grid_record *record = book->first, *previous_answered = nullptr, *next_answered;
         record < book->end; previous_answered = next_answered, record = next_answered + 1) {
        for (next_answered = record; next_answered < book->end && !is_answered(next_answered);)
            next_answered++;
        const bool may_be_hidden =
            next_answered > record && 2 * book->answered_count > book->puzzle_count &&
            may_be_answered(grids, previous_answered,
                            next_answered < book->end ? next_answered : nullptr,
                            has_unmatched_answers);
        for (; record < next_answered; record++)
            if (needs_answer(record) &&
                !check_unanswered_puzzle(record, book, may_be_hidden, findings))
                return false;
        if (next_answered == book->end)
            break;
    }
    return true;
}

bool check_answers(grid_index *grids, finding_list *findings)
{
    grid_record *const end = grids->items + grids->count;
    bool has_unmatched_answers = false; // that also lack a reliable number
    bool has_jigsaws = false;
    for (const grid_record *record = grids->items; record < end; record++)
        has_jigsaws |= (record->state.constraints->spec.rule_flags & RULE_JIGSAW) != 0;
    for (grid_record *record = grids->items; record < end && !is_cancelled(grids->cancellation);
         record++) {
        if (grid_record_is_checked(record, ROLE_ANSWER) &&
            !check_answer(record, has_jigsaws, findings))
            return false;
        has_unmatched_answers |= is_unmatched_answer(record) && !record->sequence;
    }
    for (book_range book = {.end = grids->items}; book.end < end;) {
        book = find_book_range(grids, book.end);
        if (!find_missing_answers(grids, &book, has_unmatched_answers, findings))
            return false;
    }
    return true;
}
