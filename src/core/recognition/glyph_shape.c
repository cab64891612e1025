// Computes a glyph's shape from the image moments of its foreground.
#include "core/recognition/glyph_shape.h"

#include "core/base/clamp.h"
#include "core/base/simd.h"
#include "core/geometry/point.h"

// A lower value of a foreground_map is paper texture, and is set to 0.
constexpr float MIN_FOREGROUND = 0.25F;

// A row or column near the edge of the glyph area is a grid line if nearly all of it is foreground.
constexpr int MAX_LINE_GAP = 3;   // pixels
constexpr int MAX_LINE_INSET = 6; // pixels

constexpr int TEMPLATE_NORM = INT16_MAX / 2; // Euclidean; dot products then fit in 32 bits

typedef struct {
    float values[TILE_SIZE][TILE_SIZE]; // contrast, divided by the glyph's peak contrast
} foreground_map;

// Erases the columns (`axis` 0) or rows from one side of the glyph area to its innermost grid line,
// and one more for the line's blur. `direction` is 1 for the left or top side, and -1 otherwise.
static void erase_grid_line(foreground_map *foreground, int axis, int direction)
{
    const int start = axis ? (direction > 0 ? GLYPH_AREA_TOP : GLYPH_AREA_BOTTOM - 1)
                           : (direction > 0 ? GLYPH_AREA_LEFT : GLYPH_AREA_RIGHT - 1);
    const int first = axis ? GLYPH_AREA_LEFT : GLYPH_AREA_TOP;
    const int length =
        axis ? GLYPH_AREA_RIGHT - GLYPH_AREA_LEFT : GLYPH_AREA_BOTTOM - GLYPH_AREA_TOP;
    int last_inset = -1;
    for (int inset = 0; inset < MAX_LINE_INSET; inset++) {
        const int position = start + direction * inset;
        int foreground_count = 0;
        for (int i = first; i < first + length; i++)
            foreground_count +=
                (axis ? foreground->values[position][i] : foreground->values[i][position]) > 0;
        last_inset = foreground_count >= length - MAX_LINE_GAP ? inset + 1 : last_inset;
    }
    for (int inset = 0; inset <= last_inset; inset++)
        for (int i = first; i < first + length; i++)
            *(axis ? &foreground->values[start + direction * inset][i]
                   : &foreground->values[i][start + direction * inset]) = 0;
}

VECTORIZED static void compute_foreground_map(const cell_image *cell, float peak_contrast,
                                              foreground_map *foreground)
{
    const float gain = get_foreground_contrast(cell, cell->background - 1) /
                       copysignf(fmaxf(fabsf(peak_contrast), 0.01F), peak_contrast);
    *foreground = (foreground_map){};
    for (int y = GLYPH_AREA_TOP; y < GLYPH_AREA_BOTTOM; y++)
        for (int x = GLYPH_AREA_LEFT; x < GLYPH_AREA_RIGHT; x++) {
            float value = gain * (cell->background - (float)cell->gray.pixels[y][x]);
            foreground->values[y][x] = value > MIN_FOREGROUND ? value : 0;
        }
    for (int side = 0; side < 4; side++)
        erase_grid_line(foreground, side / 2, side % 2 ? 1 : -1);
}

// Returns the height in cells, by counting rows outwards from `center_y` up to a gap of two rows.
static float measure_height(const foreground_map *foreground, int center_y)
{
    float row_count = 0;
    for (int direction = -1; direction <= 1; direction += 2)
        for (int y = center_y + (direction > 0), gap = 0;
             y >= GLYPH_AREA_TOP && y < GLYPH_AREA_BOTTOM && gap < 2; y += direction) {
            float maximum = 0;
            for (int x = GLYPH_AREA_LEFT; x < GLYPH_AREA_RIGHT; x++)
                maximum = foreground->values[y][x] > maximum ? foreground->values[y][x] : maximum;
            const float row_fraction = clamp(maximum / MIN_FOREGROUND - 1, 0, 1);
            gap = row_fraction > 0 ? 0 : gap + 1;
            row_count += row_fraction;
        }
    return row_count / TILE_CELL_SIZE;
}

// Sums for each column, which the compiler can vectorize.
typedef struct {
    float mass[TILE_SIZE];
    float moment[TILE_SIZE];    // the first moment in y
    float perimeter[TILE_SIZE]; // the gradient magnitude
} column_sums;

VECTORIZED static void sum_columns(const foreground_map *restrict foreground,
                                   column_sums *restrict sums)
{
    for (int y = GLYPH_AREA_TOP; y < GLYPH_AREA_BOTTOM; y++)
        for (int x = GLYPH_AREA_LEFT; x < GLYPH_AREA_RIGHT; x++) {
            const float value = foreground->values[y][x];
            const float x_gradient = foreground->values[y][x + 1] - value,
                        y_gradient = foreground->values[y + 1][x] - value;
            sums->mass[x] += value;
            sums->moment[x] += value * ((float)y + 0.5F);
            sums->perimeter[x] += sqrtf(x_gradient * x_gradient + y_gradient * y_gradient);
        }
}

static void measure_moments(const foreground_map *foreground, glyph_shape *shape)
{
    column_sums sums = {};
    sum_columns(foreground, &sums);
    float mass = 1e-3F;
    float perimeter = 1e-3F;
    float xx_moment = 0;
    float xy_moment = 0;
    nine_point moment = {0, 0};
    for (int x = GLYPH_AREA_LEFT; x < GLYPH_AREA_RIGHT; x++) {
        const float center_x = (float)x + 0.5F;
        mass += sums.mass[x];
        moment = point_add(moment, (nine_point){sums.mass[x] * center_x, sums.moment[x]});
        xx_moment += sums.mass[x] * center_x * center_x;
        xy_moment += sums.moment[x] * center_x;
        perimeter += sums.perimeter[x];
    }
    const nine_point centroid = point_scale(moment, 1 / mass);
    const nine_point tile_center = {TILE_SIZE / 2.0F, TILE_SIZE / 2.0F};
    shape->center = point_scale(point_sub(centroid, tile_center), 1.0F / TILE_CELL_SIZE);
    shape->height = measure_height(foreground, (int)centroid.y);

    // The width of a solid bar with the same variance.
    shape->width =
        sqrtf(12 * fmaxf(xx_moment / mass - centroid.x * centroid.x, 0)) / TILE_CELL_SIZE;
    shape->mass = mass / (TILE_CELL_SIZE * TILE_CELL_SIZE);
    shape->slant = (xy_moment / mass - centroid.x * centroid.y) /
                   (TILE_CELL_SIZE * TILE_CELL_SIZE) /
                   fmaxf(shape->height * shape->height / 12, 0.005F);
    shape->stroke_width = 2 * mass / perimeter / TILE_CELL_SIZE;
}

// Downsamples by 2, with sub-pixel alignment to `center`.
VECTORIZED static void make_template(const foreground_map *foreground, nine_point center,
                                     glyph_template *template)
{
    const float left =
        fminf(fmaxf(TILE_SIZE / 2.0F + center.x * TILE_CELL_SIZE - TEMPLATE_WIDTH, 0),
              TILE_SIZE - 2 * TEMPLATE_WIDTH - 2);
    const float top =
        fminf(fmaxf(TILE_SIZE / 2.0F + center.y * TILE_CELL_SIZE - TEMPLATE_HEIGHT, 0),
              TILE_SIZE - 2 * TEMPLATE_HEIGHT - 2);
    const float x_weights[2] = {1 - (left - floorf(left)), left - floorf(left)};
    const float y_weights[2] = {1 - (top - floorf(top)), top - floorf(top)};
    float values[TEMPLATE_PIXEL_COUNT];
    float sum = 0;
    float square_sum = 0;
    for (int row = 0; row < TEMPLATE_HEIGHT; row++) {
        const float (*source_rows)[TILE_SIZE] = &foreground->values[(int)top + 2 * row];
        float blended_row[TILE_SIZE];
        for (int x = 0; x < TILE_SIZE; x++)
            blended_row[x] = y_weights[0] * source_rows[0][x] + source_rows[1][x] +
                             y_weights[1] * source_rows[2][x];
        for (int column = 0; column < TEMPLATE_WIDTH; column++) {
            const float *source = &blended_row[(int)left + 2 * column];
            const float value = x_weights[0] * source[0] + source[1] + x_weights[1] * source[2];
            values[row * TEMPLATE_WIDTH + column] = value;
            sum += value;
            square_sum += value * value;
        }
    }
    const float norm = sqrtf(fmaxf(square_sum - sum * sum / TEMPLATE_PIXEL_COUNT, 1e-2F));
    for (int i = 0; i < TEMPLATE_PIXEL_COUNT; i++)
        template->pixels[i] =
            (int16_t)(TEMPLATE_NORM * (values[i] - sum / TEMPLATE_PIXEL_COUNT) / norm);
}

glyph_shape measure_glyph_shape(const cell_image *cell)
{
    // The glyph may be lighter than its cell, as when an app highlights the selected digit.
    glyph_shape shape = {.peak_contrast = cell->light_contrast > 2 * cell->dark_contrast
                                              ? -cell->light_contrast
                                              : cell->dark_contrast};
    foreground_map foreground;
    compute_foreground_map(cell, shape.peak_contrast, &foreground);
    measure_moments(&foreground, &shape);
    make_template(&foreground, shape.center, &shape.template);
    return shape;
}

float correlate_templates(const glyph_template *first, const glyph_template *second)
{
    int32_t sum = 0;
    for (int i = 0; i < TEMPLATE_PIXEL_COUNT; i++)
        sum += first->pixels[i] * second->pixels[i];
    return (float)sum / (float)(TEMPLATE_NORM * TEMPLATE_NORM);
}
