// Writes the grids and text of a booklet page as PDF operators.
#include "host/pdf/booklet_grid.h"

#include "core/render/flattened_shapes.h"
#include "core/render/glyphs.h"

#include <math.h>
#include <string.h>

// Helvetica's metrics, in percent of the font size.
constexpr int DIGIT_WIDTH = 56;
constexpr int CAPITAL_HEIGHT = 71;

// Font sizes, in percent of a cell's side. The small one is for symbols of two characters, and for
// grids with corner labels.
constexpr int DIGIT_FONT_SIZE = 72;
constexpr int SMALL_DIGIT_FONT_SIZE = 60;

// The operators that set the fill and stroke colors of the roles that are not black.
static const char *const ROLE_COLORS[SHAPE_ROLE_COUNT] = {
    [SHAPE_ROLE_SHADE] = "0.83 g 0.83 G\n",
    [SHAPE_ROLE_GRAY] = "0.77 g 0.77 G\n",
    [SHAPE_ROLE_PURPLE] = "0.89 0.67 0.94 rg 0.89 0.67 0.94 RG\n",
    [SHAPE_ROLE_GREEN] = "0.51 0.88 0.55 rg 0.51 0.88 0.55 RG\n",
    [SHAPE_ROLE_LINE] = "0.5 G\n",
    [SHAPE_ROLE_BACKGROUND] = "1 g 1 G\n",
};

void booklet_write_text(FILE *stream, int x, int y, int font_size, const char *text)
{
    fprintf(stream, "BT /F %d Tf %d %d Td <", font_size, x, y);
    for (; *text; text++)
        fprintf(stream, "%02X", (unsigned char)*text);
    fputs("> Tj ET\n", stream);
}

int booklet_estimate_text_width(const char *text, int font_size)
{
    return (int)strlen(text) * font_size * DIGIT_WIDTH / 100;
}

// Converts `length` from cell units to page units.
static int to_page_units(const booklet_grid *grid, float length)
{
    return (int)lroundf(length * (float)grid->cell_side);
}

static void write_shape(void *context, const puzzle_shape *shape)
{
    const booklet_grid *grid = context;
    if (shape->kind == SHAPE_LABEL) {
        const nine_point origin = label_get_origin(shape);
        const int font_size = (int)(shape->height * (float)grid->cell_side) * 100 / CAPITAL_HEIGHT;
        booklet_write_text(grid->stream, grid->left + to_page_units(grid, origin.x),
                           grid->top - to_page_units(grid, origin.y), font_size, shape->text);
        return;
    }
    if (shape->line_width > 0)
        fprintf(grid->stream, "q %d w 1 J 1 j ", to_page_units(grid, shape->line_width));
    for (int i = 0; i < shape->point_count; i++)
        fprintf(grid->stream, "%d %d %c ", grid->left + to_page_units(grid, shape->points[i].x),
                grid->top - to_page_units(grid, shape->points[i].y), i ? 'l' : 'm');
    fprintf(grid->stream, "%c%s\n", shape->kind == SHAPE_FILL ? 'f' : 'S',
            shape->line_width > 0 ? " Q" : "");
}

static void write_shapes(booklet_grid grid, const constraint_set *constraints)
{
    // The borders of a variant are thicker, since the reader cannot assume where they run.
    const int border_width = 8 + grid.cell_side / (constraints->is_classic ? 30 : 16);
    const int thin_width = 3 + grid.cell_side / 90;
    for (shape_role role = 0; role < SHAPE_ROLE_COUNT; role++) {
        fprintf(grid.stream, "q %d w\n", role == SHAPE_ROLE_BORDER ? border_width : thin_width);
        if (ROLE_COLORS[role])
            fputs(ROLE_COLORS[role], grid.stream);
        if (role == SHAPE_ROLE_DASHED_LINE)
            fprintf(grid.stream, "0 J [%d %d] 0 d\n", 1 + grid.cell_side / 14,
                    1 + grid.cell_side / 20);
        emit_flattened_shapes(constraints, role, write_shape, &grid);
        fputs("Q\n", grid.stream);
    }
}

// Returns the width of `text` in Helvetica, accurately enough to center it in a cell.
static int estimate_symbol_width(const char *text, int font_size)
{
    const int percent = strchr("Iijlf", *text)                              ? 26
                        : strchr("Mm", *text)                               ? 83
                        : *text == 'W'                                      ? 94
                        : strchr("JL", *text) || *text < 'A' || *text > 'Z' ? DIGIT_WIDTH
                                                                            : 70;
    return (int)strlen(text) * font_size * percent / 100;
}

void booklet_write_grid(const booklet_grid *grid, const constraint_set *constraints,
                        const digit_board *board, cell_set skipped_cells)
{
    write_shapes(*grid, constraints);
    const int size = constraints->size, cell_side = grid->cell_side;
    // Up to nine symbols are printed as digits, so that ninesight can read the booklet.
    glyph_text symbols[MAX_SIZE + 1];
    get_symbol_glyphs(size > 9 ? constraints : &classic_constraints, symbols);
    const bool is_small = constraints->has_corner_labels || symbols[size].text[1];
    const int font_size = cell_side * (is_small ? SMALL_DIGIT_FONT_SIZE : DIGIT_FONT_SIZE) / 100;
    const int baseline = (cell_side + font_size * CAPITAL_HEIGHT / 100) / 2 +
                         (constraints->has_corner_labels ? cell_side / 14 : 0);
    FOR_CELLS (cell, board_get_filled_cells(board) & ~skipped_cells) {
        const char *text = symbols[board->digit[cell]].text;
        const int indent = (cell_side - estimate_symbol_width(text, font_size)) / 2;
        booklet_write_text(grid->stream, grid->left + cell % size * cell_side + indent,
                           grid->top - cell / size * cell_side - baseline, font_size, text);
    }
}
