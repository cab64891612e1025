// The grids of one page.
#ifndef NINE_PIPELINE_PAGE_RESULT_H
#define NINE_PIPELINE_PAGE_RESULT_H

#include "core/pipeline/grid.h"

constexpr int MAX_GRIDS = 200;

// Zero-initialize.
typedef struct {
    page_grid *grids[MAX_GRIDS]; // owned; in reading order, with the parts of a puzzle adjacent
    int count;
    image_defect defect; // if `count` is 0, what may have hidden a grid
    int cut_off_count;   // of the grids that run off the image, whether or not they are in `grids`
} page_result;

// Frees the grids and sets `count` to 0.
void page_result_free(page_result *page);

// Frees the grid at `index`, and moves the last grid to that index.
void page_remove_grid(page_result *page, int index);

// Returns the number of adjacent grids that form the puzzle to which the grid at `index` belongs.
// Stores the index of the first of them in `first_index`.
int page_find_puzzle(const page_result *page, int index, int *first_index);

// Repeats the inference of the puzzle of the grid at `index`, after a change of its inputs.
void page_infer_puzzle(page_result *page, int index);

#endif
