// Counts the correct and wrong entries of each sheet.
#include "core/report/sheets.h"

#include "core/base/array.h"

static const char *get_score_caveat(const grid_record *grid)
{
    if (grid->state.roles_unknown)
        return "clues could not be told from entries: marked by the rules alone";
    if (grid->role != ROLE_PUZZLE)
        return "this grid is all clues, or has none";
    if (grid->state.status != NINE_SOLVED)
        return "the clues as read have no single solution: marked by the rules alone";
    return grid->message ? grid->message : "";
}

static sheet_score score_grid(const grid_record *grid)
{
    static const sheet_verdict verdicts[] = {[NINE_BLANK] = SHEET_BLANK,
                                             [NINE_UNFINISHED] = SHEET_UNFINISHED,
                                             [NINE_CORRECT] = SHEET_CORRECT,
                                             [NINE_MISTAKES] = SHEET_MISTAKES};
    if (grid->role == ROLE_PAGE)
        return (sheet_score){grid, .verdict = SHEET_NO_GRID, .message = "no grid was found"};
    if (grid->role == ROLE_ERROR)
        return (sheet_score){grid, .verdict = SHEET_UNREADABLE,
                             .message = grid->message ? grid->message : ""};
    const puzzle_state *state = &grid->state;
    const digit_board digits = state_get_board(state);
    return (sheet_score){grid,
                         .verdict = verdicts[state->verdict],
                         .has_score = state->status == NINE_SOLVED && !state->roles_unknown,
                         .correct_count = count_cells(board_get_filled_cells(&state->entries) &
                                                      ~state->uncertain & ~state->mistakes),
                         .wrong_count = count_cells(state->mistakes),
                         .empty_count =
                             state->constraints->cell_count -
                             count_cells(board_get_filled_cells(&digits) | state->uncertain),
                         .uncertain_count = count_cells(state->uncertain),
                         .message = get_score_caveat(grid)};
}

// Returns false if out of memory.
static bool add_sheet(sheet_list *sheets, const grid_record *grid)
{
    if (grid->is_minor || grid->is_ignored)
        return true;
    sheet_score *sheet = ARRAY_APPEND(sheets);
    if (sheet)
        *sheet = score_grid(grid);
    return sheet != nullptr;
}

static int compare_sheets(const void *left, const void *right)
{
    const grid_record *first = ((const sheet_score *)left)->grid,
                      *second = ((const sheet_score *)right)->grid;
    return compare_grid_locations(&first->location, &second->location);
}

bool list_sheets(const grid_index *grids, sheet_list *sheets)
{
    for (size_t i = 0; i < grids->count; i++)
        if (!add_sheet(sheets, &grids->items[i]))
            return false;
    for (size_t i = 0; i < grids->pages.count; i++) {
        const grid_record *page = &grids->pages.items[i];
        if (find_page_records(grids, page->location.input, page->location.page).count == 0 &&
            !add_sheet(sheets, page))
            return false;
    }
    if (sheets->count > 0)
        qsort(sheets->items, sheets->count, sizeof *sheets->items, compare_sheets);
    return true;
}

const char *get_sheet_verdict_label(sheet_verdict verdict)
{
    static const char *const labels[SHEET_VERDICT_COUNT] = {
        "Correct", "With mistakes", "Unfinished", "Blank", "No grid", "Unreadable"};
    return labels[verdict];
}
