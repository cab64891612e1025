// The rules of a puzzle as read from an image or a text. A spec is plain data that may be invalid,
// and that fixes can change; constraint_set_build() derives the constraints from it.
#ifndef NINE_PUZZLE_SPEC_H
#define NINE_PUZZLE_SPEC_H

#include "core/puzzle/constraint.h"
#include "core/puzzle/layout.h"
#include "ninesight.h"

// The bits of `rule_flags`. core/constraints/registry.c has their names.
constexpr int RULE_DIAGONAL = NINE_RULE_DIAGONAL;
constexpr int RULE_HYPER = NINE_RULE_HYPER;
constexpr int RULE_JIGSAW = NINE_RULE_JIGSAW;
constexpr int RULE_KILLER = NINE_RULE_KILLER;
constexpr int RULE_SAMURAI = NINE_RULE_SAMURAI;
constexpr int RULE_THERMO = 1 << 5;
constexpr int RULE_ARROW = 1 << 6;
constexpr int RULE_KROPKI = 1 << 7;
constexpr int RULE_CONSECUTIVE = 1 << 8;
constexpr int RULE_XV = 1 << 9;
constexpr int RULE_GREATER_THAN = 1 << 10;
constexpr int RULE_ODD_EVEN = 1 << 11;
constexpr int RULE_WHISPER = 1 << 12;
constexpr int RULE_RENBAN = 1 << 13;
constexpr int RULE_PALINDROME = 1 << 14;
constexpr int RULE_QUADRUPLE = 1 << 15;
constexpr int RULE_SANDWICH = 1 << 16;
constexpr int RULE_LITTLE_KILLER = 1 << 17;
constexpr int RULE_RISING_DIAGONAL = 1 << 18;
constexpr int RULE_FALLING_DIAGONAL = 1 << 19;
constexpr int RULE_ANTI_KNIGHT = 1 << 20;
constexpr int RULE_ANTI_KING = 1 << 21;
constexpr int RULE_NON_CONSECUTIVE = 1 << 22;
constexpr int RULE_DISJOINT_GROUPS = 1 << 23;
constexpr int RULE_NEGATIVE_KROPKI = 1 << 24;
constexpr int RULE_NEGATIVE_XV = 1 << 25;
constexpr int RULE_NEGATIVE_CONSECUTIVE = 1 << 26;

constexpr unsigned NEGATIVE_RULES =
    RULE_NEGATIVE_KROPKI | RULE_NEGATIVE_XV | RULE_NEGATIVE_CONSECUTIVE;
// The rules that have no drawing, so that a printed puzzle must name them.
constexpr unsigned TEXT_ONLY_RULES = RULE_ANTI_KNIGHT | RULE_ANTI_KING | RULE_NON_CONSECUTIVE |
                                     RULE_DISJOINT_GROUPS | NEGATIVE_RULES;

constexpr int SYMBOL_SIZE = 40; // bytes; the longest emoji has 35

// The symbols of a puzzle that does not use the digits 1 to 9 and A to G.
typedef struct {
    int count;                        // 0 if it uses those digits
    char text[MAX_SIZE][SYMBOL_SIZE]; // UTF-8; index 0 is the digit 1
} symbol_set;

// A set of inner edges. `after[0]` has the cells whose right edge is in the set, and `after[1]`
// those whose bottom edge is.
typedef struct {
    cell_set after[2];
} edge_set;

typedef struct {
    int size;              // the number of rows, from 2 to MAX_SIZE
    unsigned rule_flags;   // RULE_ bits; 0 for classic rules
    int box_width;         // 0 for the default; kept in a jigsaw, in case a fix removes that rule
    edge_set region_edges; // used only with RULE_JIGSAW
    uint8_t region_labels[MAX_CELLS]; // from 1, if a region has several pieces; otherwise all 0
    edge_set cage_edges;              // used only with RULE_KILLER
    uint8_t sums[MAX_CELLS]; // each in one cell of its cage; an area without a sum is no cage
    symbol_set symbols;
    constraint_list constraints; // each applies only if the flag of its rule is set

    // Used only if the puzzle has several parts.
    int part; // the one that this spec describes
    // The givens of the whole puzzle, from which the solver and the techniques read the cells
    // outside this part. It is derived data, and is stored by value so that a part remains usable
    // without the others, as in a video frame or a nine_grid.
    puzzle_board puzzle_givens;
} puzzle_spec;

// Returns the number of parts of the puzzle to which `spec` belongs.
static inline int spec_count_parts(const puzzle_spec *spec)
{
    return spec->rule_flags & RULE_SAMURAI ? SAMURAI_PART_COUNT : 1;
}

// Returns the index of the part that `spec` describes, which is 0 if it is the only one.
static inline int spec_get_part(const puzzle_spec *spec)
{
    return spec_count_parts(spec) > 1 ? spec->part : 0;
}

// The elements of a spec that may be misread. core/constraints/listed.h has the functions that
// keep the two fields of the listed constraints consistent.
typedef struct {
    edge_set region_edges, cage_edges;
    cell_set sums;
    bool constraints[MAX_LISTED_CONSTRAINTS]; // by index in the spec's list
    cell_set constraint_cells;                // the cells of those constraints
    cell_set unknown_drawings;                // the cells at a drawing that fits no type
    cell_set missing_constraints; // the cells at which a constraint may have been missed
} spec_uncertainty;

// Returns the edges between the regions of a jigsaw, or else between the boxes.
// `spec->box_width` must divide `spec->size`.
edge_set spec_get_border_edges(const puzzle_spec *spec);

// Returns the cells of all uncertain elements. Those of an edge are the two beside it.
cell_set get_uncertain_spec_cells(int size, const spec_uncertainty *uncertainty);

// Labels the connected areas that `edges` enclose, from 0 in reading order, and writes the label of
// each cell to `labels`. Returns the number of areas.
int label_areas(int size, const edge_set *edges, uint8_t labels[MAX_CELLS]);

// Writes the cells that have `label` to `cells`, in reading order, and returns their number.
int list_area_cells(int size, const uint8_t *labels, int label, cell_index cells[MAX_CELLS]);

// Returns the edges between cells that have different `labels`.
edge_set find_boundary_edges(int size, const uint8_t *labels);

// Returns the edges between the boxes of a grid. `box_width` must divide `size`.
edge_set find_box_edges(int size, int box_width);

// Returns the edges between `cells` and the other cells of the grid.
edge_set find_outline_edges(int size, cell_set cells);

// Sets the cage edges around `cells`, and removes those between them.
void spec_enclose_cells(puzzle_spec *spec, cell_set cells);

// Returns the number of rows of a square grid with `cell_count` cells, or 0 if that is not an
// integer of at least 2.
int compute_grid_size(int cell_count);

// Returns the width of the most nearly square boxes that are no taller than wide.
int get_default_box_width(int size);

// Returns the index, in reading order, of the box that has `cell`. `box_width` must divide `size`.
static inline int get_box_index(int size, int box_width, int cell)
{
    const int box_height = size / box_width;
    return cell / size / box_height * box_height + cell % size / box_width;
}

// Returns the cell to the right of `cell` (`axis` 0) or below it (1), or -1 at the grid's border.
static inline int get_neighbor_cell(int size, int cell, int axis)
{
    if (axis)
        return cell + size < size * size ? cell + size : -1;
    return cell % size + 1 < size ? cell + 1 : -1;
}

#endif
