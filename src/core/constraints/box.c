// The box: a rectangular unit of every puzzle but a jigsaw.
#include "core/constraints/unit.h"

static const char *get_name(const constraint_view *view)
{
    static const char names[MAX_SIZE][sizeof "box 16"] = NUMBERED_NAMES("box ");
    return names[view->value];
}

static void generate_boxes(constraint_set *constraints)
{
    const int size = constraints->size;
    const int width = constraints->box_width, height = constraints->box_height;
    if (constraints->spec.rule_flags & RULE_JIGSAW)
        return;
    for (int box = 0; box < size; box++) {
        const int row = box / height * height, column = box % height * width;
        add_unit(constraints, &box_handler, GROUP_BOX,
                 (unit_layout){row * size + column, width, 1});
    }
}

static void emit_spec_shapes(const constraint_set *constraints, const shape_sink *sink)
{
    if (!(constraints->spec.rule_flags & RULE_JIGSAW))
        emit_borders(constraints, sink);
}

const constraint_handler box_handler = {
    .type_name = "box",
    .description = "Each box contains every digit once.",
    UNIT_HANDLER_FIELDS,
    .get_name = get_name,
    .generate = generate_boxes,
    .emit_spec_shapes = emit_spec_shapes,
};
