// Finds skipped and duplicate puzzle numbers, and answers that have no puzzle.
#include "core/proofread/checks.h"

#include "core/base/array.h"
#include "core/proofread/number_pairing.h"

// With fewer puzzles for each duplicate, the numbers do not identify puzzles, as with weeks.
constexpr int MIN_PUZZLES_PER_DUPLICATE = 4;
constexpr int SECTION_NUMBER_STEP = 100; // a section of a book may start at 101, 201 and so on
constexpr int MIN_SECTION_GAP = 10;      // the unused numbers before such a section
constexpr int MIN_CHAPTER_LENGTH = 5;    // a shorter sequence that starts at 2 may be an excerpt

// A puzzle of one sequence.
typedef struct {
    grid_record *record;
    int number;      // as printed, or the one that its neighbors leave for it
    bool is_trusted; // it was read as printed, or it is consecutive with a neighbor
} numbered_puzzle;

// An answer that was reported, and the puzzle that the next answer solves; that may be nullptr.
typedef struct {
    const grid_record *answer, *next_puzzle;
} orphan_answer;

typedef struct {
    grid_index *grids;
    finding_list *findings;
    struct {
        orphan_answer *items;
        size_t count, capacity;
    } orphans;
} numbering_check;

static bool needs_number(const grid_record *record)
{
    return grid_record_is_checked(record, ROLE_PUZZLE) && !record->is_minor && record->caption;
}

// Returns how many of the missing puzzles the pages from `first` to `last` may hold: SIZE_MAX if
// something there was not read, and otherwise the number of puzzles that are out of the numbering.
static size_t count_possible_puzzles(const grid_index *grids, const grid_record *first,
                                     const grid_record *last, bool needs_no_answer)
{
    const page_records last_page =
        find_page_records(grids, last->location.input, last->location.page);
    first = find_page_records(grids, first->location.input, first->location.page).items;
    last = last_page.items + last_page.count - 1;
    if (last - first > SEARCH_RADIUS || grid_index_has_unread_part(grids, first, last))
        return SIZE_MAX;
    size_t count = 0;
    for (const grid_record *record = first; record <= last; record++) {
        if (record->role == ROLE_ERROR || record->is_damaged)
            return SIZE_MAX;
        count += record->role == ROLE_PUZZLE && record->part_index == 0 &&
                 !record->is_number_in_sequence && !(needs_no_answer && record->digit_match);
    }
    return count;
}

// Returns the nearest answer with a puzzle in `direction` (-1 or 1) from `answer`, or nullptr. It
// is in the same sequence, or without a number, in the same uninterrupted run of answers.
static const grid_record *find_paired_neighbor(const grid_index *grids, const grid_record *answer,
                                               int direction)
{
    const ptrdiff_t index = answer - grids->items;
    for (ptrdiff_t i = index + direction;
         i >= 0 && i < (ptrdiff_t)grids->count && labs(i - index) < SEARCH_RADIUS; i += direction) {
        const grid_record *other = &grids->items[i];
        if (other->location.book != answer->location.book ||
            (!answer->sequence && other->role != ROLE_ANSWER))
            break;
        if (grid_record_is_checked(other, ROLE_ANSWER) && other->digit_match &&
            (!answer->sequence || other->sequence == answer->sequence))
            return other;
    }
    return nullptr;
}

static bool is_unanswered(const grid_record *record)
{
    return grid_record_is_checked(record, ROLE_PUZZLE) && !record->digit_match;
}

// Returns false if out of memory.
static bool check_unmatched_answer(numbering_check *check, grid_record *answer,
                                   bool has_unanswered_puzzle)
{
    const grid_index *grids = check->grids;
    const grid_record *previous = find_paired_neighbor(grids, answer, -1);
    const grid_record *next = find_paired_neighbor(grids, answer, 1);
    if ((!previous && !next) || (!answer->sequence && has_unanswered_puzzle) ||
        !grid_record_is_confident(answer) || answer->state.roles_unknown)
        return true;
    const grid_record *first = previous ? previous->digit_match : grids->items;
    const grid_record *last = next             ? next->digit_match
                              : first > answer ? grids->items + grids->count - 1
                                               : answer;
    if (count_possible_puzzles(grids, first < last ? first : last, first < last ? last : first,
                               true))
        return true;
    orphan_answer *orphan = ARRAY_APPEND(&check->orphans);
    if (orphan)
        *orphan = (orphan_answer){answer, next ? next->digit_match : nullptr};
    return orphan && add_finding(check->findings, FINDING_MISSING_PUZZLE, &answer, 1);
}

// A key that solves few of the puzzles belongs to another book.
static bool find_orphan_answers(numbering_check *check)
{
    grid_record *const end = check->grids->items + check->grids->count;
    bool has_unanswered_puzzle = false;
    for (const grid_record *record = check->grids->items; record < end; record++)
        has_unanswered_puzzle |= is_unanswered(record);
    for (grid_record *first = check->grids->items, *last = first; first < end; first = last) {
        size_t answer_count = 0, paired_count = 0;
        for (; last < end && last->location.book == first->location.book; last++) {
            answer_count += grid_record_is_checked(last, ROLE_ANSWER);
            paired_count += grid_record_is_checked(last, ROLE_ANSWER) && last->digit_match;
        }
        for (grid_record *record = first; record < last && 2 * paired_count > answer_count;
             record++)
            if (grid_record_is_unmatched_answer(record) &&
                !check_unmatched_answer(check, record, has_unanswered_puzzle))
                return false;
    }
    return true;
}

static int compare_numbers(const void *left, const void *right)
{
    const numbered_puzzle *first = left, *second = right;
    if (first->number != second->number)
        return first->number - second->number;
    return (first->record > second->record) - (first->record < second->record);
}

static bool has_number(const numbered_puzzle sorted[], size_t count, int number)
{
    size_t first = 0;
    for (size_t end = count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (sorted[middle].number < number)
            first = middle + 1;
        else
            end = middle;
    }
    return first < count && sorted[first].number == number;
}

static bool is_read_as_printed(const grid_record *record)
{
    return record->caption->is_exact || record->caption->is_clear;
}

static numbered_puzzle get_numbered_puzzle(const record_list *sequence, size_t index)
{
    grid_record *const *item = &sequence->items[index];
    const int number = item[0]->numbering.number;
    return (numbered_puzzle){
        *item, number,
        is_read_as_printed(*item) || (index > 0 && item[-1]->numbering.number == number - 1) ||
            (index + 1 < sequence->count && item[1]->numbering.number == number + 1)};
}

// Copies of one puzzle are a repeat instead.
static bool is_duplicate(const numbered_puzzle *first, const numbered_puzzle *second)
{
    return first->number == second->number && first->is_trusted && second->is_trusted &&
           compare_puzzles(first->record, second->record) != 0;
}

// Returns whether the `sorted` numbers are mostly consecutive, as those of a book are.
static bool is_regular(const numbered_puzzle sorted[], size_t count)
{
    size_t step_count = 0, gap_count = 0, duplicate_count = 0;
    for (size_t i = 1; i < count; i++) {
        step_count += sorted[i].number == sorted[i - 1].number + 1;
        gap_count += sorted[i].number > sorted[i - 1].number + 1;
        duplicate_count += is_duplicate(&sorted[i - 1], &sorted[i]);
    }
    return (!gap_count || step_count + duplicate_count > gap_count) &&
           (duplicate_count <= 1 || MIN_PUZZLES_PER_DUPLICATE * duplicate_count <= count);
}

static bool find_duplicates(const numbered_puzzle sorted[], size_t count, finding_list *findings)
{
    for (size_t first = 0, i = 1; i < count; i++) {
        if (sorted[i].number != sorted[first].number)
            first = i;
        else if (is_duplicate(&sorted[first], &sorted[i]) &&
                 !add_finding(findings, FINDING_DUPLICATE_NUMBER,
                              (grid_record *[]){sorted[first].record, sorted[i].record}, 2))
            return false;
    }
    return true;
}

// Reports that the numbers from `first` to `last` are missing before `puzzle`, unless an answer was
// reported for them.
static bool add_gap(const numbering_check *check, grid_record *puzzle, int first, int last)
{
    for (size_t i = 0; i < check->orphans.count; i++) {
        const orphan_answer *orphan = &check->orphans.items[i];
        const int number = orphan->answer->numbering.number;
        if (orphan->answer->sequence ? number >= first && number <= last
                                     : orphan->next_puzzle == puzzle)
            return true;
    }
    book_finding *finding = add_finding(check->findings, FINDING_MISSING_PUZZLE, &puzzle, 1);
    if (finding) {
        finding->first_missing_number = first;
        finding->last_missing_number = last;
    }
    return finding != nullptr;
}

// A page number below each grid also skips the pages without one.
static bool may_be_page_numbers(const grid_record *first, const grid_record *second)
{
    return second->numbering.start == 0 && second->numbering.number - first->numbering.number ==
                                               second->location.page - first->location.page;
}

// `previous` is nullptr at the start of a sequence, which only lacks a puzzle if it starts at 2.
static bool check_gap(const numbering_check *check, const numbered_puzzle *previous,
                      const numbered_puzzle *next)
{
    const int gap = previous ? next->number - previous->number - 1 : next->number == 2;
    if (gap <= 0 || (gap >= MIN_SECTION_GAP && next->number % SECTION_NUMBER_STEP == 1) ||
        (previous ? may_be_page_numbers(previous->record, next->record)
                  : next->record->numbering.start == 0))
        return true;
    const grid_record *other =
        previous ? previous->record : next->record - (next->record > check->grids->items);
    const size_t possible_count =
        count_possible_puzzles(check->grids, other < next->record ? other : next->record,
                               other < next->record ? next->record : other, false);
    check->findings->skipped_counts[SKIPPED_NUMBER_GAPS] += possible_count == SIZE_MAX;
    return possible_count >= (size_t)gap ||
           add_gap(check, next->record, next->number - gap, next->number - 1);
}

// Stores the number of each puzzle of `sequence` in `puzzles`, in reading order. In "3, 40, 5", the
// 40 stands for the 4 if no other puzzle has that number.
static bool replace_misprinted_numbers(const numbering_check *check, const record_list *sequence,
                                       const numbered_puzzle sorted[], numbered_puzzle puzzles[])
{
    for (size_t i = 0; i < sequence->count; i++) {
        grid_record *record = sequence->items[i];
        puzzles[i] = get_numbered_puzzle(sequence, i);
        if (i + 1 == sequence->count)
            break;
        const int expected = sequence->items[i + 1]->numbering.number - 1;
        const bool is_determined = i > 0 ? sequence->items[i - 1]->numbering.number == expected - 1
                                         : expected > 0 && puzzles[i].number > expected + 1;
        if (!is_determined || has_number(sorted, sequence->count, expected))
            continue;
        puzzles[i].number = expected;
        if (!(record->finding_flags & (1U << FINDING_DUPLICATE_NUMBER | 1U << FINDING_REPEAT)) &&
            is_read_as_printed(record) && !add_gap(check, record, expected, expected))
            return false;
    }
    return true;
}

// `storage` has two items for each puzzle of `sequence`.
static bool check_sequence(const numbering_check *check, const record_list *sequence,
                           numbered_puzzle storage[])
{
    numbered_puzzle *sorted = storage, *puzzles = storage + sequence->count;
    for (size_t i = 0; i < sequence->count; i++)
        sorted[i] = get_numbered_puzzle(sequence, i);
    qsort(sorted, sequence->count, sizeof *sorted, compare_numbers);
    if (!is_regular(sorted, sequence->count))
        return true;
    if (!find_duplicates(sorted, sequence->count, check->findings) ||
        !replace_misprinted_numbers(check, sequence, sorted, puzzles))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        puzzles[i].record->is_number_checked =
            is_read_as_printed(puzzles[i].record) ||
            has_number(sorted, sequence->count, puzzles[i].number - 1) ||
            has_number(sorted, sequence->count, puzzles[i].number + 1);
        if (puzzles[i].record->is_number_checked)
            puzzles[count++] = puzzles[i];
    }
    qsort(puzzles, count, sizeof *puzzles, compare_numbers);
    for (size_t i = 0; i < count; i++)
        puzzles[i].record->is_number_in_sequence =
            i == 0 || !is_duplicate(&puzzles[i - 1], &puzzles[i]);
    for (size_t i = count < MIN_CHAPTER_LENGTH; i < count; i++)
        if (!check_gap(check, i ? &puzzles[i - 1] : nullptr, &puzzles[i]))
            return false;
    return true;
}

static int compare_sequences(const void *left, const void *right)
{
    const grid_record *first = *(const grid_record *const *)left,
                      *second = *(const grid_record *const *)right;
    if (first->sequence != second->sequence)
        return first->sequence < second->sequence ? -1 : 1;
    return (first > second) - (first < second);
}

static bool check_sequences(const numbering_check *check, record_list *puzzles)
{
    numbered_puzzle *storage = calloc(2 * puzzles->count + 1, sizeof *storage);
    qsort(puzzles->items, puzzles->count, sizeof(grid_record *), compare_sequences);
    bool has_memory = storage != nullptr;
    for (size_t first = 0, end = 0; first < puzzles->count && has_memory; first = end) {
        while (end < puzzles->count &&
               puzzles->items[end]->sequence == puzzles->items[first]->sequence &&
               puzzles->items[end]->location.book == puzzles->items[first]->location.book)
            end++;
        has_memory =
            check_sequence(check, &(record_list){puzzles->items + first, end - first}, storage);
    }
    free(storage);
    return has_memory;
}

bool check_numbering(grid_index *grids, finding_list *findings)
{
    numbering_check check = {.grids = grids, .findings = findings};
    record_list puzzles = {calloc(grids->count + 1, sizeof(grid_record *)), 0};
    grid_record *const end = grids->items + grids->count;
    for (grid_record *record = grids->items; puzzles.items && record < end; record++) {
        record->is_number_in_sequence = record->sequence > 0;
        if (needs_number(record) && record->sequence)
            puzzles.items[puzzles.count++] = record;
    }
    const bool has_memory =
        puzzles.items && find_orphan_answers(&check) && check_sequences(&check, &puzzles);
    for (const grid_record *record = grids->items; record < end; record++)
        findings->skipped_counts[SKIPPED_NO_PUZZLE_NUMBERS] +=
            needs_number(record) && !record->is_number_checked;
    free(puzzles.items);
    free(check.orphans.items);
    return has_memory;
}
