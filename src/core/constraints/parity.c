// The parity of one cell.
#include "core/constraints/parity.h"

#include "core/constraints/registry.h"
#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"

constexpr digit_set ODD_DIGITS = 0x5555;

static digit_set get_allowed_digits(const constraint_view *view)
{
    return view->handler == &odd_handler ? ODD_DIGITS : (digit_set)~ODD_DIGITS;
}

bool parity_propagate(const constraint_view *view, int /*size*/, digit_set *candidates)
{
    candidates[0] &= get_allowed_digits(view);
    return candidates[0] != 0;
}

bool parity_decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    emit_primitive(sink, &(constraint_primitive){PRIMITIVE_DIGITS, 1, view->cells,
                                                 .value = get_allowed_digits(view)});
    return true;
}

void parity_explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    append_format(text, "{cell} is marked as {text}.", view->cells[0], view->handler->type_name);
}
