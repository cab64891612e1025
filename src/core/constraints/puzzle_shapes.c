// Collects the shapes of all constraints of a puzzle, and measures their extent.
#include "core/constraints/puzzle_shapes.h"

#include "core/constraints/registry.h"

void emit_puzzle_shapes(const constraint_set *constraints, shape_role role,
                        shape_callback *callback, void *context)
{
    const shape_sink sink = {role, callback, context};
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++)
        if (is_entry_enabled(entry, &constraints->spec) && entry->handler->emit_spec_shapes)
            entry->handler->emit_spec_shapes(constraints, &sink);
    for (int i = 0; i < constraint_set_get_total(constraints); i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        if (view.handler->emit_shapes)
            view.handler->emit_shapes(&view, constraints, &sink);
    }
}

typedef struct {
    puzzle_margins margins;
    float size; // of the grid, in cells
} margin_search;

static void extend_margins(void *context, const puzzle_shape *label)
{
    margin_search *search = context;
    search->margins.left |= label->center.x < 0;
    search->margins.top |= label->center.y < 0;
    search->margins.right |= label->center.x > search->size;
    search->margins.bottom |= label->center.y > search->size;
}

puzzle_margins get_puzzle_margins(const constraint_set *constraints)
{
    margin_search search = {.size = (float)constraints->size};
    if (constraints->listed_count)
        emit_puzzle_shapes(constraints, SHAPE_ROLE_LABEL, extend_margins, &search);
    return search.margins;
}

int get_figure_side(const constraint_set *constraints, int part_count)
{
    const puzzle_margins margins = get_puzzle_margins(constraints);
    const int width = margins.left + margins.right, height = margins.top + margins.bottom;
    return get_layout_side(part_count, constraints->size) + (width > height ? width : height);
}
