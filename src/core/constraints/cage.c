// The cage of a killer: distinct digits that add up to the constraint's value. Most cages are
// groups that follow from the spec's edges and sums. The others are listed, with the value 0 for no
// sum.
#include "core/constraints/sum.h"
#include "core/constraints/unit.h"
#include "core/puzzle/explanation.h"

#include <stdio.h>

extern const constraint_handler cage_handler;

// In cell units.
constexpr float OUTLINE_INSET = 0.1F;
constexpr float LABEL_CLEARANCE = 0.07F; // between the sum and the outline

constexpr int NO_CAGE = -1;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a cage";
}

// A sum that the cells cannot reach is well formed; the puzzle then has no solution.
static bool is_valid(const constraint_view *view, int size)
{
    return view->cell_count <= size && view->value >= 0 && view->value <= UINT8_MAX;
}

// Only a full cage violates its sum.
static cell_set find_violating_cells(const constraint_view *view, int /*size*/,
                                     const uint8_t *digits)
{
    int sum = 0;
    for (int i = 0; i < view->cell_count; i++) {
        if (!digits[view->cells[i]])
            return (cell_set){};
        sum += digits[view->cells[i]];
    }
    return sum == view->value || !view->value ? (cell_set){} : constraint_view_get_cells(view);
}

// The hints use this for listed cages. The solver and the killer techniques have stronger code.
static bool propagate_cage(const constraint_view *view, int size, digit_set *candidates)
{
    return (!view->value || propagate_sum(view, size, candidates)) &&
           propagate_distinct_digits(view, size, candidates);
}

static bool decompose(const constraint_view *view, int /*size*/, const primitive_sink *sink)
{
    emit_distinct_primitive(sink, view);
    if (view->value)
        emit_sum_primitive(sink, view);
    return true;
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    append_format(text,
                  view->value ? "{cells} form a cage, so they differ and add up to {number}."
                              : "{cells} form a cage, so they differ.",
                  constraint_view_get_cells(view), view->value);
}

static void generate_cages(constraint_set *constraints)
{
    const puzzle_spec *spec = &constraints->spec;
    uint8_t labels[MAX_CELLS], area_sums[MAX_CELLS] = {};
    bool has_several_sums[MAX_CELLS] = {};
    const int area_count = label_areas(spec->size, &spec->cage_edges, labels);
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        if (!spec->sums[cell])
            continue;
        if (area_sums[labels[cell]]) {
            constraint_set_report_error(constraints, SPEC_ERROR_CAGE_SUMS, cell);
            has_several_sums[labels[cell]] = true;
        }
        area_sums[labels[cell]] = spec->sums[cell];
    }
    for (int area = 0; area < area_count; area++) {
        if (!area_sums[area] || has_several_sums[area])
            continue;
        cell_index cells[MAX_CELLS];
        const constraint_view view = {&cage_handler, area_sums[area],
                                      list_area_cells(spec->size, labels, area, cells), cells};
        if (!constraint_set_add_group(constraints, GROUP_CAGE, &view))
            constraint_set_report_error(constraints, SPEC_ERROR_CAGE_SIZE, cells[0]);
    }
}

// The cages of a spec as they are drawn.
typedef struct {
    int size;
    int cages[MAX_CELLS];                    // for each cell, the label of its cage, or NO_CAGE
    char sum_texts[MAX_CELLS][sizeof "255"]; // empty except in the first cell of a cage
} cage_map;

// An area with several sums is drawn with the first one.
static void cage_map_init(cage_map *map, const puzzle_spec *spec)
{
    *map = (cage_map){.size = spec->size};
    const int cell_count = spec->size * spec->size;
    uint8_t labels[MAX_CELLS], area_sums[MAX_CELLS] = {};
    label_areas(spec->size, &spec->cage_edges, labels);
    for (int cell = 0; cell < cell_count; cell++)
        if (!area_sums[labels[cell]])
            area_sums[labels[cell]] = spec->sums[cell];
    for (int cell = 0, next_label = 0; cell < cell_count; cell++) {
        const uint8_t sum = area_sums[labels[cell]];
        const bool is_first_cell = labels[cell] == next_label;
        next_label += is_first_cell;
        map->cages[cell] = sum ? labels[cell] : NO_CAGE;
        if (sum && is_first_cell)
            snprintf(map->sum_texts[cell], sizeof *map->sum_texts, "%d", sum);
    }
}

// Returns the cell at `offset` along row or column number `line`.
static int get_line_cell(const cage_map *map, bool is_column, int line, int offset)
{
    return is_column ? offset * map->size + line : line * map->size + offset;
}

// Returns the cage of that cell, or NO_CAGE outside the grid.
static int get_cage(const cage_map *map, bool is_column, int line, int offset)
{
    const bool is_inside = line >= 0 && line < map->size && offset >= 0 && offset < map->size;
    return is_inside ? map->cages[get_line_cell(map, is_column, line, offset)] : NO_CAGE;
}

// Emits the outlines along one `side` of a row or column: -1 for its top or left, and 1 for the
// opposite side. A segment is shortened at a convex corner of its cage, and extended at a concave
// one. It starts after the sum, if its first cell has one.
static void emit_outline_segments(const cage_map *map, bool is_column, int line, int side,
                                  const shape_sink *sink)
{
    const float position = (float)line + (side < 0 ? OUTLINE_INSET : 1 - OUTLINE_INSET);
    for (int start = 0, end; start < map->size; start = end) {
        const int cage = get_cage(map, is_column, line, start);
        end = start + 1;
        if (cage == NO_CAGE || get_cage(map, is_column, line + side, start) == cage)
            continue;
        while (get_cage(map, is_column, line, end) == cage &&
               get_cage(map, is_column, line + side, end) != cage)
            end++;
        const char *sum_text = map->sum_texts[get_line_cell(map, is_column, line, start)];
        float start_inset =
            get_cage(map, is_column, line, start - 1) == cage ? -OUTLINE_INSET : OUTLINE_INSET;
        if (side < 0 && *sum_text)
            start_inset =
                CORNER_LABEL_INSET +
                (is_column ? CORNER_LABEL_HEIGHT : get_text_width(sum_text, CORNER_LABEL_HEIGHT)) +
                LABEL_CLEARANCE;
        const float end_inset =
            get_cage(map, is_column, line, end) == cage ? -OUTLINE_INSET : OUTLINE_INSET;
        const float from = (float)start + start_inset, to = (float)end - end_inset;
        emit_segment(sink, SHAPE_ROLE_DASHED_LINE,
                     is_column ? (nine_point){position, from} : (nine_point){from, position},
                     is_column ? (nine_point){position, to} : (nine_point){to, position});
    }
}

static void emit_cages(const cage_map *map, const shape_sink *sink)
{
    for (int line = 0; line < map->size; line++)
        for (int i = 0; i < 4; i++)
            emit_outline_segments(map, i / 2, line, i % 2 ? 1 : -1, sink);
    for (int cell = 0; cell < map->size * map->size; cell++) {
        const char *text = map->sum_texts[cell];
        if (!*text)
            continue;
        const nine_point center = get_point_in_cell(
            map->size, cell, CORNER_LABEL_INSET + get_text_width(text, CORNER_LABEL_HEIGHT) / 2,
            CORNER_LABEL_INSET + CORNER_LABEL_HEIGHT / 2);
        emit_label(sink, center, CORNER_LABEL_HEIGHT, text);
    }
}

// Emits the cages of the spec's edges and sums, and then each listed one.
static void emit_spec_shapes(const constraint_set *constraints, const shape_sink *sink)
{
    cage_map map;
    cage_map_init(&map, &constraints->spec);
    emit_cages(&map, sink);
    for (int i = 0; i < constraints->listed_count; i++) {
        const constraint_view view = constraint_set_get_listed(constraints, i);
        if (view.handler != &cage_handler)
            continue;
        const cell_set cells = constraint_view_get_cells(&view);
        map = (cage_map){.size = constraints->size};
        for (int cell = 0; cell < constraints->cell_count; cell++)
            map.cages[cell] = has_cell(cells, cell) ? 0 : NO_CAGE;
        if (view.value)
            snprintf(map.sum_texts[get_first_cell(cells)], sizeof *map.sum_texts, "%d",
                     (uint8_t)view.value);
        emit_cages(&map, sink);
    }
}

const constraint_handler cage_handler = {
    .type_name = "cage",
    .description = "The digits of a cage differ, and add up to its sum if it has one.",
    .site = SITE_AREA,
    .value_kind = VALUE_SUM,
    .has_distinct_digits = true,
    .has_corner_label = true,
    .get_name = get_name,
    .is_valid = is_valid,
    .find_violating_cells = find_violating_cells,
    .propagate = propagate_cage,
    .decompose = decompose,
    .explain = explain,
    .generate = generate_cages,
    .emit_spec_shapes = emit_spec_shapes,
};
