// Adds, corrects and frees the items of a grid index.
#include "core/proofread/grid_index.h"

#include "core/base/array.h"
#include "core/proofread/page_range.h"
#include "core/solver/techniques/technique_table.h"

#include <limits.h>
#include <string.h>

static grid_role compute_role(const puzzle_state *state)
{
    const int given_count = board_count_filled(&state->givens);
    const bool is_blank = given_count == 0 && state->constraints->listed_count == 0 &&
                          !(state->constraints->spec.rule_flags & RULE_KILLER);
    return given_count == state->constraints->cell_count ? ROLE_ANSWER
           : is_blank                                    ? ROLE_BLANK
                                                         : ROLE_PUZZLE;
}

// A puzzle has the role of its first part, but is blank only if all its parts are.
static void update_roles(grid_record *first)
{
    grid_role role = compute_role(&first->state);
    for (int part = 1; part <= first->other_part_count && role == ROLE_BLANK; part++)
        if (compute_role(&first[part].state) != ROLE_BLANK)
            role = ROLE_PUZZLE;
    for (int part = 0; part <= first->other_part_count; part++)
        first[part].role = role;
}

// An item owns its constraints, except for `classic_constraints`, which are never used as storage.
static whole_puzzle get_whole_puzzle(grid_record *first)
{
    whole_puzzle puzzle = {.part_count = grid_record_count_parts(first)};
    for (int part = 0; part < puzzle.part_count; part++)
        puzzle.parts[part] =
            (puzzle_part){&first[part].state, (constraint_set *)first[part].state.constraints};
    return puzzle;
}

// If the last items of `grids` are all the parts of one puzzle, joins them.
static void join_last_parts(grid_index *grids)
{
    grid_record *last = &grids->items[grids->count - 1];
    const int part_count = spec_count_parts(&last->state.constraints->spec);
    if (part_count == 1 || grids->count < (size_t)part_count)
        return;
    grid_record *first = last - (part_count - 1);
    for (int part = 0; part < part_count; part++) {
        const puzzle_spec *spec = &first[part].state.constraints->spec;
        if (spec_count_parts(spec) != part_count || spec->part != part ||
            first[part].location.input != last->location.input ||
            first[part].location.page != last->location.page)
            return;
    }
    for (int part = 0; part < part_count; part++) {
        first[part].part_index = part;
        first[part].other_part_count = part_count - 1;
    }
    update_roles(first);
    const whole_puzzle puzzle = get_whole_puzzle(first);
    whole_puzzle_merge_givens(&puzzle); // a stored record has only the givens of its own part
}

grid_record *grid_index_add(grid_index *grids, grid_location location, const puzzle_state *state)
{
    grid_record *record = ARRAY_APPEND(grids);
    if (!record)
        return nullptr;
    *record = (grid_record){
        .location = location, .role = ROLE_ERROR, .state.constraints = &classic_constraints};
    if (!state)
        return record;
    constraint_set *owned_constraints = nullptr;
    const bool uses_classic_constraints =
        state->constraints->is_classic && !state->constraints->spec.symbols.count;
    if (!uses_classic_constraints && !(owned_constraints = malloc(sizeof *owned_constraints)))
        return nullptr;
    record->state = *state;
    record->state.constraints =
        owned_constraints ? memcpy(owned_constraints, state->constraints, sizeof *owned_constraints)
                          : &classic_constraints;
    record->role = compute_role(state);
    join_last_parts(grids);
    return record;
}

grid_record *grid_index_add_page(grid_index *grids, grid_location location)
{
    const grid_record page = {
        .location = location, .role = ROLE_PAGE, .state.constraints = &classic_constraints};
    grid_record *last = grids->pages.count ? &grids->pages.items[grids->pages.count - 1] : nullptr;
    if (last && grid_records_share_page(last, &page))
        return last;
    if ((last = ARRAY_APPEND(&grids->pages)))
        *last = page;
    return last;
}

static void free_records(grid_record records[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        grid_record *record = &records[i];
        if (record->state.constraints != &classic_constraints)
            free((constraint_set *)record->state.constraints);
        free(record->caption);
        free(record->appearance);
        free(record->member);
        free(record->message);
    }
    free(records);
}

void grid_index_free(grid_index *grids)
{
    free_records(grids->items, grids->count);
    free_records(grids->pages.items, grids->pages.count);
    *grids = (grid_index){};
}

int compare_grid_locations(const grid_location *first, const grid_location *second)
{
    if (first->input != second->input)
        return first->input < second->input ? -1 : 1;
    return first->page != second->page
               ? first->page - second->page
               : (first->grid > second->grid) - (first->grid < second->grid);
}

static bool precedes_page(const grid_record *record, size_t input_index, int page_number)
{
    return record->location.input != input_index ? record->location.input < input_index
                                                 : record->location.page < page_number;
}

// Returns the index of the first item that does not precede the page.
static size_t find_page_start(const grid_index *grids, size_t input_index, int page_number)
{
    size_t first = 0;
    for (size_t end = grids->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (precedes_page(&grids->items[middle], input_index, page_number))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

page_records find_page_records(const grid_index *grids, size_t input_index, int page_number)
{
    const size_t first = find_page_start(grids, input_index, page_number);
    const size_t end =
        page_number < INT_MAX ? find_page_start(grids, input_index, page_number + 1) : first;
    return (page_records){end > first ? grids->items + first : nullptr, end - first};
}

bool grid_index_has_unread_part(const grid_index *grids, const grid_record *first,
                                const grid_record *last)
{
    // A grid before the first item, or after the last, may be on a page that has no item.
    for (size_t i = 0; i < grids->pages.count; i++) {
        const grid_record *page = &grids->pages.items[i];
        if (page->is_cut_off &&
            (first == grids->items ||
             !precedes_page(page, first->location.input, first->location.page)) &&
            (last == grids->items + grids->count - 1 ||
             !precedes_page(last, page->location.input, page->location.page)))
            return true;
    }
    return grids->is_partial;
}

static void ignore_records(grid_record records[], size_t count, size_t input_index,
                           const char *page_range)
{
    for (size_t i = 0; i < count; i++)
        records[i].is_ignored |= records[i].location.input == input_index &&
                                 page_range_includes(page_range, records[i].location.page);
}

void grid_index_ignore_pages(grid_index *grids, size_t input_index,
                             const grid_correction *correction)
{
    ignore_records(grids->items, grids->count, input_index, correction->page_range);
    ignore_records(grids->pages.items, grids->pages.count, input_index, correction->page_range);
}

bool grid_record_set_caption(grid_record *record, const grid_caption *caption)
{
    record->caption = malloc(sizeof *caption);
    if (record->caption)
        *record->caption = *caption;
    return record->caption != nullptr;
}

// Returns whether a correction of another part has changed anything that `state` reports.
static bool has_changed(const puzzle_state *state, const puzzle_state *previous_state)
{
    return has_any_cell(board_find_differences(&state->entries, &previous_state->entries) |
                        (state->uncertain ^ previous_state->uncertain)) ||
           memcmp(state->notes, previous_state->notes, sizeof state->notes) != 0;
}

nine_error grid_record_apply_correction(grid_record *record, const grid_correction *correction,
                                        error_info *error)
{
    if (correction->caption && !record->caption &&
        !grid_record_set_caption(record, &(grid_caption){}))
        return set_out_of_memory_error(error);
    grid_record *first = record - record->part_index;
    const whole_puzzle puzzle = get_whole_puzzle(first);
    puzzle_state previous_states[MAX_PARTS];
    for (int part = 0; part < puzzle.part_count; part++)
        previous_states[part] = first[part].state;
    const puzzle_board previous_givens = record->state.constraints->spec.puzzle_givens;
    if (correction_apply(correction, record->part_index, &puzzle, &record->review, error))
        return NINE_ERROR_USAGE;
    correction_apply_caption(correction, record->caption);
    record->is_cut_off = false;

    // Any given affects the solution of every part.
    const bool have_givens_changed = memcmp(&record->state.constraints->spec.puzzle_givens,
                                            &previous_givens, sizeof previous_givens) != 0;
    for (int part = 0; part < puzzle.part_count; part++) {
        first[part].is_corrected |= part == record->part_index || have_givens_changed ||
                                    has_changed(&first[part].state, &previous_states[part]);
        first[part].is_ignored |= correction->is_ignored;
    }
    update_roles(first);
    record->rating = state_compute_rating(&record->state);
    if (state_is_confident(&record->state) && !record->is_damaged) {
        free(record->message);
        record->message = nullptr;
    }
    return NINE_OK;
}
