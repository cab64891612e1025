// Assigns the characters of a text layer to cells, and classifies each cell.
#include "core/page_text/cell_text.h"

#include "core/base/clamp.h"
#include "core/geometry/point.h"
#include "core/page_text/margin.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// In cells. Smaller text is a candidate or a sum, and text off the center is also a label.
constexpr float MIN_TEXT_HEIGHT = 0.36F;
constexpr float MAX_TEXT_HEIGHT = 1.8F; // a font's box may be much taller than its digits
constexpr float MAX_CENTER_OFFSET = 0.25F;
constexpr float INTERIOR_RADIUS = 0.3F; // excludes the cell's lines

constexpr int CELL_TEXT_SIZE = 8;

typedef struct {
    const text_page *page;
    const grid_mesh *mesh;
    const puzzle_state *state;
    char texts[MAX_CELLS][CELL_TEXT_SIZE]; // empty for a cell without visible text
    cell_set covered_cells;                // some word overlaps them, even if it has no such text
} cell_texts;

int parse_cell_symbol(const constraint_set *constraints, const char *text)
{
    for (int digit = 1; digit <= constraints->size; digit++)
        if (!strcasecmp(text, get_symbol_text(constraints, digit)))
            return digit;
    return 0;
}

static int get_recognized_digit(const puzzle_state *state, int cell)
{
    return state->givens.digit[cell] | state->entries.digit[cell];
}

// Of several texts in one cell, as after a correction that covers the old digit, one that agrees
// with the image is kept.
static void add_cell_text(cell_texts *cells, nine_point center, const char *text, int length)
{
    const float column = floorf(center.x), row = floorf(center.y), size = (float)cells->mesh->size;
    if (!(column >= 0 && column < size && row >= 0 && row < size) || length >= CELL_TEXT_SIZE ||
        fabsf(center.x - column - 0.5F) > MAX_CENTER_OFFSET ||
        fabsf(center.y - row - 0.5F) > MAX_CENTER_OFFSET)
        return;
    const int cell = (int)(row * size + column);
    const int digit = get_recognized_digit(cells->state, cell);
    if ((!digit || parse_cell_symbol(cells->state->constraints, cells->texts[cell]) != digit) &&
        has_visible_contrast(cells->page->image,
                             mesh_get_point(cells->mesh, column + 0.5F - INTERIOR_RADIUS,
                                            row + 0.5F - INTERIOR_RADIUS),
                             mesh_get_point(cells->mesh, column + 0.5F + INTERIOR_RADIUS,
                                            row + 0.5F + INTERIOR_RADIUS)))
        snprintf(cells->texts[cell], CELL_TEXT_SIZE, "%.*s", length, text);
}

static void mark_covered_cells(cell_texts *cells, const grid_box *box)
{
    const int size = cells->mesh->size;
    for (int row = (int)clamp(box->top, 0, (float)size); row < size && (float)row < box->bottom;
         row++)
        for (int column = (int)clamp(box->left, 0, (float)size);
             column < size && (float)column < box->right; column++)
            if (box->top < (float)row + 0.5F && box->bottom > (float)row + 0.5F)
                add_cell(&cells->covered_cells, row * size + column);
}

// A word that is wider than a cell is a row of letter-spaced digits if it has one for each cell.
static void add_word(cell_texts *cells, const page_word *word)
{
    const grid_box box =
        make_grid_box(cells->mesh, point_scale(word->top_left, 1 / cells->page->scale),
                      point_scale(word->bottom_right, 1 / cells->page->scale));
    const float width = box.right - box.left, height = get_grid_box_height(&box);
    if (!(height <= MAX_TEXT_HEIGHT && isfinite(width)))
        return;
    mark_covered_cells(cells, &box);
    if (height < MIN_TEXT_HEIGHT)
        return;
    nine_point center = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    const float character_count = (float)count_text_characters(word->text);
    if (width <= 1) {
        add_cell_text(cells, center, word->text, (int)strlen(word->text));
    } else if (ceilf(width) == character_count) {
        center.x -= (character_count - 1) / 2;
        for (const char *character = word->text; *character;
             character += get_character_length(character), center.x += 1)
            add_cell_text(cells, center, character, get_character_length(character));
    }
}

// Returns those of the `invalid_cells` that have their most frequent text, if it is frequent enough
// to mark the empty cells.
static cell_set find_filler_cells(const cell_texts *cells, cell_set invalid_cells)
{
    cell_set filler_cells = {};
    FOR_CELLS (cell, invalid_cells) {
        cell_set equal_cells = {};
        FOR_CELLS (other, invalid_cells)
            if (!strcmp(cells->texts[cell], cells->texts[other]))
                add_cell(&equal_cells, other);
        if (count_cells(equal_cells) > count_cells(filler_cells))
            filler_cells = equal_cells;
    }
    return 2 * count_cells(filler_cells) > cells->mesh->size ? filler_cells : (cell_set){};
}

// Several candidates are a player's notes. A variant may draw its constraints with the glyphs of a
// symbol font.
static bool is_invalid_text(const puzzle_state *state, int cell, const char *text)
{
    return !(has_cell(state->note_cells, cell) && strspn(text, "123456789") == strlen(text)) &&
           (state->constraints->is_classic || (unsigned char)text[0] < 0x80);
}

cell_text_comparison compare_cells_with_text(const text_page *page, const grid_mesh *mesh,
                                             const puzzle_state *state)
{
    cell_texts cells = {.page = page, .mesh = mesh, .state = state};
    for (size_t i = 0; i < page->words->count; i++)
        add_word(&cells, &page->words->items[i]);
    cell_text_comparison result = {};
    bool has_blank_cell = false;
    for (int cell = 0; cell < state->constraints->cell_count; cell++) {
        const char *text = cells.texts[cell];
        const int digit = parse_cell_symbol(state->constraints, text);
        if (!*text)
            has_blank_cell |= !state->givens.digit[cell];
        else if (digit && digit == get_recognized_digit(state, cell))
            add_cell(&result.confirmed_cells, cell);
        else if (digit && !has_cell(state->note_cells, cell))
            add_cell(&result.disputed_cells, cell);
        else if (!digit && is_invalid_text(state, cell, text))
            add_cell(&result.invalid_cells, cell);
    }
    const int confirmed_count = count_cells(result.confirmed_cells);
    if (confirmed_count < mesh->size - 1 || confirmed_count < count_cells(result.disputed_cells))
        return (cell_text_comparison){};
    if (!has_blank_cell)
        result.filler_cells = find_filler_cells(&cells, result.invalid_cells);
    result.invalid_cells &= ~result.filler_cells;
    // If many givens have no text, they are a second kind of print, such as outlines.
    const cell_set givens_without_text =
        board_get_filled_cells(&state->givens) & ~cells.covered_cells;
    if (2 * count_cells(givens_without_text) <= mesh->size)
        result.disputed_cells |= givens_without_text;
    return result;
}
