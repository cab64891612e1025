// Finds the small marks in a cell, in both polarities, with one blob for each glyph.
#ifndef NINE_RECOGNITION_BLOBS_H
#define NINE_RECOGNITION_BLOBS_H

#include "core/recognition/blob_list.h"

// Returns the median size of the marks in a sample of `cells`, or all 0 if they have none.
glyph_size measure_typical_glyph(const patch_source *source, cell_set cells);

// Fills `blobs` for `cell`. `typical` is a nonzero result of measure_typical_glyph().
void find_blobs(const patch_source *source, int cell, glyph_size typical, cell_blobs *blobs);

#endif
