// A constraint (a type, a value and an ordered list of cells), and the interface of its type.
#ifndef NINE_PUZZLE_CONSTRAINT_H
#define NINE_PUZZLE_CONSTRAINT_H

#include "core/puzzle/bitsets.h"
#include "core/puzzle/shape.h"

typedef uint16_t cell_index; // row by row, from 0

typedef struct constraint_handler constraint_handler;
typedef struct constraint_set constraint_set;

// One constraint. It borrows `cells` from the constraint_list or constraint_set that stores it.
typedef struct {
    const constraint_handler *handler; // its type
    int value;                         // defined by the type, such as a cage's sum
    int cell_count;
    const cell_index *cells;
} constraint_view;

constexpr int MAX_CONSTRAINT_LENGTH = MAX_CELLS; // the limit of `cell_count`

// Where the constraints of a type lie. Editors and formats need this, and not the type itself.
typedef enum : uint8_t {
    SITE_NONE,     // they follow from a rule flag, and are not listed
    SITE_CELL,     // one cell
    SITE_EDGE,     // two orthogonal neighbors
    SITE_VERTEX,   // the four cells of a 2 x 2 block, in any order
    SITE_PATH,     // two or more cells, which usually are successive neighbors
    SITE_LINE,     // a whole row or column, in reading order; a record has `line` for `cells`
    SITE_DIAGONAL, // a diagonal from border to border, which starts at its clue
    SITE_AREA,     // any cells, in any order
} constraint_site;

// What the `value` of a constraint states, which determines its field in a record.
typedef enum : uint8_t {
    VALUE_NONE,   // nothing; a unit keeps its index there
    VALUE_SUM,    // `sum`
    VALUE_DIGITS, // `digits`, in ascending order, as a decimal number: 1259 is 1, 2, 5 and 9
} constraint_value_kind;

constexpr int MAX_VALUE_DIGITS = 4;

// Converts `digit_count` `digits` in any order to a VALUE_DIGITS. Returns 0, which no type accepts,
// if there are more than MAX_VALUE_DIGITS, or one is outside 1 to 9.
int pack_value_digits(const int *digits, int digit_count);

// Writes the digits of a VALUE_DIGITS to `digits`, in ascending order, and returns their number.
int unpack_value_digits(int value, int digits[MAX_VALUE_DIGITS]);

// A binary relation: returns the digits that the second cell may have if the first has `digit`. The
// result is a mask, which may have bits above `size`.
typedef unsigned digit_relation(int digit, int size);

typedef struct primitive_sink primitive_sink;     // see primitive.h
typedef struct explanation_text explanation_text; // see explanation.h

// The implementation of one constraint type. All functions are pure. `size` is the number of rows
// of the grid, which is also the highest digit. Every function but `is_valid` receives only
// constraints that `is_valid` accepted.
struct constraint_handler {
    const char *type_name;   // as in JSON, such as "cage"
    const char *description; // the rule, as one sentence for players
    constraint_site site;
    constraint_value_kind value_kind;
    bool is_directed;         // reversing the cells changes the meaning
    bool has_distinct_digits; // no digit may repeat; the validator reports repeats itself
    bool has_corner_label;    // its label needs room, so digits are drawn smaller and lower
    digit_relation *relation; // for the functions of core/constraints/relation.h; or nullptr

    // Returns a static string that names the constraint in a sentence, such as "row 9" or "a cage".
    const char *(*get_name)(const constraint_view *view);

    // Returns whether the value and the cells are well formed. The caller has checked that the
    // cells are inside the grid and form the type's `site`. May be nullptr if that suffices.
    bool (*is_valid)(const constraint_view *view, int size);

    // Returns the cells that violate the constraint other than by a repeated digit. `digits` is
    // indexed by cell, with 0 for an empty one. May be nullptr if repeats are the only violation.
    cell_set (*find_violating_cells)(const constraint_view *view, int size, const uint8_t *digits);

    // Removes candidates that no solution of the constraint can use. `candidates[i]` belongs to
    // `view->cells[i]`, and is not empty on entry; a filled cell has its digit as its only
    // candidate. A contradiction is reported by returning false or by emptying a set. The function
    // need not remove every such candidate, since it is called again after any change, but it must
    // report a contradiction if all sets are single digits that violate the constraint.
    bool (*propagate)(const constraint_view *view, int size, digit_set *candidates);

    // States the constraint as primitives, which the solver and the hints propagate with their own
    // code and combine with the units. Returns whether they are equivalent to the constraint; if
    // they are only implied by it, the solver also calls `propagate`. May be nullptr.
    bool (*decompose)(const constraint_view *view, int size, const primitive_sink *sink);

    // Appends the sentences with which a hint justifies the removals of `propagate` from
    // `candidates`. They name the cells of the constraint. For a line that decomposes into a
    // symmetric relation, `view` has only the two cells of one pair.
    void (*explain)(const constraint_view *view, int size, const digit_set *candidates,
                    explanation_text *text);

    // Emits the shapes of one constraint of `constraints`. May be nullptr.
    void (*emit_shapes)(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink);

    // The last two functions are for types whose constraints follow from a rule flag and the other
    // fields of the puzzle_spec, instead of being listed. Each may be nullptr, and is called once
    // for a puzzle that has the type's rule.

    // Adds the constraints that `constraints->spec` implies, or sets its spec_error.
    void (*generate)(constraint_set *constraints);

    // Emits shapes from `constraints->spec` itself, so that an invalid spec is drawn as it was
    // read.
    void (*emit_spec_shapes)(const constraint_set *constraints, const shape_sink *sink);
};

// Returns the set of the cells of `view`.
cell_set constraint_view_get_cells(const constraint_view *view);

// Returns whether `view` is well formed in a grid of `size` rows: its cells are inside the grid and
// form the site of its type, and the type's `is_valid` accepts it.
bool constraint_view_is_valid(const constraint_view *view, int size);

// Returns the cells of `view` that have a digit, if its type's `propagate` finds a contradiction in
// those digits alone. Otherwise returns the empty set. It can serve as `find_violating_cells`.
cell_set find_infeasible_cells(const constraint_view *view, int size, const uint8_t *digits);

// Writes the `size` cells of row or column `line`, from 0, to `cells`, as SITE_LINE requires them.
void list_line_cells(int size, bool is_column, int line, cell_index cells[MAX_SIZE]);

// Returns whether a valid `view` of SITE_LINE is a column. Its line is that of its first cell.
static inline bool is_column_line(const constraint_view *view)
{
    return view->cells[1] != view->cells[0] + 1;
}

constexpr int MAX_LISTED_CONSTRAINTS = 192;
constexpr int MAX_LISTED_CELLS = 768; // in all constraints of a list together

// Constraints of any types. A zeroed list is empty. It owns no memory, and may be copied by value.
typedef struct {
    int count;
    struct {
        const constraint_handler *handler;
        int value;
        uint16_t cell_offset, cell_count; // a range of `cells`
    } items[MAX_LISTED_CONSTRAINTS];
    cell_index cells[MAX_LISTED_CELLS];
} constraint_list;

// Appends a copy of `view`, which constraint_set_build() validates later. Returns false, with
// `list` unchanged, if that would exceed a limit above or MAX_CONSTRAINT_LENGTH.
[[nodiscard]] bool constraint_list_append(constraint_list *list, const constraint_view *view);

// Removes the constraint at `index`. The later ones keep their order.
void constraint_list_remove(constraint_list *list, int index);

// Returns the constraint at `index`, from 0 to `list->count` - 1. It borrows from `list`.
static inline constraint_view constraint_list_get(const constraint_list *list, int index)
{
    return (constraint_view){list->items[index].handler, list->items[index].value,
                             list->items[index].cell_count,
                             &list->cells[list->items[index].cell_offset]};
}

#endif
