// A depth-first search along the links, which turns in a cell only where two links have a joint.
#include "core/inference/drawings/path_tracing.h"

constexpr int MAX_TRACING_STEPS = 2000; // bounds the search in a tangle of misrecognized links

// Each array has a set of directions for each cell, with every link at both its ends.
typedef struct {
    const drawing_labeling *labeling;
    int size;
    link_layer layer;
    uint8_t links[MAX_DRAWN_CELLS];
    uint8_t covered_links[MAX_DRAWN_CELLS];
    uint8_t path_links[MAX_DRAWN_CELLS];
    uint8_t first_branches[MAX_DRAWN_CELLS][DIRECTION_COUNT]; // of each covered link
    drawn_path path;
    int step_count;
    path_list *list;
} path_tracer;

static bool is_source(const path_tracer *tracer, int cell)
{
    return tracer->layer != LAYER_LINE &&
           tracer->labeling->values[get_source_variable(tracer->layer, cell)];
}

// Returns the directions of the links of `cell` that continue the one in `link_direction`.
static unsigned get_continuations(const path_tracer *tracer, int cell, int link_direction)
{
    unsigned directions = 0;
    FOR_DIRECTIONS (direction, tracer->links[cell] & ~(1U << link_direction))
        if (tracer->labeling->values[get_joint_variable(cell, direction, link_direction)])
            directions |= 1U << direction;
    return directions;
}

// Marks the links of the current path as covered. Returns whether any of them was not.
static bool cover_path(path_tracer *tracer)
{
    drawn_path *path = &tracer->path;
    bool has_new_link = false;
    path->first_branch = tracer->list->count;
    for (int i = 0; i < path->cell_count; i++) {
        const int cell = path->cells[i];
        has_new_link |= tracer->path_links[cell] & ~tracer->covered_links[cell];
        FOR_DIRECTIONS (direction, tracer->path_links[cell] & tracer->covered_links[cell])
            if (tracer->first_branches[cell][direction] < path->first_branch)
                path->first_branch = tracer->first_branches[cell][direction];
    }
    for (int i = 0; i < path->cell_count; i++) {
        const int cell = path->cells[i];
        tracer->covered_links[cell] |= tracer->path_links[cell];
        FOR_DIRECTIONS (direction, tracer->path_links[cell])
            tracer->first_branches[cell][direction] = (uint8_t)path->first_branch;
    }
    return has_new_link;
}

// A line that covers no new link repeats parts of others.
static void emit_path(path_tracer *tracer)
{
    path_list *list = tracer->list;
    if (list->count < MAX_PATHS && (cover_path(tracer) || tracer->layer != LAYER_LINE))
        list->paths[list->count++] = tracer->path;
}

// A path between two bulbs is traced from both. It probably starts at the one with fewer links,
// since a thermometer that runs into another bulb usually continues beyond it.
static void emit_chain(path_tracer *tracer, int last_cell)
{
    const int first_cell = tracer->path.cells[0];
    const int lower_cell = first_cell < last_cell ? first_cell : last_cell;
    const int excess = count_bits(tracer->links[last_cell]) - count_bits(tracer->links[first_cell]);
    const bool is_probable = excess ? excess > 0 : first_cell == lower_cell;
    if (is_probable == tracer->labeling->values[VARIABLE_REVERSAL + lower_cell])
        return;
    emit_path(tracer);
    tracer->list->chain_count++;
    add_cell(&tracer->list->chain_cells, lower_cell);
}

static void toggle_path_link(path_tracer *tracer, int cell, int direction, int next_cell)
{
    tracer->path_links[cell] ^= (uint8_t)(1U << direction);
    tracer->path_links[next_cell] ^= (uint8_t)(1U << get_opposite_direction(direction));
}

// Extends the current path, which ends in `cell`, by the link in `direction` and all that follow.
static void follow_link(path_tracer *tracer, int cell, int direction)
{
    const int next_cell = get_cell_in_direction(tracer->size, cell, direction);
    const int back_direction = get_opposite_direction(direction);
    drawn_path *path = &tracer->path;
    if (tracer->step_count++ > MAX_TRACING_STEPS || path->cell_count == MAX_DRAWN_CELLS ||
        (tracer->layer != LAYER_LINE && tracer->path_links[next_cell]))
        return;
    path->cells[path->cell_count++] = (cell_index)next_cell;
    toggle_path_link(tracer, cell, direction, next_cell);
    unsigned continuations =
        get_continuations(tracer, next_cell, back_direction) & ~tracer->path_links[next_cell];
    if (tracer->layer == LAYER_THERMO && is_source(tracer, next_cell)) {
        emit_chain(tracer, next_cell);
        continuations = 0;
    } else if (tracer->layer == LAYER_ARROW
                   ? tracer->labeling->values[get_head_variable(next_cell, back_direction)]
                   : !continuations) {
        emit_path(tracer);
    }
    FOR_DIRECTIONS (next_direction, continuations)
        follow_link(tracer, next_cell, next_direction);
    toggle_path_link(tracer, cell, direction, next_cell);
    path->cell_count--;
}

static void start_path(path_tracer *tracer, int cell, int direction)
{
    tracer->path.cells[0] = (cell_index)cell;
    tracer->path.cell_count = 1;
    follow_link(tracer, cell, direction);
}

static unsigned get_uncovered_links(const path_tracer *tracer, int cell)
{
    return tracer->links[cell] & ~(unsigned)tracer->covered_links[cell];
}

static void cover_connected_links(path_tracer *tracer, int cell)
{
    const unsigned directions = get_uncovered_links(tracer, cell);
    tracer->covered_links[cell] = tracer->links[cell];
    FOR_DIRECTIONS (direction, directions)
        cover_connected_links(tracer, get_cell_in_direction(tracer->size, cell, direction));
}

static void count_malformed_drawings(path_tracer *tracer)
{
    for (int cell = 0; cell < tracer->size * tracer->size; cell++)
        tracer->list->spurious_link_count +=
            count_bits(get_uncovered_links(tracer, cell) & ((1U << LINK_DIRECTION_COUNT) - 1));
    for (int cell = 0; cell < tracer->size * tracer->size; cell++)
        if (get_uncovered_links(tracer, cell) ||
            (is_source(tracer, cell) && !tracer->links[cell])) {
            tracer->list->malformed_count++;
            cover_connected_links(tracer, cell);
        }
}

static void clear_paths(path_list *list)
{
    list->count = list->malformed_count = list->spurious_link_count = list->chain_count = 0;
    list->chain_cells = (cell_set){};
}

void trace_directed_paths(const drawing_labeling *labeling, int size, link_layer layer,
                          path_list *list)
{
    path_tracer tracer = {.labeling = labeling, .size = size, .layer = layer, .list = list};
    clear_paths(list);
    for (int cell = 0; cell < size * size; cell++)
        tracer.links[cell] = (uint8_t)get_link_directions(labeling, size, layer, cell);
    for (int cell = 0; cell < size * size; cell++)
        FOR_DIRECTIONS (direction, is_source(&tracer, cell) ? tracer.links[cell] : 0)
            start_path(&tracer, cell, direction);
    count_malformed_drawings(&tracer);
}

void trace_lines(const drawing_labeling *labeling, int size, const line_classes *classes,
                 int class_index, path_list *list)
{
    path_tracer tracer = {.labeling = labeling, .size = size, .layer = LAYER_LINE, .list = list};
    clear_paths(list);
    for (link_layer layer = LAYER_LINE; layer <= LAYER_SECOND_LINE; layer++)
        for (int cell = 0; cell < size * size; cell++)
            FOR_DIRECTIONS (direction, get_link_directions(labeling, size, layer, cell))
                if (get_link_class(classes, get_link_variable(size, layer, cell, direction)) ==
                    class_index)
                    tracer.links[cell] |= (uint8_t)(1U << direction);
    // Open lines start at an end. What they leave uncovered is closed, and starts anywhere.
    for (int is_closed = 0; is_closed < 2; is_closed++)
        for (int cell = 0; cell < size * size; cell++)
            FOR_DIRECTIONS (direction, tracer.links[cell])
                if (get_uncovered_links(&tracer, cell) >> direction & 1 &&
                    (is_closed || !get_continuations(&tracer, cell, direction)))
                    start_path(&tracer, cell, direction);
    count_malformed_drawings(&tracer);
}
