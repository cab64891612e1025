// The loop over the candidate meshes of a page. The mesh model decides which of them are read.
#include "core/pipeline/grid_search.h"

#include "core/base/clamp.h"
#include "core/detection/detector.h"
#include "core/detection/mesh_model.h"
#include "core/geometry/point.h"
#include "core/inference/infer_grid.h"
#include "core/inference/priors.h"
#include "core/pipeline/samurai_assembly.h"

#include <stdlib.h>

// Rounds of reclassification: the full budget of a grid for two meshes each of MAX_GRIDS grids.
constexpr int RECLASSIFICATION_BUDGET = 6 * MAX_GRIDS;

// A mesh is never read below the negative of these log-odds, and always read above them. Between
// the two, the page has a budget of meshes, which grows with each grid.
constexpr float DECISIVE_LOG_ODDS = 5;
constexpr int READING_BUDGET = 4;
constexpr int READINGS_PER_GRID = 2;

constexpr float MAX_PRECISE_ERROR = 0.08F; // cells; two samples of a line probe

// A page with more lattices that have no ink is ruled stationery, and they are not reported.
constexpr int MAX_BLANK_GRIDS = 12;
constexpr int MAX_CUT_OFF_GRIDS = 16;
constexpr int MAX_DECOYS = 64;

typedef struct {
    const page_options *options;
    const image_pyramid *pyramid;
    grid_detector *detector;
    grid_recognizer *recognizer;
    search_memo *memo;    // nullptr if it could not be allocated
    page_grid *candidate; // owned; reused until it is added to `page`
    int reclassification_budget, reading_budget;
    int blank_count;
    grid_mesh cut_off_meshes[MAX_CUT_OFF_GRIDS];
    int cut_off_count;
    nine_point decoy_centers[MAX_DECOYS]; // of the precise 9 x 9 meshes that were rejected
    int decoy_count;
    page_result *page;
} page_search;

// Divides `inner` into 3 x 3 blocks, and counts those whose centers lie in `outer`.
static int count_blocks_inside(const grid_mesh *inner, const grid_mesh *outer)
{
    const float block_size = (float)inner->size / 3;
    int count = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            count += mesh_contains(outer, mesh_get_point(inner, block_size * ((float)column + 0.5F),
                                                         block_size * ((float)row + 0.5F)));
    return count;
}

// Whether the meshes overlap by more than the one box that two parts of a samurai share.
static bool is_same_grid(const grid_mesh *left, const grid_mesh *right)
{
    return count_blocks_inside(left, right) > 1 || count_blocks_inside(right, left) > 1;
}

// Returns a grid of `page` that `mesh` competes with, or nullptr.
static const page_grid *find_same_grid(const page_result *page, const grid_mesh *mesh)
{
    for (int i = 0; i < page->count; i++)
        if (is_same_grid(&page->grids[i]->result.mesh, mesh))
            return page->grids[i];
    return nullptr;
}

// Meshes are tried until one is confident, which favors a mesh that misses an unknown drawing or
// explains a mistake away. So what the `earlier` mesh showed of those is evidence for the next.
static void add_evidence_of_mesh(const grid_result *earlier, page_grid *grid)
{
    grid_observation *observation = &grid->observation;
    context_observation *context = &observation->context;
    context->has_unknown_drawings |=
        earlier->rules.has_unknown_drawings ||
        (earlier->constraints.listed_count && !grid->result.constraints.listed_count);
    if (earlier->status != NINE_SOLVED || earlier->mesh.size != observation->mesh.size)
        return;
    for (int cell = 0; cell < earlier->constraints.cell_count; cell++)
        if (earlier->cells[cell].cell_class == NINE_ENTRY && earlier->cells[cell].is_inconsistent)
            context->suspected_mistakes.digit[cell] = (uint8_t)earlier->cells[cell].digit;
}

static void add_evidence_of_other_meshes(const page_search *search, page_grid *grid)
{
    const page_result *page = search->page;
    const context_observation *context = &grid->observation.context;
    for (int i = 0; i < page->count; i++)
        if (is_same_grid(&page->grids[i]->result.mesh, &grid->result.mesh))
            add_evidence_of_mesh(&page->grids[i]->result, grid);
    if (context->has_unknown_drawings || board_count_filled(&context->suspected_mistakes))
        infer_grid_with_memo(&grid->observation, &grid->overrides, search->memo, &grid->result);
}

// A part of a samurai is never replaced: it is confident, and the other four depend on it.
static bool is_best_mesh(const page_result *page, const page_grid *grid)
{
    for (int i = 0; i < page->count; i++) {
        const grid_result *other = &page->grids[i]->result;
        if (is_same_grid(&page->grids[i]->result.mesh, &grid->result.mesh) &&
            (other->score >= grid->result.score || result_is_samurai_part(other)))
            return false;
    }
    return true;
}

// Adds the candidate to the page, in place of the other meshes of the same grid.
[[nodiscard]] static nine_error accept_candidate(page_search *search, error_info *error)
{
    page_result *page = search->page;
    page_grid *grid = search->candidate;
    for (int i = page->count - 1; i >= 0; i--)
        if (is_same_grid(&page->grids[i]->result.mesh, &grid->result.mesh))
            page_remove_grid(page, i);
    if (page->count == MAX_GRIDS)
        return set_error(error, NINE_ERROR_LIMIT,
                         "the page has more than %d grids, which is the limit", MAX_GRIDS);
    page->grids[page->count++] = grid;
    search->candidate = nullptr;
    grid_recognizer *recognizer = search->recognizer;
    if (grid->result.is_confident && grid->result.status == NINE_SOLVED)
        add_page_exemplars(&recognizer->exemplars, &recognizer->images, &recognizer->cascade);
    const nine_error error_code =
        fetch_notes(recognizer, &grid->result, &grid->observation.notes, error);

    // A part alone has many solutions, so the detector would go on looking for a better mesh.
    page_grid *parts[SAMURAI_PART_COUNT];
    if (!error_code && is_samurai_allowed(search->options) && join_confident_samurai(page, parts))
        for (int part = 0; part < SAMURAI_PART_COUNT; part++)
            detector_accept_mesh(search->detector, &parts[part]->result.mesh);
    return error_code;
}

static bool is_precise(mesh_estimate estimate)
{
    return expf(estimate.log_error) < MAX_PRECISE_ERROR;
}

static mesh_outcome get_mesh_outcome(const grid_result *result, mesh_estimate estimate)
{
    if (result->is_confident)
        return result->status == NINE_SOLVED ? MESH_ACCEPTED : MESH_PRECISE;
    return estimate.log_odds > 0 && is_precise(estimate) ? MESH_PRECISE : MESH_IMPRECISE;
}

[[nodiscard]] static nine_error read_mesh(page_search *search, const grid_mesh *mesh,
                                          mesh_estimate estimate, bool is_blank, error_info *error)
{
    if (!search->candidate && !(search->candidate = calloc(1, sizeof *search->candidate)))
        return set_allocation_error(error, sizeof(page_grid), "a grid");
    page_grid *grid = search->candidate;
    grid->overrides.has_rule_flags = search->options->rule_flags != RULE_FLAGS_DETECTED;
    grid->overrides.rule_flags = (unsigned)search->options->rule_flags;
    grid->overrides.added_rule_flags = search->options->added_rule_flags;
    recognizer_start(search->recognizer, search->pyramid, mesh, &grid->observation);
    grid->observation.mesh_log_odds = estimate.log_odds;
    grid->is_blank = is_blank;
    if (search->options->is_damaged)
        grid->observation.defect = DEFECT_DAMAGED;
    const nine_error error_code = process_grid(search->recognizer, search->memo, grid,
                                               &search->reclassification_budget, error);
    if (error_code || !grid->result.is_sudoku)
        return error_code;
    if (!find_same_grid(search->page, mesh)) {
        search->blank_count += is_blank;
        search->reading_budget += READINGS_PER_GRID;
    }
    // A mesh that is far from the lines explains a fault better than a misprint does.
    if (grid->result.status != NINE_SOLVED && expf(estimate.log_error) > 2 * MAX_PRECISE_ERROR) {
        grid->observation.context.is_unconfirmed = true;
        infer_grid_with_memo(&grid->observation, &grid->overrides, search->memo, &grid->result);
    }
    add_evidence_of_other_meshes(search, grid);
    detector_report_outcome(search->detector,
                            is_blank ? MESH_ACCEPTED : get_mesh_outcome(&grid->result, estimate));
    return is_best_mesh(search->page, grid) ? accept_candidate(search, error) : NINE_OK;
}

static void add_cut_off_mesh(page_search *search, const grid_mesh *mesh)
{
    for (int i = 0; i < search->cut_off_count; i++)
        if (is_same_grid(&search->cut_off_meshes[i], mesh))
            return;
    if (search->cut_off_count < MAX_CUT_OFF_GRIDS)
        search->cut_off_meshes[search->cut_off_count++] = *mesh;
}

// A mesh that misses the lines of a table has fewer signs of one, so a precise mesh overrules it.
static bool is_on_known_decoy(const page_search *search, const grid_mesh *mesh,
                              mesh_estimate estimate)
{
    for (int i = 0; !is_precise(estimate) && i < search->decoy_count; i++)
        if (point_distance(search->decoy_centers[i], mesh_get_center(mesh)) <
            mesh_get_cell_size(mesh) / 2)
            return true;
    return false;
}

// Returns whether to classify the cells of `mesh`, and charges that to the budget.
static bool try_reserve_reading(page_search *search, const grid_mesh *mesh, mesh_estimate estimate)
{
    const page_grid *other = find_same_grid(search->page, mesh);
    const float other_log_odds = other ? other->observation.mesh_log_odds : 0;
    if (estimate.log_odds < clamp(other_log_odds, 0, DECISIVE_LOG_ODDS) - DECISIVE_LOG_ODDS ||
        is_on_known_decoy(search, mesh, estimate))
        return false;
    if (estimate.log_odds > DECISIVE_LOG_ODDS)
        return true;
    if (search->reading_budget == 0)
        return false;
    search->reading_budget--;
    return true;
}

// The cells of a cut-off mesh are not classified, so the page's other grids are its only evidence
// besides the lines: a lattice with their size and scale is probably another puzzle.
static bool is_cut_off_sudoku(const page_result *page, const grid_mesh *mesh,
                              mesh_estimate estimate)
{
    bool has_similar_grid = false;
    for (int i = 0; i < page->count; i++) {
        const grid_mesh *other = &page->grids[i]->result.mesh;
        const float cell_size = mesh_get_cell_size(other);
        has_similar_grid |= other->size == mesh->size &&
                            fabsf(mesh_get_cell_size(mesh) - cell_size) < cell_size / 5;
    }
    return estimate.log_odds > (has_similar_grid ? -get_odds_cost(OTHER_LATTICE_ODDS) : 0);
}

[[nodiscard]] static nine_error evaluate_mesh(page_search *search, const grid_mesh *mesh,
                                              error_info *error)
{
    mesh_features features;
    measure_mesh_features(detector_get_pyramid(search->detector), mesh, &features);
    const mesh_estimate estimate = run_mesh_model(&features);
    const bool is_blank = features.ink.center_ink_fraction + features.ink.rim_ink_fraction == 0;
    // A grid that has lost only a corner can still be read.
    const float outside_count =
        (1 - features.ink.visible_fraction) * (float)mesh_get_cell_count(mesh);
    if (lroundf(outside_count) > mesh->size / 2) {
        if (!is_blank && is_cut_off_sudoku(search->page, mesh, estimate)) {
            add_cut_off_mesh(search, mesh);
            detector_report_outcome(search->detector, MESH_CUT_OFF);
        }
        return NINE_OK;
    }
    nine_error error_code = NINE_OK;
    if ((!is_blank || search->blank_count <= MAX_BLANK_GRIDS) &&
        try_reserve_reading(search, mesh, estimate))
        error_code = read_mesh(search, mesh, estimate, is_blank, error);
    if (mesh->size == CLASSIC_SIZE && is_precise(estimate) && search->decoy_count < MAX_DECOYS &&
        !find_same_grid(search->page, mesh))
        search->decoy_centers[search->decoy_count++] = mesh_get_center(mesh);
    return error_code;
}

[[nodiscard]] static nine_error evaluate_meshes(page_search *search, error_info *error)
{
    grid_mesh mesh;
    nine_error error_code;
    while (!(error_code = detector_next_mesh(search->detector, &mesh, error)))
        if ((error_code = evaluate_mesh(search, &mesh, error)))
            return error_code;
    return error_code == NINE_END ? NINE_OK : error_code;
}

// Whether part of a row or column is outside the image, and not only the border or a corner.
static bool runs_off_image(const image_pyramid *pyramid, const grid_mesh *mesh)
{
    for (int side = 0; side < 4; side++) {
        const nine_point middle =
            point_lerp(mesh_get_corner(mesh, side), mesh_get_corner(mesh, (side + 1) % 4), 0.5F);
        if (!pyramid_contains(pyramid, middle, -mesh_get_cell_size(mesh) / 4))
            return true;
    }
    return false;
}

// Returns the number of grids that run off the image. Beside a solved grid, an unreadable one is a
// neighbor that the photo shows by accident, and is removed.
static int resolve_cut_off_grids(page_search *search)
{
    page_result *page = search->page;
    bool has_solved_grid = false;
    for (int i = 0; i < page->count; i++)
        has_solved_grid |= page->grids[i]->result.status == NINE_SOLVED;
    int count = 0;
    for (int i = page->count - 1; i >= 0; i--) {
        const grid_result *result = &page->grids[i]->result;
        bool is_cut_off = runs_off_image(search->pyramid, &result->mesh);
        count += is_cut_off;
        if (result->status != NINE_SOLVED && !result->is_confident && has_solved_grid &&
            result->defect == DEFECT_CUT_OFF) {
            count += !is_cut_off;
            page_remove_grid(page, i);
        }
    }
    for (int i = 0; i < search->cut_off_count; i++)
        count += !find_same_grid(page, &search->cut_off_meshes[i]);
    return count;
}

[[nodiscard]] static nine_error run_search(page_search *search, error_info *error)
{
    page_result *page = search->page;
    search->recognizer->classifier = search->options->classifier;
    search->recognizer->observer = search->options->observer;
    search->recognizer->exemplars.count = 0;
    const nine_error error_code = evaluate_meshes(search, error);
    for (int i = page->count - 1; search->blank_count > MAX_BLANK_GRIDS && i >= 0; i--)
        if (page->grids[i]->is_blank)
            page_remove_grid(page, i);
    page->cut_off_count = resolve_cut_off_grids(search);
    page->defect = search->options->is_damaged ? DEFECT_DAMAGED
                   : page->cut_off_count || detector_has_cut_off_grid(search->detector)
                       ? DEFECT_CUT_OFF
                       : DEFECT_NONE;
    return error_code;
}

nine_error find_grids(const image_pyramid *pyramid, const page_options *options, page_result *page,
                      error_info *error)
{
    page_search search = {.options = options,
                          .pyramid = pyramid,
                          .detector = detector_new(pyramid),
                          .recognizer = malloc(sizeof *search.recognizer),
                          .memo = calloc(1, sizeof *search.memo),
                          .reclassification_budget = RECLASSIFICATION_BUDGET,
                          .reading_budget = READING_BUDGET,
                          .page = page};
    const nine_error error_code = search.detector && search.recognizer
                                      ? run_search(&search, error)
                                      : set_allocation_error(error, 0, "the grid detector");
    free(search.candidate);
    free(search.memo);
    free(search.recognizer);
    detector_free(search.detector);
    return error_code;
}
