// Collects the words around a grid from the text layer, or recognizes them as blocks of text.
#include "core/page_text/rules_text.h"

#include "core/geometry/point.h"
#include "core/page_text/text_band.h"

#include <stdio.h>
#include <string.h>

constexpr int MIN_LETTER_COUNT = 6; // of a band that is worth recognizing, as in "Renban"

// Returns the distance in pixels from `point` to the outline of `grid`, or 0 inside it.
static float compute_distance(const grid_mesh *grid, nine_point point)
{
    const nine_point position = to_grid_coordinates(grid, point);
    const float half_size = (float)grid->size / 2;
    return mesh_get_cell_size(grid) * hypotf(fmaxf(fabsf(position.x - half_size) - half_size, 0),
                                             fmaxf(fabsf(position.y - half_size) - half_size, 0));
}

static bool belongs_to_grid(const caption_page *page, int grid_index, const page_word *word)
{
    const nine_point top_left = point_scale(word->top_left, 1 / page->text.scale);
    const nine_point bottom_right = point_scale(word->bottom_right, 1 / page->text.scale);
    const nine_point center = point_lerp(top_left, bottom_right, 0.5F);
    const float distance = compute_distance(page->grids[grid_index], center);
    for (int i = 0; i < page->count; i++)
        if (compute_distance(page->grids[i], center) < distance)
            return false;
    return distance > 0 && has_visible_contrast(page->text.image, top_left, bottom_right);
}

nine_error read_rules_text(const text_recognizer *recognizer, const caption_page *page,
                           int grid_index, char *text, size_t size, error_info *error)
{
    const word_list *words = page->text.words;
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < words->count; i++)
        if (length + strlen(words->items[i].text) + 1 < size &&
            belongs_to_grid(page, grid_index, &words->items[i]))
            length += (size_t)snprintf(text + length, size - length, "%s ", words->items[i].text);
    if (length > 0)
        return NINE_OK;
    grid_margin margins[SIDE_COUNT];
    measure_margins(page, grid_index, margins);
    nine_error error_code = NINE_OK;
    for (margin_side side = 0; side < SIDE_COUNT && !error_code && length + 1 < size; side++) {
        text_band band;
        margin_extend_for_prose(page, margins, side);
        error_code = text_band_extract(&band, page->text.image, &margins[side], error);
        if (!error_code && band.letter_count >= MIN_LETTER_COUNT &&
            text_recognizer_is_available(recognizer))
            recognizer->recognize(recognizer->context, &band.gray, TEXT_LAYOUT_BLOCK, text + length,
                                  size - length);
        length += strlen(text + length);
        image_free(&band.gray);
    }
    return error_code;
}
