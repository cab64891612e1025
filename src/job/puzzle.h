// One grid of the current page: a puzzle, or one part of a puzzle.
#ifndef NINE_JOB_PUZZLE_H
#define NINE_JOB_PUZZLE_H

#include "core/inference/grid_result.h"
#include "core/proofread/corrections.h"
#include "job/advice.h"

struct nine_puzzle {
    puzzle_state state;
    int part_index, part_count; // the parts of a puzzle are in consecutive slots of the reader
    int64_t number;             // on its page, from 1
    int64_t line;               // where it starts in a text
    bool is_corrected;          // by one of the job's corrections
    grid_review review;
    uint64_t solution_count; // up to the request's `count`; 0 without that option
    bool is_count_stopped;   // the search budget was spent, so there may be more solutions
    const char *advice;      // nullptr if there is none
    char advice_text[2 * ADVICE_SIZE + 2];

    // The other fields are zero for a text.
    const grid_result *result; // owned by the reader's `page_grids`
    int grid_index;            // of `result` in `page_grids`
    float scale;               // from the pixels of the mesh to the units of nine_point
    bool is_minor;
    cell_set repaired_cells;
    cell_set disputed_cells, invalid_text_cells; // by the text layer, as in cell_text_comparison
    const char *page_advice;                     // about the rest of the page; may be nullptr
};

// Sets `advice` from the evaluated state.
void puzzle_update_advice(nine_puzzle *puzzle);

// For a puzzle in an image, these return the position of the center of `cell`, and that of a
// corner. Corners are indexed from 0, clockwise from that of r1c1.
nine_point puzzle_get_cell_center(const nine_puzzle *puzzle, int cell);
nine_point puzzle_get_corner(const nine_puzzle *puzzle, int index);

#endif
