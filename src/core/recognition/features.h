// Extracts the input features of the context model (context_model.h) for each cell. After any
// change to a feature or to their order, that model must be retrained.
#ifndef NINE_RECOGNITION_FEATURES_H
#define NINE_RECOGNITION_FEATURES_H

#include "core/recognition/cascade.h"
#include "core/recognition/color.h"
#include "core/recognition/glyph_shape.h"

// The properties that tend to be equal among a grid's givens, and equal among its entries.
typedef struct {
    float height, stroke_width, slant; // from glyph_shape
    nine_point center;                 // from glyph_shape
    float darkness;                    // log(1 + contrast relative to a typical given)
    nine_point hue; // of the foreground relative to its background, so a highlight has no effect
    opponent_color foreground, background;
    opponent_color corners; // minus `background`; nonzero if the digit is on a disc
} glyph_style;

constexpr int HANDWRITING_SCALE = 6; // the log-odds that give a `handwriting` of 1

// The model reads this as an array of floats. Each is scaled to a magnitude of about 1.
typedef struct {
    // From cell_evidence.
    float digit;
    float digit_probabilities[9]; // of 1 to 9, multiplied by `digit`
    float log_digit, log_empty, log_notes, log_occluded, log_out_of_class;
    float log_misread; // of the digit being another than the best one
    float handwriting;

    // The glyph.
    glyph_style style;
    glyph_style relative_style;       // minus the median of the grid's digits, and then compressed
    float width, mass, peak_contrast; // from glyph_shape
    float log_center_contrast, log_interior_contrast;
    float is_inverted;    // 1 if it is lighter than its background
    float edge_width;     // of the transition from background to foreground, in cells
    float template_match; // high if another cell has an identical glyph, which indicates print

    // Indications that the cell is obscured.
    float visibility, background_variation, texture;
    float is_outside; // 1 if the cell is partly outside the image

    // The grid.
    float log_cell_size;
    float page_fraction; // its side divided by the page's shorter side, at most 1
    float contrast, has_light_foreground;
} cell_features;

constexpr int STYLE_FEATURE_COUNT = sizeof(glyph_style) / sizeof(float);
constexpr int FEATURE_COUNT = sizeof(cell_features) / sizeof(float);

// Each array has `size` * `size` items in use, in row-major order.
typedef struct {
    int size;
    cell_evidence evidence[MAX_CELLS];
    cell_features cells[MAX_CELLS];
    glyph_template templates[MAX_CELLS]; // all 0 for a cell that is certainly empty
} grid_features;

// Fills `features` from the tiles of an upright grid and the current results of `cascade`.
void measure_features(const cell_images *images, const cascade_state *cascade,
                      grid_features *features);

#endif
