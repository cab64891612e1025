// Formats the text of hints, with placeholders for cells, digits and units.
#ifndef NINE_PUZZLE_EXPLANATION_H
#define NINE_PUZZLE_EXPLANATION_H

#include "core/puzzle/constraint_set.h"

#include <stddef.h>

// A text buffer that the caller owns. A fragment that does not fit is dropped.
struct explanation_text {
    const constraint_set *constraints; // supplies the names of cells, digits and units
    char *text;                        // nullptr disables formatting
    size_t length, capacity;           // in bytes
};

typedef enum : uint8_t {
    ARGUMENT_END,
    ARGUMENT_INTEGER,
    ARGUMENT_STRING,
    ARGUMENT_CELLS
} format_argument_type;

// One argument of append_format(), tagged with its type. `va_arg` is not used because it checks no
// types, and in WebAssembly reads a cell_set from another offset than the caller wrote.
typedef struct {
    format_argument_type type;
    union {
        uint64_t integer;
        const char *string;
        cell_set cells;
    };
} format_argument;

// Implements append_format(). `arguments` holds the format string, its arguments, and ARGUMENT_END.
void append_format_arguments(explanation_text *explanation, const format_argument *arguments);

// append_format(explanation, format, ...) appends `format`, with its placeholders replaced by up to
// 7 arguments:
//
//   {cell} {digit} {unit} {number}   an integer
//   {digits} {units}                 a digit_set or a unit_set
//   {cells}                          a cell_set
//   {text}                           a string
//
// Sets are listed with "and", or with "or" for {cells|} and {digits|}. An argument of any other
// type does not compile. A placeholder whose argument is missing or of the wrong type is copied
// verbatim.
#define append_format(explanation, ...)                                                         \
    append_format_arguments(explanation, (const format_argument[]){WRAP_ARGUMENTS(__VA_ARGS__), \
                                                                   {.type = ARGUMENT_END}})

static inline format_argument wrap_integer(uint64_t integer)
{
    return (format_argument){ARGUMENT_INTEGER, .integer = integer};
}

static inline format_argument wrap_string(const char *string)
{
    return (format_argument){ARGUMENT_STRING, .string = string};
}

static inline format_argument wrap_cells(cell_set cells)
{
    return (format_argument){ARGUMENT_CELLS, .cells = cells};
}

// WRAP_N converts N values to format_argument; WRAP_ARGUMENTS selects N by counting its arguments.
// clang-format off
#define WRAP_1(value) _Generic((value),                               \
    int: wrap_integer, unsigned: wrap_integer, uint8_t: wrap_integer, \
    digit_set: wrap_integer, unit_set: wrap_integer,                  \
    char *: wrap_string, const char *: wrap_string,                   \
    cell_set: wrap_cells)(value)
// clang-format on
#define WRAP_2(value, ...) WRAP_1(value), WRAP_1(__VA_ARGS__)
#define WRAP_3(value, ...) WRAP_1(value), WRAP_2(__VA_ARGS__)
#define WRAP_4(value, ...) WRAP_1(value), WRAP_3(__VA_ARGS__)
#define WRAP_5(value, ...) WRAP_1(value), WRAP_4(__VA_ARGS__)
#define WRAP_6(value, ...) WRAP_1(value), WRAP_5(__VA_ARGS__)
#define WRAP_7(value, ...) WRAP_1(value), WRAP_6(__VA_ARGS__)
#define WRAP_8(value, ...) WRAP_1(value), WRAP_7(__VA_ARGS__)
#define SELECT_WRAP(a1, a2, a3, a4, a5, a6, a7, a8, macro, ...) macro
#define WRAP_ARGUMENTS(...)                                                                    \
    SELECT_WRAP(__VA_ARGS__, WRAP_8, WRAP_7, WRAP_6, WRAP_5, WRAP_4, WRAP_3, WRAP_2, WRAP_1, ) \
    (__VA_ARGS__)

#endif
