// Bounds consistency for sums.
#include "core/constraints/sum.h"

sum_range get_sum_range(const digit_set *candidates, int cell_count)
{
    sum_range range = {};
    for (int i = 0; i < cell_count; i++) {
        range.min += get_first_digit(candidates[i]);
        range.max += get_last_digit(candidates[i]);
    }
    return range;
}

bool restrict_sum(digit_set *candidates, int cell_count, sum_range target)
{
    const sum_range range = get_sum_range(candidates, cell_count);
    for (int i = 0; i < cell_count; i++) {
        candidates[i] &= get_digit_range(target.min - range.max + get_last_digit(candidates[i]),
                                         target.max - range.min + get_first_digit(candidates[i]));
        if (!candidates[i])
            return false;
    }
    return range.min <= target.max && range.max >= target.min;
}

bool propagate_sum(const constraint_view *view, int /*size*/, digit_set *candidates)
{
    return restrict_sum(candidates, view->cell_count, (sum_range){view->value, view->value});
}
