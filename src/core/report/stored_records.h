// Loads a collection from what was stored when its pages were read: each record, and for a grid in
// an image, its appearance.
#ifndef NINE_REPORT_STORED_RECORDS_H
#define NINE_REPORT_STORED_RECORDS_H

#include "core/base/json_scanner.h"
#include "core/report/collection.h"

// Adds the `stored` record to the last page of `collection`. A malformed one becomes an error item.
// Returns false if out of memory.
[[nodiscard]] bool collection_add_record(grid_collection *collection, json_value stored);

// What the record of a grid does not say about it.
typedef enum : uint8_t {
    APPEARANCE_EXACT_CAPTION = 1, // as in grid_caption
    APPEARANCE_CLEAR_CAPTION = 2,
    APPEARANCE_CUT_OFF = 4 // as in grid_record
} appearance_flag;

constexpr int MAX_APPEARANCE_SIZE = 32 + 3 * MAX_CELLS;

// Stores the height of the givens in cells, the `flags`, a newline, and three bytes of RGB
// background for each cell in `bytes`. Returns their number.
size_t encode_appearance(const grid_appearance *appearance, unsigned flags,
                         char bytes[MAX_APPEARANCE_SIZE]);

// Gives such `bytes`, which a zero byte follows, to the last grid of the last page of `collection`.
void collection_add_appearance(grid_collection *collection, const char *bytes, size_t size);

#endif
