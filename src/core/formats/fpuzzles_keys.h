// The names that the f-puzzles format gives to rules and constraints, for its reader and its
// writer.
#ifndef NINE_FORMATS_FPUZZLES_KEYS_H
#define NINE_FORMATS_FPUZZLES_KEYS_H

#include "core/puzzle/spec.h"

// A boolean member. The list ends with a nullptr `key`.
typedef struct {
    const char *key;
    unsigned rule_flag;
} fpuzzles_switch;

extern const fpuzzles_switch FPUZZLES_SWITCHES[];

// A member that lists constraints of one type, or of several that differ in their "value". The list
// ends with a nullptr `key`.
typedef struct {
    const char *key;
    const constraint_handler *handler;
    const char *value; // the "value" that selects `handler`; nullptr if there is none
    // SudokuPad shows some types only through a drawing in "line", with this name and color.
    const char *line_name, *line_color;
} fpuzzles_type;

extern const fpuzzles_type FPUZZLES_TYPES[];

// The "fromConstraint" of the rectangle that turns a white dot into a bar.
#define FPUZZLES_BAR_NAME "Consecutive Bar"

// In a rules text, states that dots are not exempt from "nonconsecutive". It is in the form of
// json_split_words().
#define FPUZZLES_NO_EXEMPTION_WORDS " not even across a dot "

// The signs of a "text" between two cells, as they are written in JSON. They point left, up, right
// and down, at the smaller digit.
constexpr int SIGN_DIRECTION_COUNT = 4;
extern const char *const FPUZZLES_SIGNS[SIGN_DIRECTION_COUNT];

// Returns the index of the region of `cell` if its "region" is absent.
int get_default_region(int size, int cell);

#endif
