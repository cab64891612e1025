// Turns the comparison of each grid with the text layer into overrides of its inference.
#include "job/text_layer_check.h"

#include "core/page_text/cell_text.h"
#include "job/input.h"
#include "job/puzzle_parts.h"
#include "job/reader_state.h"

// Adds a fix for each cell of `puzzle` that the text layer determines and the image did not.
static void add_text_fixes(const nine_puzzle *puzzle, const cell_text_comparison *comparison,
                           grid_overrides *overrides)
{
    const puzzle_state *state = &puzzle->state;
    const int size = state->constraints->size;
    const digit_board digits = state_get_board(state);
    const cell_set nonblank_cells =
        board_get_filled_cells(&digits) | state->note_cells | state->uncertain;
    const cell_set empty_cells = comparison->invalid_cells | comparison->filler_cells;
    FOR_CELLS (cell,
               (empty_cells & nonblank_cells) | (comparison->confirmed_cells & state->uncertain)) {
        const puzzle_fix fix = {.part = (uint8_t)puzzle->part_index,
                                .row = (uint8_t)(cell / size),
                                .column = (uint8_t)(cell % size),
                                .digit = has_cell(empty_cells, cell) ? 0 : digits.digit[cell]};
        if (!overrides_add_fix(overrides, fix, &state->constraints->spec))
            return;
    }
}

static void check_puzzle(nine_reader *reader, const text_page *page, nine_puzzle *first)
{
    grid_overrides *overrides = &reader->page_grids.grids[first->grid_index]->overrides;
    bool has_disagreement = false;
    for (nine_puzzle *puzzle = first; puzzle < first + first->part_count; puzzle++) {
        const cell_text_comparison comparison =
            compare_cells_with_text(page, &puzzle->result->mesh, &puzzle->state);
        // A form field's value is exact already.
        const cell_set other_cells = ~puzzle->result->known_cells;
        puzzle->disputed_cells = comparison.disputed_cells & other_cells;
        puzzle->invalid_text_cells = comparison.invalid_cells & other_cells;
        has_disagreement |= has_any_cell(puzzle->disputed_cells | puzzle->invalid_text_cells);
        add_text_fixes(puzzle, &comparison, overrides);
    }
    if (overrides->fix_count)
        page_infer_puzzle(&reader->page_grids, first->grid_index);
    if (overrides->fix_count || has_disagreement)
        puzzle_load_results(reader, first);
}

nine_error check_text_layer(nine_reader *reader, int page_number)
{
    if (reader->loaded.is_scan || reader->used_slot_count == 0)
        return NINE_OK;
    text_page page;
    const nine_error error_code = reader_get_text_page(reader, page_number, &page);
    for (int slot = 0; !error_code && page.words->count > 0 && slot < reader->used_slot_count;
         slot += reader->puzzles[slot].part_count)
        check_puzzle(reader, &page, &reader->puzzles[slot]);
    return error_code;
}
