// Converts the state of the classifiers to the cell evidence of an observation.
#include "core/recognition/grid_observation.h"

#include "core/base/order_statistics.h"

constexpr int MIN_CELL_PIXELS = 15;
// From background to foreground, as a fraction of the cell.
constexpr float MAX_SHARP_EDGE_WIDTH = 0.11F;

static image_defect detect_defect(const grid_mesh *mesh, const grid_features *features)
{
    if (mesh_get_cell_size(mesh) < MIN_CELL_PIXELS)
        return DEFECT_TOO_SMALL;
    float edge_widths[MAX_CELLS];
    int digit_count = 0;
    for (int cell = 0; cell < mesh_get_cell_count(mesh); cell++) {
        if (features->cells[cell].is_outside > 0)
            return DEFECT_CUT_OFF;
        if (get_observed_digit(&features->evidence[cell]))
            edge_widths[digit_count++] = features->cells[cell].edge_width;
    }
    return compute_quantile(edge_widths, digit_count, 0.5F) > MAX_SHARP_EDGE_WIDTH ? DEFECT_BLURRED
                                                                                   : DEFECT_NONE;
}

// The context model has no such class. It needs both networks to agree on a glyph that is as large
// and as dark as the grid's digits.
static void add_invalid_class(const grid_features *features, const cascade_state *cascade, int cell,
                              cell_probabilities *probabilities)
{
    const glyph_style *style = &features->cells[cell].relative_style;
    const float invalid =
        fminf(features->evidence[cell].out_of_class, cascade->invalid_symbols[cell].probability);
    if (invalid < LOW_CONFIDENCE || fabsf(style->height) > 0.5F || fabsf(style->darkness) > 1)
        return;
    for (int i = 0; i < CELL_CLASS_COUNT; i++)
        probabilities->classes[i] *= (1 - invalid) * (1 - invalid);
    probabilities->classes[CELL_CLASS_INVALID] = invalid * (2 - invalid);
}

void observation_update_cells(grid_observation *observation, const cell_images *images,
                              const cascade_state *cascade, const grid_features *features,
                              context_model_scratch *scratch)
{
    observation->mesh = images->mesh;
    observation->page_fraction = features->cells[0].page_fraction;
    if (observation->defect != DEFECT_DAMAGED)
        observation->defect = detect_defect(&images->mesh, features);
    run_context_model(features, scratch, observation->cells, observation->role_log_priors);
    for (int cell = 0; cell < mesh_get_cell_count(&images->mesh); cell++) {
        observation->glyphs[cell] =
            (cell_glyph){features->cells[cell].style.height, features->templates[cell],
                         cascade->invalid_symbols[cell]};
        add_invalid_class(features, cascade, cell, &observation->cells[cell]);
        observation->stages[cell] = cascade->stages[cell];
    }
}
