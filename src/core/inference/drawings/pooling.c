// Moves probability between two classes of a site.
#include "core/inference/drawings/pooling.h"

#include <math.h>

// A link or joint with higher log-odds connects a stroke, so that one missed site does not split
// it.
constexpr int MIN_CONNECTING_LOG_ODDS = -3;

typedef struct {
    int size;
    float *log_odds;
    bool is_visited[LAYER_LINK_COUNT];
    int link_count;
    int links[LAYER_LINK_COUNT]; // of the current stroke, as variables of LAYER_THERMO
    float bulb_log_odds;         // the highest in its cells
} stroke_finder;

constexpr int LINE_OFFSET = (LAYER_LINE - LAYER_THERMO) * LAYER_LINK_COUNT;

static void visit_link(stroke_finder *finder, int cell, int direction)
{
    const float *log_odds = finder->log_odds;
    const int link = get_link_variable(finder->size, LAYER_THERMO, cell, direction);
    if (link < 0 || finder->is_visited[link - VARIABLE_LINK] ||
        fmaxf(log_odds[link], log_odds[link + LINE_OFFSET]) < MIN_CONNECTING_LOG_ODDS)
        return;
    finder->is_visited[link - VARIABLE_LINK] = true;
    finder->links[finder->link_count++] = link;
    for (int end = 0; end < 2; end++) {
        finder->bulb_log_odds =
            fmaxf(finder->bulb_log_odds, log_odds[get_source_variable(LAYER_THERMO, cell)]);
        for (int other = 0; other < DIRECTION_COUNT; other++)
            if (other != direction &&
                log_odds[get_joint_variable(cell, direction, other)] > MIN_CONNECTING_LOG_ODDS)
                visit_link(finder, cell, other);
        cell = get_cell_in_direction(finder->size, cell, direction);
        direction = get_opposite_direction(direction);
    }
}

// The errors of a stroke's links are correlated, so their mean counts as one observation. If any
// link is clearly both, a thermometer and a line overlap, and nothing changes.
static void relabel_stroke(const stroke_finder *finder)
{
    float *log_odds = finder->log_odds;
    float mean_difference = 0;
    for (int i = 0; i < finder->link_count; i++) {
        const float thermo = log_odds[finder->links[i]];
        const float line = log_odds[finder->links[i] + LINE_OFFSET];
        if (fminf(thermo, line) > -MIN_CONNECTING_LOG_ODDS)
            return;
        mean_difference += (thermo - line) / (float)finder->link_count;
    }
    const bool is_thermo = finder->bulb_log_odds + mean_difference > 0;
    for (int i = 0; i < finder->link_count; i++) {
        float *winner = &log_odds[finder->links[i] + (is_thermo ? 0 : LINE_OFFSET)];
        float *loser = &log_odds[finder->links[i] + (is_thermo ? LINE_OFFSET : 0)];
        const float lower = fminf(*winner, *loser), higher = fmaxf(*winner, *loser);
        // A clear link of the other class belongs to another path, which crosses this one.
        if (*loser - *winner > -4 * MIN_CONNECTING_LOG_ODDS)
            continue;
        *winner = higher + log1pf(expf(lower - higher));
        *loser = fminf(lower, MIN_CONNECTING_LOG_ODDS);
    }
}

void pool_strokes(int size, variable_costs *costs)
{
    stroke_finder finder = {size, costs->log_odds, .link_count = 0};
    for (int cell = 0; cell < size * size; cell++)
        for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
            finder.link_count = 0;
            finder.bulb_log_odds = -INFINITY;
            visit_link(&finder, cell, direction);
            relabel_stroke(&finder);
        }
}

static void add_probability(float *cost, float probability)
{
    *cost = -logf(expf(-*cost) + probability);
}

void pool_chevrons(variable_costs *costs)
{
    // A chevron that points down is not counted, since it may be a V.
    int cross_count = 0, chevron_count = 0;
    for (int axis = 0; axis < 2; axis++)
        for (int cell = 0; cell < MAX_DRAWN_CELLS; cell++) {
            const float *marks = get_value_costs(costs, get_edge_variable(axis, cell));
            cross_count += marks[EDGE_MARK_X] < logf(2);
            chevron_count +=
                marks[EDGE_MARK_LESS] < logf(2) || (!axis && marks[EDGE_MARK_GREATER] < logf(2));
        }
    // One type may be a few misrecognized marks among many of the other.
    constexpr int MIN_COUNT_RATIO = 8;
    const int excess_count = chevron_count - MIN_COUNT_RATIO * cross_count;
    const bool has_only_letters = cross_count > chevron_count * MIN_COUNT_RATIO / 4;
    for (int axis = 0; axis < 2; axis++)
        for (int cell = 0; cell < MAX_DRAWN_CELLS; cell++) {
            float *marks = get_value_costs(costs, get_edge_variable(axis, cell));
            const float greater = expf(-marks[EDGE_MARK_GREATER]);
            const float less = expf(-marks[EDGE_MARK_LESS]), letter = expf(-marks[EDGE_MARK_V]);
            if (excess_count > 1 && greater + less > 0) {
                add_probability(&marks[EDGE_MARK_GREATER], letter * greater / (greater + less));
                add_probability(&marks[EDGE_MARK_LESS], letter * less / (greater + less));
                marks[EDGE_MARK_V] += logf((float)excess_count);
            } else if (has_only_letters && letter > 0) {
                add_probability(&marks[EDGE_MARK_V], greater + less);
                marks[EDGE_MARK_GREATER] += logf((float)cross_count);
                marks[EDGE_MARK_LESS] += logf((float)cross_count);
            }
        }
}
