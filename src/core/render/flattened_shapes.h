// A puzzle's shapes without circles, for the PDF and SVG renderers, which draw only polygons.
#ifndef NINE_RENDER_FLATTENED_SHAPES_H
#define NINE_RENDER_FLATTENED_SHAPES_H

#include "core/puzzle/constraint_set.h"

// As emit_puzzle_shapes(), but converts each circle to a closed polyline or a fill.
void emit_flattened_shapes(const constraint_set *constraints, shape_role role,
                           shape_callback *callback, void *context);

#endif
