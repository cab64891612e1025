// What to draw over a grid, as plain data for both raster images and PDF pages. Positions and sizes
// are in cell units from the outer corner of r1c1, as mesh_get_point() takes them.
#ifndef NINE_RENDER_ANNOTATIONS_H
#define NINE_RENDER_ANNOTATIONS_H

#include "core/puzzle/state.h"
#include "core/render/paths.h"

// The meaning of an annotation. Its RGB color also depends on the background.
typedef enum : uint8_t {
    COLOR_ANSWER,
    COLOR_CORRECT,
    COLOR_WRONG,
    COLOR_UNCERTAIN,
    COLOR_HINT,
    COLOR_PRINT,
    COLOR_PENCIL,
    COLOR_CHAIN_ON,   // a candidate that a chain makes true
    COLOR_CHAIN_OFF,  // a candidate that a chain makes false
    COLOR_BACKGROUND, // erases what the image shows
    COLOR_COUNT
} annotation_color;

typedef struct {
    sign_type sign;
    annotation_color color;
    nine_point center;
    float size; // the height of the path
    float stroke_width;
    nine_point start; // a line or an arrow runs from here to `center`
    glyph_text text;  // for SIGN_TEXT
} annotation;

constexpr int MAX_ANNOTATIONS = (MAX_SIZE + 4) * MAX_CELLS; // all candidates, and 4 more per cell

// Annotations beyond MAX_ANNOTATIONS are dropped.
typedef struct {
    const constraint_set *constraints; // borrowed
    int count;
    float digit_height;     // of a full-size digit
    cell_set skipped_cells; // left to another part of the puzzle
    glyph_text symbols[MAX_SIZE + 1];
    annotation items[MAX_ANNOTATIONS]; // later ones lie on top
} annotation_list;

// Initializes an empty list. `given_height` is the height of the printed givens, which digits then
// match, or 0 for the default height.
void annotation_list_init(annotation_list *list, const constraint_set *constraints,
                          float given_height);

// Sets `skipped_cells`, for a grid that is drawn together with the other parts of its puzzle, if
// any.
void annotation_list_skip_shared_cells(annotation_list *list);

// Appends `item` to `list`.
void add_annotation(annotation_list *list, annotation item);

// Adds the annotations of an evaluated `state` that `style` selects.
void annotate_state(annotation_list *list, const puzzle_state *state, nine_style style);

// Adds `digit` at full size.
void annotate_digit(annotation_list *list, int cell, int digit, annotation_color color);

// Adds `digit` as a small candidate, at its position in a square pattern.
void annotate_candidate(annotation_list *list, int cell, int digit, annotation_color color);

// Adds `sign`, such as a ring or a slash, at the position of that candidate.
void annotate_candidate_sign(annotation_list *list, int cell, int digit, sign_type sign,
                             annotation_color color);

// Adds `arrow`, which is SIGN_ARROW or SIGN_DASHED_ARROW, from one candidate to another.
void annotate_arrow(annotation_list *list, int from_cell, int from_digit, int to_cell, int to_digit,
                    sign_type arrow);

// Adds the row and column numbers outside the grid.
void annotate_coordinates(annotation_list *list);

// Covers the content of `cell` with its background color.
void annotate_erasure(annotation_list *list, int cell);

// Adds `sign` at the size of the cell: a frame or ring around it, or a translucent square over it.
void annotate_cell(annotation_list *list, int cell, sign_type sign, annotation_color color);

// Adds a small sign in the top right corner of `cell`, beside its content.
void annotate_corner(annotation_list *list, int cell, sign_type sign, annotation_color color);

// Marks `cell` as wrong, with the correct `digit` in its top right corner. The frame is open at
// that corner, since a line that touches a 3, 6 or 8 makes them look alike.
void annotate_correction(annotation_list *list, int cell, int digit);

// Adds the text of a SHAPE_LABEL, in the color of print.
void annotate_label(annotation_list *list, const puzzle_shape *label);

// Writes the path of `item`, in cell units, to `path`.
void annotation_build_path(const annotation *item, vector_path *path);

typedef struct {
    uint8_t rgb[3];
    float opacity; // from 0 to 1
} paint_color;

// Returns the color of `item` for a light or a dark background.
paint_color annotation_get_paint(const annotation *item, bool is_background_dark);

#endif
