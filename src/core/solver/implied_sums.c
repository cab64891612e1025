// The sums that units and cages imply together (the rule of 45).
#include "core/solver/implied_sums.h"

static bool is_valid_block(const constraint_set *constraints, const unit_block *block)
{
    const int last_unit = block->first_unit + (block->unit_count - 1) * block->stride;
    if (last_unit >= constraints->unit_count ||
        constraints->groups[last_unit].type != constraints->groups[block->first_unit].type)
        return false;
    const cell_group *first = &constraints->groups[block->first_unit];
    if (block->unit_count == 1 || first->type <= GROUP_COLUMN)
        return block->stride == 1;
    // A whole band or stack of boxes is skipped, since it equals a run of rows or columns.
    const int boxes_per_band = constraints->box_height;
    return first->type == GROUP_BOX &&
           (block->stride == 1
                ? block->unit_count < boxes_per_band &&
                      first->number % boxes_per_band + block->unit_count <= boxes_per_band
                : block->unit_count < constraints->box_width);
}

bool next_unit_block(const constraint_set *constraints, unit_block *block)
{
    if (!block->unit_count)
        *block = (unit_block){.first_unit = -1, .unit_count = 1, .stride = 1};
    do {
        if (++block->first_unit < constraints->unit_count)
            continue;
        block->first_unit = 0;
        block->stride = block->stride == 1 ? constraints->box_height : 1;
        if (block->stride == 1 && ++block->unit_count > constraints->size)
            return false;
    } while (!is_valid_block(constraints, block));
    block->units = 0;
    block->cells = (cell_set){};
    for (int i = 0, unit = block->first_unit; i < block->unit_count; i++, unit += block->stride) {
        block->units |= unit_to_set(unit);
        block->cells |= group_get_cells(&constraints->groups[unit]);
    }
    return true;
}

static void subtract_cage(implied_sum *result, const cell_group *cage, cell_set block_cells)
{
    const cell_set cells = group_get_cells(cage);
    result->innies &= ~cells;
    result->outies |= cells & ~block_cells;
    result->sum -= cage->sum;
    result->cage_total += cage->sum;
}

int compute_implied_sums(const constraint_set *constraints, const unit_block *block,
                         implied_sum sums[MAX_IMPLIED_SUMS])
{
    const int total = block->unit_count * constraints->size * (constraints->size + 1) / 2;
    sums[0] = sums[1] = sums[2] = (implied_sum){.innies = block->cells, .sum = total};
    for (const cell_group *group = constraints->groups + constraints->unit_count;
         group < constraints->groups + constraints->group_count; group++) {
        int inside_count = 0;
        for (int i = 0; i < group->cell_count; i++)
            inside_count += has_cell(block->cells, group->cells[i]);
        if (inside_count == group->cell_count)
            subtract_cage(&sums[0], group, block->cells);
        if (inside_count)
            subtract_cage(&sums[1], group, block->cells);
        if (2 * inside_count > group->cell_count)
            subtract_cage(&sums[2], group, block->cells);
    }
    if (sums[0].sum == sums[1].sum)
        return 1;
    return sums[2].sum == sums[0].sum || sums[2].sum == sums[1].sum ? 2 : 3;
}
