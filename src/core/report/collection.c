// Builds a collection, and routes corrections to its grids.
#include "core/report/collection.h"

#include "core/base/array.h"
#include "core/proofread/proofread.h"

const char *get_file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

void collection_free(grid_collection *collection)
{
    free(collection->inputs.items);
    free(collection->pages.items);
    free(collection->sheets.items);
    findings_free(&collection->findings);
    grid_index_free(&collection->grids);
    *collection = (grid_collection){};
}

bool collection_add_input(grid_collection *collection, collection_input input)
{
    collection_input *item = ARRAY_APPEND(&collection->inputs);
    if (item)
        *item = input;
    return item != nullptr;
}

static bool is_single_image(const collection_input *input)
{
    return !input->is_text && input->page_count == 1;
}

// Single-page scans in the same directory count as one book.
static bool are_in_same_book(const collection_input *first, const collection_input *second)
{
    const size_t directory_length = (size_t)(get_file_name(first->name) - first->name);
    return first == second || (is_single_image(first) && is_single_image(second) &&
                               !strncmp(first->name, second->name, directory_length) &&
                               !strchr(second->name + directory_length, '/'));
}

bool collection_add_page(grid_collection *collection, size_t input_index, int page_number)
{
    const collection_input *inputs = collection->inputs.items;
    grid_location *page = ARRAY_APPEND(&collection->pages);
    if (!page)
        return false;
    *page = (grid_location){inputs[input_index].name, input_index, .page = page_number, .grid = 1};
    if (collection->pages.count > 1)
        page->book =
            page[-1].book + !are_in_same_book(&inputs[page[-1].input], &inputs[input_index]);
    return true;
}

nine_error collection_find_input(const grid_collection *collection,
                                 const grid_correction *correction, size_t *input_index,
                                 error_info *error)
{
    size_t match_count = 0;
    for (size_t i = 0; i < collection->inputs.count; i++) {
        const char *name = collection->inputs.items[i].name;
        if (!correction_matches_source(correction, name))
            continue;
        *input_index = i;
        if (correction->file && !strcmp(correction->file, name))
            return NINE_OK;
        match_count++;
    }
    if (match_count == 1)
        return NINE_OK;
    return set_error(
        error, NINE_ERROR_USAGE, "corrections, line %d: %s", correction->line,
        match_count ? "it could mean several inputs: begin it with the file's name and directory"
                    : "no input has that name");
}

static bool has_page(const grid_collection *collection, size_t input_index, int page_number)
{
    for (size_t i = 0; i < collection->pages.count; i++)
        if (collection->pages.items[i].input == input_index &&
            collection->pages.items[i].page == page_number)
            return true;
    return false;
}

nine_error collection_apply_correction(grid_collection *collection,
                                       const grid_correction *correction, error_info *error)
{
    size_t input_index = 0;
    if (collection_find_input(collection, correction, &input_index, error))
        return NINE_ERROR_USAGE;
    grid_index *grids = &collection->grids;
    const collection_input *input = &collection->inputs.items[input_index];
    if (input->has_failed)
        return NINE_OK;
    if (correction->page_range) {
        grid_index_ignore_pages(grids, input_index, correction);
        return correction_check_page_range(correction, input->page_count, error);
    }
    const page_records records = find_page_records(grids, input_index, correction->page);
    for (size_t i = 0; i < records.count; i++) {
        grid_record *record = &grids->items[records.items + i - grids->items];
        if (record->location.grid == correction->grid && record->role != ROLE_ERROR)
            return grid_record_apply_correction(record, correction, error);
    }
    return correction->page <= input->page_count &&
                   !has_page(collection, input_index, correction->page)
               ? NINE_OK
               : set_unmatched_correction_error(correction, error);
}

nine_error collection_proofread(grid_collection *collection, error_info *error)
{
    grid_index *grids = &collection->grids;
    size_t total_page_count = 0;
    grids->skipped_file_count = collection->skipped_files.count;
    for (size_t i = 0; i < collection->inputs.count; i++) {
        total_page_count += (size_t)collection->inputs.items[i].page_count;
        grids->skipped_file_count += (size_t)collection->inputs.items[i].skipped_file_count;
    }
    grids->unselected_page_count = total_page_count - collection->pages.count;
    grids->is_partial = grids->unselected_page_count > 0;
    const nine_error error_code = proofread_grids(grids, &collection->findings, error);
    if (error_code)
        return error_code;
    if (grids->is_marking && !list_sheets(grids, &collection->sheets))
        return set_out_of_memory_error(error);
    collection->summary.input_count = collection->inputs.count;
    collection->summary.page_count = collection->pages.count;
    compute_summary(grids, &collection->findings, &collection->sheets, &collection->summary);
    return NINE_OK;
}
