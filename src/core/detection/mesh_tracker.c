// Coarse-to-fine tracking by normalized cross-correlation. The whole grid is matched at the coarse
// scale. At each finer scale, 16 patches are matched and a homography is fitted to them.
#include "core/detection/mesh_tracker.h"

#include "core/base/order_statistics.h"
#include "core/base/simd.h"
#include "core/geometry/homography.h"
#include "core/geometry/point.h"

#include <string.h>

typedef struct {
    int pixels_per_cell;
    int margin;        // around the grid, in cells
    int search_radius; // in pixels
} tracking_scale;

typedef enum : uint8_t { SCALE_COARSE, SCALE_MEDIUM, SCALE_FINE } scale_id;

constexpr int MAX_SEARCH_RADIUS = 12;
static const tracking_scale SCALES[TRACKER_SCALE_COUNT] = {
    {6, 3, MAX_SEARCH_RADIUS}, {8, 1, 4}, {16, 1, 2}};

constexpr int PATCHES_PER_SIDE = 4;
constexpr int PATCH_COUNT = PATCHES_PER_SIDE * PATCHES_PER_SIDE;
constexpr int MIN_INLIER_PATCHES = 7;
constexpr float MIN_PATCH_CORRELATION = 0.4F;
constexpr float MAX_PATCH_RESIDUAL = 0.12F; // cells
constexpr float MAX_ZOOM_PER_FRAME = 1.3F;

// A filtered pixel is CONTRAST_UNIT * (gray - mean) / (mean + MEAN_GRAY_OFFSET), with the local
// mean. The offset limits the gain in dark areas.
constexpr int CONTRAST_UNIT = 256;
constexpr int MEAN_GRAY_OFFSET = 24;

// A cell's energy is the sum of the squared deviations of its pixels from their mean.
constexpr float NOISE_ENERGY = 0.05F;    // relative to a typical digit
constexpr float MIN_MARK_ENERGY = 0.25F; // relative to a typical digit
// A cell has changed if the energy of the difference of its two images exceeds this fraction of the
// sum of their energies.
constexpr float MIN_CHANGE_FRACTION = 0.3F;

// Limits for accepting a frame with motion blur; see compare_cells().
constexpr float MAX_BLURRED_ENERGY_RATIO = 0.8F; // to the template
constexpr float MIN_PATTERN_CORRELATION = 0.6F;  // different puzzles give 0, +/- 0.15
constexpr int MAX_BLURRED_FRAMES = 10;

// In pixels of a tracker_image.
typedef struct {
    int left, top, side;
} square_region;

static void rectify_frame(const image_pyramid *frame, const grid_mesh *mesh, tracking_scale scale,
                          tracker_image *gray)
{
    const int level =
        pyramid_select_level(frame, mesh_get_cell_size(mesh), (float)scale.pixels_per_cell);
    const int side_cells = mesh->size + 2 * scale.margin;
    const float pixel_size = 1 / (float)scale.pixels_per_cell;
    for (int y = 0; y < side_cells * scale.pixels_per_cell; y++) {
        const float row = ((float)y + 0.5F) * pixel_size - (float)scale.margin;
        nine_point left = mesh_get_point(mesh, (float)-scale.margin, row);
        for (int cell = 0; cell < side_cells; cell++) {
            const nine_point right = mesh_get_point(mesh, (float)(cell + 1 - scale.margin), row);
            const nine_point step = point_scale(point_sub(right, left), pixel_size);
            float values[TRACKER_IMAGE_SIDE];
            pyramid_sample(frame, level, point_add_scaled(left, step, 0.5F), step,
                           scale.pixels_per_cell, values);
            for (int x = 0; x < scale.pixels_per_cell; x++)
                gray->pixels[y][cell * scale.pixels_per_cell + x] = (int16_t)values[x];
            left = right;
        }
    }
}

// Normalizes each pixel by the mean of the window of `radius` around it, using running sums.
VECTORIZED static void apply_high_pass(const tracker_image *gray, int side, int radius,
                                       tracker_image *filtered)
{
    int32_t column_sums[TRACKER_IMAGE_SIDE] = {}, prefix_sums[TRACKER_IMAGE_SIDE + 1] = {};
    for (int y = -radius, row_count = 0; y < side; y++) {
        for (int x = 0; y + radius < side && x < side; x++)
            column_sums[x] += gray->pixels[y + radius][x];
        for (int x = 0; y > radius && x < side; x++)
            column_sums[x] -= gray->pixels[y - radius - 1][x];
        row_count += (y + radius < side) - (y > radius);
        for (int x = 0; x < side; x++)
            prefix_sums[x + 1] = prefix_sums[x] + column_sums[x];
        for (int x = 0; y >= 0 && x < side; x++) {
            const int left = x > radius ? x - radius : 0;
            const int right = x + radius < side ? x + radius + 1 : side;
            const float mean = (float)(prefix_sums[right] - prefix_sums[left]) /
                               (float)(row_count * (right - left));
            filtered->pixels[y][x] = (int16_t)(CONTRAST_UNIT * ((float)gray->pixels[y][x] - mean) /
                                               (mean + MEAN_GRAY_OFFSET));
        }
    }
}

static void extract_tracker_image(mesh_tracker *tracker, const image_pyramid *frame,
                                  const grid_mesh *mesh, tracking_scale scale, tracker_image *image)
{
    rectify_frame(frame, mesh, scale, &tracker->scratch);
    apply_high_pass(&tracker->scratch, (mesh->size + 2 * scale.margin) * scale.pixels_per_cell,
                    scale.pixels_per_cell / 2, image);
}

// Returns the dot product of `region` of `first` with the same region of `second`, displaced by the
// offsets. Sets `second_energy` to the sum of squares of the latter.
VECTORIZED static float compute_dot_product(const tracker_image *first, const tracker_image *second,
                                            square_region region, int x_offset, int y_offset,
                                            float *second_energy)
{
    int64_t sum = 0, energy = 0;
    for (int y = region.top; y < region.top + region.side; y++) {
        const int16_t *first_row = &first->pixels[y][region.left],
                      *second_row = &second->pixels[y + y_offset][region.left + x_offset];
        int32_t row_sum = 0, row_energy = 0;
        for (int x = 0; x < region.side; x++) {
            row_sum += first_row[x] * second_row[x];
            row_energy += second_row[x] * second_row[x];
        }
        sum += row_sum;
        energy += row_energy;
    }
    *second_energy = (float)energy;
    return (float)sum;
}

// Returns the offset from `middle` of the peak of the parabola through three successive values.
static float interpolate_peak(float before, float middle, float after)
{
    const float curvature = 2 * middle - before - after;
    return curvature > 0 ? (after - before) / (2 * curvature) : 0;
}

// Sets `shift` to the displacement, in cells, of `region` of `template` in `image`. Returns whether
// the correlation there exceeds MIN_PATCH_CORRELATION.
static bool match_region(const tracker_image *template, const tracker_image *image,
                         tracking_scale scale, square_region region, nine_point *shift)
{
    float correlation[2 * MAX_SEARCH_RADIUS + 1][2 * MAX_SEARCH_RADIUS + 1] = {};
    float template_energy, energy;
    compute_dot_product(template, template, region, 0, 0, &template_energy);
    const int max_index = 2 * scale.search_radius;
    int best_y = 0, best_x = 0;
    for (int y = 0; y <= max_index; y++)
        for (int x = 0; x <= max_index; x++) {
            const float sum = compute_dot_product(template, image, region, x - scale.search_radius,
                                                  y - scale.search_radius, &energy);
            correlation[y][x] = sum / sqrtf(template_energy * energy + 1);
            if (correlation[y][x] > correlation[best_y][best_x])
                best_y = y, best_x = x;
        }
    const float peak = correlation[best_y][best_x];
    *shift =
        (nine_point){(float)(best_x - scale.search_radius), (float)(best_y - scale.search_radius)};
    if (best_x > 0 && best_x < max_index)
        shift->x += interpolate_peak(correlation[best_y][best_x - 1], peak,
                                     correlation[best_y][best_x + 1]);
    if (best_y > 0 && best_y < max_index)
        shift->y += interpolate_peak(correlation[best_y - 1][best_x], peak,
                                     correlation[best_y + 1][best_x]);
    *shift = point_scale(*shift, 1 / (float)scale.pixels_per_cell);
    return peak > MIN_PATCH_CORRELATION;
}

static void translate_mesh(grid_mesh *mesh, nine_point offset)
{
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            mesh->points[row][column] = point_add(mesh->points[row][column], offset);
}

// Rotation and zoom lower this correlation, so the best shift is applied even if it is weak. The
// patches then verify it.
static void align_whole_grid(mesh_tracker *tracker, const image_pyramid *frame, grid_mesh *mesh)
{
    const tracking_scale scale = SCALES[SCALE_COARSE];
    const int margin_pixels = scale.margin * scale.pixels_per_cell;
    const float middle = (float)mesh->size / 2;
    nine_point shift;
    extract_tracker_image(tracker, frame, mesh, scale, &tracker->current);
    match_region(&tracker->templates[SCALE_COARSE], &tracker->current, scale,
                 (square_region){margin_pixels, margin_pixels, mesh->size * scale.pixels_per_cell},
                 &shift);
    translate_mesh(mesh, point_sub(mesh_get_point(mesh, middle + shift.x, middle + shift.y),
                                   mesh_get_point(mesh, middle, middle)));
}

// Discards the pair with the largest residual until all are within `max_residual` pixels, because a
// hand over the grid moves independently. Modifies `sources` and `targets`.
static bool fit_homography_to_inliers(homography *transform, nine_point sources[],
                                      nine_point targets[], int count, float max_residual)
{
    while (count >= MIN_INLIER_PATCHES && homography_fit(transform, sources, targets, count)) {
        float residuals[PATCH_COUNT] = {};
        int worst_index = 0;
        for (int i = 0; i < count; i++) {
            residuals[i] = point_distance(homography_apply(transform, sources[i]), targets[i]);
            worst_index = residuals[i] > residuals[worst_index] ? i : worst_index;
        }
        if (residuals[worst_index] <= max_residual)
            return true;
        sources[worst_index] = sources[--count];
        targets[worst_index] = targets[count];
    }
    return false;
}

// Rejects a homography that was fitted to noise, which may fold the mesh or make it infinite.
static bool is_zoom_plausible(const grid_mesh *mesh, const grid_mesh *previous)
{
    for (int i = 0; i < 4; i++) {
        const float zoom =
            point_distance(mesh_get_corner(mesh, i), mesh_get_corner(mesh, (i + 1) % 4)) /
            point_distance(mesh_get_corner(previous, i), mesh_get_corner(previous, (i + 1) % 4));
        if (!(zoom < MAX_ZOOM_PER_FRAME && zoom > 1 / MAX_ZOOM_PER_FRAME))
            return false;
    }
    return true;
}

// Refines `mesh` at one scale. Each patch spans a third of the grid. Returns false on failure.
static bool align_patches(mesh_tracker *tracker, const image_pyramid *frame, scale_id scale_index,
                          grid_mesh *mesh)
{
    const tracking_scale scale = SCALES[scale_index];
    const int grid_pixels = mesh->size * scale.pixels_per_cell, side = grid_pixels / 3;
    const int margin_pixels = scale.margin * scale.pixels_per_cell;
    extract_tracker_image(tracker, frame, mesh, scale, &tracker->current);
    nine_point sources[PATCH_COUNT], targets[PATCH_COUNT], shift;
    int count = 0;
    for (int i = 0; i < PATCH_COUNT; i++) {
        const int left = i % PATCHES_PER_SIDE * (grid_pixels - side) / (PATCHES_PER_SIDE - 1);
        const int top = i / PATCHES_PER_SIDE * (grid_pixels - side) / (PATCHES_PER_SIDE - 1);
        const float x = ((float)left + (float)side / 2) / (float)scale.pixels_per_cell;
        const float y = ((float)top + (float)side / 2) / (float)scale.pixels_per_cell;
        if (pyramid_contains(frame, mesh_get_point(mesh, x, y), 0) &&
            match_region(&tracker->templates[scale_index], &tracker->current, scale,
                         (square_region){margin_pixels + left, margin_pixels + top, side},
                         &shift)) {
            sources[count] = mesh_get_point(&tracker->keyframe_mesh, x, y);
            targets[count++] = mesh_get_point(mesh, x + shift.x, y + shift.y);
        }
    }
    homography transform;
    if (!fit_homography_to_inliers(&transform, sources, targets, count,
                                   MAX_PATCH_RESIDUAL * mesh_get_cell_size(mesh)))
        return false;
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            mesh->points[row][column] =
                homography_apply(&transform, tracker->keyframe_mesh.points[row][column]);
    return is_zoom_plausible(mesh, &tracker->mesh);
}

// Returns the part of `cell` that excludes its lines, at the finest scale.
static square_region get_cell_interior(int size, int cell)
{
    const tracking_scale scale = SCALES[SCALE_FINE];
    const int inset = scale.pixels_per_cell / 5;
    return (square_region){(scale.margin + cell % size) * scale.pixels_per_cell + inset,
                           (scale.margin + cell / size) * scale.pixels_per_cell + inset,
                           scale.pixels_per_cell - 2 * inset};
}

// Returns the sum, not the mean, of the products of the deviations in `region`.
static float compute_covariance(const tracker_image *first, const tracker_image *second,
                                square_region region)
{
    int32_t first_sum = 0, second_sum = 0;
    for (int y = region.top; y < region.top + region.side; y++)
        for (int x = region.left; x < region.left + region.side; x++) {
            first_sum += first->pixels[y][x];
            second_sum += second->pixels[y][x];
        }
    float unused_energy;
    return compute_dot_product(first, second, region, 0, 0, &unused_energy) -
           (float)first_sum * (float)second_sum / (float)(region.side * region.side);
}

// Returns the energy of a typical digit, and sets `energies` relative to it, which makes them
// independent of blur and lighting.
static float measure_cell_energies(const tracker_image *image, int size, float energies[MAX_CELLS])
{
    float sorted[MAX_CELLS];
    for (int cell = 0; cell < size * size; cell++)
        sorted[cell] = energies[cell] =
            compute_covariance(image, image, get_cell_interior(size, cell));
    const float digit_energy = compute_quantile(sorted, size * size, GIVEN_QUANTILE) + 1;
    for (int cell = 0; cell < size * size; cell++)
        energies[cell] /= digit_energy;
    return digit_energy;
}

// Returns Pearson's correlation, over `cells`, of the square roots of two sets of cell energies.
static float correlate_energy_patterns(const float first[], const float second[], cell_set cells)
{
    float x_sum = 0, y_sum = 0, x_squares = 0, y_squares = 0, products = 0;
    FOR_CELLS (cell, cells) {
        const float x = sqrtf(fmaxf(first[cell], 0)), y = sqrtf(fmaxf(second[cell], 0));
        x_sum += x, y_sum += y;
        x_squares += x * x, y_squares += y * y, products += x * y;
    }
    const float count = (float)count_cells(cells);
    const float variance_product =
        (count * x_squares - x_sum * x_sum) * (count * y_squares - y_sum * y_sum);
    return variance_product > 0 ? (count * products - x_sum * y_sum) / sqrtf(variance_product) : 0;
}

// Finds the changed cells. Returns false if at least half of the marked cells have changed, as on
// the next page of a book. Motion blur also changes every digit, but not which cells have one, so
// such frames are accepted, with no changed cells, up to MAX_BLURRED_FRAMES in succession.
static bool compare_cells(mesh_tracker *tracker, cell_set visible_cells, cell_set *changed_cells)
{
    const int size = tracker->mesh.size;
    float template_energies[MAX_CELLS], energies[MAX_CELLS];
    const float digit_energy = measure_cell_energies(&tracker->current, size, energies);
    const float template_digit_energy =
        measure_cell_energies(&tracker->templates[SCALE_FINE], size, template_energies);
    const float energy_unit = sqrtf(digit_energy * template_digit_energy);
    tracker->sharpness = digit_energy / tracker->keyframe_energy;
    cell_set marked_cells = *changed_cells = (cell_set){};
    FOR_CELLS (cell, visible_cells) {
        const float energy_sum = template_energies[cell] + energies[cell];
        const float covariance =
            compute_covariance(&tracker->templates[SCALE_FINE], &tracker->current,
                               get_cell_interior(size, cell)) /
            energy_unit;
        if (energy_sum - 2 * covariance > MIN_CHANGE_FRACTION * (energy_sum + NOISE_ENERGY))
            add_cell(changed_cells, cell);
        if (fmaxf(template_energies[cell], energies[cell]) > MIN_MARK_ENERGY)
            add_cell(&marked_cells, cell);
    }
    if (2 * count_cells(*changed_cells & marked_cells) < count_cells(marked_cells)) {
        tracker->blurred_frame_count = 0;
        return true;
    }
    *changed_cells = (cell_set){};
    tracker->blurred_frame_count += tracker->blurred_frame_count <= MAX_BLURRED_FRAMES;
    return tracker->blurred_frame_count <= MAX_BLURRED_FRAMES &&
           digit_energy < MAX_BLURRED_ENERGY_RATIO * template_digit_energy &&
           correlate_energy_patterns(template_energies, energies, visible_cells) >
               MIN_PATTERN_CORRELATION;
}

cell_set find_cells_in_frame(const grid_mesh *mesh, const image_pyramid *frame)
{
    const float margin = mesh_get_cell_size(mesh) / 3;
    cell_set cells = {};
    for (int cell = 0; cell < mesh->size * mesh->size; cell++)
        if (pyramid_contains(frame, mesh_get_cell_center(mesh, cell), margin))
            add_cell(&cells, cell);
    return cells;
}

void tracker_init(mesh_tracker *tracker, const image_pyramid *frame, const grid_mesh *mesh)
{
    tracker->keyframe_mesh = tracker->mesh = *mesh;
    tracker->velocity = (nine_point){0, 0};
    for (int scale_index = 0; scale_index < TRACKER_SCALE_COUNT; scale_index++)
        extract_tracker_image(tracker, frame, mesh, SCALES[scale_index],
                              &tracker->templates[scale_index]);
    tracker->current = tracker->templates[SCALE_FINE];
    float energies[MAX_CELLS];
    tracker->keyframe_energy = measure_cell_energies(&tracker->current, mesh->size, energies);
    tracker->sharpness = 1;
    tracker->blurred_frame_count = 0;
}

bool tracker_update(mesh_tracker *tracker, const image_pyramid *frame, cell_set *changed_cells)
{
    grid_mesh mesh = tracker->mesh;
    // Predict half of the previous motion, because a hand-held camera may equally stop or continue.
    translate_mesh(&mesh, point_scale(tracker->velocity, 0.5F));
    tracker->velocity = (nine_point){0, 0};
    align_whole_grid(tracker, frame, &mesh);
    if (!align_patches(tracker, frame, SCALE_MEDIUM, &mesh) ||
        !align_patches(tracker, frame, SCALE_FINE, &mesh))
        return false;
    extract_tracker_image(tracker, frame, &mesh, SCALES[SCALE_FINE], &tracker->current);
    if (!compare_cells(tracker, find_cells_in_frame(&mesh, frame), changed_cells))
        return false;
    const int middle = mesh.size / 2;
    tracker->velocity =
        point_sub(mesh.points[middle][middle], tracker->mesh.points[middle][middle]);
    tracker->mesh = mesh;
    return true;
}

void tracker_update_template(mesh_tracker *tracker, cell_set cells)
{
    FOR_CELLS (cell, cells) {
        const square_region region = get_cell_interior(tracker->mesh.size, cell);
        for (int y = region.top; y < region.top + region.side; y++)
            memcpy(&tracker->templates[SCALE_FINE].pixels[y][region.left],
                   &tracker->current.pixels[y][region.left], (size_t)region.side * sizeof(int16_t));
    }
}
