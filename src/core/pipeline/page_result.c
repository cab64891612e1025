// Manages the list of a page's grids.
#include "core/pipeline/page_result.h"

#include "core/inference/infer_grid.h"

#include <stdlib.h>

void page_remove_grid(page_result *page, int index)
{
    free(page->grids[index]);
    page->grids[index] = page->grids[--page->count];
}

void page_result_free(page_result *page)
{
    while (page->count > 0)
        page_remove_grid(page, 0);
}

int page_find_puzzle(const page_result *page, int index, int *first_index)
{
    const puzzle_spec *spec = &page->grids[index]->result.rules.spec;
    // A video tracks one part without the others.
    const bool has_all_parts = page->count >= spec_count_parts(spec);
    *first_index = has_all_parts ? index - spec_get_part(spec) : index;
    return has_all_parts ? spec_count_parts(spec) : 1;
}

void page_infer_puzzle(page_result *page, int index)
{
    int first_index;
    const int part_count = page_find_puzzle(page, index, &first_index);
    page_grid *const *parts = &page->grids[first_index];
    if (part_count == 1) {
        infer_grid(&parts[0]->observation, &parts[0]->overrides, &parts[0]->result);
        return;
    }
    const grid_observation *observations[MAX_PARTS];
    grid_result *results[MAX_PARTS];
    for (int part = 0; part < part_count; part++) {
        observations[part] = &parts[part]->observation;
        results[part] = &parts[part]->result;
    }
    infer_samurai(observations, &parts[0]->overrides, results);
}
