// Samurai techniques: deductions about the current grid from the grids that share a box with it.
#include "core/solver/techniques/technique_table.h"
#include "core/solver/techniques/techniques.h"

#include <stdlib.h>

// Returns the empty cells of `grid` that also belong to `other_part`.
static cell_set get_shared_cells(const candidate_grid *grid, int other_part)
{
    const int part = grid->constraints->spec.part;
    cell_set cells = {};
    FOR_CELLS (cell, grid->empty)
        if (other_part != part && map_part_cell(part, cell, other_part) >= 0)
            add_cell(&cells, cell);
    return cells;
}

// Returns the givens of `other_part` that are in the row or column of `cell`, and outside the
// current grid.
static digit_set get_givens_in_lines(const puzzle_spec *spec, int cell, int other_part)
{
    const int other_cell = map_part_cell(spec->part, cell, other_part);
    uint8_t givens[NINE_CELLS];
    puzzle_board_copy_part(&spec->puzzle_givens, other_part, givens);
    digit_set digits = 0;
    for (int i = 0; i < 18; i++) {
        const int line_cell = i < 9 ? other_cell / 9 * 9 + i : other_cell % 9 + (i - 9) * 9;
        if (map_part_cell(other_part, line_cell, spec->part) < 0)
            digits |= digit_to_set(givens[line_cell]);
    }
    return digits;
}

bool find_overlap(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    for (int other_part = 0; other_part < SAMURAI_PART_COUNT; other_part++) {
        const cell_set shared_cells = get_shared_cells(grid, other_part);
        bool has_eliminations = false;
        FOR_CELLS (cell, shared_cells)
            has_eliminations |=
                step_eliminate(step, grid, cell_to_set(cell),
                               get_givens_in_lines(&grid->constraints->spec, cell, other_part));
        if (!has_eliminations)
            continue;
        append_format(
            &step->explanation,
            "The rows and columns of {units} go on in the {text} grid, whose clues count too.",
            get_box_units(grid, shared_cells), get_part_name(other_part));
        return step_finish(step, technique->name, technique->rating,
                           get_box_units(grid, shared_cells));
    }
    return false;
}

// The parts of a samurai, each as a separate puzzle.
typedef struct {
    constraint_set constraints;
    candidate_grid parts[SAMURAI_PART_COUNT];
    solver_step step;
} neighbor_grids;

static void init_neighbors(neighbor_grids *neighbors, const candidate_grid *current_grid)
{
    const puzzle_spec *spec = &current_grid->constraints->spec;
    constraint_set_build(
        &neighbors->constraints,
        &(puzzle_spec){.size = 9, .rule_flags = spec->rule_flags & (RULE_DIAGONAL | RULE_HYPER)});
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        digit_board givens = {};
        puzzle_board_copy_part(&spec->puzzle_givens, part, givens.digit);
        for (int cell = 0; cell < 81; cell++) {
            const int shared_cell = map_part_cell(part, cell, spec->part);
            if (shared_cell >= 0)
                givens.digit[cell] = current_grid->filled.digit[shared_cell];
        }
        candidate_grid_init(&neighbors->parts[part], &neighbors->constraints, &givens,
                            &(digit_board){});
    }
    neighbors->step = (solver_step){};
}

// Eliminates from the shared cells of `target` the digits that are impossible in `source`.
static void propagate_shared_cells(const candidate_grid *source, int source_part,
                                   candidate_grid *target, int target_part)
{
    FOR_CELLS (cell, target->empty) {
        const int other_cell = map_part_cell(target_part, cell, source_part);
        if (other_cell >= 0)
            candidate_grid_eliminate(target, cell,
                                     (digit_set)~get_possible_digits(source, other_cell));
    }
}

// Applies steps of up to `max_rating` in the other parts until they make no more progress.
static void solve_neighbors(neighbor_grids *neighbors, const candidate_grid *current_grid,
                            int max_rating)
{
    const int current_part = current_grid->constraints->spec.part;
    // Stop after two idle rounds, because an elimination takes one round to reach the next part.
    for (int idle_rounds = 0; idle_rounds < 2; idle_rounds++) {
        for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
            candidate_grid *grid = &neighbors->parts[part];
            for (int other_part = 0; other_part < SAMURAI_PART_COUNT && part != current_part;
                 other_part++)
                propagate_shared_cells(other_part == current_part ? current_grid
                                                                  : &neighbors->parts[other_part],
                                       other_part, grid, part);
            while (part != current_part &&
                   apply_step_within_rating(grid, max_rating, &neighbors->step))
                idle_rounds = -1;
        }
    }
}

// Adds to `step` a shared cell that `other_part` has filled, or else the shared candidates that it
// has eliminated. Returns false if there are neither.
static bool deduce_from_neighbor(const candidate_grid *grid, const neighbor_grids *neighbors,
                                 int other_part, solver_step *step)
{
    const int part = grid->constraints->spec.part;
    const candidate_grid *other_grid = &neighbors->parts[other_part];
    FOR_CELLS (cell, get_shared_cells(grid, other_part))
        if (other_grid->filled.digit[map_part_cell(part, cell, other_part)]) {
            step_place(step, cell, other_grid->filled.digit[map_part_cell(part, cell, other_part)]);
            return true;
        }
    bool has_eliminations = false;
    FOR_CELLS (cell, get_shared_cells(grid, other_part)) {
        const digit_set possible_digits =
            get_possible_digits(other_grid, map_part_cell(part, cell, other_part));
        has_eliminations |= step_eliminate(step, grid, cell_to_set(cell),
                                           grid->candidates[cell] & ~possible_digits);
    }
    return has_eliminations;
}

bool find_in_other_grids(const candidate_grid *grid, const solver_technique *technique,
                         solver_step *step)
{
    neighbor_grids *neighbors =
        grid->constraints->spec.rule_flags & RULE_JIGSAW ? nullptr : malloc(sizeof *neighbors);
    if (!neighbors)
        return false;
    init_neighbors(neighbors, grid);
    solve_neighbors(neighbors, grid, technique->parameter);
    int other_part = 0;
    while (other_part < SAMURAI_PART_COUNT &&
           !deduce_from_neighbor(grid, neighbors, other_part, step))
        other_part++;
    free(neighbors);
    if (other_part == SAMURAI_PART_COUNT)
        return false;
    const unit_set box = get_box_units(grid, get_shared_cells(grid, other_part));
    append_format(
        &step->explanation,
        "Turn to the {text} grid, which shares {units}: the work that can be done in the other "
        "grids shows more of that box.",
        get_part_name(other_part), box);
    return step_finish(step, technique->name, technique->rating, box);
}
