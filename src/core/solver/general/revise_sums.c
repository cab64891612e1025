// The revision of digit combinations and of linear equations.
#include "core/solver/general/revise_sums.h"

#include "core/base/clamp.h"

#include <stdlib.h>

// The unsolved cells of a constraint whose digits are distinct.
typedef struct {
    int count;
    cell_index cells[MAX_SIZE];
    unsigned digits[MAX_SIZE];
} open_cells;

// Restricts the cells to the digits of `combination` and applies naked and hidden singles. If that
// finds no contradiction, adds the remaining candidates of each cell to `support` and returns true.
static bool add_combination_support(const open_cells *open, unsigned combination, unsigned *support)
{
    unsigned digits[MAX_SIZE];
    for (int i = 0; i < open->count; i++)
        if (!(digits[i] = open->digits[i] & combination))
            return false;
    for (bool has_changed = true; has_changed;) {
        unsigned in_one_cell = 0, in_two_cells = 0, single_digits = 0, repeated_digits = 0;
        for (int i = 0; i < open->count; i++) {
            const unsigned single = digits[i] & (digits[i] - 1) ? 0 : digits[i];
            repeated_digits |= single_digits & single;
            single_digits |= single;
            in_two_cells |= in_one_cell & digits[i];
            in_one_cell |= digits[i];
        }
        if (repeated_digits || in_one_cell != combination)
            return false;
        if (!single_digits && in_two_cells == combination)
            break;
        has_changed = false;
        for (int i = 0; i < open->count; i++) {
            if (is_single_bit(digits[i]))
                continue;
            const unsigned unique_digits = digits[i] & ~in_two_cells,
                           remaining = unique_digits ? unique_digits : digits[i] & ~single_digits;
            if (!remaining || unique_digits & (unique_digits - 1))
                return false;
            has_changed |= remaining != digits[i];
            digits[i] = remaining;
        }
    }
    for (int i = 0; i < open->count; i++)
        support[i] |= digits[i];
    return true;
}

bool revise_combinations(propagator *state, const search_constraint *item)
{
    open_cells open;
    open.count = 0;
    unsigned solved_digits = 0, available_digits = 0;
    for (int i = 0; i < item->cell_count; i++) {
        const unsigned digits = state->candidates[item->cells[i]];
        const bool is_open = digits & (digits - 1);
        open.cells[open.count] = item->cells[i];
        open.digits[open.count] = digits;
        open.count += is_open;
        solved_digits |= is_open ? 0 : digits;
        available_digits |= digits;
    }
    unsigned support[MAX_SIZE] = {}, required_digits = ~0U;
    state->operation_count += item->combination_count;
    for (int i = 0; i < item->combination_count; i++) {
        const unsigned combination = item->combinations[i];
        if ((combination & ~available_digits) | (solved_digits & ~combination))
            continue;
        state->operation_count += 4 * open.count;
        if (add_combination_support(&open, combination ^ solved_digits, support))
            required_digits &= combination ^ solved_digits;
    }
    if (required_digits == ~0U)
        return false;
    for (int i = 0; i < open.count; i++)
        restrict_candidates(state, open.cells[i], support[i]);
    return open.count < 2 ||
           eliminate_locked_digits(state, open.cells, open.count, required_digits);
}

// The extreme sums of a clique. The least one takes, for each cell in turn, the lowest free digit
// that is not below the cell's lowest candidate. The greatest one mirrors that, and its sets have
// bit 0 for the digit MAX_SIZE.
typedef struct {
    unsigned low_digits, high_digits; // the digits that they take
    int min_surplus, max_deficit;     // by how much they differ from the sums with repeats
} clique_bounds;

// Computes the `bounds` of each clique, and returns the slack.
static inline sum_slack compute_bounds(const propagator *state, const search_constraint *item,
                                       clique_bounds *bounds, int *open_count)
{
    sum_slack slack = {item->sum, -item->sum};
    for (int clique = 0, i = 0; clique < item->clique_count; clique++) {
        const int coefficient = item->coefficients[i];
        unsigned low_digits = 0, high_digits = 0;
        int min = 0, max = 0, plain_min = 0, plain_max = 0;
        for (const int end = i + item->clique_lengths[clique]; i < end; i++) {
            const unsigned digits = state->candidates[item->cells[i]];
            const int high = get_last_digit(digits);
            // The carry of the addition finds the free digit.
            const unsigned new_low = (low_digits + (digits & -digits)) & ~low_digits;
            const unsigned new_high = (high_digits + (1U << (MAX_SIZE - high))) & ~high_digits;
            low_digits |= new_low;
            high_digits |= new_high;
            min += __builtin_ctz(new_low) + 1;
            max += MAX_SIZE - __builtin_ctz(new_high);
            plain_min += __builtin_ctz(digits) + 1;
            plain_max += high;
            *open_count += (digits & (digits - 1)) != 0;
        }
        bounds[clique] = (clique_bounds){low_digits, high_digits, min - plain_min, plain_max - max};
        slack.above_min -= coefficient * (coefficient > 0 ? min : max);
        slack.below_max += coefficient * (coefficient > 0 ? max : min);
    }
    return slack;
}

sum_slack compute_sum_slack(propagator *state, const search_constraint *item)
{
    clique_bounds bounds[MAX_CELLS];
    state->operation_count += 3 * item->cell_count;
    return compute_bounds(state, item, bounds, &(int){});
}

// Enforces arc consistency on an equation that has two unsolved cells.
static bool revise_pair(propagator *state, const search_constraint *item)
{
    int indexes[3] = {}, count = 0, sum = item->sum;
    for (int i = 0; i < item->cell_count; i++) {
        const unsigned digits = state->candidates[item->cells[i]];
        const bool is_open = digits & (digits - 1);
        indexes[count] = i;
        count += is_open;
        sum -= is_open ? 0 : item->coefficients[i] * get_first_digit(digits);
    }
    const cell_index cells[] = {item->cells[indexes[0]], item->cells[indexes[1]]};
    const int coefficient = item->coefficients[indexes[0]],
              divisor = item->coefficients[indexes[1]];
    const bool must_differ = are_peers(state->problem, cells[0], cells[1]);
    unsigned support[2] = {}, required_digits = ~0U;
    FOR_DIGITS (digit, state->candidates[cells[0]]) {
        const int rest = sum - coefficient * digit, other_digit = rest / divisor;
        const unsigned other =
            state->candidates[cells[1]] & get_digit_range(other_digit, other_digit);
        if (other && rest % divisor == 0 && !(must_differ && other_digit == digit)) {
            support[0] |= digit_to_set(digit);
            support[1] |= other;
            required_digits &= digit_to_set(digit) | other;
        }
    }
    return support[0] && restrict_candidates(state, cells[0], support[0]) &&
           restrict_candidates(state, cells[1], support[1]) &&
           eliminate_locked_digits(state, cells, 2, required_digits);
}

// Restricts the `length` `cells` of a clique, whose sum may be `rise` above its least value and
// `fall` below its greatest. A cell that leaves its extreme digit frees at most the last digit of
// the run of taken digits in which that lies.
static bool restrict_clique(propagator *state, const cell_index *cells, int length,
                            const clique_bounds *bounds, int rise, int fall)
{
    for (int i = 0; i < length; i++) {
        const unsigned digits = state->candidates[cells[i]];
        const int low = __builtin_ctz(digits), high = MAX_SIZE - get_last_digit(digits);
        const int low_run = __builtin_ctz(~(bounds->low_digits >> low));
        const int high_run = __builtin_ctz(~(bounds->high_digits >> high));
        const int max_digit = low + 1 + rise + min_int(low_run - 1, bounds->min_surplus);
        const int min_digit = MAX_SIZE - high - fall - min_int(high_run - 1, bounds->max_deficit);
        const unsigned up_to_max = (1U << min_int(max_digit, MAX_SIZE)) - 1;
        if (!restrict_candidates(state, cells[i], up_to_max & ~0U << -min_int(1 - min_digit, 0)))
            return false;
    }
    return true;
}

bool revise_sum(propagator *state, const search_constraint *item)
{
    clique_bounds bounds[MAX_CELLS];
    int open_count = 0;
    const sum_slack slack = compute_bounds(state, item, bounds, &open_count);
    state->operation_count += item->cell_count;
    const bool is_in_range = slack.above_min >= 0 && slack.below_max >= 0;
    if (open_count == 2 && is_in_range)
        return revise_pair(state, item);
    state->cause.kind = CAUSE_BOUNDS;
    if (!is_in_range)
        return false;
    for (int clique = 0, i = 0; clique < item->clique_count; i += item->clique_lengths[clique++]) {
        const int coefficient = item->coefficients[i];
        int rise = coefficient > 0 ? slack.above_min : slack.below_max;
        int fall = coefficient > 0 ? slack.below_max : slack.above_min;
        if (abs(coefficient) > 1) {
            rise /= abs(coefficient);
            fall /= abs(coefficient);
        }
        if (min_int(rise, fall) >= state->problem->size - 1)
            continue;
        state->operation_count += 3 * item->clique_lengths[clique];
        if (!restrict_clique(state, &item->cells[i], item->clique_lengths[clique], &bounds[clique],
                             rise, fall))
            return false;
    }
    return true;
}
