// Converts posteriors to decisions with error probabilities.
#include "core/inference/cell_decisions.h"

#include "core/base/order_statistics.h"
#include "core/inference/entries.h"
#include "core/inference/priors.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

#include <math.h>

// A cell whose error probability is higher is uncertain. docs/accuracy.md reports the calibration.
constexpr float MAX_ERROR_PROBABILITY = 0.08F;
// The loss from one digit in the wrong role, relative to that from a wrong digit.
constexpr float ROLE_ERROR_WEIGHT = 0.2F;
constexpr float MIN_CORRECT_PROBABILITY = 0.01F; // bounds the effect of one cell on the score
constexpr int SUSPECT_CELL_COUNT = 3;
// One missing given leaves fewer solutions than this. More suggest a missing rule.
constexpr int MIN_SOLUTIONS_OF_MISSING_RULE = 100;
constexpr int MAX_HANDWRITTEN_GIVENS = 48; // per 81 cells, in a puzzle that was copied by hand

typedef struct {
    float digit; // the probability that the cell holds another digit, or none
    float role;  // the probability that it holds this digit, but in the other role
} cell_error;

static nine_kind classify_cell_without_digit(const float classes[CELL_CLASS_COUNT])
{
    return classes[NINE_NOTES] >
                   classes[NINE_EMPTY] + classes[CELL_CLASS_OCCLUDED] + classes[CELL_CLASS_INVALID]
               ? NINE_NOTES
               : NINE_EMPTY;
}

static cell_error decide_cell(const grid_model *model, const role_selection *roles, int cell,
                              cell_result *decision)
{
    const cell_probabilities *probabilities = &roles->cells[cell];
    const float *classes = probabilities->classes;
    const float *posterior = roles->estimate.posterior[cell];
    const int observed_digit = find_best_value(probabilities);
    int digit = roles->estimate.givens.digit[cell];
    nine_kind cell_class = NINE_GIVEN;
    cell_error error;
    if (digit) {
        const float not_given = fmaxf(1 - classes[NINE_GIVEN], 1e-6F);
        error.role =
            posterior[0] * fminf(classes[NINE_ENTRY] * probabilities->digits[digit] / not_given, 1);
        error.digit = 1 - posterior[digit] - error.role;
    } else {
        const entry_context context = {&model->constraints, roles->cells,
                                       model->observation->glyphs, &roles->estimate};
        entry_estimate entry = estimate_entry(&context, cell, MAX_ERROR_PROBABILITY);
        // Meshes are tried until one is confident, so one of them could misclassify a real
        // mistake. The solution does not overrule a digit that another mesh found wrong.
        if (entry.digit && observed_digit && entry.digit != observed_digit &&
            model->observation->context.suspected_mistakes.digit[cell] == observed_digit)
            entry = (entry_estimate){observed_digit, 0.5F};
        digit = entry.digit;
        cell_class = digit ? NINE_ENTRY : classify_cell_without_digit(classes);
        error.role = digit ? posterior[digit] : 0;
        error.digit = 1 - posterior[0] * (1 - entry.error_probability) - error.role;
        if (classes[CELL_CLASS_INVALID] > 0.5F)
            error.digit = 1 - classes[CELL_CLASS_INVALID];
    }
    error.role += roles->role_error_probabilities[cell];
    *decision = (cell_result){.cell_class = cell_class,
                              .digit = digit,
                              .runner_up = find_best_value_except(probabilities, digit),
                              .confidence = get_digit_probability(probabilities, digit),
                              .is_repaired = digit != observed_digit};
    return error;
}

// Stores each cell's combined error probability in `error_probabilities`. Role errors are
// correlated, so the weight of each grows with their expected number. That does not apply to a
// solved variant, whose digits may equally well be all givens or all entries.
static void decide_contents(const grid_model *model, const role_selection *roles,
                            grid_result *result, float error_probabilities[])
{
    cell_error errors[MAX_CELLS];
    float role_error_count = 0;
    for (int cell = 0; cell < model->cell_count; cell++) {
        errors[cell] = decide_cell(model, roles, cell, &result->cells[cell]);
        role_error_count += errors[cell].role;
    }
    if (roles->estimate.status == NINE_SOLVED && may_have_no_givens(&model->rules.spec))
        role_error_count = 0;
    const float role_weight = fminf(ROLE_ERROR_WEIGHT * fmaxf(role_error_count, 1), 1);
    for (int cell = 0; cell < model->cell_count; cell++)
        error_probabilities[cell] = errors[cell].digit + role_weight * errors[cell].role;
}

static void mark_inconsistent_cells(const given_estimate *estimate, grid_result *result)
{
    digit_board digits = {};
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        digits.digit[cell] = (uint8_t)result->cells[cell].digit;
    const cell_set inconsistent_cells =
        estimate->status == NINE_SOLVED
            ? board_get_filled_cells(&digits) & board_find_differences(&digits, &estimate->solution)
            : find_conflicting_cells(&result->constraints, &digits);
    FOR_CELLS (cell, inconsistent_cells)
        result->cells[cell].is_inconsistent = true;
}

static cell_set find_invalid_cells(const grid_model *model, const grid_result *result)
{
    cell_set cells = {};
    for (int cell = 0; cell < model->cell_count; cell++)
        if (model->cells[cell].classes[CELL_CLASS_INVALID] > 0.5F && !result->cells[cell].digit &&
            !result->cells[cell].is_uncertain)
            add_cell(&cells, cell);
    return cells;
}

static cell_set find_lowest_confidence_cells(const grid_observation *observation)
{
    const int cell_count = mesh_get_cell_count(&observation->mesh);
    float clarities[MAX_CELLS];
    int order[MAX_CELLS];
    for (int cell = 0; cell < cell_count; cell++) {
        const cell_probabilities *probabilities = &observation->cells[cell];
        clarities[cell] = get_digit_probability(probabilities, find_best_value(probabilities)) -
                          probabilities->classes[CELL_CLASS_OCCLUDED];
    }
    sort_indexes_by_key(clarities, cell_count, order);
    cell_set cells = {};
    for (int i = 0; i < SUSPECT_CELL_COUNT; i++)
        add_cell(&cells, order[i]);
    return cells;
}

void mark_grid_uncertain(const grid_observation *observation, grid_result *result)
{
    FOR_CELLS (cell, find_lowest_confidence_cells(observation))
        result->cells[cell].is_uncertain = true;
    result->is_confident = false;
}

bool has_spec_uncertainty(const spec_uncertainty *uncertainty)
{
    return count_edges(uncertainty->region_edges) || count_edges(uncertainty->cage_edges) ||
           has_any_cell(uncertainty->sums | uncertainty->constraint_cells |
                        uncertainty->unknown_drawings | uncertainty->missing_constraints);
}

static bool has_too_many_solutions(const grid_model *model, const digit_board *givens)
{
    return count_puzzle_solutions(&model->constraints, givens, MIN_SOLUTIONS_OF_MISSING_RULE,
                                  nullptr) == MIN_SOLUTIONS_OF_MISSING_RULE;
}

// For givens without a unique solution. A killer has no given that could be missing, so in a killer
// any number of solutions suggests an undrawn rule.
static bool may_have_other_rules(const grid_model *model, const digit_board *givens)
{
    const rule_estimate *rules = &model->rules;
    if (model->are_rules_known)
        return false;
    if (rules->has_unknown_drawings || (!rules->spec.rule_flags && rules->boxes_assumed))
        return true;
    return rules->undrawn_rule_flags &&
           (rules->spec.rule_flags & RULE_KILLER || has_too_many_solutions(model, givens));
}

// A book may also print separate puzzles one box apart, but those lack at most a given.
static bool may_be_samurai_part(const grid_model *model, const given_estimate *estimate)
{
    const samurai_neighbor neighbor = model->observation->context.neighbor;
    return neighbor != NEIGHBOR_NONE && !model->rules.spec.rule_flags &&
           estimate->status == NINE_MANY_SOLUTIONS &&
           (neighbor == NEIGHBOR_AMBIGUOUS || has_too_many_solutions(model, &estimate->givens));
}

// A cell is uncertain by its own error probability, or because of the grid as a whole.
static void mark_uncertain_cells(const grid_model *model, const given_estimate *estimate,
                                 const float error_probabilities[], grid_result *result)
{
    cell_set uncertain_cells = {};
    for (int cell = 0; cell < model->cell_count; cell++)
        if (error_probabilities[cell] > MAX_ERROR_PROBABILITY)
            add_cell(&uncertain_cells, cell);
    const bool is_solved = estimate->status == NINE_SOLVED;
    const bool is_spec_uncertain = has_spec_uncertainty(&model->rules.uncertainty);
    cell_set unconfirmable_cells = {};
    if (!is_solved && !is_spec_uncertain) {
        cell_set suspects = find_conflicting_cells(&model->constraints, &estimate->givens);
        if (!has_any_cell(suspects))
            suspects = find_lowest_confidence_cells(model->observation);
        // In a poor image, a recognition error is more probable than a misprint.
        if (result->defect != DEFECT_NONE ||
            (!model->rules.spec.rule_flags && !board_count_filled(&estimate->givens)))
            uncertain_cells |= suspects;
        // Confirming a digit is no evidence that the rules are complete.
        if (may_have_other_rules(model, &estimate->givens))
            unconfirmable_cells = suspects;
    }
    uncertain_cells &= ~model->known_cells;

    const cell_set any_uncertain = uncertain_cells | unconfirmable_cells;
    const bool is_solution_uncertain =
        is_spec_uncertain ||
        has_any_cell(is_solved ? any_uncertain & board_get_filled_cells(&estimate->givens)
                               : any_uncertain);
    result->is_confident = !is_spec_uncertain;
    result->confirmable_cells = (cell_set){};
    for (int cell = 0; cell < model->cell_count; cell++) {
        cell_result *decision = &result->cells[cell];
        // An entry that contradicts an uncertain solution is not reported as a mistake.
        const bool is_possible_mistake = is_solution_uncertain && decision->is_inconsistent &&
                                         decision->cell_class == NINE_ENTRY;
        const bool may_be_lost = result->defect == DEFECT_DAMAGED && decision->is_repaired;
        const bool is_confirmable =
            (has_cell(uncertain_cells, cell) || is_possible_mistake || may_be_lost) &&
            !has_cell(model->known_cells, cell);
        if (is_confirmable)
            add_cell(&result->confirmable_cells, cell);
        decision->is_uncertain = is_confirmable || has_cell(unconfirmable_cells, cell);
        result->is_confident &= !decision->is_uncertain;
    }
    result->may_be_samurai_part = may_be_samurai_part(model, estimate);
    if (result->may_be_samurai_part)
        mark_grid_uncertain(model->observation, result);
}

// Sets `given_height` and `roles_unknown`.
static void describe_givens(const grid_model *model, grid_result *result)
{
    float heights[MAX_CELLS];
    int given_count = 0;
    float handwritten_count = 0;
    bool has_entries = false;
    for (int cell = 0; cell < model->cell_count; cell++) {
        const float height = model->observation->glyphs[cell].height;
        has_entries |= result->cells[cell].cell_class == NINE_ENTRY;
        if (result->cells[cell].cell_class == NINE_GIVEN && height > 0) {
            heights[given_count++] = height;
            handwritten_count += model->cells[cell].handwritten;
        }
    }
    result->given_height =
        given_count ? compute_quantile(heights, given_count, 0.5F) : TYPICAL_DIGIT_HEIGHT;
    result->roles_unknown = !has_entries && 2 * handwritten_count > (float)given_count &&
                            given_count * NINE_CELLS > MAX_HANDWRITTEN_GIVENS * model->cell_count;
}

// Returns the log-odds that `result` is correct, against a mesh that yields random digits. A random
// digit matches a unique solution with probability 1 / size. Without such a solution, it avoids a
// conflict about half of the time. An uncertain edge or sum counts as even odds.
static float compute_score(const grid_result *result, const float error_probabilities[])
{
    const bool is_solved = result->status == NINE_SOLVED;
    const float digit_log_odds = logf(is_solved ? (float)result->constraints.size : 2);
    const spec_uncertainty *uncertainty = &result->rules.uncertainty;
    // Uncertain edges and sums are searched until there is a solution, so that solution is no
    // evidence against a mesh that clearly shows a misprint.
    float score = is_solved && !has_spec_uncertainty(uncertainty) ? 0 : -INVALID_PUZZLE_COST;
    score -=
        logf(2) * (float)(count_edges(uncertainty->cage_edges) + count_cells(uncertainty->sums));
    for (int cell = 0; cell < result->constraints.cell_count; cell++) {
        const cell_result *decision = &result->cells[cell];
        score += logf(fmaxf(1 - error_probabilities[cell], MIN_CORRECT_PROBABILITY));
        // Notes count too, or a mesh would gain by mistaking a candidate for an entry.
        if (decision->cell_class != NINE_EMPTY && !decision->is_uncertain)
            score += digit_log_odds;
    }
    return score;
}

void decide_cells(const grid_model *model, const role_selection *roles, grid_result *result)
{
    result->mesh = model->observation->mesh;
    result->defect = model->observation->defect;
    result->rules = model->rules;
    result->constraints = model->constraints;
    result->are_rules_known = model->are_rules_known;
    result->status = roles->estimate.status;
    float error_probabilities[MAX_CELLS] = {};
    decide_contents(model, roles, result, error_probabilities);
    mark_inconsistent_cells(&roles->estimate, result);
    mark_uncertain_cells(model, &roles->estimate, error_probabilities, result);
    result->invalid_cells = find_invalid_cells(model, result);
    result->confirmable_cells |= result->invalid_cells;
    describe_givens(model, result);
    result->score = compute_score(result, error_probabilities);
}
