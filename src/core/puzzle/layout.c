// The cell map of a samurai, the only layout with several parts.
#include "core/puzzle/layout.h"

constexpr int SAMURAI_SIDE = 21;

static const struct {
    int top, left;
    const char *name;
} PARTS[SAMURAI_PART_COUNT] = {{0, 0, "top left"},
                               {0, 12, "top right"},
                               {6, 6, "centre"},
                               {12, 0, "bottom left"},
                               {12, 12, "bottom right"}};

int get_layout_side(int part_count, int size)
{
    return part_count > 1 ? SAMURAI_SIDE : size;
}

nine_point get_part_offset(int part)
{
    return (nine_point){(float)PARTS[part].left, (float)PARTS[part].top};
}

const char *get_part_name(int part)
{
    return PARTS[part].name;
}

int get_puzzle_cell(int part, int cell)
{
    // The 41 boxes in reading order. A gap between the parts has -1.
    static const int8_t BOX_INDEXES[7][7] = {
        {0, 1, 2, -1, 3, 4, 5},       {6, 7, 8, -1, 9, 10, 11},     {12, 13, 14, 15, 16, 17, 18},
        {-1, -1, 19, 20, 21, -1, -1}, {22, 23, 24, 25, 26, 27, 28}, {29, 30, 31, -1, 32, 33, 34},
        {35, 36, 37, -1, 38, 39, 40}};
    const int row = PARTS[part].top + cell / 9, column = PARTS[part].left + cell % 9;
    return 9 * BOX_INDEXES[row / 3][column / 3] + 3 * (row % 3) + column % 3;
}

int map_part_cell(int part, int cell, int other_part)
{
    if (part == other_part)
        return cell;
    const int row = PARTS[part].top + cell / 9 - PARTS[other_part].top;
    const int column = PARTS[part].left + cell % 9 - PARTS[other_part].left;
    return row >= 0 && row < 9 && column >= 0 && column < 9 ? 9 * row + column : -1;
}

cell_set get_secondary_cells(int part)
{
    cell_set cells = {};
    for (int cell = 0; part == SAMURAI_CENTER && cell < NINE_CELLS; cell++)
        if (cell / 27 != 1 && cell % 9 / 3 != 1)
            add_cell(&cells, cell);
    return cells;
}

void puzzle_board_add_part(puzzle_board *board, int part, const uint8_t digits[NINE_CELLS])
{
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        uint8_t *digit = &board->digit[get_puzzle_cell(part, cell)];
        if (digits[cell])
            *digit = !*digit || *digit == digits[cell] ? digits[cell] : CONTRADICTORY_DIGIT;
    }
}

void puzzle_board_copy_part(const puzzle_board *board, int part, uint8_t digits[NINE_CELLS])
{
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const uint8_t digit = board->digit[get_puzzle_cell(part, cell)];
        digits[cell] = digit == CONTRADICTORY_DIGIT ? 0 : digit;
    }
}
