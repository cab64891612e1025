// The elementary constraints into which a constraint type decomposes for the solver.
#ifndef NINE_PUZZLE_PRIMITIVE_H
#define NINE_PUZZLE_PRIMITIVE_H

#include "core/puzzle/constraint.h"

typedef enum : uint8_t {
    PRIMITIVE_DIGITS,       // the one cell has one of the digits in the mask `value`
    PRIMITIVE_RELATION,     // `relation` holds from the first of two cells to the second
    PRIMITIVE_DISTINCT,     // the digits differ
    PRIMITIVE_CONTAINS,     // the cells contain each digit of the mask `value`
    PRIMITIVE_COMBINATIONS, // the set of the digits, which are distinct, is one of `value`
                            // `combinations`
    PRIMITIVE_SUM,          // all cells, minus the first `subtracted_count` ones, add up to `value`
} primitive_kind;

// A cell may occur several times in a sum. Combinations also need a PRIMITIVE_DISTINCT.
typedef struct {
    primitive_kind kind;
    int cell_count;
    const cell_index *cells;
    int value, subtracted_count;
    digit_relation *relation;
    const digit_set *combinations;
} constraint_primitive;

struct primitive_sink {
    void (*callback)(void *context, const constraint_primitive *primitive);
    void *context;
};

// Passes `primitive` to the sink, which does not keep a pointer to it or to its cells.
static inline void emit_primitive(const primitive_sink *sink, const constraint_primitive *primitive)
{
    sink->callback(sink->context, primitive);
}

// Emits that the digits of `view` differ.
static inline void emit_distinct_primitive(const primitive_sink *sink, const constraint_view *view)
{
    emit_primitive(
        sink, &(constraint_primitive){PRIMITIVE_DISTINCT, view->cell_count, .cells = view->cells});
}

// Emits that the digits of `view` add up to its value.
static inline void emit_sum_primitive(const primitive_sink *sink, const constraint_view *view)
{
    emit_primitive(sink, &(constraint_primitive){PRIMITIVE_SUM, view->cell_count, view->cells,
                                                 .value = view->value});
}

#endif
