// Isolates a short text, such as a margin clue or a quadruple, from the drawings around it.
#ifndef NINE_RECOGNITION_TEXT_PATCH_H
#define NINE_RECOGNITION_TEXT_PATCH_H

#include "core/recognition/patch.h"
#include "core/recognition/structure_sites.h"

typedef struct {
    cell_patch gray; // dark glyphs; lines, circles and arrows around them are erased
    cell_patch mask; // 1 in the glyphs, and 0 elsewhere
} text_patch;

// Samples the text that lies approximately within `bounds` of `mesh`, in either polarity. If it
// `is_circled`, everything from the circle outwards is erased. Returns false if there is no text.
bool extract_text_patch(const image_pyramid *pyramid, const grid_mesh *mesh, text_bounds bounds,
                        bool is_circled, text_patch *patch);

// Erases from the mask any glyph that is much shorter than the one beside it, as the arrow of a
// little killer is. Returns whether there was one.
bool trim_short_glyph(text_patch *patch);

// Returns the bounding box of the mask within `area`, which is all 0 if the mask is empty there.
patch_box find_mask_box(const cell_patch *mask, patch_box area);

#endif
