// Maintains and queries the candidates of a partly solved puzzle.
#include "core/solver/techniques/candidate_grid.h"

#include <string.h>

// Makes each of `cells` a peer of all `members`, which include itself.
static void add_peers(candidate_grid *grid, const cell_index *cells, int cell_count,
                      cell_set members)
{
    for (int i = 0; i < cell_count; i++)
        grid->peers[cells[i]] |= members;
}

// Fills the fields of `grid` that depend only on its constraints.
static void index_constraints(candidate_grid *grid)
{
    const constraint_set *constraints = grid->constraints;
    uint8_t cell_unit_counts[MAX_CELLS] = {};
    for (int unit = 0; unit < grid->unit_count; unit++)
        for (int position = 0; position < grid->size; position++) {
            const int cell = constraints->groups[unit].cells[position];
            add_cell(&grid->units[unit], cell);
            grid->cell_units[cell] |= unit_to_set(unit);
            grid->cell_positions[cell][cell_unit_counts[cell]++] = (uint8_t)position;
        }
    for (int i = 0; i < constraint_set_get_total(constraints); i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        if (i < constraints->group_count || view.handler->has_distinct_digits)
            add_peers(grid, view.cells, view.cell_count,
                      i < grid->unit_count ? grid->units[i] : constraint_view_get_cells(&view));
    }
    for (int cell = 0; cell < constraints->cell_count; cell++)
        remove_cell(&grid->peers[cell], cell);
}

// Toggles `digits`, which is not empty, in all views of the candidates of `cell`.
static void toggle_candidates(candidate_grid *grid, int cell, digit_set digits)
{
    const uint16_t version = grid->cell_versions[cell] = ++grid->version;
    grid->candidates[cell] ^= digits;
    FOR_DIGITS (digit, digits) {
        grid->cells_by_digit[digit][cell / 64] ^= 1ULL << cell % 64;
        grid->digit_versions[digit] = version;
    }
    typedef uint16_t mask_vector [[gnu::vector_size(16), gnu::aligned(2), gnu::may_alias]];
    static const mask_vector DIGIT_BITS = {1, 2, 4, 8, 16, 32, 64, 128};
    const mask_vector low_lanes = (mask_vector)((DIGIT_BITS & digits) != 0),
                      high_lanes = (mask_vector)((DIGIT_BITS & (uint16_t)(digits >> 8)) != 0);
    const uint8_t *position = grid->cell_positions[cell];
    for (unit_set units = grid->cell_units[cell]; units; units &= units - 1) {
        const uint16_t bit = (uint16_t)(1U << *position++);
        mask_vector *masks = (mask_vector *)grid->position_masks[__builtin_ctzll(units)];
        masks[0] ^= low_lanes & bit;
        masks[1] ^= high_lanes & bit;
        grid->unit_versions[__builtin_ctzll(units)] = version;
    }
}

void candidate_grid_init(candidate_grid *grid, const constraint_set *constraints,
                         const digit_board *filled, const digit_board *solution)
{
    memset(grid, 0, sizeof *grid);
    grid->constraints = constraints;
    grid->size = constraints->size;
    grid->unit_count = constraints->unit_count;
    grid->filled = *filled;
    grid->solution = *solution;
    index_constraints(grid);
    digit_set candidates[MAX_CELLS];
    board_compute_candidates(constraints, filled, candidates);
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        if (!filled->digit[cell])
            add_cell(&grid->empty, cell);
        if (candidates[cell])
            toggle_candidates(grid, cell, candidates[cell]);
    }
}

void candidate_grid_eliminate(candidate_grid *grid, int cell, digit_set digits)
{
    if (digits & grid->candidates[cell])
        toggle_candidates(grid, cell, digits & grid->candidates[cell]);
}

void candidate_grid_place(candidate_grid *grid, int cell, int digit)
{
    grid->filled.digit[cell] = (uint8_t)digit;
    grid->empty &= ~cell_to_set(cell);
    candidate_grid_eliminate(grid, cell, grid->candidates[cell]);
    FOR_CELLS (peer, grid->peers[cell] & grid->cells_by_digit[digit])
        candidate_grid_eliminate(grid, peer, digit_to_set(digit));
}

unit_set get_box_units(const candidate_grid *grid, cell_set cells)
{
    unit_set boxes = 0;
    FOR_CELLS (cell, cells)
        boxes |= unit_to_set(get_box_unit(grid, cell));
    return boxes;
}

cell_set get_common_peers(const candidate_grid *grid, cell_set cells)
{
    cell_set common = grid->empty;
    FOR_CELLS (cell, cells)
        common &= grid->peers[cell];
    return common;
}

digit_set get_candidate_union(const candidate_grid *grid, cell_set cells)
{
    digit_set digits = 0;
    FOR_CELLS (cell, cells)
        digits |= grid->candidates[cell];
    return digits;
}

cell_set get_bivalue_cells(const candidate_grid *grid)
{
    cell_set at_least_two = {}, at_least_three = {}, at_least_one = {};
    for (int digit = 1; digit <= grid->size; digit++) {
        at_least_three |= at_least_two & grid->cells_by_digit[digit];
        at_least_two |= at_least_one & grid->cells_by_digit[digit];
        at_least_one |= grid->cells_by_digit[digit];
    }
    return at_least_two & ~at_least_three;
}

cell_set get_cells_of_units(const candidate_grid *grid, unit_set units)
{
    cell_set cells = {};
    for (; units; units &= units - 1)
        cells |= grid->units[__builtin_ctzll(units)];
    return cells;
}

cell_set positions_to_cells(const candidate_grid *grid, int unit, unsigned positions)
{
    cell_set cells = {};
    for (; positions; positions &= positions - 1)
        cells |= cell_to_set(grid->constraints->groups[unit].cells[__builtin_ctz(positions)]);
    return cells;
}

uint16_t cells_to_positions(const candidate_grid *grid, int unit, cell_set cells)
{
    unsigned positions = 0;
    for (int position = 0; position < grid->size; position++)
        positions |= (unsigned)has_cell(cells, grid->constraints->groups[unit].cells[position])
                     << position;
    return (uint16_t)positions;
}

void get_unit_candidates(const candidate_grid *grid, int unit, digit_set candidates[MAX_SIZE])
{
    memset(candidates, 0, MAX_SIZE * sizeof *candidates);
    for (int position = 0; position < grid->size; position++)
        candidates[position] = grid->candidates[grid->constraints->groups[unit].cells[position]];
}
