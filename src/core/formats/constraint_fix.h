// The fixes that add, retype or remove a listed constraint or a whole cage:
//
//     r1c1-r1c4-r3c6=thermo   r3c4-r3c5=white-dot   r3c4=odd   r3c4-r4c5=1259:quadruple
//     r3=15:sandwich   r1c1-r1c2=9:cage   r1c2=renban   r1c2=no-thermo   r3c4-r3c5=none
//
// A straight or diagonal run of cells needs only its ends. One cell with a line type retypes the
// line through it.
#ifndef NINE_FORMATS_CONSTRAINT_FIX_H
#define NINE_FORMATS_CONSTRAINT_FIX_H

#include "core/puzzle/constraint_set.h"

constexpr int FIX_ERROR_SIZE = 160;
constexpr int FIX_TEXT_SIZE = 320; // holds the text of any one fix
constexpr int MAX_FIX_POINTS = 32;

typedef struct {
    const constraint_handler *handler; // nullptr removes constraints of any type
    uint16_t value;
    bool is_removal;
    bool is_column;      // with a `point_count` of 0, the fix names the row or column `line`
    uint8_t line;        // from 0
    uint8_t point_count; // the named cells
    struct {
        uint8_t row : 4, column : 4; // from 0
    } points[MAX_FIX_POINTS];
} constraint_fix;

// Returns the flags of the rules that have a cage or a listed constraint in `spec`.
unsigned find_used_rule_flags(const puzzle_spec *spec);

// Parses a fix without its grid number. Returns the text after it, or nullptr on a syntax error.
const char *constraint_fix_parse(const char *text, constraint_fix *fix);

// Returns whether `fix` fits the puzzle with this `spec`. If not, writes the cause to `message`.
bool constraint_fix_check(const constraint_fix *fix, const puzzle_spec *spec,
                          char message[FIX_ERROR_SIZE]);

// Applies `fix` to `spec`, and removes what it states from `uncertainty`. The last constraint of a
// rule takes the rule with it. A removal that matches no constraint changes nothing else. If the
// fix no longer fits, its cells become uncertain instead.
void constraint_fix_apply(const constraint_fix *fix, puzzle_spec *spec,
                          spec_uncertainty *uncertainty);

// Writes the cells of `view` as a fix names them, such as "r1c1-r1c4" or "r3", and returns `text`.
const char *format_constraint_cells(const constraint_view *view, int size,
                                    char text[FIX_TEXT_SIZE]);

// Writes the fix that adds `view`, such as "r1c1-r1c4=thermo", and returns `text`.
const char *format_constraint_fix(const constraint_view *view, int size, char text[FIX_TEXT_SIZE]);

// Returns what the cells and the value of a constraint of this type must be, as a static string
// such as "two neighbouring cells".
const char *describe_constraint_form(const constraint_handler *handler);

#endif
