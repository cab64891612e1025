// Decides for each frame whether to process it as a page (a keyframe), to classify some cells
// through the tracked mesh, or to do neither.
#include "core/pipeline/video.h"

#include "core/detection/mesh_tracker.h"
#include "core/geometry/point.h"
#include "core/inference/infer_grid.h"
#include "core/pipeline/fused_grid.h"

#include <stdlib.h>

// In frames.
constexpr int KEYFRAME_INTERVAL = 12; // while the result is unconfident, as the mesh may be wrong
constexpr int OFF_CENTER_KEYFRAME_INTERVAL = 6; // while the camera may point at another grid
constexpr int CHANGE_CHECK_INTERVAL = 6;        // while the result is confident

constexpr float KEYFRAME_SHARPNESS_RATIO = 1.5F; // a frame this much sharper becomes a keyframe
constexpr int MAX_MISREAD_CELLS = 3;             // between two frames of the same puzzle
constexpr int MIN_FRAME_SIDE = 2;
constexpr int MIN_MEAN_GRAY = 60;
constexpr int MIN_CELL_PIXELS = 22;

struct video_reader {
    page_options options;
    bool has_grid; // stays true while the grid is out of view
    mesh_tracker tracker;
    grid_recognizer recognizer;
    fused_grid fused;
    page_grid frame_grid; // the latest frame alone
    int frames_since_keyframe;
    int frames_since_classification;
    camera_advice advice;
};

video_reader *video_reader_new(void)
{
    return calloc(1, sizeof(video_reader));
}

void video_reader_free(video_reader *video)
{
    free(video);
}

camera_advice video_reader_get_advice(const video_reader *video)
{
    return video->advice;
}

static void add_frame(video_reader *video, page_grid *frame_grid, cell_set cells)
{
    video->frames_since_classification = 0;
    tracker_update_template(&video->tracker,
                            fused_grid_add_frame(&video->fused, frame_grid, cells));
}

// To confirm a confident result, all the visible cells are classified.
static cell_set select_cells(const video_reader *video, cell_set visible_cells,
                             cell_set changed_cells)
{
    const grid_result *result = &video->fused.grid.result;
    if (result->is_confident && !fused_grid_is_confirmed(&video->fused))
        return visible_cells;
    cell_set cells = {};
    if (video->frames_since_classification >= CHANGE_CHECK_INTERVAL || !result->is_confident)
        cells = changed_cells;
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        if (result->cells[cell].is_uncertain || video->fused.contradiction_counts[cell])
            add_cell(&cells, cell);
    return cells & visible_cells;
}

// The other cells keep their classifications from earlier frames.
[[nodiscard]] static nine_error classify_cells(grid_recognizer *recognizer,
                                               const grid_result *result, cell_set cells,
                                               error_info *error)
{
    const cell_classifier *classifier = recognizer->classifier;
    const cell_images *images = &recognizer->images;
    cascade_state *cascade = &recognizer->cascade;
    FOR_CELLS (cell, cells)
        cascade->stages[cell] = STAGE_UNCLASSIFIED;
    nine_error error_code = classify_with_small_model(classifier, images, cascade, error);
    if (!error_code)
        error_code = classify_uncertain_with_large_model(classifier, images, cascade, error);
    const bool can_augment = count_uncertain_cells(result) <= MAX_UNCERTAIN_CELLS_PER_FRAME;
    FOR_CELLS (cell, cells) {
        const cascade_stage stage =
            can_augment && result->cells[cell].digit ? STAGE_AUGMENTED : STAGE_LARGE_MODEL;
        if (!error_code && result->cells[cell].is_uncertain)
            error_code = classify_cell_to_stage(classifier, images, cell, stage, cascade, error);
    }
    return error_code;
}

[[nodiscard]] static nine_error process_tracked_cells(video_reader *video,
                                                      const image_pyramid *frame, cell_set cells,
                                                      error_info *error)
{
    page_grid *grid = &video->fused.grid;
    page_grid *frame_grid = &video->frame_grid;
    recognizer_load_frame(&video->recognizer, frame, &video->tracker.mesh,
                          &grid->result.rules.spec);
    const nine_error error_code = classify_cells(&video->recognizer, &grid->result, cells, error);
    if (error_code)
        return error_code;
    frame_grid->observation = grid->observation; // for its rules
    recognizer_observe_cells(&video->recognizer, &frame_grid->observation);
    infer_grid(&frame_grid->observation, &grid->overrides, &frame_grid->result);

    const bool was_confirmed = fused_grid_is_confirmed(&video->fused);
    add_frame(video, frame_grid, cells);
    // Notes are slow to recognize, so that is done once, and later changes make them uncertain.
    grid->observation.notes.uncertain |= cells;
    return !was_confirmed && fused_grid_is_confirmed(&video->fused)
               ? fetch_notes(&video->recognizer, &grid->result, &grid->observation.notes, error)
               : NINE_OK;
}

static nine_point get_frame_center(const image_pyramid *frame)
{
    return (nine_point){(float)frame->page->width / 2, (float)frame->page->height / 2};
}

// Distances are measured in each grid's own cells. Returns nullptr for an empty page.
static page_grid *find_nearest_grid(const page_result *page, nine_point point)
{
    page_grid *nearest_grid = nullptr;
    float min_distance = INFINITY;
    for (int i = 0; i < page->count; i++) {
        const grid_mesh *mesh = &page->grids[i]->result.mesh;
        const nine_point center =
            point_lerp(mesh_get_corner(mesh, 0), mesh_get_corner(mesh, 2), 0.5F);
        const float distance = (point_distance(center, point) + 1) / mesh_get_cell_size(mesh);
        if (distance < min_distance) {
            min_distance = distance;
            nearest_grid = page->grids[i];
        }
    }
    return nearest_grid;
}

typedef enum : uint8_t { MATCH_SAME, MATCH_DIFFERENT, MATCH_INCONCLUSIVE } puzzle_match;

// Returns the cells of the listed constraints.
static cell_set get_constrained_cells(const constraint_set *constraints)
{
    cell_set cells = {};
    for (int i = 0; i < constraints->listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(constraints, i);
        cells |= constraint_view_get_cells(&view);
    }
    return cells;
}

// Compares the digits, the cage sums, and which cells have constraints.
static puzzle_match compare_puzzles(const grid_result *left, const grid_result *right)
{
    if (left->mesh.size != right->mesh.size)
        return MATCH_DIFFERENT;
    const cell_set left_cells = get_constrained_cells(&left->constraints);
    const cell_set right_cells = get_constrained_cells(&right->constraints);
    int value_count = count_cells(left_cells | right_cells);
    int match_count = count_cells(left_cells & right_cells);
    int mismatch_count = left->is_confident && right->is_confident ? value_count - match_count : 0;
    for (int cell = 0; cell < left->constraints.cell_count; cell++) {
        const int left_digit = left->cells[cell].digit, right_digit = right->cells[cell].digit;
        value_count += left_digit || right_digit;
        match_count += left_digit && left_digit == right_digit;
        mismatch_count += left_digit != right_digit && !left->cells[cell].is_uncertain &&
                          !right->cells[cell].is_uncertain;
        const int left_sum = left->rules.spec.sums[cell], right_sum = right->rules.spec.sums[cell];
        value_count += left_sum || right_sum;
        match_count += left_sum && left_sum == right_sum;
        mismatch_count += left_sum != right_sum && left->is_confident && right->is_confident;
    }
    if (mismatch_count > MAX_MISREAD_CELLS)
        return MATCH_DIFFERENT;
    return 2 * match_count > value_count ? MATCH_SAME : MATCH_INCONCLUSIVE;
}

// Processes `frame` as a page, and restarts the tracker on the grid nearest its center, if any.
[[nodiscard]] static nine_error process_keyframe(video_reader *video, const image_pyramid *frame,
                                                 page_result *page, bool *is_detected,
                                                 error_info *error)
{
    video->frames_since_keyframe = 0;
    const nine_error error_code = process_page(frame->page, &video->options, page, error);
    page_grid *keyframe = error_code ? nullptr : find_nearest_grid(page, get_frame_center(frame));
    if (!keyframe)
        return error_code;
    const grid_result *result = &video->fused.grid.result;
    const bool is_confirmed = video->has_grid && fused_grid_is_confirmed(&video->fused);
    const puzzle_match match =
        video->has_grid ? compare_puzzles(result, &keyframe->result) : MATCH_DIFFERENT;
    if (match == MATCH_INCONCLUSIVE && is_confirmed)
        return NINE_OK;
    if (match != MATCH_SAME) {
        fused_grid_init(&video->fused, keyframe);
        cascade_init(&video->recognizer.cascade);
        video->has_grid = true;
    } else if (!is_confirmed &&
               (keyframe->result.status == NINE_SOLVED || result->status != NINE_SOLVED)) {
        fused_grid_set_rules(&video->fused, keyframe);
    }
    tracker_init(&video->tracker, frame, &keyframe->result.mesh);
    add_frame(video, keyframe, find_cells_in_frame(&keyframe->result.mesh, frame));
    *is_detected = true;
    return NINE_OK;
}

static bool is_keyframe_due(const video_reader *video, const image_pyramid *frame)
{
    if (video->frames_since_keyframe >= OFF_CENTER_KEYFRAME_INTERVAL &&
        !mesh_contains(&video->tracker.mesh, get_frame_center(frame)))
        return true;
    return !video->fused.grid.result.is_confident &&
           (video->frames_since_keyframe >= KEYFRAME_INTERVAL ||
            video->tracker.sharpness > KEYFRAME_SHARPNESS_RATIO);
}

// `page` is working memory for a keyframe.
[[nodiscard]] static nine_error update_grid(video_reader *video, const image_pyramid *frame,
                                            page_result *page, bool *is_visible, error_info *error)
{
    cell_set changed_cells = {};
    const bool is_tracked =
        video->has_grid && tracker_update(&video->tracker, frame, &changed_cells);
    video->frames_since_classification +=
        video->frames_since_classification < CHANGE_CHECK_INTERVAL;
    video->frames_since_keyframe += video->frames_since_keyframe < KEYFRAME_INTERVAL;
    bool is_detected = false;
    const nine_error error_code = !is_tracked || is_keyframe_due(video, frame)
                                      ? process_keyframe(video, frame, page, &is_detected, error)
                                      : NINE_OK;
    *is_visible = is_tracked || is_detected;
    if (error_code || is_detected || !is_tracked || video->tracker.blurred_frame_count)
        return error_code;
    const cell_set cells =
        select_cells(video, find_cells_in_frame(&video->tracker.mesh, frame), changed_cells);
    return has_any_cell(cells) ? process_tracked_cells(video, frame, cells, error) : NINE_OK;
}

static bool is_dark(const image_pyramid *frame)
{
    const image_buffer *smallest_level = &frame->levels[frame->level_count - 1];
    const int64_t pixel_count = (int64_t)smallest_level->width * smallest_level->height;
    int64_t sum = 0;
    for (int64_t i = 0; i < pixel_count; i++)
        sum += smallest_level->pixels[i];
    return sum < MIN_MEAN_GRAY * pixel_count;
}

static camera_advice choose_advice(const grid_mesh *mesh, const image_pyramid *frame,
                                   bool is_visible, image_defect page_defect)
{
    if (is_dark(frame))
        return CAMERA_NEEDS_LIGHT;
    if (!is_visible)
        return page_defect == DEFECT_CUT_OFF ? CAMERA_TOO_CLOSE : CAMERA_NEEDS_GRID;
    if (count_cells(find_cells_in_frame(mesh, frame)) < mesh_get_cell_count(mesh))
        return CAMERA_TOO_CLOSE;
    return mesh_get_cell_size(mesh) < MIN_CELL_PIXELS ? CAMERA_TOO_FAR : CAMERA_UNSTEADY;
}

// The caller gets a copy, so that its fixes do not affect later frames.
[[nodiscard]] static nine_error emit_grid(const video_reader *video, page_result *page,
                                          error_info *error)
{
    page_grid *grid = malloc(sizeof *grid);
    if (!grid)
        return set_allocation_error(error, sizeof *grid, "a grid");
    page->grids[page->count++] = grid;
    *grid = video->fused.grid;
    // The inference of a single grid copies the mesh, and uses only its size.
    grid->observation.mesh = grid->result.mesh = video->tracker.mesh;
    if (grid->result.is_confident && !fused_grid_is_confirmed(&video->fused)) {
        grid->observation.context.is_unconfirmed = true;
        page_infer_puzzle(page, 0);
    }
    return NINE_OK;
}

nine_error process_frame(video_reader *video, const image_buffer *frame,
                         const page_options *options, page_result *page, error_info *error)
{
    page_result_free(page);
    video->advice = CAMERA_NEEDS_GRID;
    if (frame->width < MIN_FRAME_SIDE || frame->height < MIN_FRAME_SIDE)
        return NINE_OK;
    video->has_grid &= options->rule_flags == video->options.rule_flags &&
                       options->added_rule_flags == video->options.added_rule_flags;
    video->options = (page_options){.classifier = options->classifier,
                                    .observer = options->observer,
                                    .rule_flags = options->rule_flags,
                                    .added_rule_flags = options->added_rule_flags};
    video->recognizer.classifier = options->classifier;
    video->recognizer.observer = options->observer;
    image_pyramid pyramid;
    nine_error error_code = pyramid_build(&pyramid, frame, error);
    if (error_code)
        return error_code;
    bool is_visible;
    error_code = update_grid(video, &pyramid, page, &is_visible, error);
    video->advice = choose_advice(&video->tracker.mesh, &pyramid, is_visible, page->defect);
    pyramid_free(&pyramid);
    page_result_free(page);
    notify_observer(options->observer, "follow", nullptr);
    return error_code || !is_visible ? error_code : emit_grid(video, page, error);
}
