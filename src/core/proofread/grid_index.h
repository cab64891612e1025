// The index of a book or collection: every grid and every error, in reading order.
#ifndef NINE_PROOFREAD_GRID_INDEX_H
#define NINE_PROOFREAD_GRID_INDEX_H

#include "core/geometry/mesh.h"
#include "core/proofread/corrections.h"

constexpr int MIN_PLAYED_ENTRIES = 5; // fewer entries may be spurious marks

// The number of grids that a check scans on each side of a grid. The limit keeps the time linear
// for huge collections.
constexpr int SEARCH_RADIUS = 5000;

// `end` is exclusive.
typedef struct {
    size_t first, end;
} search_range;

// Returns the indexes below `count` that are within SEARCH_RADIUS of `index`.
static inline search_range get_search_range(size_t index, size_t count)
{
    return (search_range){index > SEARCH_RADIUS ? index - SEARCH_RADIUS : 0,
                          count - index > SEARCH_RADIUS ? index + SEARCH_RADIUS : count};
}

typedef enum : uint8_t {
    ROLE_PUZZLE,
    ROLE_ANSWER, // a printed solution, which may lack a few digits
    ROLE_BLANK,  // a spare grid without givens
    ROLE_ERROR,  // a page or puzzle that could not be read
    ROLE_PAGE    // an item of grid_index.pages
} grid_role;

typedef struct {
    const char *source; // borrowed
    size_t input;       // the index of its file
    size_t book;        // the same for all pages of a file, or all single images of a directory
    int page;           // from 1
    int64_t grid;       // on its page, from 1
} grid_location;

// Orders locations by input, page and grid.
int compare_grid_locations(const grid_location *first, const grid_location *second);

// What is needed to draw on a grid after its page image has been freed.
typedef struct {
    grid_mesh mesh;                     // in the units of nine_point
    float given_height;                 // as a fraction of the cell height
    uint8_t backgrounds[3 * MAX_CELLS]; // the RGB color of each cell
} grid_appearance;

typedef struct grid_record {
    grid_location location;
    puzzle_state state; // owns its constraints, unless they are `classic_constraints`
    grid_role role;
    bool is_minor;   // as in the record
    bool is_damaged; // its page was decoded only in part
    bool is_cut_off; // it runs off its page, and was not solved; or such a grid is on this page
    bool is_corrected, is_ignored; // by a correction
    grid_review review;
    double rating; // 0 if it has none

    // These are owned, and may be nullptr.
    grid_caption *caption;
    grid_appearance *appearance;
    char *member;  // its file within an archive
    char *message; // an error's message, or else a warning or advice

    // The parts of a puzzle are consecutive items, and the first represents all. They have the same
    // `role` and `is_ignored`. The parts of an incomplete puzzle are separate puzzles.
    int part_index, other_part_count; // both 0 for a puzzle with one part

    // Set by proofread_grids().
    caption_numbering numbering;
    size_t sequence; // identifies its sequence of rising numbers; 0 without a reliable number
    bool is_number_checked;     // against the other numbers of its sequence
    bool is_number_in_sequence; // it has a number, and no earlier puzzle of its sequence has that
    bool omits_givens;          // it is an answer that prints only the added digits
    digit_board omitted_digits; // the digits that it omits, if its puzzle is known
    struct grid_record *digit_match;  // a puzzle's answer, or an answer's puzzle, by their digits
    struct grid_record *number_match; // the same by their caption numbers
    unsigned finding_flags;           // a bit for each finding_type
    cell_set wrong_cells;             // the cells of an answer that must change
    digit_board expected_digits;      // the correct answer; empty if it is unknown
} grid_record;

typedef struct {
    grid_record *items;
    size_t count, capacity;
    struct {
        grid_record *items; // have no grid, or one that is cut off; in reading order
        size_t count, capacity;
    } pages;
    size_t unselected_page_count, skipped_file_count; // that were not read
    size_t outdated_page_count; // an earlier release read them, with fewer checks
    bool is_partial;            // pages or grids were not read, and may hold answers
    bool is_marking; // the grids are filled-in sheets, so they are not compared with each other
    // Interrupts proofreading and drawing; may be nullptr.
    const cancellation_token *cancellation;
} grid_index;

// Appends a copy of `state` and its constraints, or an error item if `state` is nullptr. Returns
// the item, which is valid until the next append, or nullptr if out of memory. The last part of a
// puzzle is joined with the earlier ones.
grid_record *grid_index_add(grid_index *grids, grid_location location, const puzzle_state *state);
void grid_index_free(grid_index *grids);

// Appends an item to `grids->pages` for the page at `location`, unless it is the last one there.
// Returns the item, which is valid until the next append, or nullptr if out of memory.
grid_record *grid_index_add_page(grid_index *grids, grid_location location);

// Returns whether a grid may be missing from the index on the pages from `first` to `last`, because
// pages were not read, or a grid there is cut off.
bool grid_index_has_unread_part(const grid_index *grids, const grid_record *first,
                                const grid_record *last);

// The consecutive items of one page. The grid_index owns them.
typedef struct {
    const grid_record *items;
    size_t count;
} page_records;

// Returns the items of page `page_number` (from 1) of input `input_index` (from 0).
page_records find_page_records(const grid_index *grids, size_t input_index, int page_number);

// Sets `is_ignored` for the grids and pages of input `input_index` that the page range of
// `correction` includes.
void grid_index_ignore_pages(grid_index *grids, size_t input_index,
                             const grid_correction *correction);

// Gives `record`, which has no caption yet, a copy of `caption`. Returns false if out of memory.
[[nodiscard]] bool grid_record_set_caption(grid_record *record, const grid_caption *caption);

// Applies `correction` to `record`, and updates all parts of its puzzle. Returns
// NINE_ERROR_USAGE if a fix does not fit the puzzle.
[[nodiscard]] nine_error grid_record_apply_correction(grid_record *record,
                                                      const grid_correction *correction,
                                                      error_info *error);

// Returns the caption's text, or nullptr if there is none.
static inline const char *grid_record_get_caption(const grid_record *record)
{
    return record->caption && record->caption->text[0] ? record->caption->text : nullptr;
}

// Returns the difficulty label, or nullptr if there is none.
static inline const char *grid_record_get_label(const grid_record *record)
{
    return record->caption && record->caption->label[0] ? record->caption->label : nullptr;
}

// Returns how many consecutive items, starting at `record`, make up its puzzle.
static inline int grid_record_count_parts(const grid_record *record)
{
    return record->part_index == 0 ? 1 + record->other_part_count : 1;
}

// Returns whether `record` has `role` and is to be proofread.
static inline bool grid_record_is_checked(const grid_record *record, grid_role role)
{
    return record->role == role && !record->is_ignored && !record->is_cut_off &&
           record->part_index == 0;
}

static inline bool grid_record_is_unmatched_answer(const grid_record *record)
{
    return grid_record_is_checked(record, ROLE_ANSWER) && !record->digit_match &&
           !record->number_match;
}

static inline bool grid_records_share_page(const grid_record *first, const grid_record *second)
{
    return first->location.input == second->location.input &&
           first->location.page == second->location.page;
}

// Returns the digits of an answer, including those that it omits because they are givens.
static inline digit_board grid_record_get_answer(const grid_record *record)
{
    const digit_board printed = state_get_board(&record->state);
    return board_merge(&printed, &record->omitted_digits);
}

// Returns the uncertain cells, without those that clearly hold an invalid symbol.
static inline cell_set grid_record_get_uncertain_cells(const grid_record *record)
{
    return record->state.uncertain & ~record->review.invalid_cells;
}

// Returns whether all parts of the puzzle of `record` are confident.
static inline bool grid_record_is_confident(const grid_record *record)
{
    for (int part = 0; part <= record->other_part_count; part++)
        if (!state_is_confident(&record[part - record->part_index].state))
            return false;
    return true;
}

static inline bool grid_record_is_solved(const grid_record *record)
{
    return record->state.status == NINE_SOLVED;
}

static inline bool grid_record_is_confidently_solved(const grid_record *record)
{
    return grid_record_is_solved(record) && grid_record_is_confident(record);
}

// Returns whether a player has worked on the puzzle.
static inline bool grid_record_is_played(const grid_record *record)
{
    return board_count_filled(&record->state.entries) >= MIN_PLAYED_ENTRIES;
}

// Returns whether `record` is an error, or the first grid of a damaged page.
static inline bool grid_record_has_error(const grid_record *record)
{
    return record->role == ROLE_ERROR || (record->is_damaged && record->location.grid == 1);
}

#endif
