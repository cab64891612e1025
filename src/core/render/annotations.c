// Builds annotation lists, and converts annotations to paths and colors.
#include "core/render/annotations.h"

#include "core/base/clamp.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Sizes in cell units.
constexpr float DEFAULT_DIGIT_HEIGHT = 0.54F;
constexpr float MIN_DIGIT_HEIGHT = 0.42F;
constexpr float MAX_DIGIT_HEIGHT = 0.7F;
constexpr float CANDIDATE_HEIGHT = 0.17F;
constexpr float CANDIDATE_SPAN = 0.84F;
constexpr float CANDIDATE_SIGN_SIZE = 0.3F;
constexpr float SIGN_SIZE = 0.88F;
constexpr float SIGN_STROKE_WIDTH = 0.055F;
constexpr float ARROW_STROKE_WIDTH = 0.03F;
constexpr float ERASURE_SIZE = 0.92F;
constexpr float COORDINATE_OFFSET = 0.2F;
constexpr float CORNER_SIGN_HEIGHT = 0.18F;
constexpr float CORNER_DIGIT_HEIGHT = 0.29F;
constexpr float CORNER_INSET = 0.2F;

// The stroke width as a fraction of a digit's height. Small digits need a bolder stroke.
constexpr float DIGIT_STROKE_RATIO = 0.135F;
constexpr float SMALL_DIGIT_STROKE_RATIO = 0.2F;

constexpr float FILL_OPACITY = 0.2F;

// In a compact grid, whose cells may have corner labels, annotations stay below the labels and
// inside the cage outlines.
constexpr float COMPACT_DIGIT_HEIGHT = 0.46F;
constexpr float COMPACT_SIGN_SIZE = 0.62F;
constexpr float COMPACT_CONTENT_HEIGHT = 0.58F;
constexpr float COMPACT_CONTENT_WIDTH = 0.76F;
constexpr float COMPACT_OFFSET_Y = 0.1F;
constexpr float SUM_RING_SIZE = 0.48F;

static bool is_compact(const annotation_list *list)
{
    return list->constraints->has_corner_labels;
}

void annotation_list_init(annotation_list *list, const constraint_set *constraints,
                          float given_height)
{
    list->constraints = constraints;
    list->count = 0;
    list->skipped_cells = (cell_set){};
    get_symbol_glyphs(constraints, list->symbols);
    list->digit_height = given_height > 0 ? clamp(given_height, MIN_DIGIT_HEIGHT, MAX_DIGIT_HEIGHT)
                                          : DEFAULT_DIGIT_HEIGHT;
    if (is_compact(list) || list->symbols[constraints->size].text[1])
        list->digit_height = fminf(list->digit_height, COMPACT_DIGIT_HEIGHT);
}

void annotation_list_skip_shared_cells(annotation_list *list)
{
    list->skipped_cells = get_secondary_cells(spec_get_part(&list->constraints->spec));
}

void add_annotation(annotation_list *list, annotation item)
{
    if (list->count < MAX_ANNOTATIONS)
        list->items[list->count++] = item;
}

static void add_text(annotation_list *list, glyph_text text, annotation_color color,
                     nine_point center, float height, float stroke_width)
{
    add_annotation(list,
                   (annotation){SIGN_TEXT, color, center, height, stroke_width, .text = text});
}

// Returns the point at the offset (`dx`, `dy`) from the center of `cell`.
static nine_point get_cell_point(const annotation_list *list, int cell, float dx, float dy)
{
    int row = cell / list->constraints->size, column = cell % list->constraints->size;
    return (nine_point){(float)column + 0.5F + dx, (float)row + 0.5F + dy};
}

// As get_cell_point(), from the center of the part of the cell that is free for digits.
static nine_point get_content_point(const annotation_list *list, int cell, float dx, float dy)
{
    return get_cell_point(list, cell, dx, is_compact(list) ? dy + COMPACT_OFFSET_Y : dy);
}

static int count_candidate_columns(const annotation_list *list)
{
    return list->constraints->size > 9 ? 4 : list->constraints->size > 4 ? 3 : 2;
}

static nine_point get_candidate_position(const annotation_list *list, int cell, int digit)
{
    const int column_count = count_candidate_columns(list),
              row_count = (list->constraints->size - 1) / column_count + 1;
    const int column = (digit - 1) % column_count, row = (digit - 1) / column_count;
    const float dx = ((float)column + 0.5F) / (float)column_count - 0.5F;
    const float dy = ((float)row + 0.5F) / (float)row_count - 0.5F;
    return get_content_point(list, cell,
                             dx * (is_compact(list) ? COMPACT_CONTENT_WIDTH : CANDIDATE_SPAN),
                             dy * (is_compact(list) ? COMPACT_CONTENT_HEIGHT : CANDIDATE_SPAN));
}

static float get_candidate_scale(const annotation_list *list)
{
    return (count_candidate_columns(list) > 3 ? 0.75F : 1) * (is_compact(list) ? 0.78F : 1);
}

void annotate_digit(annotation_list *list, int cell, int digit, annotation_color color)
{
    const float stroke_width = list->digit_height * DIGIT_STROKE_RATIO;
    add_text(list, list->symbols[digit], color, get_content_point(list, cell, 0, 0),
             list->digit_height - stroke_width, stroke_width);
}

void annotate_candidate(annotation_list *list, int cell, int digit, annotation_color color)
{
    const float height = CANDIDATE_HEIGHT * get_candidate_scale(list);
    add_text(list, list->symbols[digit], color, get_candidate_position(list, cell, digit), height,
             height * SMALL_DIGIT_STROKE_RATIO);
}

void annotate_candidate_sign(annotation_list *list, int cell, int digit, sign_type sign,
                             annotation_color color)
{
    const float scale = get_candidate_scale(list);
    add_annotation(
        list, (annotation){sign, color, get_candidate_position(list, cell, digit),
                           CANDIDATE_SIGN_SIZE * scale,
                           .stroke_width = CANDIDATE_HEIGHT * scale * SMALL_DIGIT_STROKE_RATIO});
}

void annotate_arrow(annotation_list *list, int from_cell, int from_digit, int to_cell, int to_digit,
                    sign_type arrow)
{
    add_annotation(list,
                   (annotation){arrow, COLOR_HINT, get_candidate_position(list, to_cell, to_digit),
                                .stroke_width = ARROW_STROKE_WIDTH,
                                .start = get_candidate_position(list, from_cell, from_digit)});
}

void annotate_coordinates(annotation_list *list)
{
    for (int i = 0; i < 2 * list->constraints->size; i++) {
        const int number = i / 2 + 1;
        const float offset = (float)number - 0.5F;
        const nine_point center = i % 2 ? (nine_point){offset, -COORDINATE_OFFSET}
                                        : (nine_point){-COORDINATE_OFFSET, offset};
        add_text(list, get_number_glyphs((uint8_t)number), COLOR_HINT, center, CANDIDATE_HEIGHT,
                 CANDIDATE_HEIGHT * SMALL_DIGIT_STROKE_RATIO);
    }
}

void annotate_erasure(annotation_list *list, int cell)
{
    const float size = is_compact(list) ? COMPACT_CONTENT_HEIGHT : ERASURE_SIZE;
    const float dx = is_compact(list) ? (COMPACT_CONTENT_WIDTH - COMPACT_CONTENT_HEIGHT) / 2 : 0;
    add_annotation(list, (annotation){SIGN_FILLED_SQUARE, COLOR_BACKGROUND,
                                      get_content_point(list, cell, -dx, 0), .size = size});
    if (is_compact(list))
        add_annotation(list, (annotation){SIGN_FILLED_SQUARE, COLOR_BACKGROUND,
                                          get_content_point(list, cell, dx, 0), .size = size});
}

void annotate_cell(annotation_list *list, int cell, sign_type sign, annotation_color color)
{
    if (sign == SIGN_FILLED_SQUARE)
        add_annotation(list, (annotation){sign, color, get_cell_point(list, cell, 0, 0), 1,
                                          .stroke_width = SIGN_STROKE_WIDTH});
    else
        add_annotation(list, (annotation){sign, color, get_content_point(list, cell, 0, 0),
                                          is_compact(list) ? COMPACT_SIGN_SIZE : SIGN_SIZE,
                                          .stroke_width = SIGN_STROKE_WIDTH});
}

static nine_point get_corner_position(const annotation_list *list, int cell, float size)
{
    return get_cell_point(list, cell, 0.5F - CORNER_INSET,
                          CORNER_INSET - 0.5F + (size - CORNER_SIGN_HEIGHT) / 2);
}

void annotate_corner(annotation_list *list, int cell, sign_type sign, annotation_color color)
{
    const float size = sign == SIGN_QUESTION ? CORNER_DIGIT_HEIGHT : CORNER_SIGN_HEIGHT;
    add_annotation(list, (annotation){sign, color, get_corner_position(list, cell, size), size,
                                      .stroke_width = SIGN_STROKE_WIDTH});
}

void annotate_correction(annotation_list *list, int cell, int digit)
{
    annotate_cell(list, cell, SIGN_OPEN_FRAME, COLOR_WRONG);
    const glyph_text text = list->symbols[digit];
    const float height = is_compact(list) ? CORNER_SIGN_HEIGHT : CORNER_DIGIT_HEIGHT;
    nine_point center = get_corner_position(list, cell, height);
    center.x -= text.text[1] ? height * TEXT_ADVANCE / 2 : 0;
    center.y -= is_compact(list) ? COMPACT_OFFSET_Y / 2 : 0;
    add_text(list, text, COLOR_WRONG, center, height,
             is_compact(list) ? height * SMALL_DIGIT_STROKE_RATIO : SIGN_STROKE_WIDTH);
}

void annotate_label(annotation_list *list, const puzzle_shape *label)
{
    const float stroke_width = label->height * DIGIT_STROKE_RATIO;
    glyph_text glyphs;
    snprintf(glyphs.text, sizeof glyphs.text, "%s", label->text);
    add_text(list, glyphs, COLOR_PRINT, label->center, label->height - stroke_width, stroke_width);
}

// Correct, wrong, uncertain and conflicting cells differ in sign as well as color, for
// color-blind users.
static void annotate_cell_state(annotation_list *list, const puzzle_state *state, int cell,
                                nine_style style, cell_set uncertain_spec_cells)
{
    bool shows_ticks = style == NINE_DRAW_CHECK || style == NINE_DRAW_REVEAL;
    bool uses_solution = state->status == NINE_SOLVED && style != NINE_DRAW_CONFLICTS;
    // If the solution identifies the wrong entry, the other cells of its conflict are not marked.
    bool shows_conflict = has_cell(state->conflicting, cell) && !uses_solution;
    if (shows_conflict)
        annotate_cell(list, cell, SIGN_FILLED_SQUARE, COLOR_WRONG);
    if (has_cell(state->uncertain, cell) && has_cell(uncertain_spec_cells, cell)) {
        annotate_corner(list, cell, SIGN_QUESTION, COLOR_UNCERTAIN);
    } else if (has_cell(state->uncertain, cell)) {
        annotate_cell(list, cell, SIGN_DASHED_FRAME, COLOR_UNCERTAIN);
        annotate_corner(list, cell, SIGN_QUESTION, COLOR_UNCERTAIN);
    } else if (has_cell(state->mistakes, cell) && style != NINE_DRAW_CONFLICTS) {
        if (uses_solution && style != NINE_DRAW_CHECK) {
            annotate_correction(list, cell, state->solution.digit[cell]);
        } else {
            annotate_cell(list, cell, SIGN_FRAME, COLOR_WRONG);
            annotate_corner(list, cell, SIGN_CROSS, COLOR_WRONG);
        }
    } else if (shows_conflict) {
        annotate_cell(list, cell, SIGN_RING, COLOR_WRONG);
    } else if (state->entries.digit[cell] && uses_solution && shows_ticks) {
        annotate_corner(list, cell, SIGN_TICK, COLOR_CORRECT);
    }
}

// Adds a line along each uncertain edge, and a ring around each uncertain sum.
static void annotate_spec_uncertainty(annotation_list *list, const spec_uncertainty *uncertainty)
{
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (cell,
                   uncertainty->region_edges.after[axis] | uncertainty->cage_edges.after[axis]) {
            const nine_point start =
                get_cell_point(list, cell, axis ? -0.35F : 0.5F, axis ? 0.5F : -0.35F);
            const nine_point end =
                get_cell_point(list, cell, axis ? 0.35F : 0.5F, axis ? 0.5F : 0.35F);
            add_annotation(list,
                           (annotation){SIGN_LINE, COLOR_UNCERTAIN, end,
                                        .stroke_width = 1.5F * SIGN_STROKE_WIDTH, .start = start});
        }
    FOR_CELLS (cell, uncertainty->sums)
        add_annotation(list, (annotation){SIGN_RING, COLOR_UNCERTAIN,
                                          get_cell_point(list, cell, -0.29F, -0.31F), SUM_RING_SIZE,
                                          .stroke_width = SIGN_STROKE_WIDTH});
}

void annotate_state(annotation_list *list, const puzzle_state *state, nine_style style)
{
    const cell_set uncertain_spec_cells =
        get_uncertain_spec_cells(state->constraints->size, &state->spec_uncertainty);
    annotate_spec_uncertainty(list, &state->spec_uncertainty);
    bool shows_solution = style == NINE_DRAW_SOLUTION || style == NINE_DRAW_REVEAL;
    for (int cell = 0; cell < state->constraints->cell_count; cell++) {
        if (has_cell(list->skipped_cells, cell))
            continue;
        annotate_cell_state(list, state, cell, style, uncertain_spec_cells);
        if (shows_solution && state->solution.digit[cell] && !state->givens.digit[cell] &&
            !state->entries.digit[cell])
            annotate_digit(list, cell, state->solution.digit[cell], COLOR_ANSWER);
    }
}

void annotation_build_path(const annotation *item, vector_path *path)
{
    if (item->sign == SIGN_ARROW || item->sign == SIGN_DASHED_ARROW) {
        build_arrow_path(item->start, item->center, item->sign == SIGN_DASHED_ARROW, path);
        return;
    }
    if (item->sign == SIGN_LINE) {
        *path = (vector_path){
            .points = {item->start, item->center}, .is_subpath_start = {true}, .count = 2};
        return;
    }
    if (item->sign == SIGN_TEXT)
        build_text_path(item->text.text, path);
    else
        build_sign_path(item->sign, path);
    for (int i = 0; i < path->count; i++) {
        nine_point *point = &path->points[i];
        *point = (nine_point){item->center.x + point->x * item->size,
                              item->center.y + point->y * item->size};
    }
}

paint_color annotation_get_paint(const annotation *item, bool is_background_dark)
{
    static const uint8_t colors[COLOR_COUNT][2][3] = {
        [COLOR_ANSWER] = {{10, 75, 225}, {105, 240, 215}},
        [COLOR_CORRECT] = {{0, 140, 60}, {100, 235, 140}},
        [COLOR_WRONG] = {{220, 20, 35}, {255, 125, 120}},
        [COLOR_UNCERTAIN] = {{220, 110, 0}, {255, 205, 70}},
        [COLOR_HINT] = {{140, 40, 210}, {215, 165, 255}},
        [COLOR_PRINT] = {{24, 24, 28}, {240, 240, 240}},
        [COLOR_PENCIL] = {{115, 115, 122}, {185, 185, 190}},
        [COLOR_CHAIN_ON] = {{0, 140, 60}, {100, 235, 140}},
        [COLOR_CHAIN_OFF] = {{10, 75, 225}, {130, 185, 255}},
    };
    paint_color result = {.opacity = is_sign_filled(item->sign) ? FILL_OPACITY : 1};
    memcpy(result.rgb, colors[item->color][is_background_dark], sizeof result.rgb);
    return result;
}
