// Converts between the library's puzzles and nine_grid, the public view of a 9 x 9 puzzle.
#include "api/grid_view.h"

#include "core/constraints/registry.h"

#include <stdio.h>
#include <string.h>

constexpr unsigned PUBLIC_RULE_FLAGS =
    RULE_DIAGONAL | RULE_HYPER | RULE_JIGSAW | RULE_KILLER | RULE_SAMURAI;

void cell_set_to_flags(cell_set cells, bool flags[NINE_CELLS])
{
    for (int cell = 0; cell < NINE_CELLS; cell++)
        flags[cell] = has_cell(cells, cell);
}

static cell_set flags_to_cell_set(const bool flags[NINE_CELLS])
{
    cell_set cells = {};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (flags[cell])
            add_cell(&cells, cell);
    return cells;
}

static void copy_image_fields(nine_grid *grid, const nine_puzzle *puzzle)
{
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        grid->runner_up[cell] = (uint8_t)puzzle->result->cells[cell].runner_up;
        grid->confidence[cell] = puzzle->result->cells[cell].confidence;
        grid->centres[cell] = puzzle_get_cell_center(puzzle, cell);
    }
    for (int i = 0; i < 4; i++)
        grid->corners[i] = puzzle_get_corner(puzzle, i);
}

static void copy_rule_fields(nine_grid *grid, const constraint_set *constraints)
{
    const unsigned rule_flags = constraints->spec.rule_flags;
    const bool has_other_rules = rule_flags & ~PUBLIC_RULE_FLAGS || constraints->listed_count ||
                                 constraints->spec.region_labels[0];
    grid->rules =
        (uint8_t)((rule_flags & PUBLIC_RULE_FLAGS) | (has_other_rules ? NINE_RULE_OTHER : 0));
    int cage_count = constraints->group_count - constraints->unit_count;
    for (int index = 0; index < constraints->listed_count; index++) {
        const constraint_view cage = constraint_set_get_listed(constraints, index);
        cage_count += cage.handler == &cage_handler;
        for (int i = 0; i < cage.cell_count && cage.handler == &cage_handler; i++) {
            grid->cages[cage.cells[i]] = (uint8_t)cage_count;
            grid->sums[cage.cells[i]] = (uint8_t)cage.value;
        }
    }
    for (int index = 0; index < constraints->group_count; index++) {
        const cell_group *item = &constraints->groups[index];
        for (int i = 0; i < item->cell_count; i++)
            if (item->type == GROUP_CAGE) {
                grid->cages[item->cells[i]] = (uint8_t)(item->number + 1);
                grid->sums[item->cells[i]] = item->sum;
            } else if (item->type == GROUP_BOX || item->type == GROUP_REGION) {
                grid->regions[item->cells[i]] = (uint8_t)(item->number + 1);
            }
    }
    if (spec_count_parts(&constraints->spec) == 1)
        return;
    grid->part = constraints->spec.part + 1;
    for (int part = 0; part < MAX_PARTS; part++)
        puzzle_board_copy_part(&constraints->spec.puzzle_givens, part, grid->part_givens[part]);
    memcpy(grid->part_givens[constraints->spec.part], grid->givens, NINE_CELLS);
}

void grid_view_from_puzzle(grid_view *view, const nine_puzzle *puzzle)
{
    nine_grid *grid = &view->grid;
    const puzzle_state *state = &puzzle->state;
    const constraint_set *constraints = state->constraints;
    view->constraints = constraints;
    *grid = (nine_grid){.number = puzzle->number,
                        .line = puzzle->line,
                        .status = state->status,
                        .verdict = state->verdict,
                        .sure = state_is_confident(state),
                        .minor = puzzle->is_minor,
                        .kinds_unknown = state->roles_unknown,
                        .advice = puzzle->advice};
    memcpy(grid->givens, &state->givens, NINE_CELLS);
    memcpy(grid->entries, &state->entries, NINE_CELLS);
    memcpy(grid->solution, &state->solution, NINE_CELLS);
    const cell_set cell_sets[] = {state->conflicting,     state->mistakes,
                                  state->uncertain,       state->note_cells,
                                  puzzle->repaired_cells, state->uncertain_notes};
    bool *const flag_arrays[] = {grid->conflicting, grid->mistaken, grid->doubtful,
                                 grid->notes,       grid->repaired, grid->doubtful_notes};
    for (size_t i = 0; i < sizeof cell_sets / sizeof *cell_sets; i++)
        if (has_any_cell(cell_sets[i]))
            cell_set_to_flags(cell_sets[i], flag_arrays[i]);
    memcpy(grid->candidates, state->notes, sizeof grid->candidates);
    for (int digit = 1; constraints->spec.symbols.count && digit <= constraints->size; digit++)
        grid->symbols[digit - 1] = get_symbol_text(constraints, digit);
    if (!constraints->is_classic)
        copy_rule_fields(grid, constraints);
    if (puzzle->result)
        copy_image_fields(grid, puzzle);
}

puzzle_spec grid_view_to_spec(const nine_grid *grid)
{
    if (grid->rules & NINE_RULE_OTHER)
        return ((const grid_view *)grid)->constraints->spec;
    puzzle_spec spec = classic_constraints.spec;
    symbol_set *symbols = &spec.symbols;
    for (; symbols->count < 9 && grid->symbols[symbols->count]; symbols->count++)
        snprintf(symbols->text[symbols->count], SYMBOL_SIZE, "%s", grid->symbols[symbols->count]);
    if (!grid->rules) // `grid` may then be a struct of release 1.0, which lacks the fields below
        return spec;
    spec.rule_flags = grid->rules;
    spec.region_edges = find_boundary_edges(9, grid->regions);
    spec.cage_edges = find_boundary_edges(9, grid->cages);
    cell_set visited_cages = {}; // holds cage numbers: only a cage's first cell stores the sum
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        spec.sums[cell] = has_cell(visited_cages, grid->cages[cell]) ? 0 : grid->sums[cell];
        add_cell(&visited_cages, grid->cages[cell]);
    }
    spec.part = grid->part - 1;
    for (int part = 0; part < MAX_PARTS; part++)
        puzzle_board_add_part(&spec.puzzle_givens, part, grid->part_givens[part]);
    return spec;
}

puzzle_state grid_view_to_state(const nine_grid *grid, const constraint_set *constraints)
{
    puzzle_state state = {.constraints = constraints, .status = grid->status};
    memcpy(&state.givens, grid->givens, NINE_CELLS);
    memcpy(&state.entries, grid->entries, NINE_CELLS);
    memcpy(&state.solution, grid->solution, NINE_CELLS);
    state.mistakes = flags_to_cell_set(grid->mistaken);
    state.uncertain = flags_to_cell_set(grid->doubtful);
    state.note_cells = flags_to_cell_set(grid->notes);
    if (has_any_cell(state.note_cells)) {
        memcpy(state.notes, grid->candidates, sizeof grid->candidates);
        state.uncertain_notes = flags_to_cell_set(grid->doubtful_notes);
    }
    return state;
}
