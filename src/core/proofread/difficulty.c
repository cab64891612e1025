// Finds puzzles whose rating is far from the others with the same printed label, and labels that
// are out of order.
#include "core/base/array.h"
#include "core/proofread/checks.h"
#include "core/solver/techniques/technique_table.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

constexpr int MIN_GROUP_SIZE = 4;
constexpr int MIN_COMPARED_GROUP_SIZE = 2;
constexpr double RATING_TOLERANCE = 1e-3; // for rounding errors in a mean

// Tukey's fences. MIN_FENCE, in rating points, keeps the next harder technique inside them.
constexpr double FENCE_INTERQUARTILE_RANGES = 2;
constexpr double MIN_FENCE = 1.5;

static int compare_labels(const grid_record *first, const grid_record *second)
{
    if (first->location.book != second->location.book)
        return first->location.book < second->location.book ? -1 : 1;
    return strcasecmp(grid_record_get_label(first), grid_record_get_label(second));
}

static int compare_label_and_rating(const void *left, const void *right)
{
    const grid_record *first = *(const grid_record *const *)left,
                      *second = *(const grid_record *const *)right;
    const int order = compare_labels(first, second);
    if (order || first->rating == second->rating)
        return order ? order : (first > second) - (first < second);
    return first->rating > second->rating ? 1 : -1;
}

// `group` is sorted by rising rating.
static bool find_outliers(grid_record *const group[], size_t count, finding_list *findings)
{
    const double lower_quartile = group[count / 4]->rating,
                 upper_quartile = group[count - 1 - count / 4]->rating;
    const double fence =
        fmax(MIN_FENCE, FENCE_INTERQUARTILE_RANGES * (upper_quartile - lower_quartile));
    for (size_t i = 0; i < count; i++) {
        if (group[i]->rating > lower_quartile - fence && group[i]->rating < upper_quartile + fence)
            continue;
        book_finding *finding = add_finding(findings, FINDING_DIFFICULTY, &group[i], 1);
        if (!finding)
            return false;
        finding->reference_puzzle = group[count / 2];
    }
    return true;
}

// `group` is sorted by rising rating.
static bool check_group(grid_record *const group[], size_t count, finding_list *findings)
{
    label_group *label = ARRAY_APPEND(&findings->labels);
    if (!label)
        return false;
    *label = (label_group){group[count / 2], count, group[0]->rating, 0, group[count - 1]->rating};
    for (size_t i = 0; i < count; i++)
        label->mean_rating += group[i]->rating / (double)count;
    findings->skipped_counts[SKIPPED_NO_LABELS] += count < MIN_GROUP_SIZE ? count : 0;
    return count < MIN_GROUP_SIZE || find_outliers(group, count, findings);
}

static label_order get_label_order(const label_group *label)
{
    return caption_get_label_order(grid_record_get_label(label->median_puzzle));
}

static int compare_label_groups(const void *left, const void *right)
{
    const label_group *first = left, *second = right;
    const label_order first_order = get_label_order(first), second_order = get_label_order(second);
    const int order =
        first_order.scale != second_order.scale
            ? first_order.scale - second_order.scale
            : (first_order.rank > second_order.rank) - (first_order.rank < second_order.rank);
    return order && first->median_puzzle->location.book == second->median_puzzle->location.book
               ? order
               : compare_labels(first->median_puzzle, second->median_puzzle);
}

// Compares the median ratings, and if those are equal, the means.
static bool is_out_of_order(const label_group *easier, const label_group *harder)
{
    const label_order easier_order = get_label_order(easier),
                      harder_order = get_label_order(harder);
    const double median_difference = harder->median_puzzle->rating - easier->median_puzzle->rating;
    return easier_order.scale && easier_order.scale == harder_order.scale &&
           easier_order.rank < harder_order.rank && easier->count >= MIN_COMPARED_GROUP_SIZE &&
           harder->count >= MIN_COMPARED_GROUP_SIZE &&
           (fabs(median_difference) < RATING_TOLERANCE ? harder->mean_rating - easier->mean_rating
                                                       : median_difference) < RATING_TOLERANCE;
}

// Reports each label once, against the nearest easier one that it does not exceed.
static bool check_label_order(finding_list *findings)
{
    label_group *labels = findings->labels.items;
    if (findings->labels.count > 0)
        qsort(labels, findings->labels.count, sizeof *labels, compare_label_groups);
    for (size_t i = 0; i < findings->labels.count; i++)
        for (size_t j = i; j > 0 && labels[j - 1].median_puzzle->location.book ==
                                        labels[i].median_puzzle->location.book;
             j--) {
            if (!is_out_of_order(&labels[j - 1], &labels[i]))
                continue;
            book_finding *finding =
                add_finding(findings, FINDING_DIFFICULTY, &labels[i].median_puzzle, 1);
            if (!finding)
                return false;
            finding->reference_puzzle = labels[j - 1].median_puzzle;
            break;
        }
    return true;
}

static bool is_comparable(const grid_record *record, finding_list *findings)
{
    if (!grid_record_is_checked(record, ROLE_PUZZLE) || !grid_record_is_confidently_solved(record))
        return false;
    const bool is_classic = record->state.constraints->is_classic;
    const bool has_label = grid_record_get_label(record) != nullptr;
    findings->skipped_counts[SKIPPED_NO_LABELS] += is_classic && !has_label;
    findings->skipped_counts[SKIPPED_NO_RATINGS] += !is_classic && has_label;
    return is_classic && has_label;
}

bool check_difficulty(grid_index *grids, finding_list *findings)
{
    grid_record **puzzles = calloc(grids->count, sizeof(grid_record *));
    if (!puzzles)
        return false;
    size_t count = 0;
    for (grid_record *record = grids->items; record < grids->items + grids->count; record++) {
        if (!is_comparable(record, findings))
            continue;
        if (record->rating == 0)
            record->rating = state_compute_rating(&record->state);
        puzzles[count++] = record;
    }
    qsort(puzzles, count, sizeof(grid_record *), compare_label_and_rating);
    bool has_memory = true;
    for (size_t first = 0, end = 0; first < count && has_memory; first = end) {
        while (end < count && compare_labels(puzzles[first], puzzles[end]) == 0)
            end++;
        has_memory = check_group(puzzles + first, end - first, findings);
    }
    free(puzzles);
    return has_memory && check_label_order(findings);
}
