// Renders puzzles for the fuzz targets that read images, since random pixels contain no grid.
#ifndef NINE_FUZZ_PRINTED_H
#define NINE_FUZZ_PRINTED_H

#include "core/base/image.h"
#include "core/puzzle/state.h"

// Builds `constraints`. The low two bits of `choice` select the size, and the next four are RULE_
// flags. 0 gives classic rules.
void build_fuzz_constraints(constraint_set *constraints, unsigned choice);

// Allocates `sheet` as an RGB image of `state`. The caller releases it with image_free().
void render_puzzle_sheet(const puzzle_state *state, image_buffer *sheet);

#endif
