// Pairs answers with puzzles by their digits, and reconciles that with their numbers.
#include "core/proofread/pairing.h"

#include "core/proofread/added_digits.h"
#include "core/proofread/number_pairing.h"
#include "core/proofread/sums.h"
#include "core/proofread/suspect_constraints.h"

#include <stdlib.h>
#include <string.h>

// A misprint is a cell of an answer that differs from the puzzle's solution. A mismatch is a given
// or cage sum that the answer contradicts.
constexpr int MAX_CELLS_PER_GIVEN = 5;    // fewer fit an unrelated answer by chance
constexpr int MIN_CELLS_PER_MISPRINT = 3; // unrelated grids differ in nearly all their cells
constexpr int MIN_GIVENS_PER_MISMATCH = 10;
constexpr int MIN_GIVENS_PER_NUMBERED_MISMATCH = 3; // the number adds evidence
constexpr int GIVENS_PER_CONSTRAINT = 2;            // for a thermometer, a dot and the like
constexpr int UNRELATED_DISTANCE = MAX_CELLS + 1;

static void list_records_with_role(const grid_index *grids, grid_role role, record_list *list)
{
    list->count = 0;
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++)
        if (grid_record_is_checked(record, role))
            list->items[list->count++] = record;
}

// A variant's additional rules allow fewer givens.
static int get_min_given_count(const constraint_set *constraints)
{
    return constraints->spec.rule_flags
               ? constraints->size + 1
               : (constraints->cell_count + MAX_CELLS_PER_GIVEN - 1) / MAX_CELLS_PER_GIVEN;
}

// Returns 0 if `answer` is exactly that of `puzzle`, a count of differences if it is close, or else
// UNRELATED_DISTANCE.
static int compute_distance(const grid_record *answer, const grid_record *puzzle,
                            bool has_same_number)
{
    const constraint_set *constraints = puzzle->state.constraints;
    if (constraints->size != answer->state.constraints->size)
        return UNRELATED_DISTANCE;
    int given_count = 0, mismatch_count = 0, misprint_count = 0;
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        const uint8_t given = puzzle->state.givens.digit[cell];
        const uint8_t printed = answer->state.givens.digit[cell] |
                                answer->state.entries.digit[cell] |
                                answer->omitted_digits.digit[cell];
        given_count += given != 0;
        mismatch_count += given != 0 && given != printed;
        misprint_count += puzzle->state.solution.digit[cell] != printed;
    }
    if (constraints->group_count > constraints->unit_count) { // cage sums count as givens
        const digit_board printed = grid_record_get_answer(answer);
        given_count += constraints->group_count - constraints->unit_count;
        mismatch_count += count_cells(find_mismatched_cages(constraints, &printed));
    }
    if (constraints->listed_count > 0 && puzzle->state.status != NINE_SOLVED) {
        const digit_board printed = grid_record_get_answer(answer);
        given_count += GIVENS_PER_CONSTRAINT * constraints->listed_count;
        mismatch_count += find_violated_constraints(constraints, &printed).count;
    }
    const bool fits_givens =
        has_same_number ? given_count >= constraints->size &&
                              mismatch_count * MIN_GIVENS_PER_NUMBERED_MISMATCH <= given_count
                        : given_count >= get_min_given_count(constraints) &&
                              mismatch_count * MIN_GIVENS_PER_MISMATCH <= given_count;
    if (puzzle->state.status != NINE_SOLVED)
        return fits_givens
                   ? mismatch_count + (answer->state.status != NINE_SOLVED && !answer->omits_givens)
                   : UNRELATED_DISTANCE;
    return fits_givens || misprint_count * MIN_CELLS_PER_MISPRINT <= constraints->cell_count
               ? misprint_count
               : UNRELATED_DISTANCE;
}

// Returns whether `answer` belongs to `puzzle`, allowing for misprints in either.
static bool is_digit_match(const grid_record *answer, const grid_record *puzzle)
{
    return compute_distance(answer, puzzle, false) < UNRELATED_DISTANCE;
}

static bool is_nearly_full(const grid_record *record)
{
    return state_count_empty(&record->state) <= record->state.constraints->size / 2;
}

static void parse_caption_numbers(grid_index *grids)
{
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++)
        record->numbering = record->caption ? caption_parse_numbering(record->caption->text)
                                            : (caption_numbering){};
}

// An answer may lack a digit, or print the givens in bold so that the other digits are read as
// entries. Only its caption number distinguishes the latter from a puzzle that a player finished.
static bool is_answer_to(const grid_record *record, const grid_record *puzzle)
{
    const bool has_same_number = record->numbering.number == puzzle->numbering.number &&
                                 record->numbering.number &&
                                 record->location.input == puzzle->location.input;
    return puzzle->role == ROLE_PUZZLE && puzzle->part_index == 0 &&
           (!grid_record_is_played(record) || has_same_number) && !is_nearly_full(puzzle) &&
           is_digit_match(record, puzzle);
}

static void find_incomplete_answers(grid_index *grids)
{
    for (size_t i = 0; i < grids->count && !is_cancelled(grids->cancellation); i++) {
        grid_record *record = &grids->items[i];
        if (!grid_record_is_checked(record, ROLE_PUZZLE) || !is_nearly_full(record))
            continue;
        bool is_answer = record->numbering.is_answer;
        const search_range range = get_search_range(i, grids->count);
        for (size_t j = range.first; j < range.end && !is_answer; j++)
            is_answer = is_answer_to(record, &grids->items[j]);
        record->role = is_answer ? ROLE_ANSWER : ROLE_PUZZLE;
    }
}

static bool repair_captions(const record_list *grids)
{
    grid_caption **captions = calloc(grids->count + 1, sizeof(grid_caption *));
    if (!captions)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < grids->count; i++)
        if (grids->items[i]->caption)
            captions[count++] = grids->items[i]->caption;
    repair_caption_sequence(captions, count);
    free(captions);
    return true;
}

// Returns the puzzle with the lowest distance, or nullptr. Ties prefer the same file, then the same
// number, then a puzzle without an answer.
static grid_record *find_nearest_puzzle(const grid_record *answer, grid_record *const puzzles[],
                                        size_t count)
{
    grid_record *best = nullptr;
    int best_rank = 8 * UNRELATED_DISTANCE;
    for (size_t i = 0; i < count && best_rank > 0; i++) {
        grid_record *puzzle = puzzles[i];
        const int rank = 8 * compute_distance(answer, puzzle, false) +
                         4 * (puzzle->location.input != answer->location.input) +
                         2 * (puzzle->numbering.number != answer->numbering.number) +
                         (puzzle->digit_match != nullptr);
        if (rank < best_rank) {
            best_rank = rank;
            best = puzzle;
        }
    }
    return best;
}

static void set_digit_match(grid_record *answer, grid_record *puzzle)
{
    answer->digit_match = puzzle;
    if (puzzle && !puzzle->digit_match)
        puzzle->digit_match = answer;
}

static void pair_by_digits(const record_list *answers, const record_list *puzzles)
{
    size_t preceding_count = 0;
    for (size_t i = 0; i < answers->count && !is_cancelled(answers->items[i]->state.cancellation);
         i++) {
        while (preceding_count < puzzles->count &&
               puzzles->items[preceding_count] < answers->items[i])
            preceding_count++;
        const search_range range = get_search_range(preceding_count, puzzles->count);
        set_digit_match(answers->items[i],
                        find_nearest_puzzle(answers->items[i], puzzles->items + range.first,
                                            range.end - range.first));
    }
}

// If the digits allow it, an answer is matched to the puzzle with its number.
static void reconcile_matches(grid_index *grids)
{
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++)
        if (record->role == ROLE_PUZZLE)
            record->digit_match = nullptr;
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++)
        if (record->role == ROLE_ANSWER && record->number_match &&
            compute_distance(record, record->number_match, true) < UNRELATED_DISTANCE &&
            (!record->digit_match || is_digit_match(record, record->number_match)))
            set_digit_match(record, record->number_match);
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++)
        if (record->role == ROLE_ANSWER)
            set_digit_match(record, record->digit_match);
}

// Returns the item of `part` in the puzzle that starts at `first`, or nullptr if there is none.
static grid_record *get_part(grid_record *first, int part)
{
    return first && part < grid_record_count_parts(first) ? first + part : nullptr;
}

// Gives the later parts of the puzzle that starts at `first` its role, matches and caption.
static void copy_pairing_to_parts(grid_record *first)
{
    for (int part = 1; part < grid_record_count_parts(first); part++) {
        grid_record *record = first + part;
        record->role = first->role;
        record->digit_match = get_part(first->digit_match, part);
        record->number_match = get_part(first->number_match, part);
        if (record->caption && first->caption) {
            *record->caption = *first->caption;
            record->numbering = first->numbering;
        }
    }
}

bool pair_answers(grid_index *grids)
{
    grid_record **storage = calloc(grids->count + 1, sizeof(grid_record *));
    parse_caption_numbers(grids);
    if (!storage || !find_added_digit_answers(grids)) {
        free(storage);
        return false;
    }
    find_incomplete_answers(grids);
    record_list puzzles = {storage, 0};
    list_records_with_role(grids, ROLE_PUZZLE, &puzzles);
    record_list answers = {storage + puzzles.count, 0};
    list_records_with_role(grids, ROLE_ANSWER, &answers);
    bool has_memory = repair_captions(&puzzles) && repair_captions(&answers);
    parse_caption_numbers(grids);
    pair_by_digits(&answers, &puzzles);
    has_memory = has_memory && pair_by_number(&answers, &puzzles);
    reconcile_matches(grids);
    for (size_t i = 0; i < grids->count; i++)
        copy_pairing_to_parts(&grids->items[i]);
    free(storage);
    return has_memory;
}
