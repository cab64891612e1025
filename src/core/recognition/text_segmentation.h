// Divides a text of up to four digits, in one or two rows, into glyphs.
#ifndef NINE_RECOGNITION_TEXT_SEGMENTATION_H
#define NINE_RECOGNITION_TEXT_SEGMENTATION_H

#include "core/recognition/text_patch.h"

constexpr int MAX_TEXT_GLYPHS = MAX_QUADRUPLE_DIGITS;

typedef struct {
    int count;
    patch_box boxes[MAX_TEXT_GLYPHS]; // in reading order
    float cost; // of the ink that it cuts, the gaps that it ignores, and unusual proportions
} glyph_layout;

// Returns the best layout with `upper_count` glyphs in the first row and `lower_count` in the
// second, which may be 0. Its cost is INFINITY if there is no such layout.
glyph_layout segment_text(const text_patch *patch, int upper_count, int lower_count);

#endif
