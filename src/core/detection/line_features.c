// Pools the measurements of edges by line, by band and by their role in the grid's boxes.
#include "core/detection/line_features.h"

#include "core/base/order_statistics.h"

constexpr int MAX_EDGE_COUNT = 2 * MAX_LINES * MAX_SIZE;

typedef enum : uint8_t { LINE_THIN, LINE_BOX, LINE_BORDER } line_role;

// The means over some visible edges.
typedef struct {
    int count;
    float support, weight, step, offset;
} edge_summary;

typedef struct {
    const mesh_lines *lines;
    int box_spans[2]; // the lines from one box line to the next, on each axis
    edge_summary summaries[2][MAX_LINES];
    float weights[2][MAX_LINES + 2][MAX_SIZE + 2]; // logarithmic; indexed like lines->edges
} line_table;

static float get_weight(const line_table *table, int axis, int line, int position)
{
    return table->weights[axis][line + 1][position + 1];
}

// Averages the edges of the lines `first_line` to `last_line`, at the positions `first` to `last`.
static edge_summary summarize_edges(const line_table *table, int axis, int first_line,
                                    int last_line, int first, int last)
{
    edge_summary sum = {};
    for (int line = first_line; line <= last_line; line++)
        for (int position = first; position <= last; position++) {
            const edge_measurement *edge = get_mesh_edge(table->lines, axis, line, position);
            sum.count += edge->is_visible;
            sum.support += edge->support;
            sum.weight += edge->is_visible ? get_weight(table, axis, line, position) : 0;
            sum.step += edge->step;
            sum.offset += edge->offset;
        }
    const float count = sum.count ? (float)sum.count : 1;
    return (edge_summary){sum.count, sum.support / count, sum.weight / count,
                          compute_log_contrast(sum.step / count), sum.offset / count};
}

static line_role get_line_role(const line_table *table, int axis, int line)
{
    return line % table->lines->size == 0       ? LINE_BORDER
           : line % table->box_spans[axis] == 0 ? LINE_BOX
                                                : LINE_THIN;
}

// Returns the mean weight and step of the box lines minus those of the thin lines, or zeros if
// either is invisible.
static edge_summary compute_box_excess(const line_table *table, int axis, int box_span)
{
    edge_summary sums[2] = {};
    for (int line = 1; line < table->lines->size; line++) {
        const edge_summary *summary = &table->summaries[axis][line];
        edge_summary *sum = &sums[line % box_span == 0];
        sum->count += summary->count;
        sum->weight += summary->weight * (float)summary->count;
        sum->step += summary->step * (float)summary->count;
    }
    if (!sums[0].count || !sums[1].count)
        return (edge_summary){};
    const float thin_count = (float)sums[0].count, box_count = (float)sums[1].count;
    return (edge_summary){.weight = sums[1].weight / box_count - sums[0].weight / thin_count,
                          .step = sums[1].step / box_count - sums[0].step / thin_count};
}

// A box that is not square may lie either way.
static void select_box_spans(line_table *table)
{
    const int size = table->lines->size;
    int short_span = (int)sqrtf((float)size);
    while (size % short_span)
        short_span--;
    float scores[2] = {};
    for (int axis = 0; axis < 2; axis++)
        for (int short_axis = 0; short_axis < 2; short_axis++) {
            const edge_summary excess = compute_box_excess(
                table, axis, axis == short_axis ? short_span : size / short_span);
            scores[short_axis] += excess.weight + excess.step;
        }
    table->box_spans[scores[1] > scores[0]] = short_span;
    table->box_spans[scores[1] <= scores[0]] = size / short_span;
}

// Also sets `weight_range` to the least and greatest weight of the group's lines.
static line_group_features summarize_group(const line_table *table, line_role role,
                                           float weight_range[2])
{
    float supports[MAX_EDGE_COUNT], contrasts[MAX_EDGE_COUNT], weights[MAX_EDGE_COUNT];
    line_group_features group = {.min_line_support = 1};
    int count = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= table->lines->size; line++) {
            const edge_summary *summary = &table->summaries[axis][line];
            if (get_line_role(table, axis, line) != role || !summary->count)
                continue;
            weight_range[0] = count ? fminf(weight_range[0], summary->weight) : summary->weight;
            weight_range[1] = count ? fmaxf(weight_range[1], summary->weight) : summary->weight;
            group.min_line_support = fminf(group.min_line_support, summary->support);
            group.max_line_offset = fmaxf(group.max_line_offset, summary->offset);
            group.support += summary->support * (float)summary->count;
            group.log_step += summary->step * (float)summary->count;
            group.offset += summary->offset * (float)summary->count;
            for (int position = 0; position < table->lines->size; position++) {
                const edge_measurement *edge = get_mesh_edge(table->lines, axis, line, position);
                supports[count] = edge->support;
                contrasts[count] = edge->contrast;
                weights[count] = get_weight(table, axis, line, position);
                count += edge->is_visible;
            }
        }
    group.support /= fmaxf((float)count, 1);
    group.log_step /= fmaxf((float)count, 1);
    group.offset /= fmaxf((float)count, 1);
    group.low_support = compute_quantile(supports, count, 0.1F);
    group.log_contrast = compute_log_contrast(compute_quantile(contrasts, count, 0.5F));
    for (int i = 0; i < 3; i++)
        group.weight_quartiles[i] = compute_quantile(weights, count, (float)(i + 1) / 4);
    return group;
}

static void measure_boxes(const line_table *table, line_features *features)
{
    float ranges[3][2] = {};
    features->thin_lines = summarize_group(table, LINE_THIN, ranges[LINE_THIN]);
    features->box_lines = summarize_group(table, LINE_BOX, ranges[LINE_BOX]);
    features->borders = summarize_group(table, LINE_BORDER, ranges[LINE_BORDER]);
    features->box_weight_margin = ranges[LINE_BOX][0] - ranges[LINE_THIN][1];
    features->border_weight_margin =
        ranges[LINE_BORDER][0] - features->box_lines.weight_quartiles[1];
    const edge_summary first = compute_box_excess(table, 0, table->box_spans[0]);
    const edge_summary second = compute_box_excess(table, 1, table->box_spans[1]);
    features->box_weight_excess[0] = fminf(first.weight, second.weight);
    features->box_weight_excess[1] = fmaxf(first.weight, second.weight);
    features->box_step_excess[0] = fminf(first.step, second.step);
    features->box_step_excess[1] = fmaxf(first.step, second.step);
}

static void measure_bands(const line_table *table, line_features *features)
{
    const int size = table->lines->size;
    features->band_supports[0] = 1;
    for (int axis = 0; axis < 2; axis++)
        for (int position = 0; position < size; position++) {
            const edge_summary band = summarize_edges(table, axis, 1, size - 1, position, position);
            if (band.count)
                features->band_supports[0] = fminf(features->band_supports[0], band.support);
            features->band_supports[1] = fmaxf(features->band_supports[1], band.support);
        }
}

static void measure_continuations(const line_table *table, continuation_features sorted[4])
{
    const int size = table->lines->size;
    continuation_features sides[4];
    float negated_supports[4];
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2, outer = side % 2 ? size : -1, inner = side % 2 ? size - 1 : 0;
        const int closing_line = side % 2 ? size + 1 : -1;
        const edge_summary outside = summarize_edges(table, axis, 1, size - 1, outer, outer);
        const edge_summary inside = summarize_edges(table, axis, 1, size - 1, inner, inner);
        sides[side] = (continuation_features){
            outside.support, outside.count ? fminf(expf(outside.weight - inside.weight), 2) : 0,
            summarize_edges(table, 1 - axis, closing_line, closing_line, 0, size - 1).support};
        negated_supports[side] = -outside.support;
    }
    int order[4];
    sort_indexes_by_key(negated_supports, 4, order);
    for (int i = 0; i < 4; i++)
        sorted[i] = sides[order[i]];
}

// Marks the cells that are connected to `start` by edges below `min_bold_weight`, and counts them.
static int fill_region(const line_table *table, float min_bold_weight, int start, bool is_marked[])
{
    const int size = table->lines->size;
    int cells[MAX_CELLS] = {start};
    int count = 1;
    is_marked[start] = true;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 4; side++) {
            const int coordinates[2] = {cells[i] / size, cells[i] % size};
            const int axis = side / 2, line = coordinates[axis] + side % 2;
            const int neighbor = cells[i] + (side % 2 ? 1 : -1) * (axis ? 1 : size);
            if (line % size && !is_marked[neighbor] &&
                get_weight(table, axis, line, coordinates[1 - axis]) < min_bold_weight) {
                is_marked[neighbor] = true;
                cells[count++] = neighbor;
            }
        }
    return count;
}

// The bold edges of a jigsaw form regions of `size` cells, and those of a KenKen smaller ones.
static void measure_regions(const line_table *table, line_features *features)
{
    const int size = table->lines->size;
    float weights[MAX_EDGE_COUNT];
    int count = 0, light_count = 0, bold_count = 0, loose_end_count = 0, region_count = 0;
    for (int i = 0; i < 2 * (size - 1) * size; i++) {
        const int axis = i % 2, line = 1 + i / 2 / size, position = i / 2 % size;
        weights[count] = get_weight(table, axis, line, position);
        count += get_mesh_edge(table->lines, axis, line, position)->is_visible;
        light_count += get_mesh_edge(table->lines, axis, line, position)->is_light;
    }
    const float low = compute_quantile(weights, count, 0.1F);
    features->weight_range = compute_quantile(weights, count, 0.9F) - low;
    const float min_bold_weight = low + features->weight_range / 2;
    for (int i = 0; i < count; i++)
        bold_count += weights[i] >= min_bold_weight;
    features->light_fraction = (float)light_count / fmaxf((float)count, 1);
    features->bold_fraction = (float)bold_count / fmaxf((float)count, 1);

    for (int row = 1; row < size; row++)
        for (int column = 1; column < size; column++) {
            int arm_count = 0;
            for (int offset = -1; offset <= 0; offset++)
                arm_count += (get_weight(table, 0, row, column + offset) >= min_bold_weight) +
                             (get_weight(table, 1, column, row + offset) >= min_bold_weight);
            loose_end_count += arm_count == 1;
        }
    features->loose_end_fraction = (float)loose_end_count / (float)((size - 1) * (size - 1));
    bool is_marked[MAX_CELLS] = {};
    for (int cell = 0; cell < size * size; cell++)
        if (!is_marked[cell]) {
            region_count++;
            if (fill_region(table, min_bold_weight, cell, is_marked) == size)
                features->region_cell_fraction += 1 / (float)size;
        }
    features->log_region_count = logf((float)region_count / (float)size);
}

void compute_line_features(const mesh_lines *lines, line_features *features)
{
    line_table table = {.lines = lines};
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= lines->size + 2; line++)
            for (int position = 0; position < lines->size + 2; position++)
                table.weights[axis][line][position] = compute_log_contrast(
                    lines->edges[axis][line][position].weight * 10); // a tenth of a cell is bold
    for (int axis = 0; axis < 2; axis++)
        for (int line = 0; line <= lines->size; line++)
            table.summaries[axis][line] =
                summarize_edges(&table, axis, line, line, 0, lines->size - 1);
    select_box_spans(&table);
    *features = (line_features){};
    measure_boxes(&table, features);
    measure_bands(&table, features);
    measure_regions(&table, features);
    measure_continuations(&table, features->continuations);
}
