// Scores each sheet of a stack that is being marked.
#ifndef NINE_REPORT_SHEETS_H
#define NINE_REPORT_SHEETS_H

#include "core/proofread/grid_index.h"

// In the order of the summary.
typedef enum : uint8_t {
    SHEET_CORRECT,
    SHEET_MISTAKES,
    SHEET_UNFINISHED,
    SHEET_BLANK,
    SHEET_NO_GRID,
    SHEET_UNREADABLE,
    SHEET_VERDICT_COUNT
} sheet_verdict;

typedef struct {
    const grid_record *grid; // the page, if it has no grid
    sheet_verdict verdict;
    bool has_score; // false if there is no unique solution to compare the entries with
    int correct_count, wrong_count, empty_count, uncertain_count; // disjoint sets of cells
    const char *message; // why the counts may not be the score, or ""
} sheet_score;

typedef struct {
    sheet_score *items;
    size_t count, capacity;
} sheet_list;

// Appends the sheets of `grids` to `sheets`, in reading order. Returns false if out of memory.
[[nodiscard]] bool list_sheets(const grid_index *grids, sheet_list *sheets);

// Returns a static label, such as "With mistakes".
const char *get_sheet_verdict_label(sheet_verdict verdict);

#endif
