// A margin: the area along one side of a grid, with the phrases that are printed in it.
//
// Positions and distances are in grid coordinates (see mesh.h), so a rotated page needs no special
// handling.
#ifndef NINE_PAGE_TEXT_MARGIN_H
#define NINE_PAGE_TEXT_MARGIN_H

#include "core/constraints/puzzle_shapes.h"
#include "core/geometry/mesh.h"
#include "core/page_text/text_layer.h"
#include "core/proofread/caption.h"

typedef struct {
    text_page text;
    const grid_mesh *const *grids;      // upright, and in reading order
    const puzzle_margins *clue_margins; // of each grid; a number there is no caption
    int count;                          // of `grids`
} caption_page;

typedef enum : uint8_t { SIDE_ABOVE, SIDE_BELOW, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } margin_side;

typedef struct {
    float left, top, right, bottom;
} grid_box;

// Consecutive words on one line, with no wide gap between them.
typedef struct {
    grid_box box;
    char text[CAPTION_SIZE];
    bool is_legible;         // `text` is complete and plausible
    bool needs_confirmation; // use it only if it fits the numbering of the adjacent captions
    bool is_clear;           // OCR recognized it with high confidence
} text_phrase;

constexpr int MAX_PHRASES = 4;

typedef struct {
    const grid_mesh *grid; // borrowed
    margin_side side;
    grid_box bounds;
    float neighbor_distance;          // to the next grid on this side; very large if there is none
    text_phrase phrases[MAX_PHRASES]; // in ascending order of distance from the grid
    int count;
    bool is_page_wide; // its phrases need not lie beside the grid
} grid_margin;

// A connected component of the image, or a word of the text layer.
typedef struct {
    grid_box box;
    const char *text; // borrowed; nullptr for a component
    bool is_small;    // it is a dot or a dash, which can extend a phrase but cannot start one
} text_fragment;

typedef struct {
    text_fragment *items;
    size_t count, capacity;
} fragment_list;

// Converts `point` from pixels of the page.
nine_point to_grid_coordinates(const grid_mesh *grid, nine_point point);

// Returns the box between two opposite corners, which are in pixels of the page.
grid_box make_grid_box(const grid_mesh *grid, nine_point first_corner, nine_point second_corner);

// Initializes the four margins of the grid at `grid_index`, with no phrases. The page's other grids
// limit their bounds.
void measure_margins(const caption_page *page, int grid_index, grid_margin margins[SIDE_COUNT]);

// Enlarges the margin on `side`, one of a grid's four `margins`, to hold paragraphs of text.
void margin_extend_for_prose(const caption_page *page, grid_margin margins[SIDE_COUNT],
                             margin_side side);

// Returns a margin of the first grid that spans the page, from its top down to the row `bottom`.
grid_margin measure_heading(const caption_page *page, float bottom);

// Sorts `fragments`, and joins those that are less than `max_gap` text heights apart into phrases.
// Replaces margin->phrases with the nearest ones that may be this grid's caption.
void margin_build_phrases(grid_margin *margin, fragment_list *fragments, float max_gap);

// Builds the phrases from the words of `page` that are inside the margin and visible. Returns false
// if out of memory.
[[nodiscard]] bool margin_add_words(grid_margin *margin, const text_page *page);

// Returns the distance from the grid's border to `box`.
float margin_get_gap(const grid_margin *margin, const grid_box *box);

// Returns the distance from `box` to the next grid on this side.
float margin_get_neighbor_gap(const grid_margin *margin, const grid_box *box);

static inline float get_grid_box_height(const grid_box *box)
{
    return box->bottom - box->top;
}

#endif
