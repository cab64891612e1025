// Assigns the values of a PDF page's form fields to the cells of a grid.
#ifndef NINE_JOB_FORM_ENTRIES_H
#define NINE_JOB_FORM_ENTRIES_H

#include "core/inference/grid_result.h"
#include "host/image/loaded_page.h"

// Adds to `form` each value of `page` that is a symbol or a list of candidates, and whose field
// fills a cell of `grid`.
void collect_form_values(const loaded_page *page, const grid_result *grid, form_observation *form);

#endif
