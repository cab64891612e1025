// Indexes the variables of a labeling, and accounts for the costs of their values.
#include "core/inference/drawings/labeling.h"

#include <math.h>

void init_variable_costs(variable_costs *costs)
{
    for (int variable = 0; variable < BINARY_VARIABLE_COUNT; variable++)
        costs->log_odds[variable] = -INFINITY;
    for (int variable = BINARY_VARIABLE_COUNT; variable < VARIABLE_COUNT; variable++)
        for (int value = 0; value < MAX_VALUE_COUNT; value++)
            get_value_costs(costs, variable)[value] = value ? INFINITY : 0;
}

void init_labeling(variable_costs *costs, drawing_labeling *labeling)
{
    labeling->site_cost = labeling->interpretation_cost = 0;
    for (int variable = 0; variable < BINARY_VARIABLE_COUNT; variable++)
        labeling->values[variable] = costs->log_odds[variable] > 0;
    for (int variable = BINARY_VARIABLE_COUNT; variable < VARIABLE_COUNT; variable++) {
        float *value_costs = get_value_costs(costs, variable);
        int best = 0;
        for (int value = 1; value < MAX_VALUE_COUNT; value++)
            best = value_costs[value] < value_costs[best] ? value : best;
        const float min_cost = value_costs[best];
        for (int value = 0; value < MAX_VALUE_COUNT; value++)
            value_costs[value] -= min_cost;
        labeling->values[variable] = (uint8_t)best;
    }
}

float get_value_cost(const variable_costs *costs, int variable, int value)
{
    if (variable >= BINARY_VARIABLE_COUNT)
        return costs->costs[variable - BINARY_VARIABLE_COUNT][value];
    const float log_odds = costs->log_odds[variable];
    return value == (log_odds > 0) ? 0 : fabsf(log_odds);
}

void set_variable(const variable_costs *costs, drawing_labeling *labeling, int variable, int value)
{
    const bool is_interpretation = variable >= VARIABLE_REVERSAL && variable <= VARIABLE_ROLES;
    float *total = is_interpretation ? &labeling->interpretation_cost : &labeling->site_cost;
    if (!isinf(*total))
        *total += get_value_cost(costs, variable, value) -
                  get_value_cost(costs, variable, labeling->values[variable]);
    labeling->values[variable] = (uint8_t)value;
}

int get_cell_in_direction(int size, int cell, int direction)
{
    const int row = cell / size + DIRECTION_ROW_STEPS[direction];
    const int column = cell % size + DIRECTION_COLUMN_STEPS[direction];
    return row >= 0 && row < size && column >= 0 && column < size ? row * size + column : -1;
}

int get_link_variable(int size, link_layer layer, int cell, int direction)
{
    const int neighbor = get_cell_in_direction(size, cell, direction);
    if (neighbor < 0)
        return -1;
    return VARIABLE_LINK + layer * LAYER_LINK_COUNT +
           direction % LINK_DIRECTION_COUNT * MAX_DRAWN_CELLS +
           (direction < LINK_DIRECTION_COUNT ? cell : neighbor);
}

// A link that leaves the grid is never set, so a neighbor's index may wrap around a row.
unsigned get_link_directions(const drawing_labeling *labeling, int size, link_layer layer, int cell)
{
    unsigned directions = 0;
    for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
        const uint8_t *links =
            &labeling
                 ->values[VARIABLE_LINK + layer * LAYER_LINK_COUNT + direction * MAX_DRAWN_CELLS];
        const int previous_cell =
            cell - DIRECTION_ROW_STEPS[direction] * size - DIRECTION_COLUMN_STEPS[direction];
        directions |= (unsigned)links[cell] << direction;
        if (previous_cell >= 0)
            directions |= (unsigned)links[previous_cell] << get_opposite_direction(direction);
    }
    return directions;
}
