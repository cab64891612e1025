// Segments a patch into blobs, by region growing from its local minima.
#ifndef NINE_RECOGNITION_BLOB_FLOOD_FILL_H
#define NINE_RECOGNITION_BLOB_FLOOD_FILL_H

#include "core/recognition/blob_list.h"

// Appends the blobs of blobs->patches[polarity] to `blobs`. If blobs->typical is known, it limits
// their growth. A blob may still be a fragment of a glyph, or several glyphs that touch.
void grow_blobs(cell_blobs *blobs, mark_polarity polarity);

#endif
