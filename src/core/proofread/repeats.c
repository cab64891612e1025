// Finds puzzles with the same givens, isomorphic givens or the same solution.
#include "core/proofread/checks.h"
#include "core/proofread/isomorphism.h"

#include <stdlib.h>
#include <string.h>

// Smaller grids have so few solutions that puzzles share them by chance.
constexpr int MIN_SIZE_FOR_SAME_SOLUTION = 6;

typedef struct {
    grid_record *puzzle;
    uint64_t fingerprint;
} indexed_puzzle;

static int compare_positions(const void *left, const void *right)
{
    const grid_record *first = *(const grid_record *const *)left,
                      *second = *(const grid_record *const *)right;
    return (first > second) - (first < second);
}

static uint64_t mix_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

// The result does not depend on the order of the cells where that has no meaning.
static uint64_t hash_constraint(const constraint_view *view)
{
    uint64_t seed = mix_hash(1, (uint64_t)view->value);
    for (const char *character = view->handler->type_name; *character; character++)
        seed = mix_hash(seed, (uint8_t)*character);
    uint64_t forward = seed, backward = seed, unordered = 0;
    for (int i = 0; i < view->cell_count; i++) {
        forward = mix_hash(forward, view->cells[i]);
        backward = mix_hash(backward, view->cells[view->cell_count - 1 - i]);
        unordered += mix_hash(seed, view->cells[i]);
    }
    if (view->handler->is_directed)
        return forward;
    return view->handler->site == SITE_PATH && !view->handler->has_distinct_digits
               ? forward + backward
               : mix_hash(unordered, seed);
}

// The result does not depend on the order of the listed constraints.
static uint64_t hash_listed_constraints(const constraint_set *constraints)
{
    uint64_t hash = constraints->spec.rule_flags;
    for (int i = 0; i < constraints->listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(constraints, i);
        hash += hash_constraint(&view);
    }
    return hash;
}

static int compare_constraints(const constraint_set *first, const constraint_set *second)
{
    if (first->is_classic && second->is_classic)
        return 0;
    const uint64_t first_hash = hash_listed_constraints(first),
                   second_hash = hash_listed_constraints(second);
    if (first_hash != second_hash)
        return first_hash < second_hash ? -1 : 1;
    if (first->group_count != second->group_count)
        return first->group_count - second->group_count;
    return memcmp(first->groups, second->groups,
                  (size_t)first->group_count * sizeof *first->groups);
}

int compare_puzzles(const grid_record *first, const grid_record *second)
{
    int order = grid_record_count_parts(first) - grid_record_count_parts(second);
    for (int part = 0; part < grid_record_count_parts(first) && !order; part++)
        order = memcmp(&first[part].state.givens, &second[part].state.givens,
                       sizeof first->state.givens);
    return order ? order : compare_constraints(first->state.constraints, second->state.constraints);
}

static int compare_indexed(const void *left, const void *right)
{
    const indexed_puzzle *first = left, *second = right;
    if (first->fingerprint != second->fingerprint)
        return first->fingerprint < second->fingerprint ? -1 : 1;
    int order = compare_puzzles(first->puzzle, second->puzzle);
    return order ? order : compare_positions(&first->puzzle, &second->puzzle);
}

// Reports each run of equal puzzles in the sorted `group`, and keeps only its first. Returns false
// if out of memory.
static bool find_copies(grid_record *group[], size_t *count, finding_list *findings)
{
    size_t distinct_count = 0;
    for (size_t first = 0, end = 0; first < *count; first = end) {
        while (end < *count && compare_puzzles(group[first], group[end]) == 0)
            end++;
        if (end - first > 1 && !add_finding(findings, FINDING_REPEAT, group + first, end - first))
            return false;
        group[distinct_count++] = group[first];
    }
    *count = distinct_count;
    return true;
}

static bool find_isomorphs(grid_record *group[], size_t count, finding_list *findings)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (size_t i = end = first + 1; i < count && group[first]->state.constraints->is_classic;
             i++) {
            grid_record *other = group[i];
            if (is_cancelled(other->state.cancellation))
                return true;
            if (other->state.constraints->is_classic &&
                are_isomorphic(&group[first]->state.givens, &other->state.givens)) {
                group[i] = group[end];
                group[end++] = other;
            }
        }
        qsort(group + first, end - first, sizeof(grid_record *), compare_positions);
        if (end - first > 1 &&
            !add_finding(findings, FINDING_DISGUISED_REPEAT, group + first, end - first))
            return false;
    }
    return true;
}

static int compare_solutions(const grid_record *first, const grid_record *second)
{
    int order = grid_record_count_parts(first) - grid_record_count_parts(second);
    for (int part = 0; part < grid_record_count_parts(first) && !order; part++)
        order = memcmp(&first[part].state.solution, &second[part].state.solution,
                       sizeof first->state.solution);
    return order;
}

static int compare_solution_and_position(const void *left, const void *right)
{
    const int order =
        compare_solutions(*(const grid_record *const *)left, *(const grid_record *const *)right);
    return order ? order : compare_positions(left, right);
}

// `puzzles` contains no exact repeats.
static bool find_shared_solutions(grid_record *puzzles[], size_t count, finding_list *findings)
{
    size_t solved_count = 0;
    for (size_t i = 0; i < count; i++)
        if (grid_record_is_confidently_solved(puzzles[i]) &&
            puzzles[i]->state.constraints->size >= MIN_SIZE_FOR_SAME_SOLUTION)
            puzzles[solved_count++] = puzzles[i];
    qsort(puzzles, solved_count, sizeof(grid_record *), compare_solution_and_position);
    for (size_t first = 0, end = 0; first < solved_count; first = end) {
        while (end < solved_count && compare_solutions(puzzles[first], puzzles[end]) == 0)
            end++;
        if (end - first > 1 &&
            !add_finding(findings, FINDING_SAME_SOLUTION, puzzles + first, end - first))
            return false;
    }
    return true;
}

static bool compare_all_puzzles(indexed_puzzle puzzles[], size_t count, grid_record *distinct[],
                                finding_list *findings)
{
    qsort(puzzles, count, sizeof *puzzles, compare_indexed);
    size_t distinct_count = 0;
    for (size_t next = 0; next < count;) {
        grid_record **group = distinct + distinct_count;
        size_t group_size = 0;
        for (uint64_t fingerprint = puzzles[next].fingerprint;
             next < count && puzzles[next].fingerprint == fingerprint; next++)
            group[group_size++] = puzzles[next].puzzle;
        if (!find_copies(group, &group_size, findings) ||
            !find_isomorphs(group, group_size, findings))
            return false;
        distinct_count += group_size;
    }
    return find_shared_solutions(distinct, distinct_count, findings);
}

// A played grid is not a repeat, since a whole class may get the same puzzle. Nor is a variant
// whose rules may be misread.
static bool may_repeat(const grid_record *record)
{
    const constraint_set *constraints = record->state.constraints;
    return grid_record_is_checked(record, ROLE_PUZZLE) && !grid_record_is_played(record) &&
           !constraints->spec_error &&
           (constraints->is_classic || grid_record_is_confident(record));
}

bool find_repeats(grid_index *grids, finding_list *findings)
{
    indexed_puzzle *puzzles = calloc(grids->count, sizeof *puzzles);
    grid_record **distinct = calloc(grids->count, sizeof(grid_record *));
    size_t count = 0;
    for (grid_record *record = grids->items; puzzles && record < grids->items + grids->count;
         record++)
        if (may_repeat(record))
            puzzles[count++] =
                (indexed_puzzle){record, record->state.constraints->is_classic
                                             ? compute_isomorphism_invariant(&record->state.givens)
                                             : 0};
    const bool has_memory =
        puzzles && distinct && compare_all_puzzles(puzzles, count, distinct, findings);
    free(puzzles);
    free(distinct);
    return has_memory;
}
