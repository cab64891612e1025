// Measures the size, position and strokes of the glyph in a cell, and makes a template of it.
#ifndef NINE_RECOGNITION_GLYPH_SHAPE_H
#define NINE_RECOGNITION_GLYPH_SHAPE_H

#include "core/recognition/cell_images.h"

// The part of a tile that contains a digit but no grid line, in pixels. Right and bottom are
// exclusive.
constexpr int GLYPH_AREA_LEFT = 11;
constexpr int GLYPH_AREA_RIGHT = 37;
constexpr int GLYPH_AREA_TOP = 8;
constexpr int GLYPH_AREA_BOTTOM = 40;

// The heights of the digits that the networks are trained on, in cells.
constexpr float MIN_DIGIT_HEIGHT = 0.3F;
constexpr float TYPICAL_DIGIT_HEIGHT = 0.55F;

// Two photographed prints of one glyph are usually within this distance, which is 1 - correlation.
constexpr float GLYPH_DISTANCE_SCALE = 0.03F;

constexpr int TEMPLATE_WIDTH = 12;
constexpr int TEMPLATE_HEIGHT = 16;
constexpr int TEMPLATE_PIXEL_COUNT = TEMPLATE_WIDTH * TEMPLATE_HEIGHT;

// A glyph, centered on its centroid, at half the resolution of a tile.
typedef struct {
    int16_t pixels[TEMPLATE_PIXEL_COUNT]; // with zero mean and a fixed norm; all 0 for a blank cell
} glyph_template;

// Lengths are in cells.
typedef struct {
    float peak_contrast; // negative if the glyph is lighter than its background
    float height, width;
    float stroke_width;
    float mass;        // the foreground area, as a fraction of the cell
    float slant;       // the horizontal shear; negative if the glyph leans to the right
    nine_point center; // the centroid, relative to the center of the cell
    glyph_template template;
} glyph_shape;

// Requires the measurements of measure_cell_contrast().
glyph_shape measure_glyph_shape(const cell_image *cell);

// Returns the normalized cross-correlation of two templates, from -1 to 1, or 0 if either is blank.
float correlate_templates(const glyph_template *first, const glyph_template *second);

#endif
