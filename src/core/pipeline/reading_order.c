// Estimates the orientation and the gutter of a page from the positions of its grids.
#include "core/pipeline/reading_order.h"

#include "core/base/order_statistics.h"
#include "core/geometry/point.h"

constexpr float MAX_GUTTER_OFFSET = 0.06F; // from the center, as a fraction of the page's width
constexpr float MIN_GUTTER_RATIO = 1.25F;  // to the second widest gap

// In pixels, relative to the center of the upright page.
typedef struct {
    nine_point center;
    float half_side;
} grid_position;

// Computes the unit vectors to the right and down: the means of those of the grids, by their size.
static void compute_page_axes(const page_result *page, nine_point axes[2])
{
    for (int axis = 0; axis < 2; axis++) {
        nine_point sum = {};
        for (int i = 0; i < page->count; i++) {
            const grid_mesh *mesh = &page->grids[i]->result.mesh;
            const float end = (float)mesh->size, half = end / 2;
            const nine_point span =
                axis ? point_sub(mesh_get_point(mesh, half, end), mesh_get_point(mesh, half, 0))
                     : point_sub(mesh_get_point(mesh, end, half), mesh_get_point(mesh, 0, half));
            sum = point_add(sum, span);
        }
        axes[axis] = point_scale(sum, 1 / fmaxf(point_length(sum), 1));
    }
}

// Returns the x of a spread's gutter, or INFINITY for a single page. The gutter is the widest gap
// between columns of grids, if the page is in landscape format and that gap is central and
// distinct.
static float find_gutter(const grid_position positions[], int count, float page_width,
                         float page_height)
{
    float x[MAX_GRIDS];
    int order[MAX_GRIDS];
    for (int i = 0; i < count; i++)
        x[i] = positions[i].center.x;
    sort_indexes_by_key(x, count, order);
    float widest_gap = 0;
    float second_gap = 0;
    float gutter = INFINITY;
    for (int i = 1; i < count; i++) {
        const float start = x[order[i - 1]] + positions[order[i - 1]].half_side;
        const float gap = x[order[i]] - positions[order[i]].half_side - start;
        second_gap = fmaxf(second_gap, fminf(gap, widest_gap));
        if (gap > widest_gap) {
            widest_gap = gap;
            gutter = start + gap / 2;
        }
    }
    const bool is_central = fabsf(gutter) < widest_gap / 2 + MAX_GUTTER_OFFSET * page_width;
    const bool is_distinct = widest_gap > MIN_GUTTER_RATIO * second_gap;
    return page_width > page_height && is_central && is_distinct ? gutter : INFINITY;
}

static bool is_before(const grid_position *grid, const grid_position *other, float gutter)
{
    if ((grid->center.x < gutter) != (other->center.x < gutter))
        return grid->center.x < gutter;
    const bool is_same_row =
        fabsf(grid->center.y - other->center.y) < fmaxf(grid->half_side, other->half_side);
    return is_same_row ? grid->center.x < other->center.x : grid->center.y < other->center.y;
}

void sort_in_reading_order(page_result *page, const image_buffer *image)
{
    const nine_point size = {(float)image->width, (float)image->height};
    nine_point axes[2];
    grid_position positions[MAX_GRIDS];
    compute_page_axes(page, axes);
    for (int i = 0; i < page->count; i++) {
        const grid_mesh *mesh = &page->grids[i]->result.mesh;
        const nine_point center = point_add_scaled(mesh_get_center(mesh), size, -0.5F);
        positions[i] = (grid_position){{point_dot(axes[0], center), point_dot(axes[1], center)},
                                       (float)mesh->size / 2 * mesh_get_cell_size(mesh)};
    }
    const bool is_sideways = fabsf(axes[0].y) > fabsf(axes[0].x);
    const float gutter = find_gutter(positions, page->count, is_sideways ? size.y : size.x,
                                     is_sideways ? size.x : size.y);
    // A selection sort, since is_before() is not transitive, as qsort() requires.
    for (int i = 0; i < page->count; i++) {
        int first = i;
        for (int j = i + 1; j < page->count; j++)
            first = is_before(&positions[j], &positions[first], gutter) ? j : first;
        page_grid *grid = page->grids[first];
        page->grids[first] = page->grids[i];
        page->grids[i] = grid;
        positions[first] = positions[i];
    }
}
