// Builds the items of a grid index from stored records.
#include "core/report/stored_records.h"

#include "core/base/clamp.h"
#include "core/formats/record_result.h"

#include <stdlib.h>
#include <string.h>

// Rebuilds the mesh from the cell centers, which every release has stored. They are the
// intersections of a mesh that is one cell smaller and inset by half a cell.
static bool load_mesh(grid_record *record, const record_cell cells[])
{
    const int size = record->state.constraints->size;
    grid_mesh centers = {.size = size - 1};
    for (int cell = 0; cell < size * size; cell++)
        centers.points[cell / size][cell % size] = cells[cell].center;
    if (!(record->appearance = calloc(1, sizeof *record->appearance)))
        return false;
    record->appearance->mesh.size = size;
    for (int row = 0; row <= size; row++)
        for (int column = 0; column <= size; column++)
            record->appearance->mesh.points[row][column] =
                mesh_get_point(&centers, (float)column - 0.5F, (float)row - 0.5F);
    memset(record->appearance->backgrounds, UINT8_MAX, sizeof record->appearance->backgrounds);
    return true;
}

static bool load_caption(grid_record *record, json_value stored)
{
    grid_caption caption = {};
    if (!json_copy_string(json_get_member(stored, "caption"), caption.text, sizeof caption.text))
        caption.text[strnlen(caption.text, sizeof caption.text - 1)] = '\0'; // absent or truncated
    if (!json_copy_string(json_get_member(stored, "label"), caption.label, sizeof caption.label)) {
        caption.label[0] = '\0';
        caption_parse_label(caption.text, caption.label); // release 1.0 stored no label
    }
    return grid_record_set_caption(record, &caption);
}

size_t encode_appearance(const grid_appearance *appearance, unsigned flags,
                         char bytes[MAX_APPEARANCE_SIZE])
{
    const size_t background_size = 3 * (size_t)mesh_get_cell_count(&appearance->mesh);
    const size_t header_size =
        (size_t)snprintf(bytes, MAX_APPEARANCE_SIZE - background_size, "%.4f %u\n",
                         clamp(appearance->given_height, 0, MAX_SIZE), flags);
    memcpy(bytes + header_size, appearance->backgrounds, background_size);
    return header_size + background_size;
}

void collection_add_appearance(grid_collection *collection, const char *bytes, size_t size)
{
    const grid_location *page = &collection->pages.items[collection->pages.count - 1];
    if (find_page_records(&collection->grids, page->input, page->page).count == 0)
        return;
    grid_record *record = &collection->grids.items[collection->grids.count - 1];
    const size_t background_size = 3 * (size_t)record->state.constraints->cell_count;
    if (!record->appearance || size < background_size)
        return;
    char *height_end;
    record->appearance->given_height = strtof(bytes, &height_end);
    const unsigned long flags = strtoul(height_end, nullptr, 10);
    record->caption->is_exact = flags & APPEARANCE_EXACT_CAPTION;
    record->caption->is_clear = flags & APPEARANCE_CLEAR_CAPTION;
    record->is_cut_off = flags & APPEARANCE_CUT_OFF;
    memcpy(record->appearance->backgrounds, bytes + size - background_size, background_size);
}

// Loads the message of an error, or else the warning or advice, and the archive member.
static bool load_texts(grid_record *record, json_value stored)
{
    record->is_damaged = json_get_member(stored, "warning").start != nullptr;
    const char *key = record->role == ROLE_ERROR ? "message"
                      : record->is_damaged       ? "warning"
                                                 : "advice";
    return record_duplicate_string(stored, key, &record->message) &&
           record_duplicate_string(stored, "member", &record->member);
}

// Adds the page of `stored` to `grids->pages`, if it has no grid or one that is cut off.
static bool add_page(grid_index *grids, grid_location location, json_value stored)
{
    const bool is_cut_off = record_get_number(stored, "cut_off") > 0;
    if (!is_cut_off && !record_is_no_grid(stored))
        return true;
    grid_record *page = grid_index_add_page(grids, location);
    if (!page)
        return false;
    page->is_cut_off = is_cut_off;
    return page->member || record_duplicate_string(stored, "member", &page->member);
}

bool collection_add_record(grid_collection *collection, json_value stored)
{
    grid_index *grids = &collection->grids;
    grid_location location = collection->pages.items[collection->pages.count - 1];
    if (!add_page(grids, location, stored))
        return false;
    if (record_is_no_grid(stored))
        return true;
    location.grid = (int64_t)record_get_number(stored, "grid");
    const bool has_puzzle = json_get_member(stored, "givens").start != nullptr;
    puzzle_state state;
    constraint_set constraints;
    const char *problem = has_puzzle ? parse_record_state(stored, &state, &constraints) : nullptr;
    grid_record *record =
        grid_index_add(grids, location, has_puzzle && !problem ? &state : nullptr);
    if (!record)
        return false;
    if (problem) {
        error_info error;
        set_error(&error, NINE_ERROR_FORMAT, "the cached record is malformed: its %s", problem);
        return (record->message = strdup(error.message)) != nullptr;
    }
    record->review.invalid_cells =
        record_get_cells(stored, "invalid", record->state.constraints->size);
    record->is_minor = record_get_boolean(stored, "minor");
    record->rating = record_get_number(stored, "rating");
    record_cell cells[MAX_CELLS];
    return load_texts(record, stored) &&
           (!parse_record_cells(stored, cells) ||
            (load_caption(record, stored) && load_mesh(record, cells)));
}
