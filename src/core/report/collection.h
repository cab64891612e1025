// The grids of several inputs, with their findings: the data from which batch and the browser write
// their outputs.
//
// Add the inputs, and then the stored records of their pages in order (stored_records.h). Apply the
// corrections, call collection_proofread() once, and write the outputs.
#ifndef NINE_REPORT_COLLECTION_H
#define NINE_REPORT_COLLECTION_H

#include "core/report/sheets.h"
#include "core/report/summary.h"

typedef struct {
    const char *name;      // borrowed; the "source" of its records
    const char *copy_name; // borrowed; of the annotated copy to which the report links, or nullptr
    int page_count;
    int skipped_file_count; // unrelated members of an archive
    bool is_book;           // a PDF, a ZIP or a multi-page TIFF
    bool is_text;
    bool has_failed; // it could not be opened
} collection_input;

// Zero-initialize, and then set the fields up to `skipped_files` that apply.
typedef struct {
    const char *page_range; // the selected pages; nullptr or "" for all
    int shard, shard_count; // the shard that was read, if `shard_count` exceeds 1
    bool has_sibling_files; // the report is saved beside the other outputs and the corrections
    struct {
        char *const *items; // borrowed; the names of unrelated files in directories
        size_t count;
    } skipped_files;

    struct {
        collection_input *items;
        size_t count, capacity;
    } inputs;
    struct {
        grid_location *items; // the pages that were read
        size_t count, capacity;
    } pages;
    grid_index grids; // the caller sets `is_marking` and `cancellation`
    finding_list findings;
    sheet_list sheets; // only if marking
    collection_summary summary;
} grid_collection;

void collection_free(grid_collection *collection);

// Both return false if out of memory. A page must follow all those that were added before it.
[[nodiscard]] bool collection_add_input(grid_collection *collection, collection_input input);
[[nodiscard]] bool collection_add_page(grid_collection *collection, size_t input_index,
                                       int page_number);

// Sets `*input_index` to the input that `correction` names, or returns NINE_ERROR_USAGE.
[[nodiscard]] nine_error collection_find_input(const grid_collection *collection,
                                               const grid_correction *correction,
                                               size_t *input_index, error_info *error);

// Applies `correction`, or skips it if its page was not read. Returns NINE_ERROR_USAGE if it fits
// no grid, which the caller counts in `summary.unapplied_correction_count`.
[[nodiscard]] nine_error collection_apply_correction(grid_collection *collection,
                                                     const grid_correction *correction,
                                                     error_info *error);

// Fills `findings`, `sheets` and `summary`.
[[nodiscard]] nine_error collection_proofread(grid_collection *collection, error_info *error);

static inline const collection_input *collection_get_input(const grid_collection *collection,
                                                           const grid_record *record)
{
    return &collection->inputs.items[record->location.input];
}

static inline const char *get_text_or_empty(const char *text)
{
    return text ? text : "";
}

// Returns the part of `path` after its last slash.
const char *get_file_name(const char *path);

#endif
