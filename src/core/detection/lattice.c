// Breadth-first growth of a lattice: predict an intersection, snap it to its lines, and verify it.
#include "core/detection/lattice.h"

#include "core/base/clamp.h"
#include "core/geometry/point.h"

#include <stdlib.h>
#include <string.h>

constexpr int DIRECTION_COUNT = 4; // left, right, up and down

// Gaps are bridged only if the number of detected intersections is between these two.
constexpr int MIN_COUNT_TO_BRIDGE_GAPS = 24;
constexpr int COMPLETE_GRID_COUNT = 92; // of the 100 of a 9 x 9 grid

// Growth stops where the cells are this much larger or smaller than the seed.
constexpr float MAX_SCALE_RATIO = 3;

// Limits for taking an intersection from the corner of an adjacent quad. Distances are in cells.
constexpr float MAX_STEP_RATIO = 1.75F; // to the predicted step; 2 would be two merged cells
constexpr float MIN_QUAD_CORNER_OFFSET = 0.15F; // snapping the prediction finds a nearer line
constexpr float MAX_CORNER_DISTANCE = 0.2F;     // between a quad's corner and the same intersection

// Weights in a prediction, where a detected edge or intersection has 1.
constexpr float PREDICTED_EDGE_WEIGHT = 0.05F;
constexpr float PREDICTED_POINT_WEIGHT = 0.1F;

// A connecting edge needs this multiple of MIN_LINE_SUPPORT, because one false edge lets the
// lattice grow into adjacent text.
constexpr float CONNECTION_SUPPORT_RATIO = 1.2F;

// A seed's corners are imprecise, so they are snapped with a wide radius and then a narrow one.
static const float SEED_SEARCH_FRACTIONS[2] = {0.9F, 0.5F};

// The intersections that remain to be tried, in first-in, first-out order.
typedef struct {
    uint8_t items[DIRECTION_COUNT * LARGE_LATTICE_SIDE * LARGE_LATTICE_SIDE][2]; // row and column
    int head, tail;
} index_queue;

static lattice_index get_neighbor(lattice_index index, int direction)
{
    return offset_index(index, direction / 2, direction % 2 ? 1 : -1);
}

static nine_point get_point(const line_lattice *lattice, lattice_index index)
{
    return lattice->points[index.row][index.column];
}

// Takes the weighted mean of the parallel edges in a 5 x 5 neighborhood.
nine_point lattice_estimate_step(const line_lattice *lattice, lattice_index index, int axis)
{
    // Indexed by axial and lateral distance. Edges that are side by side span the same two lines,
    // so they have more weight than collinear ones.
    static const float weights[3][3] = {
        {1, 0.5F, 0.15F}, {0.12F, 0.06F, 0.02F}, {0.01F, 0.005F, 0.002F}};
    float total_weight = 1e-4F;
    nine_point sum = point_scale(lattice->seed_steps[axis], total_weight);
    // Indexed by the lesser state of the edge's ends.
    static const float state_weights[] = {[INTERSECTION_PREDICTED] = PREDICTED_EDGE_WEIGHT,
                                          [INTERSECTION_DETECTED] = 1};
    const int axial = axis ? index.row : index.column, lateral = axis ? index.column : index.row;
    const int last_axial = min_int(axial + 2, lattice->side - 2);
    const int last_lateral = min_int(lateral + 2, lattice->side - 1);
    for (int i = max_int(axial - 2, 0); i <= last_axial; i++)
        for (int j = max_int(lateral - 2, 0); j <= last_lateral; j++) {
            const lattice_index start = axis ? (lattice_index){i, j} : (lattice_index){j, i};
            const lattice_index end = axis ? (lattice_index){i + 1, j} : (lattice_index){j, i + 1};
            const int state = min_int(lattice->states[start.row][start.column],
                                      lattice->states[end.row][end.column]);
            if (state == INTERSECTION_UNKNOWN)
                continue;
            const float weight = weights[abs(i - axial)][abs(j - lateral)] * state_weights[state];
            sum = point_add_scaled(
                sum, point_sub(get_point(lattice, end), get_point(lattice, start)), weight);
            total_weight += weight;
        }
    return point_scale(sum, 1 / total_weight);
}

// Returns the weighted mean of the positions that the neighbors of `index` predict for it.
static nine_point predict_point(const line_lattice *lattice, lattice_index index)
{
    nine_point sum = {0, 0};
    float total_weight = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        lattice_index neighbor = get_neighbor(index, direction);
        if (!lattice_has_point(lattice, neighbor))
            continue;
        bool is_after = direction % 2;
        nine_point step =
            lattice_estimate_step(lattice, is_after ? index : neighbor, direction / 2);
        float weight = lattice_is_detected(lattice, neighbor) ? 1 : PREDICTED_POINT_WEIGHT;
        sum = point_add_scaled(
            sum, point_add_scaled(get_point(lattice, neighbor), step, is_after ? -1 : 1), weight);
        total_weight += weight;
    }
    return point_scale(sum, 1 / total_weight);
}

// If `start` and `end` match two adjacent corners of `quad`, sets `opposite` to the other two,
// beginning with the one adjacent to `start`, and returns true.
static bool find_opposite_corners(const seed_quad *quad, nine_point start, nine_point end,
                                  nine_point opposite[2])
{
    const float max_distance = MAX_CORNER_DISTANCE * quad->size;
    for (int i = 0; i < 4; i++)
        for (int stride = 1; stride <= 3 && point_distance(quad->corners[i], start) < max_distance;
             stride += 2)
            if (point_distance(quad->corners[(i + stride) % 4], end) < max_distance) {
                opposite[0] = quad->corners[(i + 4 - stride) % 4];
                opposite[1] = quad->corners[(i + 2) % 4];
                return true;
            }
    return false;
}

// `point` is the prediction for an intersection adjacent to `edge_start`. If a quad that borders
// the edge has its corner at a clearly different position, moves `point` there and returns true.
static bool match_quad_on_edge(const line_lattice *lattice, lattice_index edge_start,
                               lattice_index edge_end, nine_point *point)
{
    const nine_point start = get_point(lattice, edge_start);
    const nine_point predicted_step = point_sub(*point, start);
    const nine_point center = point_lerp(get_point(lattice, edge_end), *point, 0.5F);
    const float length = point_length(predicted_step);
    for (int i = -1; (i = find_next_seed_near(lattice->seeds, center, length / 2, i)) >= 0;) {
        nine_point opposite[2];
        if (!find_opposite_corners(&lattice->seeds->items[i], start, get_point(lattice, edge_end),
                                   opposite))
            continue;
        const float step_ratio = point_distance(opposite[0], start) / length;
        const float offset = point_distance(opposite[0], *point) / length;
        if (step_ratio < MAX_STEP_RATIO && step_ratio > 1 / MAX_STEP_RATIO &&
            offset > MIN_QUAD_CORNER_OFFSET && offset < 1) {
            *point = opposite[0];
            return true;
        }
    }
    return false;
}

// Tries match_quad_on_edge() with each detected edge of the cells around `index`.
static bool match_adjacent_quad(const line_lattice *lattice, lattice_index index, nine_point *point)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const lattice_index edge_start = get_neighbor(index, direction);
            const int edge_axis = 1 - direction / 2;
            if (lattice_is_detected(lattice, edge_start) &&
                lattice_is_detected(lattice, offset_index(edge_start, edge_axis, sign)) &&
                match_quad_on_edge(lattice, edge_start, offset_index(edge_start, edge_axis, sign),
                                   point))
                return true;
        }
    return false;
}

static bool is_scale_plausible(const line_lattice *lattice, const nine_point steps[2])
{
    float area_ratio = point_cross(steps[0], steps[1]) /
                       point_cross(lattice->seed_steps[0], lattice->seed_steps[1]);
    float max_area_ratio = MAX_SCALE_RATIO * MAX_SCALE_RATIO;
    return area_ratio < max_area_ratio && area_ratio > 1 / max_area_ratio;
}

// Snaps `point` to a row line and a column line. Returns whether both were found.
static bool snap_to_intersection(const line_probe *probe, nine_point *point,
                                 const nine_point steps[2], float search_fraction)
{
    bool has_row_line = snap_to_line(probe, point, steps[0], steps[1], search_fraction);
    bool has_column_line = snap_to_line(probe, point, steps[1], steps[0], search_fraction);
    return has_row_line && has_column_line;
}

// Returns whether a line connects `point` to any neighbor of `index`.
static bool is_connected(const line_lattice *lattice, lattice_index index, nine_point point,
                         const nine_point steps[2])
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        lattice_index neighbor = get_neighbor(index, direction);
        if (lattice_has_point(lattice, neighbor) &&
            probe_edge(&lattice->probe, get_point(lattice, neighbor), point,
                       steps[1 - direction / 2])
                    .support > CONNECTION_SUPPORT_RATIO * MIN_LINE_SUPPORT)
            return true;
    }
    return false;
}

static void enqueue_neighbors(const line_lattice *lattice, index_queue *queue, lattice_index index)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        lattice_index neighbor = get_neighbor(index, direction);
        if (lattice_contains(lattice, neighbor)) {
            queue->items[queue->tail][0] = (uint8_t)neighbor.row;
            queue->items[queue->tail++][1] = (uint8_t)neighbor.column;
        }
    }
}

static void add_intersection(line_lattice *lattice, index_queue *queue, lattice_index index,
                             nine_point point)
{
    lattice->points[index.row][index.column] = point;
    lattice->states[index.row][index.column] = INTERSECTION_DETECTED;
    lattice->detected_count++;
    enqueue_neighbors(lattice, queue, index);
}

// Adds the intersection `index` if the image has one near `point`, and returns whether it did.
static bool try_add_intersection(line_lattice *lattice, index_queue *queue, lattice_index index,
                                 nine_point point)
{
    const nine_point steps[2] = {lattice_estimate_step(lattice, index, 0),
                                 lattice_estimate_step(lattice, index, 1)};
    const bool is_valid = is_scale_plausible(lattice, steps) &&
                          pyramid_contains(lattice->probe.pyramid, point, 0) &&
                          snap_to_intersection(&lattice->probe, &point, steps, 1) &&
                          is_connected(lattice, index, point, steps);
    if (is_valid)
        add_intersection(lattice, queue, index, point);
    return is_valid;
}

// Hand-drawn rows are too uneven to predict, so the corner of an adjacent quad takes precedence
// over the prediction. In a lattice of boxes the prediction is tried first, because the quad may
// consist of merged cells.
static void detect_intersection(line_lattice *lattice, index_queue *queue, lattice_index index)
{
    const nine_point predicted = predict_point(lattice, index);
    nine_point quad_corner = predicted;
    if (!match_adjacent_quad(lattice, index, &quad_corner))
        try_add_intersection(lattice, queue, index, predicted);
    else if (lattice->probe.line_spacing == 1 ||
             !try_add_intersection(lattice, queue, index, predicted))
        try_add_intersection(lattice, queue, index, quad_corner);
}

// Adds the four corners of `seed` at the center of the lattice, if all of them snap to lines.
static void add_seed_corners(line_lattice *lattice, index_queue *queue, const seed_quad *seed)
{
    static const lattice_index offsets[4] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const int middle = lattice->side / 2 - 1;
    nine_point corners[4];
    memcpy(corners, seed->corners, sizeof corners);
    for (int pass = 0; pass < 2; pass++) {
        compute_quad_steps(corners, lattice->seed_steps);
        for (int i = 0; i < 4; i++)
            if (!snap_to_intersection(&lattice->probe, &corners[i], lattice->seed_steps,
                                      SEED_SEARCH_FRACTIONS[pass]))
                return;
    }
    for (int i = 0; i < 4; i++)
        add_intersection(lattice, queue,
                         (lattice_index){middle + offsets[i].row, middle + offsets[i].column},
                         corners[i]);
}

// An intersection that is not detected is queued again when another of its neighbors is.
static void process_queue(line_lattice *lattice, index_queue *queue)
{
    while (queue->head < queue->tail) {
        const uint8_t *next = queue->items[queue->head++];
        const lattice_index index = {next[0], next[1]};
        if (!lattice_has_point(lattice, index))
            detect_intersection(lattice, queue, index);
    }
}

// Continues the growth past a thin line that a scanner or a fold has erased, by temporarily
// predicting one ring.
static void bridge_gaps(line_lattice *lattice, index_queue *queue)
{
    lattice_extend(lattice);
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++)
            if (lattice->states[row][column] == INTERSECTION_PREDICTED)
                enqueue_neighbors(lattice, queue, (lattice_index){row, column});
    process_queue(lattice, queue);
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++)
            if (lattice->states[row][column] == INTERSECTION_PREDICTED)
                lattice->states[row][column] = INTERSECTION_UNKNOWN;
}

void lattice_grow(line_lattice *lattice, const line_probe *probe, const seed_list *seeds,
                  const seed_quad *seed)
{
    index_queue queue;
    queue.head = queue.tail = 0;
    lattice->probe = *probe;
    lattice->seeds = seeds;
    lattice->detected_count = 0;
    memset(lattice->states, INTERSECTION_UNKNOWN, sizeof lattice->states);
    add_seed_corners(lattice, &queue, seed);
    process_queue(lattice, &queue);
    if (probe->line_spacing == 1 && lattice->detected_count >= MIN_COUNT_TO_BRIDGE_GAPS &&
        lattice->detected_count < COMPLETE_GRID_COUNT)
        bridge_gaps(lattice, &queue);
}

static bool has_neighbor_point(const line_lattice *lattice, lattice_index index)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (lattice_has_point(lattice, get_neighbor(index, direction)))
            return true;
    return false;
}

// The states are updated after all the predictions, so that none depends on another.
void lattice_extend(line_lattice *lattice)
{
    bool is_in_ring[LARGE_LATTICE_SIDE][LARGE_LATTICE_SIDE];
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++) {
            const lattice_index index = {row, column};
            is_in_ring[row][column] =
                !lattice_has_point(lattice, index) && has_neighbor_point(lattice, index);
            if (is_in_ring[row][column])
                lattice->points[row][column] = predict_point(lattice, index);
        }
    for (int row = 0; row < lattice->side; row++)
        for (int column = 0; column < lattice->side; column++)
            if (is_in_ring[row][column])
                lattice->states[row][column] = INTERSECTION_PREDICTED;
}

line_range lattice_find_line_range(const line_lattice *lattice, int axis)
{
    int counts[LARGE_LATTICE_SIDE] = {};
    int fullest = 0;
    for (int line = 0; line < lattice->side; line++) {
        for (int i = 0; i < lattice->side; i++)
            counts[line] +=
                lattice->states[axis ? line : i][axis ? i : line] == INTERSECTION_DETECTED;
        fullest = counts[line] > counts[fullest] ? line : fullest;
    }
    line_range range = {.first = fullest, .last = fullest};
    while (range.first > 0 && 2 * counts[range.first - 1] > counts[fullest])
        range.first--;
    while (range.last + 1 < lattice->side && 2 * counts[range.last + 1] > counts[fullest])
        range.last++;
    return range;
}
