// Splits caption numbers into sequences, and matches sequences of answers to those of puzzles.
#include "core/proofread/number_pairing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_SHORT_KEY_LENGTH = 2; // so few answers cannot identify their puzzles by digits
// A puzzle sequence with this many times fewer votes than the best matched only by chance.
constexpr int MAX_VOTE_RATIO = 4;
// The captions on each side of a number without a keyword that tell whether it is a puzzle number.
constexpr int CONTEXT_RADIUS = 6;

static int compare_series(const void *left, const void *right)
{
    const grid_record *first = *(const grid_record *const *)left,
                      *second = *(const grid_record *const *)right;
    const int order = strcmp(first->numbering.series, second->numbering.series);
    return order ? order : (first > second) - (first < second);
}

static int get_number_at(const record_list *grids, size_t index)
{
    return index < grids->count ? grids->items[index]->numbering.number : 0;
}

static size_t count_number(const record_list *sequence, int number)
{
    size_t count = 0;
    for (size_t i = 0; i < sequence->count; i++)
        count += get_number_at(sequence, i) == number;
    return count;
}

// Returns whether `record` starts a new sequence: its number falls back to one that `sequence` has
// had, and the numbering continues from there. One misplaced number or two swapped ones do not.
static bool restarts_numbering(const record_list *sequence, const grid_record *record,
                               int next_number)
{
    const grid_record *last = sequence->items[sequence->count - 1];
    const int number = record->numbering.number, last_number = last->numbering.number;
    if (strcmp(record->numbering.series, last->numbering.series) != 0)
        return true;
    if (number > last_number)
        return false;
    // One misprinted number leaves the numbering to go on as before.
    if (next_number != number + 1 &&
        (next_number == last_number + 1 || next_number == last_number + 2))
        return false;
    if (grid_records_share_page(record, last) && record->appearance &&
        (!next_number || sequence->count == 1) &&
        !strcasecmp(record->caption->label, last->caption->label))
        return false;
    const bool continues = next_number > number && next_number <= last_number;
    if (number <= get_number_at(sequence, 0) && count_number(sequence, number))
        return number < last_number || next_number != number + 2; // in 1, 1, 3 the 2 is misprinted
    return continues && (count_number(sequence, number) || count_number(sequence, next_number));
}

// A number from OCR is unreliable if it is not consecutive and another grid has it too.
static void assign_sequence(const record_list *sequence, size_t sequence_id)
{
    for (size_t i = 0; i < sequence->count; i++) {
        grid_record *record = sequence->items[i];
        const int number = record->numbering.number;
        const bool is_consecutive = (i > 0 && get_number_at(sequence, i - 1) == number - 1) ||
                                    get_number_at(sequence, i + 1) == number + 1;
        record->sequence = record->caption->is_exact || record->caption->is_clear ||
                                   is_consecutive || count_number(sequence, number) == 1
                               ? sequence_id
                               : 0;
    }
}

static void filter_records(record_list *grids, bool (*predicate)(const grid_record *))
{
    size_t remaining_count = 0;
    for (size_t i = 0; i < grids->count; i++)
        if (predicate(grids->items[i]))
            grids->items[remaining_count++] = grids->items[i];
    grids->count = remaining_count;
}

static bool has_number(const grid_record *record)
{
    return record->numbering.number > 0;
}

static bool has_sequence(const grid_record *record)
{
    return record->sequence > 0;
}

// Returns the difference between the numbers at `index` and before it, or 0 outside `grids`.
static int get_step(const record_list *grids, size_t index)
{
    return index > 0 && index < grids->count
               ? get_number_at(grids, index) - get_number_at(grids, index - 1)
               : 0;
}

// A step is regular if it is 1, is part of two swapped numbers, or repeats with the period of the
// columns of a page that is numbered downwards.
static bool is_step_regular(const record_list *grids, size_t index)
{
    const int step = get_step(grids, index);
    const int previous = get_step(grids, index - 1), next = get_step(grids, index + 1);
    return step == 1 || (step == -1 && (previous == 2 || next == 2 || grids->count == 2)) ||
           (step == 2 && (previous == -1 || next == -1)) ||
           (step && (step == get_step(grids, index - 2) || step == get_step(grids, index + 2))) ||
           (step > 1 && (step == previous || step == next));
}

// Any text near a grid may have digits. So a number without a keyword counts only if the numbers
// around it are mostly regular, and it is consecutive with one or worded like one.
static bool is_number_supported(const record_list *grids, size_t index)
{
    const grid_record *record = grids->items[index];
    if (record->numbering.has_keyword)
        return true;
    int step_count = 0, regular_count = 0;
    bool has_similar_neighbor = false;
    for (size_t i = index > CONTEXT_RADIUS ? index - CONTEXT_RADIUS : 0;
         i < grids->count && i <= index + CONTEXT_RADIUS; i++) {
        const grid_record *other = grids->items[i];
        step_count += i > 0;
        regular_count += is_step_regular(grids, i);
        has_similar_neighbor |= i + 1 == index ? get_step(grids, index) == 1
                                               : i == index + 1 && get_step(grids, i) == 1;
        has_similar_neighbor |= i != index && other->numbering.start == record->numbering.start &&
                                !strncasecmp(other->caption->text, record->caption->text,
                                             (size_t)record->numbering.start);
    }
    return has_similar_neighbor && 2 * regular_count >= step_count;
}

// Keeps the `grids` whose numbers are puzzle numbers.
static void remove_spurious_numbers(record_list *grids)
{
    const bool is_only_grid = grids->count == 1;
    filter_records(grids, has_number);
    for (size_t i = 0; i < grids->count; i++)
        grids->items[i]->sequence = is_only_grid || is_number_supported(grids, i);
    filter_records(grids, has_sequence);
}

// Keeps the `grids` with reliable numbers, ordered by sequence. Returns the count of sequences.
static size_t find_sequences(record_list *grids)
{
    remove_spurious_numbers(grids);
    qsort(grids->items, grids->count, sizeof(grid_record *), compare_series);
    size_t sequence_count = 0;
    for (size_t first = 0, end = 0; first < grids->count; first = end) {
        record_list sequence = {grids->items + first, 1};
        for (end = first + 1;
             end < grids->count &&
             !restarts_numbering(&sequence, grids->items[end], get_number_at(grids, end + 1));
             end++)
            sequence.count++;
        assign_sequence(&sequence, ++sequence_count);
    }
    filter_records(grids, has_sequence);
    return sequence_count;
}

// Returns the puzzle with the number of `answer` in the sequence with the most `votes`, or nullptr
// if it is not unique. `votes` counts, for each sequence, the puzzles that the answer key solves.
static grid_record *find_number_match(const grid_record *answer, const record_list *puzzles,
                                      const size_t votes[], size_t max_votes)
{
    grid_record *best = nullptr;
    bool is_tied = false;
    for (size_t i = 0; i < puzzles->count; i++) {
        grid_record *puzzle = puzzles->items[i];
        if (puzzle->numbering.number != answer->numbering.number ||
            votes[puzzle->sequence] * MAX_VOTE_RATIO < max_votes ||
            (best && votes[puzzle->sequence] < votes[best->sequence]))
            continue;
        is_tied = best && votes[puzzle->sequence] == votes[best->sequence];
        best = puzzle;
    }
    const grid_record *digit_match = answer->digit_match;
    if (digit_match && digit_match->numbering.number == answer->numbering.number &&
        (is_tied || !best))
        return answer->digit_match;
    return is_tied ? nullptr : best;
}

// `key` is one sequence of answers. If few of them solve a puzzle, it belongs to another book, as
// when a magazine prints the previous issue's answers.
static void pair_answer_key(const record_list *key, const record_list *puzzles, size_t votes[])
{
    size_t matched_count = 0, max_votes = 0;
    for (size_t i = 0; i < key->count; i++) {
        const grid_record *digit_match = key->items[i]->digit_match;
        matched_count += digit_match != nullptr;
        if (digit_match && digit_match->sequence && ++votes[digit_match->sequence] > max_votes)
            max_votes = votes[digit_match->sequence];
    }
    const bool is_for_this_book =
        key->count <= MAX_SHORT_KEY_LENGTH || (2 * matched_count >= key->count && max_votes > 0);
    for (size_t i = 0; i < key->count && is_for_this_book; i++) {
        grid_record *answer = key->items[i];
        grid_record *puzzle = answer->number_match =
            find_number_match(answer, puzzles, votes, max_votes);
        if (puzzle && !puzzle->number_match)
            puzzle->number_match = answer;
    }
    for (size_t i = 0; i < key->count; i++)
        if (key->items[i]->digit_match)
            votes[key->items[i]->digit_match->sequence] = 0;
}

bool pair_by_number(record_list *answers, record_list *puzzles)
{
    size_t *votes = calloc(find_sequences(puzzles) + 1, sizeof *votes);
    if (!votes)
        return false;
    find_sequences(answers);
    for (size_t first = 0, end = 0; first < answers->count; first = end) {
        while (end < answers->count &&
               answers->items[end]->sequence == answers->items[first]->sequence)
            end++;
        pair_answer_key(&(record_list){answers->items + first, end - first}, puzzles, votes);
    }
    free(votes);
    return true;
}
