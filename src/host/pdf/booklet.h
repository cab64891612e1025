// Typesets puzzles as a vector PDF, with their answers at the end.
#ifndef NINE_HOST_PDF_BOOKLET_H
#define NINE_HOST_PDF_BOOKLET_H

#include "core/base/error.h"
#include "core/proofread/grid_index.h"

#include <stdio.h>

constexpr int DEFAULT_PUZZLES_PER_PAGE = 4;
constexpr int MAX_PUZZLES_PER_PAGE = 12;

constexpr int PAPER_UNITS_PER_INCH = 720; // tenths of a point

// A zeroed size selects A4_PAPER.
typedef struct {
    int width, height;
    bool is_bound; // a trim size: the inner margin is wider, and odd pages have it on the left
} paper_size;

constexpr paper_size A4_PAPER = {5953, 8419, false};
constexpr paper_size LETTER_PAPER = {6120, 7920, false};

typedef struct {
    int per_page; // from 1 to MAX_PUZZLES_PER_PAGE
    paper_size paper;
} booklet_options;

// Writes the puzzles of `grids` to `stream`. proofread_grids() must have run on `grids`, since it
// separates puzzles from answers. Fails if there is no puzzle, if there would be more than
// MAX_PAGES pages, on cancellation, or if out of memory.
[[nodiscard]] nine_error pdf_write_booklet(const grid_index *grids, const booklet_options *options,
                                           FILE *stream, error_info *error);

#endif
