// Finds the grids of a page that form a samurai: five that share their corner boxes.
#ifndef NINE_PIPELINE_SAMURAI_ASSEMBLY_H
#define NINE_PIPELINE_SAMURAI_ASSEMBLY_H

#include "core/pipeline/page_result.h"

// If the last grid of `page` completes a samurai that is solved and confident, replaces the results
// of its grids by the joint ones, stores the grids in `parts` and returns true.
bool join_confident_samurai(page_result *page, page_grid *parts[SAMURAI_PART_COUNT]);

// Joins every complete samurai, and moves its parts to the position of its first.
void join_samurais(page_result *page);

// Sets `context.neighbor` of each ambiguous classic grid if another lies where a part of its
// samurai would, and infers it again. The other parts may be outside the image, or unrecognizable.
void observe_samurai_neighbors(page_result *page);

#endif
