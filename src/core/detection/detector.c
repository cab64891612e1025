// The search order of the detector. Each pass finds seed quads with one scale and threshold, and
// sweeps over them twice: as cells, and as boxes. Each seed is grown into a lattice, whose subgrids
// are the candidates. The outline fallback follows the last pass.
//
// Detection does its own pixel processing, because it consists of probes along predicted lines,
// which Leptonica does not provide.
#include "core/detection/detector.h"

#include "core/detection/cut_off_subgrid.h"
#include "core/detection/outline_fallback.h"
#include "core/detection/stroke_statistics.h"
#include "core/detection/subgrid_selection.h"
#include "core/geometry/point.h"

#include <stdlib.h>
#include <string.h>

// The base level is the coarsest whose longer side has this many pixels. On it, the cells of a grid
// that spans a tenth of the page are still resolved.
constexpr int MIN_BASE_LEVEL_SIDE = 640;
// The longer side counts only up to this multiple of the shorter, as in a scrolling screenshot.
constexpr float MAX_PAGE_ASPECT_RATIO = 2.4F;
constexpr int MIN_SEED_PIXELS_PER_CELL = 6;

// Values of threshold_options.min_contrast.
constexpr int FAINT_CONTRAST = 3;
constexpr int OUTLINE_CONTRAST = 12;
constexpr int BOLD_CONTRAST = 24;

constexpr int MAX_CANDIDATES = 640; // per page
constexpr int ATTEMPT_BUDGET = 8;   // per point of the page; see is_search_finished_at()
// The search ends after this many rejected candidates, and more for each grid that it has found.
constexpr int MAX_REJECTED_CANDIDATES = 40;
constexpr int REJECTED_CANDIDATES_PER_GRID = 4;
// Per sweep, in lattices that contain no puzzle. It bounds the time spent on graph paper.
constexpr int MAX_WASTED_INTERSECTIONS = 8000;
// A lattice with more intersections than this may be larger than a 9 x 9 grid, which has 100.
constexpr int MAX_CLASSIC_INTERSECTIONS = 112;

// A seed is a cell of a lattice if its center and its size match within these limits.
constexpr float MAX_SEED_OFFSET = 0.283F; // cells
constexpr float MAX_SEED_SIZE_RATIO = 1.73F;
constexpr int SEED_RETRY_INTERVAL = 24; // see mark_used_seeds()

// Meshes whose intersections are all this close, in cells, would be recognized identically.
constexpr float MAX_DUPLICATE_DISTANCE = 0.12F;

typedef struct {
    int level_offset; // from the base level; a positive offset is coarser
    int min_contrast;
    bool is_inverted; // its lines have the opposite polarity to the page's foreground
    bool is_fallback; // it is skipped once any mesh has been precise or accepted
    bool detects_ridges;
    bool is_chromatic; // it searches one color channel, if that shows strokes that luminance hides
} search_pass;

static const search_pass PASSES[] = {
    // Lines of the page's polarity.
    {.level_offset = 1, .min_contrast = FAINT_CONTRAST},
    {.level_offset = 0, .min_contrast = FAINT_CONTRAST},
    {.level_offset = 2, .min_contrast = FAINT_CONTRAST},
    // Lines of the opposite polarity.
    {1, FAINT_CONTRAST, .is_inverted = true, .is_fallback = true, .detects_ridges = true},
    {0, FAINT_CONTRAST, .is_inverted = true, .is_fallback = true},
    {2, FAINT_CONTRAST, .is_inverted = true, .is_fallback = true},
    // Faint lines beside bold ones.
    {1, FAINT_CONTRAST, .is_fallback = true, .detects_ridges = true},
    {0, FAINT_CONTRAST, .is_fallback = true, .detects_ridges = true},
    {2, FAINT_CONTRAST, .is_fallback = true, .detects_ridges = true},
    // Bold lines only.
    {1, BOLD_CONTRAST, .is_fallback = true},
    {0, BOLD_CONTRAST, .is_fallback = true},
    // Coarser and finer scales.
    {3, FAINT_CONTRAST, .is_fallback = true},
    {-1, BOLD_CONTRAST, .is_fallback = true},
    {-1, FAINT_CONTRAST, .is_inverted = true, .is_fallback = true, .detects_ridges = true},
    // Lines of either polarity that differ from their background only in hue.
    {0, FAINT_CONTRAST, .is_fallback = true, .is_chromatic = true},
    {0, FAINT_CONTRAST, .is_inverted = true, .is_fallback = true, .is_chromatic = true},
};

struct grid_detector {
    const image_pyramid *pyramid;
    image_pyramid channel_pyramid; // for the chromatic passes; without levels until they need it
    int base_level;
    bool has_light_foreground;

    int candidate_count;
    int rejection_budget;       // the number of candidates that may still be rejected
    bool has_precise_mesh;      // some candidate was MESH_PRECISE or MESH_ACCEPTED
    bool has_puzzle;            // some candidate was not rejected
    bool is_outline_fallback;   // the passes have ended, and `subgrids` has divided outlines
    bool has_classic_candidate; // some lattice gave a 9 x 9 candidate

    // The position of the search: the pass, the sweep (by probe.line_spacing), and the seed.
    size_t next_pass;
    seed_list seeds;
    line_probe probe;
    bool is_seed_used[MAX_SEEDS], is_seed_in_large_lattice[MAX_SEEDS];
    int next_seed, wasted_intersection_count;
    line_lattice lattice, large_lattice; // of the current seed
    subgrid_list subgrids;               // of those two lattices
    int next_subgrid;
    bool has_unmarked_seeds; // mark_used_seeds() is still to be called for `lattice`

    // The candidates returned so far. These fields must be last: detector_new() does not zero them.
    grid_mesh candidates[MAX_CANDIDATES];
    mesh_outcome outcomes[MAX_CANDIDATES];
};

// Returns whether the candidates that contain `point` have used up ATTEMPT_BUDGET. A more
// conclusive outcome uses more of it, and a rejected candidate counts only if it is 9 x 9.
static bool is_search_finished_at(const grid_detector *detector, nine_point point)
{
    static const int weights[] = {[MESH_REJECTED] = 1,
                                  [MESH_CUT_OFF] = 4,
                                  [MESH_IMPRECISE] = 2,
                                  [MESH_PRECISE] = 4,
                                  [MESH_ACCEPTED] = ATTEMPT_BUDGET};
    int total_weight = 0;
    for (int i = 0; i < detector->candidate_count; i++)
        if (detector->outcomes[i] != MESH_REJECTED || detector->candidates[i].size == CLASSIC_SIZE)
            total_weight +=
                mesh_contains(&detector->candidates[i], point) ? weights[detector->outcomes[i]] : 0;
    return total_weight >= ATTEMPT_BUDGET;
}

static bool has_intersection_near(const grid_mesh *mesh, nine_point point, float radius)
{
    for (int row = 0; row <= mesh->size; row++)
        for (int column = 0; column <= mesh->size; column++)
            if (point_distance(mesh->points[row][column], point) < radius)
                return true;
    return false;
}

// Returns whether an earlier candidate has the same intersections, in any orientation.
static bool is_duplicate(const grid_detector *detector, const grid_mesh *mesh)
{
    const float radius = MAX_DUPLICATE_DISTANCE * mesh_get_cell_size(mesh);
    const int line_count = mesh->size + 1;
    for (int i = 0; i < detector->candidate_count; i++) {
        int match_count = 0;
        while (
            detector->candidates[i].size == mesh->size && match_count < line_count * line_count &&
            has_intersection_near(&detector->candidates[i],
                                  mesh->points[match_count / line_count][match_count % line_count],
                                  radius))
            match_count++;
        if (match_count == line_count * line_count)
            return true;
    }
    return false;
}

static bool is_new_candidate(const grid_detector *detector, const grid_mesh *mesh)
{
    const bool is_finished = detector->is_outline_fallback
                                 ? detector->has_precise_mesh
                                 : is_search_finished_at(detector, mesh_get_center(mesh));
    return detector->candidate_count < MAX_CANDIDATES && !is_finished &&
           !is_duplicate(detector, mesh);
}

// Marks the seeds that are cells of `lattice`, which would only produce it again. One in
// SEED_RETRY_INTERVAL is left unmarked, because a poor seed may have distorted the lattice.
static void mark_used_seeds(const line_lattice *lattice, const seed_list *seeds, bool is_used[])
{
    int count = 0;
    for (int row = 0; row + 1 < lattice->side; row++)
        for (int column = 0; column + 1 < lattice->side; column++) {
            if (lattice->states[row][column] != INTERSECTION_DETECTED ||
                lattice->states[row + 1][column + 1] != INTERSECTION_DETECTED)
                continue;
            nine_point top_left = lattice->points[row][column];
            nine_point bottom_right = lattice->points[row + 1][column + 1];
            nine_point center = point_lerp(top_left, bottom_right, 0.5F);
            float cell_size = point_distance(top_left, bottom_right) / (float)M_SQRT2;
            for (int i = -1;
                 (i = find_next_seed_near(seeds, center, MAX_SEED_OFFSET * cell_size, i)) >= 0;)
                if (seeds->items[i].size * MAX_SEED_SIZE_RATIO > cell_size &&
                    seeds->items[i].size < MAX_SEED_SIZE_RATIO * cell_size && !is_used[i])
                    is_used[i] = ++count % SEED_RETRY_INTERVAL != 0;
        }
}

// Replaces detector->subgrids with those of the lattice of one seed. If that lattice may be larger
// than 9 x 9, it is also grown with the capacity for a samurai.
static void grow_subgrids(grid_detector *detector, int seed_index)
{
    lattice_grow(&detector->lattice, &detector->probe, &detector->seeds,
                 &detector->seeds.items[seed_index]);
    detector->wasted_intersection_count += detector->lattice.detected_count + 1;
    detector->has_unmarked_seeds = true;
    detector->subgrids.count = detector->next_subgrid = 0;
    if (detector->probe.line_spacing == 1 &&
        detector->lattice.detected_count > MAX_CLASSIC_INTERSECTIONS &&
        !detector->is_seed_in_large_lattice[seed_index]) {
        lattice_grow(&detector->large_lattice, &detector->probe, &detector->seeds,
                     &detector->seeds.items[seed_index]);
        mark_used_seeds(&detector->large_lattice, &detector->seeds,
                        detector->is_seed_in_large_lattice);
        add_large_subgrids(&detector->large_lattice, &detector->subgrids);
    }
    add_subgrids(&detector->lattice, &detector->subgrids);
}

// Returns the next candidate of the current sweep, or nullptr at its end.
static const grid_mesh *continue_sweep(grid_detector *detector)
{
    for (;; detector->next_seed++) {
        while (detector->next_subgrid < detector->subgrids.count)
            if (is_new_candidate(detector, &detector->subgrids.items[detector->next_subgrid++]))
                return &detector->subgrids.items[detector->next_subgrid - 1];
        if (detector->has_unmarked_seeds)
            mark_used_seeds(&detector->lattice, &detector->seeds, detector->is_seed_used);
        detector->has_unmarked_seeds = false;
        if (detector->next_seed == detector->seeds.count ||
            detector->wasted_intersection_count >= MAX_WASTED_INTERSECTIONS)
            return nullptr;
        const seed_quad *seed = &detector->seeds.items[detector->next_seed];
        if (!detector->is_seed_used[detector->next_seed] &&
            seed->size >= (float)(MIN_SEED_PIXELS_PER_CELL * detector->probe.line_spacing) &&
            !is_search_finished_at(detector, seed->center))
            grow_subgrids(detector, detector->next_seed);
    }
}

// Sets `pyramid` to the one that `pass` searches, or to nullptr if the pass does not apply.
[[nodiscard]] static nine_error select_pyramid(grid_detector *detector, const search_pass *pass,
                                               const image_pyramid **pyramid, error_info *error)
{
    const int level = detector->base_level + pass->level_offset;
    image_pyramid *channel_pyramid = &detector->channel_pyramid;
    *pyramid = nullptr;
    if (level < 0 || level >= detector->pyramid->level_count ||
        (pass->is_fallback && detector->has_precise_mesh))
        return NINE_OK;
    if (pass->is_chromatic && !channel_pyramid->level_count) {
        const int channel = find_chromatic_channel(detector->pyramid->page);
        if (channel < 0)
            return NINE_OK;
        image_pyramid built;
        const nine_error error_code =
            pyramid_build_channel(&built, detector->pyramid->page, channel, error);
        if (error_code)
            return error_code;
        *channel_pyramid = built;
    }
    *pyramid = pass->is_chromatic ? channel_pyramid : detector->pyramid;
    return NINE_OK;
}

// Finds the seeds of the next applicable pass. Returns NINE_END if there is none.
[[nodiscard]] static nine_error start_next_pass(grid_detector *detector, error_info *error)
{
    free(detector->seeds.items);
    detector->seeds = (seed_list){};
    while (detector->next_pass < sizeof PASSES / sizeof *PASSES) {
        const search_pass *pass = &PASSES[detector->next_pass++];
        const threshold_options options = {.has_light_lines =
                                               detector->has_light_foreground != pass->is_inverted,
                                           .min_contrast = pass->min_contrast,
                                           .detects_ridges = pass->detects_ridges};
        const image_pyramid *pyramid;
        const nine_error error_code = select_pyramid(detector, pass, &pyramid, error);
        if (error_code)
            return error_code;
        if (!pyramid)
            continue;
        detector->probe = (line_probe){pyramid, options.has_light_lines, 1};
        return find_seed_quads(pyramid, detector->base_level + pass->level_offset, options,
                               &detector->seeds, error);
    }
    return NINE_END;
}

// After the sweep of cells, the same seeds are tried as boxes, for grids whose thin lines are faint
// or absent. The next pass follows that.
[[nodiscard]] static nine_error start_next_sweep(grid_detector *detector, error_info *error)
{
    detector->next_seed = detector->wasted_intersection_count = 0;
    memset(detector->is_seed_used, 0, sizeof detector->is_seed_used);
    memset(detector->is_seed_in_large_lattice, 0, sizeof detector->is_seed_in_large_lattice);
    if (detector->probe.line_spacing != 1)
        return start_next_pass(detector, error);
    detector->probe.line_spacing = 3;
    return NINE_OK;
}

// Returns NINE_END if the fallback has already run or is not needed.
[[nodiscard]] static nine_error start_outline_fallback(grid_detector *detector, error_info *error)
{
    if (detector->is_outline_fallback || detector->has_puzzle)
        return NINE_END;
    detector->is_outline_fallback = true;
    detector->probe.pyramid = detector->pyramid;
    detector->subgrids.count = detector->next_subgrid = 0;
    const threshold_options normal = {.has_light_lines = detector->has_light_foreground,
                                      .min_contrast = OUTLINE_CONTRAST};
    const threshold_options inverted = {.has_light_lines = !detector->has_light_foreground,
                                        .min_contrast = OUTLINE_CONTRAST};
    const nine_error error_code = add_outline_subgrids(detector->pyramid, detector->base_level,
                                                       normal, &detector->subgrids, error);
    return error_code ? error_code
                      : add_outline_subgrids(detector->pyramid, detector->base_level, inverted,
                                             &detector->subgrids, error);
}

grid_detector *detector_new(const image_pyramid *pyramid)
{
    grid_detector *detector = malloc(sizeof *detector);
    if (!detector)
        return nullptr;
    // The large arrays at the end are not zeroed, so that their unused pages are never committed.
    memset(detector, 0, offsetof(grid_detector, candidates));
    const float width = (float)pyramid->page->width;
    const float height = (float)pyramid->page->height;

    detector->pyramid = pyramid;
    detector->rejection_budget = MAX_REJECTED_CANDIDATES;
    detector->lattice.side = SMALL_LATTICE_SIDE;
    detector->large_lattice.side = LARGE_LATTICE_SIDE;
    detector->base_level = pyramid_select_level(
        pyramid, fminf(fmaxf(width, height), MAX_PAGE_ASPECT_RATIO * fminf(width, height)),
        MIN_BASE_LEVEL_SIDE);
    detector->has_light_foreground =
        is_page_foreground_light(&pyramid->levels[detector->base_level]);
    return detector;
}

void detector_free(grid_detector *detector)
{
    if (!detector)
        return;
    if (detector->channel_pyramid.level_count)
        pyramid_free(&detector->channel_pyramid);
    free(detector->seeds.items);
    free(detector);
}

nine_error detector_next_mesh(grid_detector *detector, grid_mesh *mesh, error_info *error)
{
    if (detector->rejection_budget <= 0)
        return NINE_END;
    const grid_mesh *next;
    while (!(next = continue_sweep(detector))) {
        nine_error error_code =
            detector->is_outline_fallback ? NINE_END : start_next_sweep(detector, error);
        if (error_code == NINE_END)
            error_code = start_outline_fallback(detector, error);
        if (error_code)
            return error_code;
    }
    detector->outcomes[detector->candidate_count] = MESH_REJECTED;
    detector->candidates[detector->candidate_count++] = *mesh = *next;
    detector->rejection_budget--;
    detector->has_classic_candidate |= mesh->size == CLASSIC_SIZE &&
                                       !detector->is_outline_fallback &&
                                       !is_mesh_cut_off(detector->pyramid, mesh);
    return NINE_OK;
}

void detector_report_outcome(grid_detector *detector, mesh_outcome outcome)
{
    detector->outcomes[detector->candidate_count - 1] = outcome;
    if (outcome == MESH_REJECTED)
        return;
    detector->has_puzzle |= outcome != MESH_CUT_OFF;
    detector->has_precise_mesh |= outcome >= MESH_PRECISE;
    detector->has_unmarked_seeds &= outcome != MESH_ACCEPTED;
    detector->rejection_budget += 1 + (outcome >= MESH_PRECISE) * REJECTED_CANDIDATES_PER_GRID;
    detector->wasted_intersection_count -= detector->lattice.detected_count;
}

void detector_accept_mesh(grid_detector *detector, const grid_mesh *mesh)
{
    for (int i = 0; i < detector->candidate_count; i++)
        if (point_distance(mesh_get_center(&detector->candidates[i]), mesh_get_center(mesh)) <
            mesh_get_cell_size(mesh) / 2)
            detector->outcomes[i] = MESH_ACCEPTED;
    detector->has_puzzle = true;
    detector->has_precise_mesh = true;
}

const image_pyramid *detector_get_pyramid(const grid_detector *detector)
{
    return detector->probe.pyramid;
}

bool detector_has_cut_off_grid(const grid_detector *detector)
{
    return detector->subgrids.has_cut_off_grid && !detector->has_classic_candidate;
}
