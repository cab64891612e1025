// Derives the advice and the image coordinates of a puzzle.
#include "job/puzzle.h"

#include "core/geometry/point.h"

#include <stdio.h>

void puzzle_update_advice(nine_puzzle *puzzle)
{
    char buffer[ADVICE_SIZE];
    const char *advice = format_puzzle_advice(&puzzle->state, puzzle->result, buffer);
    const char *page_advice = puzzle->page_advice;
    puzzle->advice = advice || page_advice ? puzzle->advice_text : nullptr;
    if (puzzle->advice)
        snprintf(puzzle->advice_text, sizeof puzzle->advice_text, "%s%s%s", advice ? advice : "",
                 advice && page_advice ? "; " : "", page_advice ? page_advice : "");
}

nine_point puzzle_get_cell_center(const nine_puzzle *puzzle, int cell)
{
    return point_scale(mesh_get_cell_center(&puzzle->result->mesh, cell), puzzle->scale);
}

nine_point puzzle_get_corner(const nine_puzzle *puzzle, int index)
{
    return point_scale(mesh_get_corner(&puzzle->result->mesh, index), puzzle->scale);
}
