// Avoids network calls for repeated printed glyphs, by copying the result of a matching glyph. This
// saves two fifths of the calls for a newspaper photo, and two thirds for a scanned book.
#ifndef NINE_RECOGNITION_TEMPLATE_MATCHING_H
#define NINE_RECOGNITION_TEMPLATE_MATCHING_H

#include "core/recognition/cascade.h"
#include "core/recognition/glyph_shape.h"

constexpr int MAX_PAGE_EXEMPLARS = 64;

// Printed digits of the earlier grids of a page. Set `count` to 0. They are not carried to another
// page, so that a result does not depend on which pages a worker has read.
typedef struct {
    int count;
    glyph_template templates[MAX_PAGE_EXEMPLARS];
    class_probabilities classes[MAX_PAGE_EXEMPLARS];
} page_exemplars;

// Adds the digits of a grid up to 9 x 9 that a network has classified as print with
// HIGH_CONFIDENCE.
void add_page_exemplars(page_exemplars *exemplars, const cell_images *images,
                        const cascade_state *cascade);

// If the glyphs of a grid match `exemplars` of so many digits that it must be upright, takes the
// matching cells to STAGE_TEMPLATE_MATCH and returns true. Otherwise `cascade` stays unclassified.
bool match_page_exemplars(const page_exemplars *exemplars, const cell_images *images,
                          cascade_state *cascade);

// Processes the unclassified cells of an upright grid that have a tall glyph and are not faint. A
// cell that matches a confidently classified printed glyph goes to STAGE_TEMPLATE_MATCH, and any
// other to STAGE_SMALL_MODEL. Returns any error of the classifier.
[[nodiscard]] nine_error classify_with_template_matching(const cell_classifier *classifier,
                                                         const cell_images *images,
                                                         cascade_state *cascade, error_info *error);

#endif
