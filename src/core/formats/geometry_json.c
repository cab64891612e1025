// Writes the geometry of a puzzle as JSON.
#include "core/formats/geometry_json.h"

#include "core/constraints/puzzle_shapes.h"
#include "core/constraints/registry.h"
#include "core/formats/record_lists.h"

constexpr int DECIMAL_COUNT = 3;

static void write_cells(json_writer *writer, const cell_index *cells, int cell_count)
{
    json_begin(writer, "cells", '[');
    for (int i = 0; i < cell_count; i++)
        json_write_integer(writer, nullptr, cells[i]);
    json_end(writer, ']');
}

typedef struct {
    json_writer *writer;
    int size;
    const char *role_name; // of the shapes that are being written
} shape_writer;

static void write_shape(void *context, const puzzle_shape *shape)
{
    static const char *const kind_names[] = {[SHAPE_POLYLINE] = "polyline",
                                             [SHAPE_FILL] = "fill",
                                             [SHAPE_CIRCLE] = "circle",
                                             [SHAPE_LABEL] = "label"};
    const shape_writer *output = context;
    json_writer *writer = output->writer;
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "kind", kind_names[shape->kind]);
    json_write_string(writer, "role", output->role_name);
    if (shape->kind == SHAPE_CIRCLE) {
        record_write_point(writer, "centre", shape->center, DECIMAL_COUNT);
        json_write_real(writer, "radius", shape->radius, DECIMAL_COUNT);
        json_write_boolean(writer, "filled", shape->is_filled);
    } else if (shape->kind == SHAPE_LABEL) {
        record_write_point(writer, "centre", shape->center, DECIMAL_COUNT);
        json_write_real(writer, "height", shape->height, DECIMAL_COUNT);
        json_write_string(writer, "text", shape->text);
        const int cell = find_cell_at_point(output->size, shape->center);
        if (cell >= 0)
            json_write_integer(writer, "cell", cell);
    } else {
        json_begin(writer, "points", '[');
        for (int i = 0; i < shape->point_count; i++)
            record_write_point(writer, nullptr, shape->points[i], DECIMAL_COUNT);
        json_end(writer, ']');
    }
    if (shape->line_width > 0)
        json_write_real(writer, "width", shape->line_width, DECIMAL_COUNT);
    json_end(writer, '}');
}

static void write_shapes(json_writer *writer, const constraint_set *constraints)
{
    static const char *const role_names[SHAPE_ROLE_COUNT] = {[SHAPE_ROLE_SHADE] = "shade",
                                                             [SHAPE_ROLE_GRAY] = "gray",
                                                             [SHAPE_ROLE_PURPLE] = "purple",
                                                             [SHAPE_ROLE_GREEN] = "green",
                                                             [SHAPE_ROLE_CELL_LINE] = "cell-line",
                                                             [SHAPE_ROLE_LINE] = "line",
                                                             [SHAPE_ROLE_DASHED_LINE] =
                                                                 "dashed-line",
                                                             [SHAPE_ROLE_BORDER] = "border",
                                                             [SHAPE_ROLE_BACKGROUND] = "background",
                                                             [SHAPE_ROLE_MARK] = "mark",
                                                             [SHAPE_ROLE_LABEL] = "label"};
    json_begin(writer, "shapes", '[');
    for (shape_role role = 0; role < SHAPE_ROLE_COUNT; role++)
        emit_puzzle_shapes(constraints, role, write_shape,
                           &(shape_writer){writer, constraints->size, role_names[role]});
    json_end(writer, ']');
}

static void write_constraints(json_writer *writer, const constraint_set *constraints)
{
    json_begin(writer, "constraints", '[');
    for (int i = 0; i < constraint_set_get_total(constraints); i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "type", view.handler->type_name);
        json_write_string(writer, "name", view.handler->get_name(&view));
        if (view.handler->value_kind != VALUE_NONE)
            json_write_integer(writer, "value", view.value);
        json_write_boolean(writer, "distinct", view.handler->has_distinct_digits);
        write_cells(writer, view.cells, view.cell_count);
        json_end(writer, '}');
    }
    json_end(writer, ']');
}

static void write_margins(json_writer *writer, puzzle_margins margins)
{
    json_begin(writer, "margins", '{');
    json_write_integer(writer, "left", margins.left);
    json_write_integer(writer, "top", margins.top);
    json_write_integer(writer, "right", margins.right);
    json_write_integer(writer, "bottom", margins.bottom);
    json_end(writer, '}');
}

static void write_types(json_writer *writer)
{
    static const char *const site_names[] = {
        [SITE_CELL] = "cell", [SITE_EDGE] = "edge", [SITE_VERTEX] = "vertex",
        [SITE_PATH] = "path", [SITE_LINE] = "line", [SITE_DIAGONAL] = "diagonal"};
    json_begin(writer, "types", '[');
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++) {
        const constraint_handler *handler = entry->handler;
        if (!handler || handler->site == SITE_NONE || handler->generate)
            continue;
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "type", handler->type_name);
        json_write_string(writer, "rule", entry->rule_name);
        json_write_string(writer, "name",
                          handler->get_name(&(constraint_view){.handler = handler}));
        json_write_string(writer, "description", handler->description);
        json_write_string(writer, "site", site_names[handler->site]);
        if (handler->value_kind != VALUE_NONE)
            json_write_string(writer, "field", handler->value_kind == VALUE_SUM ? "sum" : "digits");
        json_write_boolean(writer, "directed", handler->is_directed);
        json_end(writer, '}');
    }
    json_end(writer, ']');
}

static void write_switches(json_writer *writer)
{
    json_begin(writer, "switches", '[');
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)); i++) {
        if (!entry->handler || !entry->handler->generate || !entry->rule_flag)
            continue;
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "rule", entry->rule_name);
        json_write_string(writer, "description", entry->handler->description);
        json_end(writer, '}');
    }
    json_end(writer, ']');
}

static void write_area_labels(json_writer *writer, const char *key, int size, edge_set edges)
{
    uint8_t labels[MAX_CELLS];
    label_areas(size, &edges, labels);
    json_begin(writer, key, '[');
    for (int cell = 0; cell < size * size; cell++)
        json_write_integer(writer, nullptr, labels[cell]);
    json_end(writer, ']');
}

// Writes the cells of the smallest region whose size is wrong to `cells`, and returns their number.
// The user finds a misread edge more easily at a small region than at a large one.
static int list_invalid_region_cells(const puzzle_spec *spec, cell_index cells[MAX_CELLS])
{
    uint8_t labels[MAX_CELLS];
    const int region_count = label_areas(spec->size, &spec->region_edges, labels);
    int smallest_region = 0, min_cell_count = MAX_CELLS + 1;
    for (int region = 0; region < region_count; region++) {
        const int cell_count = list_area_cells(spec->size, labels, region, cells);
        if (cell_count != spec->size && cell_count < min_cell_count) {
            smallest_region = region;
            min_cell_count = cell_count;
        }
    }
    return list_area_cells(spec->size, labels, smallest_region, cells);
}

// Writes the cells that have a sum in the cage of `cage_cell` to `cells`, and returns their number.
static int list_sum_cells(const puzzle_spec *spec, int cage_cell, cell_index cells[MAX_CELLS])
{
    uint8_t labels[MAX_CELLS];
    label_areas(spec->size, &spec->cage_edges, labels);
    int cell_count = 0;
    for (int cell = 0; cell < spec->size * spec->size; cell++)
        if (spec->sums[cell] && labels[cell] == labels[cage_cell])
            cells[cell_count++] = (cell_index)cell;
    return cell_count;
}

static void write_spec_error(json_writer *writer, const constraint_set *constraints)
{
    static const char *const messages[] = {[SPEC_ERROR_SIZE] = "The size is not supported",
                                           [SPEC_ERROR_WINDOWS] = "Windows need square boxes",
                                           [SPEC_ERROR_CAGE_SIZE] = "A cage is too large",
                                           [SPEC_ERROR_CAGE_SUMS] = "A cage has two sums",
                                           [SPEC_ERROR_CONSTRAINT] =
                                               "A constraint is not well formed"};
    const spec_error error = constraints->spec_error;
    char region_message[64];
    cell_index cells[MAX_CELLS];
    int cell_count = 0;
    if (error == SPEC_ERROR_REGIONS) {
        cell_count = list_invalid_region_cells(&constraints->spec, cells);
        snprintf(region_message, sizeof region_message, "A region has %d cell%s, not %d",
                 cell_count, cell_count == 1 ? "" : "s", constraints->size);
    } else if (error == SPEC_ERROR_CAGE_SIZE || error == SPEC_ERROR_CAGE_SUMS) {
        cell_count = list_sum_cells(&constraints->spec, constraints->spec_error_cell, cells);
    }
    json_begin(writer, "error", '{');
    json_write_string(writer, "text",
                      error == SPEC_ERROR_REGIONS ? region_message : messages[error]);
    write_cells(writer, cells, cell_count);
    json_end(writer, '}');
}

static void write_samurai(json_writer *writer, int part)
{
    json_begin(writer, "samurai", '{');
    json_write_integer(writer, "side", get_layout_side(SAMURAI_PART_COUNT, 9));
    json_begin(writer, "parts", '[');
    for (int i = 0; i < SAMURAI_PART_COUNT; i++) {
        json_begin(writer, nullptr, '{');
        json_write_string(writer, "name", get_part_name(i));
        record_write_point(writer, "origin", get_part_offset(i), DECIMAL_COUNT);
        json_end(writer, '}');
    }
    json_end(writer, ']');
    json_begin(writer, "shared", '[');
    for (int cell = 0; cell < NINE_CELLS; cell++)
        for (int other_part = 0; other_part < SAMURAI_PART_COUNT; other_part++) {
            const int other_cell = map_part_cell(part, cell, other_part);
            if (other_part == part || other_cell < 0)
                continue;
            json_begin(writer, nullptr, '{');
            json_write_integer(writer, "cell", cell);
            json_write_integer(writer, "part", other_part);
            json_write_integer(writer, "other", other_cell);
            json_end(writer, '}');
        }
    json_end(writer, ']');
    json_end(writer, '}');
}

void write_geometry_json(json_writer *writer, const char *key, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    const puzzle_spec *spec = &constraints->spec;
    json_begin(writer, key, '{');
    write_shapes(writer, constraints);
    write_constraints(writer, constraints);
    json_write_boolean(writer, "compact", constraints->has_corner_labels);
    write_margins(writer, get_puzzle_margins(constraints));
    write_types(writer);
    write_switches(writer);
    json_begin(writer, "areas", '{');
    write_area_labels(writer, "regions", spec->size, spec_get_border_edges(spec));
    if (spec->rule_flags & RULE_KILLER)
        write_area_labels(writer, "cages", spec->size, spec->cage_edges);
    json_end(writer, '}');
    if (constraints->spec_error)
        write_spec_error(writer, constraints);
    if (spec->rule_flags & RULE_SAMURAI)
        write_samurai(writer, spec->part);
    json_end(writer, '}');
}
