// Draws a board as inline SVG.
#include "core/report/figure.h"

#include "core/constraints/puzzle_shapes.h"
#include "core/render/flattened_shapes.h"
#include "core/report/html.h"

#include <math.h>

// In SVG units. Coordinates are rounded to integers, which keeps the report small.
constexpr int CELL_SIDE = 100;
constexpr int MARGIN = 5;

// The font size as a multiple of the height of capitals. report.css sets that of a corner label.
constexpr float LABEL_FONT_SCALE = 1.4F;

static const struct {
    const char *class_name, *color; // the color is for shapes that the class does not style
} ROLE_STYLES[SHAPE_ROLE_COUNT] = {
    [SHAPE_ROLE_SHADE] = {"shade", "var(--line)"},
    [SHAPE_ROLE_GRAY] = {nullptr, "color-mix(in srgb,var(--ink) 28%,var(--card))"},
    [SHAPE_ROLE_PURPLE] = {nullptr, "color-mix(in srgb,#b03fe0 50%,var(--card))"},
    [SHAPE_ROLE_GREEN] = {nullptr, "color-mix(in srgb,#1fb840 55%,var(--card))"},
    [SHAPE_ROLE_CELL_LINE] = {"thin", "var(--ink)"},
    [SHAPE_ROLE_LINE] = {"thin", "var(--ink)"},
    [SHAPE_ROLE_DASHED_LINE] = {"dashed", "var(--ink)"},
    [SHAPE_ROLE_BORDER] = {"thick", "var(--ink)"},
    [SHAPE_ROLE_BACKGROUND] = {nullptr, "var(--card)"},
    [SHAPE_ROLE_MARK] = {nullptr, "var(--ink)"},
    [SHAPE_ROLE_LABEL] = {"sum", nullptr},
};

static long to_svg_units(float cell_units)
{
    return lroundf(cell_units * CELL_SIDE);
}

// Returns whether the CSS class of the role of `shape` is enough to draw it. All such shapes of a
// role share one <path>, which keeps the report of a large book small.
static bool has_default_style(const puzzle_shape *shape)
{
    return ROLE_STYLES[shape->role].class_name && shape->line_width == 0 &&
           (shape->kind == SHAPE_FILL) == (shape->role == SHAPE_ROLE_SHADE);
}

static void write_path_data(FILE *stream, const puzzle_shape *shape)
{
    for (int i = 0; i < shape->point_count; i++)
        fprintf(stream, "%c%ld %ld", i ? ' ' : 'M', to_svg_units(shape->points[i].x),
                to_svg_units(shape->points[i].y));
}

static void write_default_style_shape(void *stream, const puzzle_shape *shape)
{
    if (has_default_style(shape))
        write_path_data(stream, shape);
}

static void write_custom_style_shape(void *stream, const puzzle_shape *shape)
{
    if (has_default_style(shape))
        return;
    const char *class_name = ROLE_STYLES[shape->role].class_name,
               *color = ROLE_STYLES[shape->role].color;
    fprintf(stream, "<path class=\"%s\" style=\"", class_name ? class_name : "");
    if (shape->kind == SHAPE_FILL)
        fprintf(stream, "fill:%s;stroke:none", color);
    else
        fprintf(stream, "fill:none;stroke:%s;stroke-linecap:round;stroke-linejoin:round", color);
    if (shape->line_width > 0)
        fprintf(stream, ";stroke-width:%ld", to_svg_units(shape->line_width));
    fputs("\" d=\"", stream);
    write_path_data(stream, shape);
    fputs("\"/>", stream);
}

static void write_label(void *stream, const puzzle_shape *label)
{
    // The font is wider than a corner label's nominal box, so the text starts further left.
    const bool is_corner_label = label->height == CORNER_LABEL_HEIGHT;
    const nine_point origin = label_get_origin(label);
    fprintf(stream, "<text class=\"%s\" x=\"%ld\" y=\"%ld\"", ROLE_STYLES[label->role].class_name,
            to_svg_units(is_corner_label ? origin.x - label->height / 5 : label->center.x),
            to_svg_units(origin.y));
    if (!is_corner_label)
        fprintf(stream, " style=\"font-size:%ldpx;text-anchor:middle\"",
                to_svg_units(label->height * LABEL_FONT_SCALE));
    fprintf(stream, ">%s</text>", label->text);
}

// Writes the shapes of the roles from `first_role` up to but excluding `end_role`.
static void write_paths(FILE *stream, const constraint_set *constraints, shape_role first_role,
                        shape_role end_role)
{
    for (shape_role role = first_role; role < end_role; role++) {
        if (ROLE_STYLES[role].class_name) {
            fprintf(stream, "<path class=\"%s\" d=\"", ROLE_STYLES[role].class_name);
            emit_flattened_shapes(constraints, role, write_default_style_shape, stream);
            fputs("\"/>", stream);
        }
        emit_flattened_shapes(constraints, role, write_custom_style_shape, stream);
    }
}

// Writes the highlight and the digit of `cell`. Returns false if out of memory.
static bool write_cell(FILE *stream, const puzzle_state *state, int cell, bool is_marked)
{
    const int size = state->constraints->size;
    const int x = cell % size * CELL_SIDE, y = cell / size * CELL_SIDE;
    const int digit = state->givens.digit[cell] | state->entries.digit[cell];
    if (is_marked || has_cell(state->uncertain, cell))
        fprintf(stream, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                has_cell(state->uncertain, cell) ? "doubt" : "fault", x, y, CELL_SIDE, CELL_SIDE);
    if (!digit)
        return true;
    fprintf(stream, "<text%s x=\"%d\" y=\"%d\">",
            state->entries.digit[cell] ? " class=\"entry\"" : "", x + CELL_SIDE / 2,
            y + 3 * CELL_SIDE / 4);
    const bool is_written = html_write_text(stream, get_symbol_text(state->constraints, digit));
    fputs("</text>", stream);
    return is_written;
}

bool write_svg_figure(FILE *stream, const puzzle_state *const parts[], int part_count,
                      cell_set marked_cells)
{
    const puzzle_margins margins = get_puzzle_margins(parts[0]->constraints);
    const int side = CELL_SIDE * get_figure_side(parts[0]->constraints, part_count) + 2 * MARGIN;
    fprintf(stream,
            "<svg class=\"figure\" role=\"img\" aria-label=\"The board\" viewBox=\"%d %d %d %d\">",
            -MARGIN - CELL_SIDE * margins.left, -MARGIN - CELL_SIDE * margins.top, side, side);
    bool is_written = true;
    for (int part = 0; part < part_count; part++) {
        const constraint_set *constraints = parts[part]->constraints;
        fprintf(stream, "<g transform=\"translate(%ld %ld)\">",
                to_svg_units(get_part_offset(part).x), to_svg_units(get_part_offset(part).y));
        write_paths(stream, constraints, 0, SHAPE_ROLE_BACKGROUND);
        const cell_set skipped_cells = get_secondary_cells(part);
        for (int cell = 0; cell < constraints->cell_count; cell++)
            if (!has_cell(skipped_cells, cell))
                is_written &= write_cell(stream, parts[part], cell, has_cell(marked_cells, cell));
        // Dots and signs lie on top of the highlights.
        write_paths(stream, constraints, SHAPE_ROLE_BACKGROUND, SHAPE_ROLE_LABEL);
        emit_flattened_shapes(constraints, SHAPE_ROLE_LABEL, write_label, stream);
        fputs("</g>", stream);
    }
    fputs("</svg>", stream);
    return is_written;
}
