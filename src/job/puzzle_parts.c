// Loads and evaluates the slots that form one puzzle.
#include "job/puzzle_parts.h"

#include "core/inference/infer_grid.h"
#include "core/solver/solver.h"
#include "job/reader_state.h"

whole_puzzle puzzle_get_parts(nine_reader *reader, nine_puzzle *first)
{
    whole_puzzle puzzle = {.part_count = first->part_count};
    for (int part = 0; part < first->part_count; part++)
        puzzle.parts[part] = (puzzle_part){
            &first[part].state, &reader->slot_constraints[first - reader->puzzles + part]};
    return puzzle;
}

void puzzle_evaluate(nine_reader *reader, nine_puzzle *first)
{
    const whole_puzzle puzzle = puzzle_get_parts(reader, first);
    whole_puzzle_evaluate(&puzzle);
    for (int part = 0; part < first->part_count; part++)
        puzzle_update_advice(&first[part]);
}

static void load_result(nine_puzzle *puzzle, const page_grid *grid)
{
    const cancellation_token *cancellation = puzzle->state.cancellation;
    puzzle->result = &grid->result;
    result_to_state(&grid->result, &grid->observation.notes, &puzzle->state);
    puzzle->state.cancellation = cancellation;
    const digit_board digits = state_get_board(&puzzle->state);
    puzzle->review.invalid_cells = grid->result.invalid_cells |
                                   (puzzle->invalid_text_cells & ~board_get_filled_cells(&digits));
    puzzle->state.uncertain |=
        puzzle->review.invalid_cells | (puzzle->disputed_cells & ~grid->result.known_cells);
    puzzle->repaired_cells = (cell_set){};
    for (int cell = 0; cell < grid->result.constraints.cell_count; cell++)
        if (grid->result.cells[cell].is_repaired)
            add_cell(&puzzle->repaired_cells, cell);
}

void puzzle_load_results(nine_reader *reader, nine_puzzle *first)
{
    for (int part = 0; part < first->part_count; part++)
        load_result(&first[part], reader->page_grids.grids[first[part].grid_index]);
    puzzle_evaluate(reader, first);
}
