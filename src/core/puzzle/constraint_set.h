// All constraints of a puzzle, built from a puzzle_spec.
//
// Units and cages are stored as groups: fixed-size records that the solver and the techniques read
// directly, for speed. A rule such as anti-knight is stored as pairs of cells. All other
// constraints stay in the spec's list. constraint_set_get() presents all three in the same form.
#ifndef NINE_PUZZLE_CONSTRAINT_SET_H
#define NINE_PUZZLE_CONSTRAINT_SET_H

#include "core/puzzle/spec.h"

constexpr int MAX_UNITS = 3 * MAX_SIZE + 11; // rows, columns, boxes, 2 diagonals and 9 windows
constexpr int MAX_CELL_UNITS = 7;            // units that contain one cell
constexpr int MAX_GROUPS = MAX_UNITS + MAX_CELLS;

// Listed constraints, pairs and disjoint groups require a single grid of at most this many rows.
constexpr int MAX_VARIANT_SIZE = 9;
constexpr int MAX_PAIR_RULES = 6;
constexpr int MAX_PAIRS = 224 + 128 + 4 * 144; // knight's moves, diagonal steps, and edges

// The constraint types that are stored as groups, in the order of storage.
typedef enum : uint8_t {
    GROUP_ROW,
    GROUP_COLUMN,
    GROUP_BOX,
    GROUP_REGION, // replaces the boxes in a jigsaw
    GROUP_DIAGONAL,
    GROUP_WINDOW,
    GROUP_DISJOINT,
    GROUP_CAGE
} group_type;

// A group: cells whose digits are distinct. A unit has as many cells as there are digits, and so
// contains each digit once. A cage has a sum.
typedef struct {
    const constraint_handler *handler;
    group_type type;
    uint8_t number; // the index among the groups of its type, from 0
    uint8_t cell_count;
    uint8_t sum;                // 0 for a unit
    cell_index cells[MAX_SIZE]; // in reading order
} cell_group;

// Why a spec describes no puzzle. The invalid constraints are omitted from the set.
typedef enum : uint8_t {
    SPEC_VALID,
    SPEC_ERROR_SIZE,       // unsupported size or box width; the set is then that of a classic grid
    SPEC_ERROR_REGIONS,    // the region edges do not enclose `size` regions of `size` cells
    SPEC_ERROR_WINDOWS,    // windows require square boxes
    SPEC_ERROR_CAGE_SIZE,  // a cage has more than `size` cells
    SPEC_ERROR_CAGE_SUMS,  // a cage has more than one sum
    SPEC_ERROR_CONSTRAINT, // a constraint is not well formed, or not supported in this grid
} spec_error;

// It owns no memory, and may be copied by value.
struct constraint_set {
    int size; // the number of rows, which is also the highest digit
    int cell_count;
    int box_width, box_height;
    bool is_classic;             // 9 x 9 with only rows, columns and 3 x 3 boxes; any symbols
    bool has_corner_labels;      // a constraint type of the puzzle has `has_corner_label`
    int unit_count, group_count; // the number of units in `groups`, and of all groups
    int listed_count;            // the number of `listed_indexes`
    int pair_count, pair_rule_count;
    cell_group groups[MAX_GROUPS]; // rows, columns, boxes or regions, other units, then cages
    // The constraints of `spec.constraints` that are valid and whose rule applies.
    uint8_t listed_indexes[MAX_LISTED_CONSTRAINTS];
    cell_index pairs[MAX_PAIRS][2];
    struct {
        const constraint_handler *handler;
        int pair_end; // the index after its last pair
    } pair_rules[MAX_PAIR_RULES];
    puzzle_spec spec;
    spec_error spec_error; // the first error; a puzzle with one has no solution
    int spec_error_cell;   // a cell of the invalid constraint
};

// The two declarations below are defined in core/constraints/builder.c, since they need the
// registry. Nothing in core/puzzle uses them.

extern const constraint_set classic_constraints;

// Builds `constraints` from `spec`, which may be `&constraints->spec`. A boundary edge inside one
// area is ignored. Returns false if the set has a spec_error; the set is usable in either case.
bool constraint_set_build(constraint_set *constraints, const puzzle_spec *spec);

// For a handler's `generate`: appends `view` as the next group of `type`, unless the handler's
// `is_valid` rejects it. Returns whether it was appended.
bool constraint_set_add_group(constraint_set *constraints, group_type type,
                              const constraint_view *view);

// For a handler's `generate`: appends a constraint of the two cells.
void constraint_set_add_pair(constraint_set *constraints, const constraint_handler *handler,
                             int first_cell, int second_cell);

// Records `error` at `cell`, unless the set has an error already.
void constraint_set_report_error(constraint_set *constraints, spec_error error, int cell);

// Returns the number of constraints: the groups, the listed ones and the pairs.
static inline int constraint_set_get_total(const constraint_set *constraints)
{
    return constraints->group_count + constraints->listed_count + constraints->pair_count;
}

// Returns a view that borrows from `group`. Its value is a cage's sum or a unit's number.
static inline constraint_view group_get_view(const cell_group *group)
{
    return (constraint_view){group->handler, group->sum ? group->sum : group->number,
                             group->cell_count, group->cells};
}

// Returns the listed constraint number `index`, which is less than `listed_count`. The view borrows
// from `constraints`.
static inline constraint_view constraint_set_get_listed(const constraint_set *constraints,
                                                        int index)
{
    return constraint_list_get(&constraints->spec.constraints, constraints->listed_indexes[index]);
}

// Returns the constraint at `index`, which is less than constraint_set_get_total(). The groups come
// first, then the listed constraints, then the pairs. The view borrows from `constraints`.
static inline constraint_view constraint_set_get(const constraint_set *constraints, int index)
{
    if (index < constraints->group_count)
        return group_get_view(&constraints->groups[index]);
    index -= constraints->group_count;
    if (index < constraints->listed_count)
        return constraint_set_get_listed(constraints, index);
    index -= constraints->listed_count;
    int rule = 0;
    while (index >= constraints->pair_rules[rule].pair_end)
        rule++;
    return (constraint_view){constraints->pair_rules[rule].handler, 0, 2,
                             constraints->pairs[index]};
}

static inline digit_set get_all_digits(const constraint_set *constraints)
{
    return (digit_set)((1U << constraints->size) - 1);
}

// Returns whether `cell_count` distinct digits from 1 to `size` can add up to `sum`.
static inline bool is_cage_sum_possible(int size, int cell_count, int sum)
{
    const int min_sum = cell_count * (cell_count + 1) / 2;
    return sum >= min_sum && sum <= min_sum + cell_count * (size - cell_count);
}

// Returns the set of the cells of `group`.
cell_set group_get_cells(const cell_group *group);

// These return static strings, such as "row 9", "r9c8", and "cage-size" (the `flaw` of a record).
const char *group_get_name(const cell_group *group);
const char *get_cell_name(const constraint_set *constraints, int cell);
const char *get_sized_cell_name(int size, int cell);
const char *get_spec_error_name(spec_error error);

// An initializer for an array of the strings `prefix` "1" to `prefix` "16".
// clang-format off
#define NUMBERED_NAMES(prefix)                                                                     \
    {prefix "1", prefix "2", prefix "3", prefix "4", prefix "5", prefix "6", prefix "7", prefix "8", \
     prefix "9", prefix "10", prefix "11", prefix "12", prefix "13", prefix "14", prefix "15",     \
     prefix "16"}
// clang-format on

// Returns the character of `digit` in machine-readable boards: 1 to 9, A to G, or '.' for 0.
static inline char digit_to_character(int digit)
{
    return (char)(digit > 9 ? 'A' - 10 + digit : digit ? '0' + digit : '.');
}

// The inverse of digit_to_character(), for either letter case. Returns 0 for any other character.
int character_to_digit(char character);

// Returns the puzzle's UTF-8 symbol for `digit`, or "." for 0. It may borrow from `constraints`.
const char *get_symbol_text(const constraint_set *constraints, int digit);

#endif
