// Parses and validates fixes, the user's statements about a grid:
//
//     r3c4=7   r3c4=.   r3c4=7:clue   r3c4=7:entry   r3c4=124:notes
//     r3c4=15:sum   r3c4-r3c5=border   r3c4-r3c5=no-border   r3c4-r3c5=wall   r3c4-r3c5=no-wall
//
// constraint_fix.h has those of other constraints. Any fix may begin with a grid number, as in
// g2r3c4=7. overrides.h applies them.
#ifndef NINE_FORMATS_FIX_H
#define NINE_FORMATS_FIX_H

#include "core/formats/cell_names.h"
#include "core/formats/constraint_fix.h"
#include "core/formats/rule_names.h"
#include "core/puzzle/state.h"

typedef enum : uint8_t {
    FIX_TARGET_CELL,
    FIX_TARGET_BORDER, // an edge between the regions of a jigsaw
    FIX_TARGET_WALL,   // an edge between the cages of a killer
    FIX_TARGET_SUM,
    FIX_TARGET_CONSTRAINT
} fix_target;

typedef struct {
    fix_target target;
    uint8_t grid;         // from 1; 0 if the text names none
    uint8_t part;         // of a puzzle with several, the one to which `row` and `column` refer
    uint8_t row, column;  // from 0; for an edge, those of the cell to its left or above it
    uint8_t axis;         // of an edge, as in edge_set
    uint8_t digit;        // the digit or the sum, or 0 for none; for an edge, 1 if it is present
    char symbol;          // the digit as written, if the puzzle's symbols may give it another value
    digit_set notes;      // with NINE_NOTES, for which `digit` is 0
    nine_kind cell_class; // NINE_EMPTY keeps the cell's role
    // For FIX_TARGET_CONSTRAINT, which uses none of the fields from `row` to `cell_class`.
    constraint_fix constraint;
} puzzle_fix;

// Parses the first fix of a comma-separated list, for a puzzle of any size. Returns the rest of the
// list, which is "" after the last fix, or nullptr on a syntax error.
const char *fix_parse(const char *text, puzzle_fix *fix);

// Binds `fix` to the grid with these `constraints`: converts its symbol to a digit and sets its
// `part`. Returns the index of its cell, which is 0 for a constraint, or -1 if it does not fit the
// grid.
int fix_resolve(const constraint_set *constraints, puzzle_fix *fix);

// Formats why fix_resolve() failed, as in "r9c9=3 lies outside a grid of 6 x 6". Returns `message`.
const char *fix_format_error(const constraint_set *constraints, const puzzle_fix *fix,
                             char message[FIX_ERROR_SIZE]);

#endif
