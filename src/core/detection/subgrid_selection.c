// Scores each position of a subgrid in a lattice by its lines, and validates the best one.
//
// A subgrid has `span` lattice steps per side, and `origin` is its top left intersection. A band is
// one column (`axis` 0) or row (`axis` 1) of its cells. The coverage of a set of edges is the
// fraction of them that is detected.
#include "core/detection/subgrid_selection.h"

#include "core/base/clamp.h"
#include "core/detection/cut_off_subgrid.h"
#include "core/detection/lattice_plane.h"
#include "core/detection/refine_mesh.h"
#include "core/geometry/point.h"
#include "core/puzzle/spec.h"

constexpr int PREDICTED_RING_COUNT = 3; // added around a lattice that may contain a 9 x 9 grid
constexpr int MAX_MISSING_LINES = 3;    // thin lines, in a grid of at least 9 x 9
constexpr int MIN_CELL_PIXELS = 4;
constexpr int MIN_SUBGRID_SIZE = 4;
constexpr int MAX_ADJACENT_GRIDS = 6;
constexpr int SAMURAI_SIDE_BOXES = 7;
constexpr int SAMURAI_OFFSET_BOXES = 2; // from a corner part to the center part, on each axis

// Limits on the number of detected intersections in the lattice.
constexpr float MIN_CLASSIC_DETECTED_FRACTION = 0.25F; // of all those of a 9 x 9 subgrid
constexpr float MIN_OTHER_DETECTED_FRACTION = 0.9F;    // of the inner ones, for other sizes
constexpr int MIN_SAMURAI_DETECTED_COUNT = 40;         // in a lattice of boxes
constexpr int MAX_SMALL_GRID_DETECTED_COUNT = 120;     // for sizes below 9 x 9
constexpr int MAX_DETECTED_COUNT = 640; // more indicates graph paper, or grids that nearly touch

constexpr float MIN_TOTAL_COVERAGE = 0.62F; // of all inner edges
constexpr float MIN_LINE_COVERAGE = 0.25F;  // of each line and each band
// An edge counts as partly detected within this range of support, centered on MIN_LINE_SUPPORT.
constexpr float COVERAGE_RAMP_WIDTH = 0.4F;

// The lines continue past a border if a band outside it has this coverage, and this depth relative
// to the last band inside.
constexpr float MIN_CONTINUATION_COVERAGE = 0.7F;
constexpr float MIN_CONTINUATION_DEPTH_RATIO = 0.6F;

// The weights in compute_subgrid_score(), where the coverage of the lines has 1.
constexpr float WORST_BAND_WEIGHT = 0.2F;
constexpr float BOX_DEPTH_WEIGHT = 0.5F;
constexpr float BORDER_DEPTH_WEIGHT = 0.1F; // for other sizes; a bold border may be a box line
constexpr float LOG_DEPTH_WEIGHT = 0.1F;

typedef struct {
    // [axis][row][column]: the edge from that intersection to the next column (0) or row (1).
    line_evidence evidence[2][LARGE_LATTICE_SIDE][LARGE_LATTICE_SIDE];
    const line_lattice *lattice;
    int span; // of the subgrid being searched for; 3 in a lattice of boxes
} edge_map;

typedef struct {
    float coverage;
    float depth; // the mean, in gray levels
} edge_statistics;

// Extends the lattice by `ring_count` predicted rings, and probes all its edges inside the image.
static void measure_edges(line_lattice *lattice, int ring_count, edge_map *edges)
{
    for (int ring = 0; ring < ring_count; ring++)
        lattice_extend(lattice);
    edges->lattice = lattice;
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < lattice->side * lattice->side; i++) {
            lattice_index start = {i / lattice->side, i % lattice->side};
            lattice_index end = offset_index(start, axis, 1);
            edges->evidence[axis][start.row][start.column] = (line_evidence){};
            if (!lattice_has_point(lattice, start) || !lattice_has_point(lattice, end))
                continue;
            nine_point start_point = lattice->points[start.row][start.column];
            nine_point end_point = lattice->points[end.row][end.column];
            if (pyramid_contains(lattice->probe.pyramid, point_lerp(start_point, end_point, 0.5F),
                                 0))
                edges->evidence[axis][start.row][start.column] =
                    probe_edge(&lattice->probe, start_point, end_point,
                               lattice_estimate_step(lattice, start, 1 - axis));
        }
}

// Averages `count` edges that are parallel to `axis`. The first begins at `start`, and each of the
// others `stride` steps further along `stride_axis`.
static edge_statistics average_edges(const edge_map *edges, int axis, lattice_index start,
                                     int stride_axis, int stride, int count)
{
    edge_statistics sum = {0, 0};
    for (int i = 0; i < count; i++) {
        lattice_index index = offset_index(start, stride_axis, i * stride);
        if (!lattice_contains(edges->lattice, index))
            continue;
        line_evidence edge = edges->evidence[axis][index.row][index.column];
        sum.coverage += clamp(0.5F + (edge.support - MIN_LINE_SUPPORT) / COVERAGE_RAMP_WIDTH, 0, 1);
        sum.depth += edge.depth > 0 ? edge.depth : 0;
    }
    return (edge_statistics){sum.coverage / (float)count, sum.depth / (float)count};
}

// The positions of the box lines are known only for a 9 x 9 grid.
static bool has_known_boxes(const edge_map *edges)
{
    return edges->span * edges->lattice->probe.line_spacing == CLASSIC_SIZE;
}

// For other sizes, only the borders count as box lines.
static bool is_box_line(const edge_map *edges, int line)
{
    return line % (has_known_boxes(edges) ? edges->span / 3 : edges->span) == 0;
}

// Averages the edges of one line, numbered from 0 to `span`.
static edge_statistics average_line(const edge_map *edges, lattice_index origin, int axis, int line)
{
    return average_edges(edges, axis, offset_index(origin, 1 - axis, line), axis, 1, edges->span);
}

// Averages the inner edges that cross `band`, which may be outside the subgrid.
static edge_statistics average_band(const edge_map *edges, lattice_index origin, int axis, int band)
{
    lattice_index start = offset_index(offset_index(origin, axis, band), 1 - axis, 1);
    return average_edges(edges, axis, start, 1 - axis, 1, edges->span - 1);
}

// Like average_band(), but only for the two inner box lines if `span` is 9.
static edge_statistics average_band_box_lines(const edge_map *edges, lattice_index origin, int axis,
                                              int band)
{
    if (edges->span != CLASSIC_SIZE)
        return average_band(edges, origin, axis, band);
    const int box_span = 3;
    lattice_index start = offset_index(offset_index(origin, axis, band), 1 - axis, box_span);
    return average_edges(edges, axis, start, 1 - axis, box_span, 2);
}

// Rewards coverage, and box lines that are bolder than the others, which is the only cue on graph
// paper or beside an app's keypad. A band with low coverage is probably the gap between two grids.
static float compute_subgrid_score(const edge_map *edges, lattice_index origin)
{
    float coverage = 0;
    float box_depth = 0;
    float total_depth = 1;
    float worst_band_coverage = 1;
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i <= edges->span; i++) {
            edge_statistics line = average_line(edges, origin, axis, i);
            coverage += line.coverage / (float)(2 * (edges->span + 1));
            box_depth += is_box_line(edges, i) ? line.depth : 0;
            total_depth += line.depth;
            if (i < edges->span)
                worst_band_coverage =
                    fminf(worst_band_coverage, average_band(edges, origin, axis, i).coverage);
        }
    const float box_weight = !has_known_boxes(edges) ? BORDER_DEPTH_WEIGHT : BOX_DEPTH_WEIGHT;
    return coverage + WORST_BAND_WEIGHT * worst_band_coverage +
           box_weight * box_depth / total_depth + LOG_DEPTH_WEIGHT * logf(total_depth);
}

static bool has_all_points(const edge_map *edges, lattice_index origin)
{
    for (int i = 0; i <= edges->span; i++)
        for (int j = 0; j <= edges->span; j++)
            if (!lattice_has_point(edges->lattice,
                                   (lattice_index){origin.row + i, origin.column + j}))
                return false;
    return true;
}

// Returns {-1, -1} if the lattice has no complete subgrid.
static lattice_index find_best_origin(const edge_map *edges)
{
    lattice_index best_origin = {-1, -1};
    float best_score = -1;

    // The outermost ring is excluded, because it is needed to test whether the lines continue.
    for (int row = 1; row + edges->span + 1 < edges->lattice->side; row++)
        for (int column = 1; column + edges->span + 1 < edges->lattice->side; column++) {
            const lattice_index origin = {row, column};
            const float score =
                has_all_points(edges, origin) ? compute_subgrid_score(edges, origin) : -1;
            if (score > best_score) {
                best_score = score;
                best_origin = origin;
            }
        }
    return best_origin;
}

// Requires coverage in every band and every inner box line, and in all but a few thin lines.
static bool has_sufficient_coverage(const edge_map *edges, lattice_index origin)
{
    const float min_coverage = edges->span == 3 ? 2 * MIN_LINE_COVERAGE : MIN_LINE_COVERAGE;
    float coverage = 0;
    int missing_count = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < edges->span; i++) {
            const float band_coverage = average_band(edges, origin, axis, i).coverage;
            const bool is_missing =
                i > 0 && average_line(edges, origin, axis, i).coverage < min_coverage;
            if (band_coverage < min_coverage || (is_missing && is_box_line(edges, i)))
                return false;
            missing_count += is_missing;
            coverage += band_coverage / (float)(2 * edges->span);
        }
    return coverage >= MIN_TOTAL_COVERAGE &&
           missing_count <= (edges->span < CLASSIC_SIZE ? 0 : MAX_MISSING_LINES);
}

// Returns whether the lines parallel to `axis` continue `distance` steps past either border.
static bool has_continuing_lines(const edge_map *edges, lattice_index origin, int axis,
                                 int distance)
{
    for (int end = 0; end < 2; end++) {
        int outer_band = end ? edges->span - 1 + distance : -distance;
        float inner_depth =
            average_band_box_lines(edges, origin, axis, end ? edges->span - 1 : 0).depth;
        if (average_band(edges, origin, axis, outer_band).coverage > MIN_CONTINUATION_COVERAGE &&
            average_band_box_lines(edges, origin, axis, outer_band).depth >
                MIN_CONTINUATION_DEPTH_RATIO * inner_depth)
            return true;
    }
    return false;
}

// Lines that continue along one axis may belong to a keypad. The subgrid is part of a larger grid
// if they continue along both axes, or up to the bounds of the lattice.
static bool is_part_of_larger_grid(const edge_map *edges, lattice_index origin)
{
    const bool continues_horizontally = has_continuing_lines(edges, origin, 0, 1);
    const bool continues_vertically = has_continuing_lines(edges, origin, 1, 1);
    const int max_origin = edges->lattice->side - edges->span - 2;
    // The best subgrid may be up to one box away from the bounds.
    const int tolerance = edges->span / 3;
    return (continues_horizontally && continues_vertically) ||
           (continues_horizontally &&
            (origin.column <= tolerance || origin.column > max_origin - tolerance)) ||
           (continues_vertically &&
            (origin.row <= tolerance || origin.row > max_origin - tolerance));
}

// Builds the mesh in the next free item of `subgrids`, without incrementing their count.
static grid_mesh *build_mesh(const edge_map *edges, lattice_index origin, subgrid_list *subgrids)
{
    const line_lattice *lattice = edges->lattice;
    const int line_spacing = lattice->probe.line_spacing;
    grid_mesh *mesh = &subgrids->items[subgrids->count];
    *mesh = (grid_mesh){.size = edges->span * line_spacing};
    for (int row = 0; row <= mesh->size; row += line_spacing)
        for (int column = 0; column <= mesh->size; column += line_spacing)
            mesh->points[row][column] = lattice->points[origin.row + row / line_spacing]
                                                       [origin.column + column / line_spacing];
    if (line_spacing > 1)
        mesh_divide_boxes(mesh);
    return mesh;
}

// Appends the subgrid at `origin` if it is valid or cut off. Returns whether it is valid.
static bool try_add_subgrid(const edge_map *edges, lattice_index origin, subgrid_list *subgrids)
{
    const line_lattice *lattice = edges->lattice;
    grid_mesh *mesh = build_mesh(edges, origin, subgrids);
    if (mesh_get_cell_size(mesh) < MIN_CELL_PIXELS)
        return false;
    if (is_mesh_cut_off(lattice->probe.pyramid, mesh)) {
        const bool is_probable = edges->span >= CLASSIC_SIZE &&
                                 2 * lattice->detected_count > (mesh->size + 1) * (mesh->size + 1);
        subgrids->has_cut_off_grid |= is_probable;
        subgrids->count += is_probable;
        return false;
    }
    if (!has_sufficient_coverage(edges, origin))
        return false;
    mesh_refine(mesh, &lattice->probe);
    subgrids->count++;
    return true;
}

static bool has_enough_intersections(const line_lattice *lattice, int span)
{
    if (span * lattice->probe.line_spacing == CLASSIC_SIZE)
        return (float)lattice->detected_count >=
               MIN_CLASSIC_DETECTED_FRACTION * (float)((span + 1) * (span + 1));
    return (float)lattice->detected_count >=
           MIN_OTHER_DETECTED_FRACTION * (float)((span - 1) * (span - 1));
}

// Any lattice contains smaller subgrids, so one that is not 9 x 9 is accepted only if the lines end
// at its border. There are two exceptions. A large grid may have one more ring of cells, for row
// and column labels. Beside a grid of at most 6 x 6, text may continue the lines along one axis.
static bool try_add_other_size(edge_map *edges, int size, subgrid_list *subgrids)
{
    const int distance = size > CLASSIC_SIZE ? 2 : 1;
    edges->span = size;
    const lattice_index origin = has_enough_intersections(edges->lattice, size)
                                     ? find_best_origin(edges)
                                     : (lattice_index){-1, -1};
    if (origin.row < 0)
        return false;
    const int continuing_axis_count = has_continuing_lines(edges, origin, 0, distance) +
                                      has_continuing_lines(edges, origin, 1, distance);
    return continuing_axis_count <= (size <= 6) && try_add_subgrid(edges, origin, subgrids);
}

// `box_span` is the number of lattice steps per box.
static lattice_index get_part_origin(lattice_index samurai_origin, int box_span, int part)
{
    const nine_point offset = get_part_offset(part);
    return (lattice_index){samurai_origin.row + (int)offset.y * box_span / 3,
                           samurai_origin.column + (int)offset.x * box_span / 3};
}

// Returns the total score of the five parts, or -1 unless each has sufficient coverage and the gap
// between the top two has few lines.
static float compute_samurai_score(const edge_map *edges, lattice_index samurai_origin)
{
    const int box_span = edges->span / 3;
    float score = 0;
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        const lattice_index origin = get_part_origin(samurai_origin, box_span, part);
        if (!has_all_points(edges, origin) || !has_sufficient_coverage(edges, origin))
            return -1;
        score += compute_subgrid_score(edges, origin);
    }
    const lattice_index gap =
        offset_index(offset_index(samurai_origin, 0, SAMURAI_SIDE_BOXES * box_span / 2), 1, 1);
    return average_edges(edges, 0, gap, 1, 1, SAMURAI_OFFSET_BOXES * box_span - 1).coverage < 0.5F
               ? score
               : -1;
}

// Returns whether the lattice contains a samurai.
static bool try_add_samurai(edge_map *edges, subgrid_list *subgrids)
{
    const int box_span = edges->lattice->probe.line_spacing > 1 ? 1 : 3;
    const int position_count = edges->lattice->side - SAMURAI_SIDE_BOXES * box_span;
    lattice_index best_origin = {0, 0};
    float best_score = -1;
    edges->span = 3 * box_span;
    for (int i = 0; i < position_count * position_count; i++) {
        const lattice_index samurai_origin = {i / position_count, i % position_count};
        const float score = compute_samurai_score(edges, samurai_origin);
        best_origin = score > best_score ? samurai_origin : best_origin;
        best_score = fmaxf(score, best_score);
    }
    for (int part = 0; best_score > 0 && part < SAMURAI_PART_COUNT; part++)
        try_add_subgrid(edges, get_part_origin(best_origin, box_span, part), subgrids);
    return best_score > 0;
}

// Blurred digits and faint lines make a lattice drift or stop. Its plane may still fit the grid.
static void add_planar_subgrid(line_lattice *lattice, edge_map *edges, subgrid_list *subgrids)
{
    if (!lattice_flatten(lattice, CLASSIC_SIZE - 1))
        return;
    edges->span = CLASSIC_SIZE;
    measure_edges(lattice, 0, edges);
    const lattice_index origin = find_best_origin(edges);
    if (origin.row < 0 || is_part_of_larger_grid(edges, origin))
        return;
    grid_mesh *mesh = build_mesh(edges, origin, subgrids);
    if (mesh_get_cell_size(mesh) < MIN_CELL_PIXELS || is_mesh_cut_off(lattice->probe.pyramid, mesh))
        return;
    mesh_refine(mesh, &(line_probe){lattice->probe.pyramid, lattice->probe.has_light_lines, 3});
    subgrids->count++;
}

void add_subgrids(line_lattice *lattice, subgrid_list *subgrids)
{
    const bool is_box_lattice = lattice->probe.line_spacing > 1;
    if (!has_enough_intersections(lattice, is_box_lattice ? 3 : MIN_SUBGRID_SIZE))
        return;
    if (!is_box_lattice)
        subgrids->count += extrapolate_cut_off_mesh(lattice, &subgrids->items[subgrids->count]);
    edge_map edges;
    edges.span = is_box_lattice ? 3 : CLASSIC_SIZE;
    const bool may_be_classic = has_enough_intersections(lattice, edges.span);
    measure_edges(lattice, is_box_lattice || !may_be_classic ? 2 : PREDICTED_RING_COUNT, &edges);
    if (is_box_lattice && lattice->detected_count >= MIN_SAMURAI_DETECTED_COUNT &&
        try_add_samurai(&edges, subgrids))
        return;
    const lattice_index origin =
        may_be_classic ? find_best_origin(&edges) : (lattice_index){-1, -1};
    const bool has_classic = origin.row >= 0 && !is_part_of_larger_grid(&edges, origin) &&
                             try_add_subgrid(&edges, origin, subgrids);

    // Text beside a smaller grid can resemble more cells, so smaller sizes are tried even if a
    // 9 x 9 subgrid was found. In that case only 8 x 8 is tried.
    for (int size = 8; !is_box_lattice && lattice->detected_count < MAX_SMALL_GRID_DETECTED_COUNT &&
                       size >= MIN_SUBGRID_SIZE;
         size -= 2)
        if (try_add_other_size(&edges, size, subgrids) || has_classic)
            break;
    if (!is_box_lattice && may_be_classic && !has_classic &&
        lattice->detected_count < MAX_SMALL_GRID_DETECTED_COUNT)
        add_planar_subgrid(lattice, &edges, subgrids);
}

// Grids that touch, or nearly touch, form one lattice whose sides are multiples of nine cells.
static bool try_add_adjacent_grids(edge_map *edges, subgrid_list *subgrids)
{
    const line_range columns = lattice_find_line_range(edges->lattice, 0);
    const line_range rows = lattice_find_line_range(edges->lattice, 1);
    const int width = columns.last - columns.first, height = rows.last - rows.first;
    if (width % CLASSIC_SIZE || height % CLASSIC_SIZE || width * height <= NINE_CELLS ||
        width * height > MAX_ADJACENT_GRIDS * NINE_CELLS)
        return false;
    edges->span = CLASSIC_SIZE;
    for (int row = rows.first; row < rows.last; row += CLASSIC_SIZE)
        for (int column = columns.first; column < columns.last; column += CLASSIC_SIZE)
            if (has_all_points(edges, (lattice_index){row, column}))
                try_add_subgrid(edges, (lattice_index){row, column}, subgrids);
    return true;
}

void add_large_subgrids(line_lattice *lattice, subgrid_list *subgrids)
{
    if (lattice->detected_count > MAX_DETECTED_COUNT)
        return;
    subgrids->count += extrapolate_cut_off_mesh(lattice, &subgrids->items[subgrids->count]);
    edge_map edges = {};
    measure_edges(lattice, 2, &edges);
    if (!try_add_samurai(&edges, subgrids) && !try_add_adjacent_grids(&edges, subgrids) &&
        !try_add_other_size(&edges, 16, subgrids))
        try_add_other_size(&edges, 12, subgrids);
}
