// Sets the costs of each group of variables from the sites, the cells, the text and the priors.
#include "core/inference/drawings/drawing_evidence.h"

#include "core/base/clamp.h"
#include "core/inference/drawings/pooling.h"
#include "core/inference/priors.h"
#include "core/inference/role_hypotheses.h"

#include <math.h>

unsigned get_mark_rule(int mark)
{
    static const unsigned RULES[MAX_VALUE_COUNT] = {[EDGE_MARK_WHITE_DOT] = RULE_KROPKI,
                                                    [EDGE_MARK_BLACK_DOT] = RULE_KROPKI,
                                                    [EDGE_MARK_BAR] = RULE_CONSECUTIVE,
                                                    [EDGE_MARK_X] = RULE_XV,
                                                    [EDGE_MARK_V] = RULE_XV,
                                                    [EDGE_MARK_GREATER] = RULE_GREATER_THAN,
                                                    [EDGE_MARK_LESS] = RULE_GREATER_THAN};
    return RULES[mark];
}

static void set_path_costs(const structure_sites *sites, int cell, drawing_evidence *evidence)
{
    static const unsigned LAYER_RULES[] = {RULE_THERMO, RULE_ARROW, LINE_RULES, LINE_RULES};
    const cell_site *site = &sites->cells[cell];
    float *log_odds = evidence->costs.log_odds;
    for (link_layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(evidence->allowed_rules & LAYER_RULES[layer]))
            continue;
        if (layer < LAYER_LINE)
            log_odds[get_source_variable(layer, cell)] = site->log_odds[layer];
        for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
            const int variable = get_link_variable(sites->size, layer, cell, direction);
            if (variable >= 0)
                log_odds[variable] = sites->links[direction][cell].log_odds[layer];
        }
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        log_odds[get_head_variable(cell, direction)] = site->arrow_head_log_odds[direction];
        for (int other = 0; other < direction; other++)
            log_odds[get_joint_variable(cell, direction, other)] =
                site->continuation_log_odds[direction][other];
    }
    log_odds[VARIABLE_REVERSAL + cell] = -get_odds_cost(1);
    for (int type = 0; type < LINE_TYPE_COUNT; type++)
        get_value_costs(&evidence->costs, VARIABLE_LINE_TYPE + cell)[1 + type] =
            get_odds_cost(UNUSUAL_DRAWING_ODDS);
}

static void set_mark_costs(const structure_sites *sites, int cell, drawing_evidence *evidence)
{
    variable_costs *costs = &evidence->costs;
    if (evidence->allowed_rules & RULE_ODD_EVEN) {
        float *parity_costs = get_value_costs(costs, VARIABLE_PARITY + cell);
        parity_costs[PARITY_ODD] = -sites->cells[cell].log_odds[CELL_LABEL_ODD];
        parity_costs[PARITY_EVEN] = -sites->cells[cell].log_odds[CELL_LABEL_EVEN];
    }
    // A dot may stand for a bar.
    const unsigned allowed_marks =
        evidence->allowed_rules | (evidence->allowed_rules & RULE_CONSECUTIVE ? RULE_KROPKI : 0);
    for (int axis = 0; axis < 2; axis++)
        for (int mark = 0; mark < EDGE_MARK_UNKNOWN; mark++)
            if (get_neighbor_cell(sites->size, cell, axis) >= 0 &&
                !(get_mark_rule(mark) & ~allowed_marks))
                get_value_costs(costs, get_edge_variable(axis, cell))[mark] =
                    -sites->edges[axis][cell].mark_log_probabilities[mark];
    const clue_text *text = &evidence->texts->quadruples[cell];
    for (int i = 0; i < text->count && evidence->allowed_rules & RULE_QUADRUPLE; i++)
        get_value_costs(costs, VARIABLE_QUADRUPLE + cell)[1 + i] =
            text->costs[i] - sites->vertices[cell].log_odds[VERTEX_LABEL_QUADRUPLE];
}

// Whether the margin at `row` and `column` is part of a side that numbers the rows or columns.
static bool is_heading(const drawing_evidence *evidence, int row, int column)
{
    const int size = evidence->size;
    const bool is_horizontal = row < 0 || row == size;
    int ascending_count = 0, descending_count = 0;
    for (int i = 0; i < size; i++) {
        const clue_text *text =
            &evidence->texts
                 ->margins[is_horizontal ? row + 1 : i + 1][is_horizontal ? i + 1 : column + 1];
        ascending_count += text->count && text->values[0] == i + 1;
        descending_count += text->count && text->values[0] == size - i;
    }
    return 2 * max_int(ascending_count, descending_count) > size;
}

static void set_margin_costs(const structure_sites *sites, int row, int column,
                             drawing_evidence *evidence)
{
    const int size = sites->size, index = get_margin_index(row, column);
    const margin_site *site = &sites->margins[row + 1][column + 1];
    const clue_text *text = &evidence->texts->margins[row + 1][column + 1];
    if (!text->count || is_heading(evidence, row, column))
        return;
    float *costs = get_value_costs(&evidence->costs, VARIABLE_MARGIN_CLUE + index);
    const bool is_corner = is_in_margin(size, row, 0) && is_in_margin(size, 0, column);
    if (evidence->allowed_rules & RULE_SANDWICH && !is_corner)
        costs[MARGIN_SANDWICH] = text->costs[0] - site->sandwich_log_odds;
    for (int i = 0; i < DIAGONAL_DIRECTION_COUNT; i++) {
        const int first_row = row + DIRECTION_ROW_STEPS[2 * i + 1];
        const int first_column = column + DIRECTION_COLUMN_STEPS[2 * i + 1];
        if (evidence->allowed_rules & RULE_LITTLE_KILLER && min_int(first_row, first_column) >= 0 &&
            max_int(first_row, first_column) < size)
            costs[MARGIN_LITTLE_KILLER + i] = text->costs[0] - site->little_killer_log_odds[i];
    }
    for (int i = 0; i < text->count; i++)
        get_value_costs(&evidence->costs, VARIABLE_MARGIN_NUMBER + index)[i] = text->costs[i];
}

// Each cell may differ from the most probable set of givens.
static void set_given_costs(const grid_model *model, drawing_evidence *evidence)
{
    const int best = find_highest_prior(model);
    float *role_costs = get_value_costs(&evidence->costs, VARIABLE_ROLES);
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++) {
        evidence->given_sets[i] = get_hypothesis_givens(model, i, true);
        role_costs[i] = -model->role_log_priors[i];
    }
    evidence->given_sets[ROLE_HYPOTHESIS_COUNT] = (digit_board){};
    role_costs[ROLE_HYPOTHESIS_COUNT] = role_costs[best] + KILLER_WITHOUT_GIVENS_COST;
    for (int cell = 0; cell < model->cell_count && evidence->size <= CLASSIC_SIZE; cell++) {
        const cell_probabilities *observed = &model->cells[cell];
        const float role = sigmoid(observed->given_log_odds[best]) * (1 - observed->handwritten);
        float probabilities[MAX_VALUE_COUNT] = {1};
        for (int digit = 1; digit <= evidence->size; digit++) {
            probabilities[digit] = role * get_digit_probability(observed, digit);
            probabilities[0] = fmaxf(probabilities[0] - probabilities[digit], 0);
        }
        const int given = evidence->given_sets[best].digit[cell];
        for (int digit = 0; digit <= evidence->size; digit++)
            if (digit != given && probabilities[digit] > 0)
                get_value_costs(&evidence->costs, VARIABLE_GIVEN + cell)[1 + digit] =
                    fmaxf(logf(probabilities[given] / probabilities[digit]), 0);
    }
}

static void set_interpretation_costs(const grid_overrides *overrides, const unit_hypotheses *units,
                                     drawing_evidence *evidence)
{
    variable_costs *costs = &evidence->costs;
    FOR_RULES (flag, overrides->has_rule_flags ? 0 : NEGATIVE_RULES | UNDRAWN_RULES)
        if (evidence->named_rules & flag)
            costs->log_odds[get_rule_variable(flag)] = get_odds_cost(TEXT_ERROR_ODDS);
        else if (flag & NEGATIVE_RULES)
            costs->log_odds[get_rule_variable(flag)] = -get_odds_cost(
                flag == RULE_NEGATIVE_CONSECUTIVE ? NEGATIVE_BARS_ODDS : NEGATIVE_CONSTRAINT_ODDS);
    for (int variable = VARIABLE_SWAPPED_DOTS; variable <= VARIABLE_SWAPPED_PARITY; variable++)
        costs->log_odds[variable] = -get_odds_cost(OTHER_CONVENTION_ODDS);
    for (int i = 0; i < units->count; i++)
        get_value_costs(costs, VARIABLE_UNITS)[i] = units->items[i].prior_cost;
    // Their prior depends on the other lines, so assemble_drawings() adds it.
    for (int i = 0; i < MAX_LINE_CLASSES; i++)
        for (int type = 0; type < LINE_TYPE_COUNT; type++)
            get_value_costs(costs, VARIABLE_CLASS_TYPE + i)[type] =
                evidence->allowed_rules & get_line_rule(type) ||
                        !(evidence->allowed_rules & LINE_RULES)
                    ? 0
                    : INFINITY;
}

void init_drawing_evidence(const grid_model *model, const grid_overrides *overrides,
                           const unit_hypotheses *units, bool has_drawings,
                           drawing_evidence *evidence)
{
    const grid_observation *observation = model->observation;
    const structure_sites *sites = &observation->structure.sites;
    const int size = evidence->size = observation->mesh.size;
    const unsigned stated_rules = get_stated_rules(overrides);
    evidence->texts = &observation->structure.texts;
    evidence->allowed_rules = DRAWN_RULES & (overrides->has_rule_flags ? stated_rules : ~0U);
    evidence->named_rules =
        (stated_rules & DRAWN_RULES) |
        (overrides->has_rule_flags ? 0 : observation->context.caption_rule_flags & ~stated_rules);
    init_variable_costs(&evidence->costs);
    for (int row = -1; row <= size && has_drawings; row++)
        for (int column = -1; column <= size; column++)
            if (is_in_margin(size, row, column)) {
                set_margin_costs(sites, row, column, evidence);
            } else {
                set_path_costs(sites, row * size + column, evidence);
                set_mark_costs(sites, row * size + column, evidence);
            }
    if (has_drawings && evidence->allowed_rules & RULE_THERMO &&
        evidence->allowed_rules & LINE_RULES)
        pool_strokes(size, &evidence->costs);
    pool_chevrons(&evidence->costs);
    set_given_costs(model, evidence);
    set_interpretation_costs(overrides, units, evidence);
    init_labeling(&evidence->costs, &evidence->labeling);
    find_line_classes(sites, &evidence->labeling, &evidence->classes);
}
