// Parses and applies corrections, one line per grid, as docs/proofreading.md describes them:
//
//     page 7, grid 2: r3c4=7 r5c1=. ok
//     answers.pdf, page 1, grid 9: caption Solution 9
//     pages 1-4,90-: ignore
#ifndef NINE_PROOFREAD_CORRECTIONS_H
#define NINE_PROOFREAD_CORRECTIONS_H

#include "core/base/error.h"
#include "core/formats/fix.h"
#include "core/proofread/caption.h"
#include "core/puzzle/whole_puzzle.h"

typedef struct {
    int line;         // from 1
    char *file;       // nullptr if the line names none
    char *page_range; // the pages to ignore, as in page_range.h; `page` and `grid` are then 0
    int page;
    int64_t grid;
    struct {
        puzzle_fix *items;
        size_t count, capacity;
    } fixes;
    bool is_confirmation; // "ok": the other cells were recognized correctly
    bool is_ignored;      // "ignore": the grid is an example, and is not proofread
    char *caption;        // nullptr keeps the recognized caption
} grid_correction;

// What proofreading needs to know about a grid besides its state.
typedef struct {
    cell_set invalid_cells;   // hold a character that is no symbol; they are empty and uncertain
    cell_set corrected_cells; // a correction changed their digit, or a constraint on them
    bool is_overruled;        // a correction changed something that was recognized with confidence
} grid_review;

// Zero-initialize. It owns its items and their strings.
typedef struct {
    grid_correction *items; // later ones take precedence
    size_t count, capacity;
} correction_list;

// Appends the corrections in `text`. Returns NINE_ERROR_USAGE with the line number, or
// NINE_ERROR_MEMORY; `list` is then unchanged.
[[nodiscard]] nine_error corrections_parse(correction_list *list, const char *text,
                                           error_info *error);

// Frees the contents of `list` and zeroes it.
void corrections_free(correction_list *list);

// Whether `correction` names no file, or a suffix of the path `source` that starts at a component.
// `source` is nullptr for an input without a name.
bool correction_matches_source(const grid_correction *correction, const char *source);

// Reports that the grid of `correction` does not exist, and returns NINE_ERROR_USAGE.
[[nodiscard]] nine_error set_unmatched_correction_error(const grid_correction *correction,
                                                        error_info *error);

// Returns NINE_ERROR_USAGE if the page range of `correction` includes none of `page_count` pages.
[[nodiscard]] nine_error correction_check_page_range(const grid_correction *correction,
                                                     int page_count, error_info *error);

// Applies the fixes and the confirmation of `correction` to the part at `part_index`, updates its
// `review`, and evaluates `puzzle`. No cell is inferred again, so the result is the same for a
// stored record as for an image. If a fix does not fit the grid, returns NINE_ERROR_USAGE and
// changes nothing.
[[nodiscard]] nine_error correction_apply(const grid_correction *correction, int part_index,
                                          const whole_puzzle *puzzle, grid_review *review,
                                          error_info *error);

// Replaces `caption` if `correction` has one. Otherwise `caption` may be nullptr.
void correction_apply_caption(const grid_correction *correction, grid_caption *caption);

#endif
