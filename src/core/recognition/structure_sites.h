// The output of the structure network: what is drawn at each site of a grid's lattice.
//
// Every site is in the orientation of the mesh. The network accepts any rotation of the image, and
// is most accurate on an upright one. Cells are indexed row by row. An array that is named
// `log_odds` holds independent labels, of which a site may have several.
#ifndef NINE_RECOGNITION_STRUCTURE_SITES_H
#define NINE_RECOGNITION_STRUCTURE_SITES_H

#include "core/puzzle/bitsets.h"

#include <stdint.h>

// Larger grids are trained only with boundaries, shading and diagonals.
constexpr int MAX_DRAWN_CONSTRAINT_SIZE = 9;

// Clockwise, so that the opposite direction is 4 more or less, and the diagonal ones are odd.
typedef enum : uint8_t {
    DIRECTION_RIGHT,
    DIRECTION_DOWN_RIGHT,
    DIRECTION_DOWN,
    DIRECTION_DOWN_LEFT,
    DIRECTION_LEFT,
    DIRECTION_UP_LEFT,
    DIRECTION_UP,
    DIRECTION_UP_RIGHT,
    DIRECTION_COUNT
} site_direction;

constexpr int DIRECTION_ROW_STEPS[DIRECTION_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};
constexpr int DIRECTION_COLUMN_STEPS[DIRECTION_COUNT] = {1, 1, 0, -1, -1, -1, 0, 1};

// A cell stores its links in the first four directions; its neighbors store the others.
constexpr int LINK_DIRECTION_COUNT = 4;

// Arrays of this length are indexed by a diagonal direction divided by 2.
constexpr int DIAGONAL_DIRECTION_COUNT = 4;

typedef enum : uint8_t {
    CELL_LABEL_BULB,   // of a thermometer
    CELL_LABEL_CIRCLE, // of an arrow
    CELL_LABEL_ODD,
    CELL_LABEL_EVEN,
    CELL_LABEL_SHADED,  // as part of a diagonal or a hyper window, and not by a highlight
    CELL_LABEL_CAGED,   // it belongs to a cage
    CELL_LABEL_UNKNOWN, // a drawing of an unsupported constraint
    CELL_LABEL_COUNT
} cell_label;

typedef struct {
    float log_odds[CELL_LABEL_COUNT];
    // An arrow ends here, and its last link is the one in this direction from the cell.
    float arrow_head_log_odds[DIRECTION_COUNT];
    // The links in two directions are consecutive parts of one line, thermometer or arrow. It is
    // symmetric, and meaningful only if both links exist. A trunk continues into each branch.
    float continuation_log_odds[DIRECTION_COUNT][DIRECTION_COUNT];
    // A cage sum is printed in the corner in this direction: DIRECTION_UP_LEFT if it is upright.
    float sum_log_odds[DIAGONAL_DIRECTION_COUNT];
} cell_site;

typedef enum : uint8_t {
    EDGE_LABEL_BORDER, // a line that is drawn as the boundary of a box or region
    EDGE_LABEL_CAGE,   // a cage outline, dashed or solid, beside the edge or on it
    EDGE_LABEL_COLOR,  // a change of background color between two regions or cages
    EDGE_LABEL_WINDOW, // the outline, or the end of the shading, of a hyper window
    EDGE_LABEL_COUNT
} edge_label;

// Dots are named by their fill. A dark theme that inverts all colors therefore swaps the two. A V
// and a chevron may look the same, so a grid's other marks must decide between them.
typedef enum : uint8_t {
    EDGE_MARK_NONE,
    EDGE_MARK_WHITE_DOT,
    EDGE_MARK_BLACK_DOT,
    EDGE_MARK_BAR,
    EDGE_MARK_X,
    EDGE_MARK_V,
    EDGE_MARK_GREATER, // the left or upper cell is greater
    EDGE_MARK_LESS,
    EDGE_MARK_UNKNOWN,
    EDGE_MARK_COUNT
} edge_mark;

typedef struct {
    float log_odds[EDGE_LABEL_COUNT];
    float mark_log_probabilities[EDGE_MARK_COUNT]; // the probabilities add up to 1
} edge_site;

typedef enum : uint8_t {
    LINK_LABEL_THERMO,
    LINK_LABEL_ARROW,
    LINK_LABEL_LINE,        // a whisper, renban or palindrome
    LINK_LABEL_SECOND_LINE, // two such lines share the link
    LINK_LABEL_DIAGONAL,    // the line that marks a main diagonal as a unit
    LINK_LABEL_UNKNOWN,     // a line of an unsupported constraint, such as a between line
    LINK_LABEL_COUNT
} link_label;

// The segment between the centers of two neighboring cells. A thermometer or an arrow gets its
// direction from the cell that has the bulb, circle or head.
typedef struct {
    float log_odds[LINK_LABEL_COUNT];
    // These are measured in the image, and are 0 unless a label has log-odds above
    // MIN_MEASURED_LINK_LOG_ODDS.
    float width;           // in cells
    uint8_t color[3];      // RGB, along the middle of the line
    uint8_t background[3]; // RGB, beside the line
} link_site;

constexpr float MIN_MEASURED_LINK_LOG_ODDS = -6;

// The estimated bounds of some text, in grid coordinates (see mesh.h).
typedef struct {
    float left, top, right, bottom;
} text_bounds;

constexpr int MAX_QUADRUPLE_DIGITS = 4;

typedef enum : uint8_t {
    VERTEX_LABEL_QUADRUPLE,
    VERTEX_LABEL_UNKNOWN,
    VERTEX_LABEL_COUNT
} vertex_label;

typedef struct {
    float log_odds[VERTEX_LABEL_COUNT];
    // These two are meaningful only for a quadruple.
    float digit_count_log_odds[MAX_QUADRUPLE_DIGITS]; // it has index + 1 digits
    text_bounds digit_bounds;                         // of all its digits
} vertex_site;

// A cell of the ring around the grid. Row and column headings and other text have no label.
typedef struct {
    float sandwich_log_odds;
    // A little killer's diagonal starts at the neighbor in this direction.
    float little_killer_log_odds[DIAGONAL_DIRECTION_COUNT];
    float unknown_log_odds;    // a clue of an unsupported constraint
    text_bounds number_bounds; // of a sandwich's or little killer's number, without its arrow
} margin_site;

// About 220 kB. Sites that a grid of `size` lacks, such as edges on its border, are not set.
typedef struct {
    int size;
    cell_site cells[MAX_CELLS];
    edge_site edges[2][MAX_CELLS]; // [axis][cell]: to the right of the cell (0) or below it (1)
    link_site links[LINK_DIRECTION_COUNT][MAX_CELLS]; // [direction][cell]
    vertex_site vertices[MAX_CELLS];                  // at the bottom right corner of the cell
    // [row + 1][column + 1], where the row or the column is -1 or `size`.
    margin_site margins[MAX_SIZE + 2][MAX_SIZE + 2];
} structure_sites;

// `row` and `column` are from -1 to `size`.
static inline bool is_in_margin(int size, int row, int column)
{
    return row < 0 || row == size || column < 0 || column == size;
}

#endif
