// Chooses decisions by weights that conflicts increase.
#include "core/solver/general/branching.h"

// A conflict adds (1 + conflict_count / GROWTH_CONFLICTS) squared to a weight. Recent conflicts
// thus weigh more, and yet the order of the decisions becomes stable in a long search.
constexpr float GROWTH_CONFLICTS = 400;
constexpr float MAX_INCREMENT = 1e5F;          // the cube of a weight must fit in a float
constexpr float INITIAL_CONSTRAINT_WEIGHT = 4; // shared by its cells
constexpr float INITIAL_FAILURE_RATE = 0.5F;
constexpr float MIN_FAILURE_RATE = 0.01F;
constexpr float FAILURE_RATE_STEP = 0.1F; // of the moving average

// For each set of WEIGHT_LANES digits, 1 in the lanes of its members.
#define LANES_OF(bits) {(bits) & 1, (bits) >> 1 & 1, (bits) >> 2 & 1, (bits) >> 3}
#define LANES_OF_4(bits) \
    LANES_OF(bits), LANES_OF((bits) + 1), LANES_OF((bits) + 2), LANES_OF((bits) + 3)
static const weight_vector MEMBER_LANES[] = {LANES_OF_4(0), LANES_OF_4(4), LANES_OF_4(8),
                                             LANES_OF_4(12)};

static weight_vector get_member_lanes(unsigned digits, int vector_index)
{
    return MEMBER_LANES[digits >> WEIGHT_LANES * vector_index & ((1U << WEIGHT_LANES) - 1)];
}

void branching_init(branching_weights *weights, const search_problem *problem)
{
    weights->variable_count = problem->variable_count;
    weights->vector_count = (problem->size + WEIGHT_LANES - 1) / WEIGHT_LANES;
    weights->conflict_count = 0;
    variable_weights *variables = weights->variables;
    for (int cell = 0; cell < problem->variable_count; cell++) {
        variables[cell].weight = 1;
        for (const search_arc *arc = problem->variables[cell].arcs; arc; arc = arc->next)
            variables[cell].weight++;
    }
    for (int index = 0; index < problem->constraint_count; index++) {
        const search_constraint *item = &problem->constraints[index];
        for (int i = 0; i < item->cell_count && item->kind != SEARCH_UNIT; i++)
            variables[item->cells[i]].weight += INITIAL_CONSTRAINT_WEIGHT / (float)item->cell_count;
    }
    for (int cell = 0; cell < problem->variable_count; cell++)
        for (int i = 0; i < MAX_SIZE; i++) {
            variables[cell].weights.items[i] = variables[cell].weight;
            variables[cell].failure_rates.items[i] = INITIAL_FAILURE_RATE;
        }
}

void branching_record_conflict(branching_weights *weights, const conflict_set *conflict)
{
    const float age = 1 + (float)weights->conflict_count++ / GROWTH_CONFLICTS;
    const float increment = age * age < MAX_INCREMENT ? age * age : MAX_INCREMENT;
    for (int i = 0; i < conflict->seen_count; i++) {
        const int cell = conflict->seen_cells[i];
        const unsigned digits = conflict->seen_digits[cell];
        const float share = increment / (float)count_bits(digits);
        variable_weights *variable = &weights->variables[cell];
        variable->weight += increment;
        for (int j = 0; j < weights->vector_count; j++)
            variable->weights.vectors[j] += share * get_member_lanes(digits, j);
    }
}

void branching_record_decision(branching_weights *weights, int cell, digit_set digit,
                               bool has_failed)
{
    float *rate = &weights->variables[cell].failure_rates.items[__builtin_ctz(digit)];
    *rate += FAILURE_RATE_STEP * ((has_failed ? 1 : MIN_FAILURE_RATE) - *rate);
}

static inline float get_larger(float first, float second)
{
    return first > second ? first : second;
}

// Returns the highest product of a weight and a failure rate among `digits`.
static float get_max_digit_score(const variable_weights *variable, unsigned digits,
                                 int vector_count)
{
    weight_vector scores = {};
    for (int i = 0; i < vector_count; i++) {
        const weight_vector products = variable->weights.vectors[i] *
                                       variable->failure_rates.vectors[i] *
                                       get_member_lanes(digits, i);
        for (int lane = 0; lane < WEIGHT_LANES; lane++)
            scores[lane] = get_larger(products[lane], scores[lane]);
    }
    return get_larger(get_larger(scores[0], scores[1]), get_larger(scores[2], scores[3]));
}

// Returns the one of `digits` that has the highest such product.
static digit_set find_best_digit(const variable_weights *variable, unsigned digits)
{
    int best_digit = 0;
    float best_score = 0;
    FOR_DIGITS (digit, (int)digits) {
        const float score =
            variable->weights.items[digit - 1] * variable->failure_rates.items[digit - 1];
        if (score > best_score) {
            best_score = score;
            best_digit = digit;
        }
    }
    return digit_to_set(best_digit);
}

int choose_decision(const branching_weights *weights, propagator *state, digit_set *digit)
{
    uint16_t open_cells[MAX_VARIABLES]; // listing them first avoids a mispredicted branch
    int open_count = 0;
    for (int cell = 0; cell < weights->variable_count; cell++) {
        open_cells[open_count] = (uint16_t)cell;
        open_count += (state->candidates[cell] & (state->candidates[cell] - 1)) != 0;
    }
    int best_cell = -1;
    float best_score = 0;
    for (int i = 0; i < open_count; i++) {
        const unsigned digits = state->candidates[open_cells[i]];
        const variable_weights *variable = &weights->variables[open_cells[i]];
        const float squared_weight = variable->weight * variable->weight;
        if (squared_weight * variable->weight <= 2 * best_score) // an upper bound of the score
            continue;
        const float score = squared_weight *
                            get_max_digit_score(variable, digits, weights->vector_count) /
                            (float)count_bits(digits);
        if (score > best_score) {
            best_score = score;
            best_cell = open_cells[i];
        }
    }
    state->operation_count += weights->variable_count + open_count;
    if (best_cell >= 0)
        *digit = find_best_digit(&weights->variables[best_cell], state->candidates[best_cell]);
    return best_cell;
}
