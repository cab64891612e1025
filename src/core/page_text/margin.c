// Computes the bounds of margins, and groups text fragments into phrases.
#include "core/page_text/margin.h"

#include "core/base/array.h"
#include "core/base/clamp.h"
#include "core/geometry/point.h"

#include <stdio.h>

// In cells.
constexpr float MAX_MARGIN_HEIGHT = 3.5F; // above or below the grid
constexpr float MAX_OVERHANG = 3;         // of those two margins, past the grid's left and right
constexpr float BORDER_CLEARANCE = 0.1F;  // between a margin and a grid's border
constexpr float ALIGNMENT_TOLERANCE = 0.6F;
constexpr float MAX_HEADING_DISTANCE = 14;
constexpr float NO_NEIGHBOR_DISTANCE = 1000;

// A phrase belongs to the next grid if its gap to that one is below this fraction of its gap to
// this one.
constexpr float MIN_NEIGHBOR_GAP_RATIO = 0.4F;
constexpr float MAX_ASPECT_RATIO = 30; // of a phrase; a longer one is running text
constexpr int MAX_LATERAL_PHRASES = 6; // left or right of the grid; more are a column of text
constexpr int MAX_CANDIDATE_PHRASES = 64;

// Approximates the grid by a parallelogram. It uses inner intersections, because a bar that touches
// the border displaces the outer ones.
nine_point to_grid_coordinates(const grid_mesh *grid, nine_point point)
{
    const nine_point origin = grid->points[1][1], offset = point_sub(point, origin);
    const nine_point x_axis = point_sub(grid->points[1][grid->size - 1], origin);
    const nine_point y_axis = point_sub(grid->points[grid->size - 1][1], origin);
    const float scale = (float)(grid->size - 2) / point_cross(x_axis, y_axis);
    return (nine_point){1 + point_cross(offset, y_axis) * scale,
                        1 + point_cross(x_axis, offset) * scale};
}

grid_box make_grid_box(const grid_mesh *grid, nine_point first_corner, nine_point second_corner)
{
    const nine_point first = to_grid_coordinates(grid, first_corner),
                     second = to_grid_coordinates(grid, second_corner);
    return (grid_box){fminf(first.x, second.x), fminf(first.y, second.y), fmaxf(first.x, second.x),
                      fmaxf(first.y, second.y)};
}

static bool is_lateral(const grid_margin *margin)
{
    return margin->side >= SIDE_LEFT;
}

float margin_get_gap(const grid_margin *margin, const grid_box *box)
{
    const float size = (float)margin->grid->size;
    return (float[]){-box->bottom, box->top - size, -box->right, box->left - size}[margin->side];
}

float margin_get_neighbor_gap(const grid_margin *margin, const grid_box *box)
{
    return margin->neighbor_distance - margin_get_gap(margin, box) -
           (is_lateral(margin) ? box->right - box->left : get_grid_box_height(box));
}

// Returns whether `box` overlaps the length of this side, extended by `tolerance` at each end.
static bool is_alongside(const grid_margin *margin, const grid_box *box, float tolerance)
{
    const float end = (float)margin->grid->size + tolerance;
    return is_lateral(margin) ? box->bottom > -tolerance && box->top < end
                              : box->right > -tolerance && box->left < end;
}

void measure_margins(const caption_page *page, int grid_index, grid_margin margins[SIDE_COUNT])
{
    const grid_mesh *const *grids = page->grids;
    const float size = (float)grids[grid_index]->size;
    float depths[SIDE_COUNT];
    for (margin_side side = 0; side < SIDE_COUNT; side++) {
        grid_margin *margin = &margins[side];
        *margin = (grid_margin){grids[grid_index], side, .neighbor_distance = NO_NEIGHBOR_DISTANCE};
        for (int i = 0; i < page->count; i++) {
            const grid_box other = make_grid_box(margin->grid, mesh_get_corner(grids[i], 0),
                                                 mesh_get_corner(grids[i], 2));
            if (i != grid_index && is_alongside(margin, &other, -ALIGNMENT_TOLERANCE) &&
                margin_get_gap(margin, &other) > -ALIGNMENT_TOLERANCE)
                margin->neighbor_distance =
                    fminf(margin->neighbor_distance, margin_get_gap(margin, &other));
        }
        depths[side] = clamp(margin->neighbor_distance - BORDER_CLEARANCE, BORDER_CLEARANCE,
                             is_lateral(margin) ? size : MAX_MARGIN_HEIGHT);
    }
    const float left = -clamp(margins[SIDE_LEFT].neighbor_distance / 2, 0, MAX_OVERHANG);
    const float right = size + clamp(margins[SIDE_RIGHT].neighbor_distance / 2, 0, MAX_OVERHANG);
    margins[SIDE_ABOVE].bounds = (grid_box){left, -depths[SIDE_ABOVE], right, -BORDER_CLEARANCE};
    margins[SIDE_BELOW].bounds =
        (grid_box){left, size + BORDER_CLEARANCE, right, size + depths[SIDE_BELOW]};
    margins[SIDE_LEFT].bounds = (grid_box){-depths[SIDE_LEFT], -ALIGNMENT_TOLERANCE,
                                           -BORDER_CLEARANCE, size + ALIGNMENT_TOLERANCE};
    margins[SIDE_RIGHT].bounds = (grid_box){size + BORDER_CLEARANCE, -ALIGNMENT_TOLERANCE,
                                            size + depths[SIDE_RIGHT], size + ALIGNMENT_TOLERANCE};
    const puzzle_margins clues = page->clue_margins[grid_index];
    margins[SIDE_ABOVE].bounds.bottom -= (float)clues.top;
    margins[SIDE_BELOW].bounds.top += (float)clues.bottom;
    margins[SIDE_LEFT].bounds.right -= (float)clues.left;
    margins[SIDE_RIGHT].bounds.left += (float)clues.right;
}

static grid_box get_page_box(const caption_page *page, const grid_mesh *grid)
{
    const image_buffer *image = page->text.image;
    return make_grid_box(grid, (nine_point){},
                         (nine_point){(float)image->width, (float)image->height});
}

void margin_extend_for_prose(const caption_page *page, grid_margin margins[SIDE_COUNT],
                             margin_side side)
{
    const float size = (float)margins->grid->size;
    const grid_box page_box = get_page_box(page, margins->grid);
    const grid_box limits = {
        fmaxf(page_box.left, -fminf(margins[SIDE_LEFT].neighbor_distance / 2, size)),
        fmaxf(page_box.top, -fminf(margins[SIDE_ABOVE].neighbor_distance / 2, size)),
        fminf(page_box.right, size + fminf(margins[SIDE_RIGHT].neighbor_distance / 2, size)),
        fminf(page_box.bottom, size + fminf(margins[SIDE_BELOW].neighbor_distance / 2, size))};
    grid_box *bounds = &margins[side].bounds;
    bounds->left = side == SIDE_RIGHT ? bounds->left : limits.left;
    bounds->right = side == SIDE_LEFT ? bounds->right : limits.right;
    bounds->top = side == SIDE_ABOVE ? limits.top : bounds->top;
    bounds->bottom = side == SIDE_BELOW ? limits.bottom : bounds->bottom;
}

grid_margin measure_heading(const caption_page *page, float bottom)
{
    const grid_mesh *grid = page->grids[0];
    const grid_box page_box = get_page_box(page, grid);
    const float max_width = (float)(page->count + 2) * (float)grid->size;
    return (grid_margin){grid,
                         SIDE_ABOVE,
                         {fmaxf(page_box.left, -max_width),
                          fmaxf(page_box.top, -MAX_HEADING_DISTANCE),
                          fminf(page_box.right, max_width), bottom - BORDER_CLEARANCE},
                         NO_NEIGHBOR_DISTANCE,
                         .is_page_wide = true};
}

static int compare_fragments(const void *left, const void *right)
{
    const text_fragment *first = left, *second = right;
    if (first->box.left != second->box.left)
        return first->box.left < second->box.left ? -1 : 1;
    return (first->box.top > second->box.top) - (first->box.top < second->box.top);
}

static bool can_extend_phrase(const grid_box *phrase_box, const text_fragment *fragment,
                              float max_gap)
{
    const float vertical_overlap =
        fminf(phrase_box->bottom, fragment->box.bottom) - fmaxf(phrase_box->top, fragment->box.top);
    const float phrase_height = get_grid_box_height(phrase_box),
                fragment_height = get_grid_box_height(&fragment->box);
    return vertical_overlap > fminf(phrase_height, fragment_height) / 2 &&
           fragment_height < 3 * phrase_height &&
           fragment->box.left - phrase_box->right < max_gap * fmaxf(phrase_height, fragment_height);
}

static void extend_phrase(text_phrase *phrase, const text_fragment *fragment)
{
    const grid_box box = phrase->box;
    phrase->box =
        (grid_box){box.left, fminf(box.top, fragment->box.top),
                   fmaxf(box.right, fragment->box.right), fmaxf(box.bottom, fragment->box.bottom)};
    const size_t length = strlen(phrase->text);
    if (!fragment->text)
        return;
    phrase->is_legible &= length + 1 + strlen(fragment->text) < sizeof phrase->text;
    if (phrase->is_legible)
        snprintf(phrase->text + length, sizeof phrase->text - length, "%s%s", length ? " " : "",
                 fragment->text);
}

// Inserts `phrase` in order of distance, if it may be a caption. The farthest is dropped if the
// margin is full.
static void insert_phrase(grid_margin *margin, const text_phrase *phrase)
{
    const float gap = margin_get_gap(margin, &phrase->box);
    if (!phrase->is_legible ||
        !(margin->is_page_wide || is_alongside(margin, &phrase->box, ALIGNMENT_TOLERANCE)) ||
        phrase->box.right - phrase->box.left >
            MAX_ASPECT_RATIO * get_grid_box_height(&phrase->box) ||
        margin_get_neighbor_gap(margin, &phrase->box) < MIN_NEIGHBOR_GAP_RATIO * gap)
        return;
    int index = margin->count < MAX_PHRASES ? margin->count++ : MAX_PHRASES;
    for (; index > 0 && margin_get_gap(margin, &margin->phrases[index - 1].box) > gap; index--)
        if (index < MAX_PHRASES)
            margin->phrases[index] = margin->phrases[index - 1];
    if (index < MAX_PHRASES)
        margin->phrases[index] = *phrase;
}

void margin_build_phrases(grid_margin *margin, fragment_list *fragments, float max_gap)
{
    text_phrase phrases[MAX_CANDIDATE_PHRASES];
    int count = 0;
    if (fragments->count > 0)
        qsort(fragments->items, fragments->count, sizeof *fragments->items, compare_fragments);
    for (size_t i = 0; i < fragments->count; i++) {
        const text_fragment *fragment = &fragments->items[i];
        int index = 0;
        while (index < count && !can_extend_phrase(&phrases[index].box, fragment, max_gap))
            index++;
        if (index == count && !fragment->is_small && count < MAX_CANDIDATE_PHRASES)
            phrases[count++] = (text_phrase){fragment->box, .is_legible = true};
        if (index < count)
            extend_phrase(&phrases[index], fragment);
    }
    margin->count = 0;
    for (int i = 0; i < count && !(is_lateral(margin) && count > MAX_LATERAL_PHRASES); i++)
        insert_phrase(margin, &phrases[i]);
}

bool margin_add_words(grid_margin *margin, const text_page *page)
{
    fragment_list fragments = {};
    bool has_memory = true;
    for (size_t i = 0; i < page->words->count && has_memory; i++) {
        const page_word *word = &page->words->items[i];
        const nine_point top_left = point_scale(word->top_left, 1 / page->scale);
        const nine_point bottom_right = point_scale(word->bottom_right, 1 / page->scale);
        const nine_point center =
            to_grid_coordinates(margin->grid, point_lerp(top_left, bottom_right, 0.5F));
        if (!(center.x > margin->bounds.left && center.x < margin->bounds.right &&
              center.y > margin->bounds.top && center.y < margin->bounds.bottom &&
              has_visible_contrast(page->image, top_left, bottom_right)))
            continue;
        text_fragment *fragment = ARRAY_APPEND(&fragments);
        if ((has_memory = fragment != nullptr))
            *fragment = (text_fragment){make_grid_box(margin->grid, top_left, bottom_right),
                                        word->text, false};
    }
    if (has_memory)
        margin_build_phrases(margin, &fragments, 1);
    free(fragments.items);
    return has_memory;
}
