// Renders puzzles for the fuzz targets that read images.
#include "printed.h"

#include "core/render/canvas.h"
#include "core/render/sheet.h"

#include <stdlib.h>

// Returns the digit of a full board in which each row is a rotation of the first.
static int get_solution_digit(const puzzle_spec *spec, int cell)
{
    const int row = cell / spec->size, box_height = spec->size / spec->box_width;
    return (row * spec->box_width + row / box_height + cell) % spec->size + 1;
}

// The regions are jagged boxes, which need not be valid, and the cages are pairs of cells.
static void add_regions_and_cages(puzzle_spec *spec)
{
    uint8_t regions[MAX_CELLS], cages[MAX_CELLS];
    const int box_height = spec->size / spec->box_width;
    for (int cell = 0; cell < spec->size * spec->size; cell++) {
        const int row = cell / spec->size, column = cell % spec->size;
        const int band = (row + column % 2) % spec->size / box_height;
        regions[cell] = (uint8_t)(band * box_height + column / spec->box_width);
        cages[cell] = (uint8_t)(cell - column % 2);
        spec->sums[cages[cell]] += (uint8_t)get_solution_digit(spec, cell);
    }
    spec->region_edges = find_boundary_edges(spec->size, regions);
    spec->cage_edges = find_boundary_edges(spec->size, cages);
}

void build_fuzz_constraints(constraint_set *constraints, unsigned choice)
{
    static const int sizes[] = {9, 6, 4, 12};
    puzzle_spec spec = {.size = sizes[choice % 4], .rule_flags = choice / 4 % RULE_SAMURAI};
    spec.box_width = get_default_box_width(spec.size);
    add_regions_and_cages(&spec);
    constraint_set_build(constraints, &spec);
}

void render_puzzle_sheet(const puzzle_state *state, image_buffer *sheet)
{
    error_info error;
    grid_mesh mesh;
    annotation_list annotations;
    if (sheet_create(sheet, 1, state->constraints->size, &error))
        abort();
    sheet_draw_grid(sheet, 0, state->constraints->size, (nine_point){}, state->constraints, &mesh);
    annotation_list_init(&annotations, state->constraints, 0);
    sheet_add_digits(&annotations, state, false);
    if (canvas_paint(sheet, &mesh, &annotations, &error))
        abort();
}
