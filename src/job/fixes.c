// Routes each fix and correction to the puzzles that it addresses.
#include "job/fixes.h"

#include "job/puzzle_parts.h"
#include "job/reader_state.h"

static_assert(MAX_FIXES + MAX_PARTS * NINE_CELLS <= MAX_OVERRIDE_FIXES,
              "grid_overrides must hold the fixes of a request and those of nine_fix()");

// Returns the index of the grid with this `number` in the puzzle that starts at `first`, or -1.
static int find_part(const nine_puzzle *first, int64_t number)
{
    const int64_t part = number - first->number;
    return part >= 0 && part < first->part_count ? (int)part : -1;
}

// The overrides of a puzzle in an image are stored with its first part.
static grid_overrides *get_overrides(nine_reader *reader, const nine_puzzle *first)
{
    return &reader->page_grids.grids[first->grid_index]->overrides;
}

// Adds a `fix` of `part` to the puzzle that starts at `first`. It takes effect with
// update_puzzle().
[[nodiscard]] static nine_error add_fix(nine_reader *reader, nine_puzzle *first, int part,
                                        puzzle_fix fix)
{
    const constraint_set *constraints = first[part].state.constraints;
    const int cell = fix_resolve(constraints, &fix);
    char message[FIX_ERROR_SIZE];
    if (cell < 0)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         fix.target == FIX_TARGET_CELL ? "fix %s: give one like r3c4=7"
                                                       : "fix of %s",
                         fix_format_error(constraints, &fix, message));
    if (fix.target == FIX_TARGET_CELL)
        remove_cell(&first[part].invalid_text_cells, cell);
    if (first->result)
        return overrides_add_fix(get_overrides(reader, first), fix, &constraints->spec)
                   ? NINE_OK
                   : set_error(&reader->error, NINE_ERROR_LIMIT, "a puzzle has more than %d fixes",
                               MAX_OVERRIDE_FIXES);
    const whole_puzzle puzzle = puzzle_get_parts(reader, first);
    fix_apply_to_puzzle(&fix, part, &puzzle);
    return NINE_OK;
}

// Evaluates the puzzle that starts at `first` again. In an image, it is first inferred again.
static void update_puzzle(nine_reader *reader, nine_puzzle *first)
{
    if (!first->result) {
        puzzle_evaluate(reader, first);
        return;
    }
    grid_overrides *overrides = get_overrides(reader, first);
    overrides->cancellation = first->state.cancellation;
    page_infer_puzzle(&reader->page_grids, first->grid_index);
    overrides->cancellation = nullptr;
    puzzle_load_results(reader, first);
}

void puzzle_fix_cell(nine_reader *reader, nine_puzzle *puzzle, int cell, int digit,
                     nine_kind cell_class)
{
    const int size = puzzle->state.constraints->size;
    const puzzle_fix fix = {.row = (uint8_t)(cell / size),
                            .column = (uint8_t)(cell % size),
                            .digit = (uint8_t)digit,
                            .cell_class = cell_class};
    nine_puzzle *first = puzzle - puzzle->part_index;
    if (!add_fix(reader, first, puzzle->part_index, fix))
        update_puzzle(reader, first);
}

nine_error apply_fixes(nine_reader *reader, nine_puzzle *first)
{
    const nine_request *request = reader->job.request;
    const int default_number =
        request->drawing.grid ? request->drawing.grid : reader->page.largest_grid;
    bool has_fix = false;
    for (int i = 0; i < request->fix_count; i++) {
        const puzzle_fix *fix = &request->fixes[i];
        const int part = find_part(first, fix->grid ? fix->grid : default_number);
        if (part < 0)
            continue;
        const nine_error error_code = add_fix(reader, first, part, *fix);
        if (error_code)
            return error_code;
        has_fix = true;
    }
    if (has_fix)
        update_puzzle(reader, first);
    return NINE_OK;
}

nine_error check_fix_grid_numbers(nine_reader *reader)
{
    const nine_request *request = reader->job.request;
    for (int i = 0; i < request->fix_count && reader->consumed_puzzle_count; i++)
        if (request->fixes[i].grid > reader->consumed_puzzle_count)
            return set_error(&reader->error, NINE_ERROR_USAGE,
                             "fix names grid %d, which page %d lacks", request->fixes[i].grid,
                             reader->job.page);
    return NINE_OK;
}

// Returns the part that `correction` addresses in the puzzle that starts at `first`, or -1.
static int find_corrected_part(const nine_reader *reader, const nine_puzzle *first,
                               const grid_correction *correction)
{
    return correction->page == reader->job.page ? find_part(first, correction->grid) : -1;
}

nine_error apply_corrections(nine_reader *reader, nine_puzzle *first)
{
    const correction_list *list = &reader->job.request->corrections;
    for (size_t i = 0; i < list->count; i++) {
        const int part = find_corrected_part(reader, first, &list->items[i]);
        if (part < 0)
            continue;
        const whole_puzzle puzzle = puzzle_get_parts(reader, first);
        if (correction_apply(&list->items[i], part, &puzzle, &first[part].review, &reader->error))
            return NINE_ERROR_USAGE;
        for (nine_puzzle *grid = first; grid < first + first->part_count; grid++) {
            puzzle_update_advice(grid);
            if (state_is_confident(&grid->state) && !grid->state.constraints->spec_error)
                grid->advice = grid->page_advice;
        }
    }
    return NINE_OK;
}

bool apply_correction_metadata(const nine_reader *reader, nine_puzzle *puzzle,
                               grid_caption *caption)
{
    const correction_list *list = &reader->job.request->corrections;
    bool is_ignored = false;
    puzzle->is_corrected = false;
    for (size_t i = 0; i < list->count; i++) {
        const int part = find_corrected_part(reader, puzzle - puzzle->part_index, &list->items[i]);
        is_ignored |= part >= 0 && list->items[i].is_ignored;
        if (part == puzzle->part_index) {
            puzzle->is_corrected = true;
            correction_apply_caption(&list->items[i], caption);
        }
    }
    return is_ignored;
}
