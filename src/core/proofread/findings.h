// The findings of proofreading, and the list that holds them.
#ifndef NINE_PROOFREAD_FINDINGS_H
#define NINE_PROOFREAD_FINDINGS_H

#include "core/proofread/grid_index.h"
#include "core/proofread/suspect_constraints.h"

// docs/proofreading.md describes each type.
typedef enum : uint8_t {
    FINDING_CONFLICT,
    FINDING_NO_SOLUTION,
    FINDING_MANY_SOLUTIONS,
    FINDING_INVALID_SYMBOL,
    FINDING_CUT_OFF,
    FINDING_REPEAT,
    FINDING_DISGUISED_REPEAT,
    FINDING_WRONG_ANSWER,
    FINDING_MISPLACED_ANSWER,
    FINDING_MISSING_ANSWER,
    FINDING_MISSING_PUZZLE,
    FINDING_DUPLICATE_NUMBER,
    FINDING_MISTAKES,
    FINDING_UNSURE, // the types before it have the severity "fault", and those after it "advice"
    FINDING_SAME_SOLUTION,
    FINDING_DIFFICULTY,
    FINDING_TYPE_COUNT
} finding_type;

// The bits of grid_record.finding_flags that have the severity "fault".
constexpr int FAULT_FINDING_FLAGS = (1 << FINDING_UNSURE) - 1;

// The puzzles of one book that have the same difficulty label.
typedef struct {
    grid_record *median_puzzle; // by rating
    size_t count;
    double min_rating, mean_rating, max_rating;
} label_group;

// In the cell sets, a cage is identified by its first cell.
typedef struct {
    finding_type type;
    const grid_record **grids; // an owned array of pointers into the index
    size_t count;
    cell_set repair_cells;  // the cells of a faulty puzzle that should take its answer's digits
    cell_set repair_cages;  // the cages that should take their totals in that answer
    cell_set suspect_cages; // without a repair: the cages of which one may have a misprinted sum
    suspect_list suspect_constraints; // without a repair: those of which one may be misprinted
    bool does_answer_violate;         // those are the ones that the printed answer violates
    int first_missing_number, last_missing_number; // for FINDING_MISSING_PUZZLE at a puzzle
    // For FINDING_DIFFICULTY: the median puzzle with the same label, or with the easier label.
    const grid_record *reference_puzzle;
} book_finding;

// The reasons for which a check is skipped.
typedef enum : uint8_t {
    SKIPPED_NO_ANSWERS,        // puzzles in a book that prints few or no answers
    SKIPPED_NO_NUMBERS,        // answers that were paired by their digits alone
    SKIPPED_UNMATCHED_ANSWERS, // answers that match no puzzle in the index
    SKIPPED_UNREAD_ANSWERS,    // puzzles whose answers may be on pages that were not read
    SKIPPED_NO_LABELS,         // puzzles without a usable difficulty label
    SKIPPED_IGNORED,           // grids that a correction excludes
    SKIPPED_ERRORS,            // pages or puzzles that could not be read, or only in part
    SKIPPED_PAGES,             // pages outside the selection or the shard
    SKIPPED_FILES,             // unrelated files in directories and archives
    SKIPPED_EMPTY_SHEETS,      // sheets to mark on which no grid was found
    SKIPPED_OUTDATED_PAGES,    // pages that an earlier release read
    SKIPPED_NO_PUZZLE_NUMBERS, // printed puzzles without a number in a regular sequence
    SKIPPED_NUMBER_GAPS,       // gaps in the numbering where something was not read
    SKIPPED_NO_RATINGS,        // variants with a difficulty label
    SKIPPED_OVERRULED,         // grids whose confident reading a correction changes
    SKIPPED_CHECK_COUNT
} skipped_check;

typedef struct {
    book_finding *items; // sorted by type, and then by their first grids
    size_t count, capacity;
    size_t skipped_counts[SKIPPED_CHECK_COUNT];
    struct {
        label_group *items; // sorted by book, and then from the easiest label
        size_t count, capacity;
    } labels;
} finding_list;

// Appends a finding about `count` grids, and sets its bit in their `finding_flags`. Returns it, or
// nullptr if out of memory.
book_finding *add_finding(finding_list *findings, finding_type type, grid_record *const grids[],
                          size_t count);

// Frees the findings and zeroes the list.
void findings_free(finding_list *findings);

// Returns the cells to highlight in `record`, which is one of `finding->grids`.
cell_set finding_get_cells(const book_finding *finding, const grid_record *record);

static inline bool finding_has_repair(const book_finding *finding)
{
    return has_any_cell(finding->repair_cells | finding->repair_cages);
}

// Returns whether `finding` is an uncertain grid that would be faulty if its reading is correct.
static inline bool finding_is_possible_fault(const book_finding *finding)
{
    return finding->type == FINDING_UNSURE && finding->grids[0]->role != ROLE_BLANK &&
           !finding->grids[0]->omits_givens && finding->grids[0]->state.status != NINE_SOLVED &&
           finding->grids[0]->state.status != NINE_TOO_HARD;
}

#endif
