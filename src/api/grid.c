// The public functions that iterate over and correct the 9 x 9 grids of the current page.
#include "api/grid_view.h"
#include "api/locale_scope.h"
#include "job/fixes.h"
#include "job/page.h"
#include "job/reader_state.h"

nine_error nine_next_grid(nine_reader *reader, const nine_grid **grid)
{
    USE_C_LOCALE_FOR(reader);
    *grid = nullptr;
    nine_puzzle *puzzle;
    const nine_error error_code = page_next_9x9_puzzle(reader, &puzzle);
    if (error_code)
        return error_code;
    // NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): `reader` is never null
    grid_view *view = &reader->views[puzzle - reader->puzzles];
    grid_view_from_puzzle(view, puzzle);
    *grid = &view->grid;
    return NINE_OK;
}

nine_error nine_fix(nine_reader *reader, const nine_grid *grid, int cell, int digit, nine_kind kind)
{
    USE_C_LOCALE_FOR(reader);
    int fixed_slot = 0;
    while (fixed_slot < reader->used_slot_count && grid != &reader->views[fixed_slot].grid)
        fixed_slot++;
    if (!reader->page.number || fixed_slot == reader->used_slot_count)
        return set_error(&reader->error, NINE_ERROR_USAGE, "the grid is not on the current page");
    if (cell < 0 || cell >= NINE_CELLS || digit < 0 || digit > 9 || (unsigned)kind > NINE_ENTRY)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "cell %d, digit %d or kind %d is out of range", cell, digit, (int)kind);
    nine_puzzle *puzzle = &reader->puzzles[fixed_slot];
    puzzle_fix_cell(reader, puzzle, cell, digit, kind);
    const int first_slot = fixed_slot - puzzle->part_index;
    for (int slot = first_slot; slot < first_slot + puzzle->part_count; slot++)
        grid_view_from_puzzle(&reader->views[slot], &reader->puzzles[slot]);
    return NINE_OK;
}
