// Finds seed quads: quadrilateral background regions that are enclosed by lines, and so may be
// cells or boxes. A lattice can be grown from any one of them.
#ifndef NINE_DETECTION_SEED_QUADS_H
#define NINE_DETECTION_SEED_QUADS_H

#include "core/detection/connected_components.h"
#include "core/geometry/pyramid.h"

constexpr int MAX_SEEDS = 32768; // twice the cell count of the densest page of puzzles

// In pixels of the page, measured to the centers of the enclosing lines.
typedef struct {
    nine_point corners[4]; // clockwise
    nine_point center;
    float size; // the side of a square of the same area
} seed_quad;

typedef struct {
    seed_quad *items; // sorted by center.y
    int count;
} seed_list;

// Sets `corners` to four extreme points of the component whose root is runs[root], in clockwise
// order, and returns its area in pixels. Returns 0, and sets nothing, if the component is tiny.
float find_component_corners(const pixel_run *runs, int root, nine_point corners[4]);

// Sets `steps` to the mean of each pair of opposite sides: the vectors to the next column and to
// the next row, if corners[0] is the top left one of the clockwise `corners`.
void compute_quad_steps(const nine_point corners[4], nine_point steps[2]);

// Fills `seeds` with at most MAX_SEEDS quads from `level` of the pyramid. Returns NINE_ERROR_MEMORY
// on failure. The caller frees seeds->items in either case.
[[nodiscard]] nine_error find_seed_quads(const image_pyramid *pyramid, int level,
                                         threshold_options options, seed_list *seeds,
                                         error_info *error);

// Iterates over the seeds whose center is within `radius` pixels of `point` on both axes. Pass -1
// as `previous_index` first, and then the previous result. Returns -1 after the last.
int find_next_seed_near(const seed_list *seeds, nine_point point, float radius, int previous_index);

#endif
