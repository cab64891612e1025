// The primitives, hint and drawing of a letter that gives the sum of two cells.
#include "core/constraints/sum_letter.h"

#include "core/constraints/drawing.h"

static int get_sum(const constraint_view *view, int size)
{
    return 1 + get_first_digit(view->handler->relation(1, size));
}

bool sum_letter_decompose(const constraint_view *view, int size, const primitive_sink *sink)
{
    emit_sum_primitive(sink,
                       &(constraint_view){view->handler, get_sum(view, size), 2, view->cells});
    return true;
}

void sum_letter_explain(const constraint_view *view, int size, const digit_set * /*candidates*/,
                        explanation_text *text)
{
    // The name starts with "a" or "an", which is capitalized here.
    append_format(text, "A{text} joins {cell} and {cell}, so they add up to {number}.",
                  view->handler->get_name(view) + 1, view->cells[0], view->cells[1],
                  get_sum(view, size));
}

void sum_letter_emit_shapes(const constraint_view *view, const constraint_set *constraints,
                            const shape_sink *sink)
{
    const char letter[] = {(char)(*view->handler->type_name - 'a' + 'A'), '\0'};
    emit_edge_letter(view, constraints->size, letter, sink);
}
