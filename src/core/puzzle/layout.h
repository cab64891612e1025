// The positions of a puzzle's parts. A part is one square grid, and is a view of some of the
// puzzle's cells. A samurai has five parts of 9 x 9 that share four boxes. Any other puzzle has
// only part 0, of any size.
#ifndef NINE_PUZZLE_LAYOUT_H
#define NINE_PUZZLE_LAYOUT_H

#include "core/puzzle/constraint.h"

// In reading order.
typedef enum : int {
    SAMURAI_TOP_LEFT,
    SAMURAI_TOP_RIGHT,
    SAMURAI_CENTER,
    SAMURAI_BOTTOM_LEFT,
    SAMURAI_BOTTOM_RIGHT,
    SAMURAI_PART_COUNT
} samurai_part_index;

constexpr int MAX_PARTS = SAMURAI_PART_COUNT;
constexpr int MAX_PUZZLE_CELLS = 369;

// The digits of all parts of a puzzle that has several. A shared cell is stored once.
typedef struct {
    uint8_t digit[MAX_PUZZLE_CELLS]; // indexed by get_puzzle_cell(); 0 in an empty cell
} puzzle_board;

// The value of a cell to which two parts assign different digits. No solution matches it.
constexpr int CONTRADICTORY_DIGIT = UINT8_MAX;

// Returns the side, in cells, of the square that encloses `part_count` parts of `size` rows.
int get_layout_side(int part_count, int size);

// Returns the top left corner of `part` in that square, in cell units.
nine_point get_part_offset(int part);

// Returns a static string such as "top left".
const char *get_part_name(int part);

// Returns the index in a puzzle_board of `cell` of `part`.
int get_puzzle_cell(int part, int cell);

// Returns the index in `other_part` of `cell` of `part`, or -1 if the two do not share that cell.
// If they are the same part, returns `cell`.
int map_part_cell(int part, int cell, int other_part);

// A shared cell is drawn and reported by one part only, the outer one. Returns the cells of `part`
// that another part draws and reports.
cell_set get_secondary_cells(int part);

// Adds the nonzero `digits` of `part` to `board`. A cell that already has another digit becomes
// CONTRADICTORY_DIGIT.
void puzzle_board_add_part(puzzle_board *board, int part, const uint8_t digits[NINE_CELLS]);

// Writes the cells of `part` to `digits`, with 0 in place of CONTRADICTORY_DIGIT.
void puzzle_board_copy_part(const puzzle_board *board, int part, uint8_t digits[NINE_CELLS]);

#endif
