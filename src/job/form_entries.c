// Parses form values, and matches their fields with cells.
#include "job/form_entries.h"

#include "core/geometry/point.h"
#include "core/page_text/cell_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In cells. A larger field spans several cells, and a field farther from a cell's center is a slot
// for one candidate.
constexpr float MAX_FIELD_EXTENT = 1.5F;
constexpr float MAX_CENTER_DISTANCE = 0.25F;
constexpr float MIN_FIELD_EXTENT = 0.4F;

static int parse_digit(const constraint_set *constraints, const char *text)
{
    char word[sizeof((form_value){}).text], extra;
    if (sscanf(text, "%31s %c", word, &extra) != 1)
        return 0;
    const int digit = parse_cell_symbol(constraints, word);
    if (digit)
        return digit;
    // Numerals have no meaning in a grid with other symbols.
    char *end;
    const long number = strtol(word, &end, 10);
    return !constraints->spec.symbols.count && !*end && number >= 1 && number <= constraints->size
               ? (int)number
               : 0;
}

static digit_set parse_candidates(const constraint_set *constraints, const char *text)
{
    digit_set candidates = 0;
    for (; *text && constraints->size <= CLASSIC_SIZE; text++)
        if (*text >= '1' && *text <= '0' + constraints->size)
            candidates |= digit_to_set(*text - '0');
        else if (!strchr(" ,\r\n", *text))
            return 0;
    return candidates;
}

// Returns the cell that `value` fills, or -1. `scale` converts pixels to points.
static int find_cell(const grid_mesh *mesh, float scale, const form_value *value)
{
    const float cell_size = mesh_get_cell_size(mesh);
    const float extent = value->extent / scale / cell_size;
    const nine_point center = point_scale(value->center, 1 / scale);
    if (extent < MIN_FIELD_EXTENT || extent > MAX_FIELD_EXTENT)
        return -1;
    for (int cell = 0; cell < mesh_get_cell_count(mesh); cell++) {
        const nine_point cell_center = mesh_get_cell_center(mesh, cell);
        if (hypotf(center.x - cell_center.x, center.y - cell_center.y) <
            MAX_CENTER_DISTANCE * cell_size)
            return cell;
    }
    return -1;
}

void collect_form_values(const loaded_page *page, const grid_result *grid, form_observation *form)
{
    for (size_t i = 0; page->form_values && i < page->form_values->count; i++) {
        const form_value *value = &page->form_values->items[i];
        const int cell = find_cell(&grid->mesh, page->scale, value);
        const int digit = parse_digit(&grid->constraints, value->text);
        const digit_set candidates = digit ? 0 : parse_candidates(&grid->constraints, value->text);
        if (cell < 0 || (!digit && !candidates))
            continue;
        add_cell(&form->filled_cells, cell);
        (value->is_read_only ? add_cell : remove_cell)(&form->read_only_cells, cell);
        form->digits.digit[cell] = (uint8_t)digit;
        form->candidates[cell] = candidates;
    }
}
