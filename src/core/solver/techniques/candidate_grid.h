// A partly solved puzzle with the candidates of every empty cell, indexed for the techniques.
//
// A unit is a row, column, box or other set of cells that holds each digit once. Units are numbered
// as in the constraint set: rows, columns, boxes, and then any others. A cell's position is its
// index within a unit, from 0, and a position mask has one bit for each position. Two cells are
// peers, or "see" each other, if they cannot hold the same digit.
#ifndef NINE_SOLVER_TECHNIQUES_CANDIDATE_GRID_H
#define NINE_SOLVER_TECHNIQUES_CANDIDATE_GRID_H

#include "core/puzzle/board.h"

constexpr int MAX_TECHNIQUES = 64;

typedef struct {
    // These fields depend only on the constraints.
    const constraint_set *constraints;
    int size, unit_count;
    cell_set units[MAX_UNITS];
    unit_set cell_units[MAX_CELLS]; // the units that contain each cell
    cell_set peers[MAX_CELLS];

    // Three views of the same candidates.
    cell_set cells_by_digit[MAX_SIZE + 1];        // indexed by digit
    digit_set candidates[MAX_CELLS];              // empty for a filled cell
    uint16_t position_masks[MAX_UNITS][MAX_SIZE]; // indexed by unit and by digit - 1

    // The position of each cell in each of its units, in ascending order of unit.
    uint8_t cell_positions[MAX_CELLS][MAX_CELL_UNITS];
    cell_set empty;
    digit_board filled;
    // No deduction depends on the solution. It supplies guesses, and lets the chain search skip
    // true assumptions, which cannot be refuted.
    digit_board solution;

    // The version counts the changes of candidates. The arrays have the version of the last change
    // of each unit, cell and digit, which lets a technique skip what it has searched before.
    uint16_t version;
    uint16_t unit_versions[MAX_UNITS], cell_versions[MAX_CELLS], digit_versions[MAX_SIZE + 1];
    // The version at which each entry of the technique table last found nothing, by its `digit`.
    uint16_t searched_versions[MAX_SIZE + 1][MAX_TECHNIQUES];
    // For each digit, the version at which is_covered_by_templates() was last called.
    uint16_t template_versions[MAX_SIZE + 1];
    digit_set covered_digits; // those for which it returned true
} candidate_grid;

// Initializes `grid` with every candidate that the digits of `filled` allow. Both boards are
// copied; `constraints` must outlive `grid`.
void candidate_grid_init(candidate_grid *grid, const constraint_set *constraints,
                         const digit_board *filled, const digit_board *solution);

// Fills `cell` with `digit`, and removes that candidate from its peers.
void candidate_grid_place(candidate_grid *grid, int cell, int digit);

// Removes `digits` from the candidates of `cell`.
void candidate_grid_eliminate(candidate_grid *grid, int cell, digit_set digits);

// Returns the candidates of an empty `cell`, or the digit of a filled one.
static inline digit_set get_possible_digits(const candidate_grid *grid, int cell)
{
    return grid->candidates[cell] | digit_to_set(grid->filled.digit[cell]);
}

// Returns the unit index of the first box. All lower indexes are rows and columns.
static inline int get_first_box(const candidate_grid *grid)
{
    return 2 * grid->size;
}

// Returns the unit index of the box or jigsaw region that contains `cell`.
static inline int get_box_unit(const candidate_grid *grid, int cell)
{
    return get_first_box(grid) + __builtin_ctzll(grid->cell_units[cell] >> get_first_box(grid));
}

// Returns the boxes or jigsaw regions that contain any of `cells`.
unit_set get_box_units(const candidate_grid *grid, cell_set cells);

// Returns the empty cells that see every one of `cells`.
cell_set get_common_peers(const candidate_grid *grid, cell_set cells);

// Returns the digits that are candidates in any of `cells`.
digit_set get_candidate_union(const candidate_grid *grid, cell_set cells);

// Returns the cells that have exactly two candidates.
cell_set get_bivalue_cells(const candidate_grid *grid);

// Returns the cells that lie in any of `units`.
cell_set get_cells_of_units(const candidate_grid *grid, unit_set units);

// Convert between a position mask of `unit` and a cell set. Cells outside `unit` are ignored.
cell_set positions_to_cells(const candidate_grid *grid, int unit, unsigned positions);
uint16_t cells_to_positions(const candidate_grid *grid, int unit, cell_set cells);

// Copies the candidates of `unit` to `candidates`, indexed by position. Unused elements are zeroed.
void get_unit_candidates(const candidate_grid *grid, int unit, digit_set candidates[MAX_SIZE]);

#endif
