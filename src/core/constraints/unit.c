// What the unit types share.
#include "core/constraints/unit.h"

#include "core/puzzle/explanation.h"
#include "core/puzzle/primitive.h"

bool unit_is_valid(const constraint_view *view, int size)
{
    return view->cell_count == size && view->value >= 0 && view->value < size;
}

void unit_explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                  explanation_text *text)
{
    append_format(text, "No digit may repeat in {text}.", view->handler->get_name(view));
}

bool propagate_distinct_digits(const constraint_view *view, int /*size*/, digit_set *candidates)
{
    digit_set fixed_digits = 0;
    for (int i = 0; i < view->cell_count; i++) {
        if (!is_single_bit(candidates[i]))
            continue;
        if (fixed_digits & candidates[i])
            return false;
        fixed_digits |= candidates[i];
    }
    for (int i = 0; i < view->cell_count; i++)
        if (!is_single_bit(candidates[i]))
            candidates[i] &= (digit_set)~fixed_digits;
    return true;
}

bool decompose_distinct_digits(const constraint_view *view, int /*size*/,
                               const primitive_sink *sink)
{
    emit_distinct_primitive(sink, view);
    return true;
}

void add_unit(constraint_set *constraints, const constraint_handler *handler, group_type type,
              unit_layout layout)
{
    const int size = constraints->size;
    cell_index cells[MAX_SIZE];
    for (int i = 0; i < size; i++)
        cells[i] = (cell_index)(layout.first_cell + i / layout.run_length * size +
                                i % layout.run_length * layout.step);
    constraint_set_add_group(constraints, type, &(constraint_view){handler, 0, size, cells});
}

// Returns whether a border lies on grid line `line`, from 0 to `size`, beside the cell at `offset`
// along that line. `axis` is 0 for a vertical line and 1 for a horizontal one, as in edge_set.
static bool has_border(int size, const edge_set *edges, int axis, int line, int offset)
{
    if (line == 0 || line == size)
        return true;
    return has_cell(edges->after[axis],
                    axis ? (line - 1) * size + offset : offset * size + line - 1);
}

static nine_point get_line_point(int axis, int line, int offset)
{
    return axis ? (nine_point){(float)offset, (float)line}
                : (nine_point){(float)line, (float)offset};
}

void emit_borders(const constraint_set *constraints, const shape_sink *sink)
{
    const int size = constraints->size;
    const edge_set edges = spec_get_border_edges(&constraints->spec);
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= size; line++)
            for (int start = 0, end = 0; start < size; start = ++end) {
                while (end < size && has_border(size, &edges, axis, line, end))
                    end++;
                if (end > start)
                    emit_segment(sink, SHAPE_ROLE_BORDER, get_line_point(axis, line, start),
                                 get_line_point(axis, line, end));
            }
}
