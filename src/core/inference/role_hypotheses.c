// Scores each role hypothesis by how well its givens form a puzzle.
#include "core/inference/role_hypotheses.h"

#include "core/inference/k_best_search.h"
#include "core/inference/priors.h"
#include "core/solver/solver.h"

// The uniqueness bonus is exp((UNIT_BONUS_DENSITY - density) / DENSITY_SCALE), where density is the
// fraction of the cells that hold givens. It is at most INVALID_PUZZLE_COST.
constexpr float UNIT_BONUS_DENSITY = 0.53F;
constexpr float DENSITY_SCALE = 0.093F;
constexpr int MAX_MISPRINTS = 2;

// The index of a further hypothesis if may_have_no_givens(): all digits are entries.
constexpr int NO_GIVENS_HYPOTHESIS = ROLE_HYPOTHESIS_COUNT;

typedef struct {
    int index;
    given_estimate estimate;
    cell_set given_cells;
    float cost;
} role_hypothesis;

static float get_given_log_odds(const grid_model *model, int cell, int hypothesis)
{
    const float *log_odds = model->cells[cell].given_log_odds;
    if (has_cell(model->known_cells, cell))
        return log_odds[0];
    if (model->has_only_givens)
        return INFINITY;
    return hypothesis == NO_GIVENS_HYPOTHESIS ? -INFINITY : log_odds[hypothesis];
}

// Copies the cells of `model` to `cells`, dividing each digit's probability between the two roles.
// Puzzles that may have no givens are not copied by hand, so handwriting in one is an entry.
static void apply_hypothesis(const grid_model *model, int hypothesis, bool are_givens_optional,
                             cell_probabilities cells[])
{
    for (int cell = 0; cell < model->cell_count; cell++) {
        cells[cell] = model->cells[cell];
        float *classes = cells[cell].classes;
        const float digit = classes[NINE_GIVEN] + classes[NINE_ENTRY];
        const float log_odds = get_given_log_odds(model, cell, hypothesis);
        const float given =
            sigmoid(log_odds) *
            (are_givens_optional && !isinf(log_odds) ? 1 - cells[cell].handwritten : 1);
        classes[NINE_GIVEN] = digit * given;
        classes[NINE_ENTRY] = digit * (are_givens_optional ? 1 - given : sigmoid(-log_odds));
    }
}

int find_highest_prior(const grid_model *model)
{
    int best = 0;
    for (int i = 1; i < ROLE_HYPOTHESIS_COUNT; i++)
        best = model->role_log_priors[i] > model->role_log_priors[best] ? i : best;
    return best;
}

digit_board get_hypothesis_givens(const grid_model *model, int hypothesis, bool are_givens_optional)
{
    cell_probabilities cells[MAX_CELLS];
    apply_hypothesis(model, hypothesis, are_givens_optional, cells);
    digit_board givens = {};
    for (int cell = 0; cell < model->cell_count; cell++)
        if (cells[cell].classes[NINE_GIVEN] > 0.5F)
            givens.digit[cell] = (uint8_t)find_best_value_except(&cells[cell], 0);
    return givens;
}

digit_board get_observed_givens(const grid_model *model, bool are_givens_optional)
{
    return get_hypothesis_givens(model, find_highest_prior(model), are_givens_optional);
}

float compute_expected_given_count(const grid_model *model)
{
    float count = 0, total_weight = 0;
    for (int hypothesis = 0; hypothesis < ROLE_HYPOTHESIS_COUNT; hypothesis++) {
        const float weight = expf(model->role_log_priors[hypothesis] -
                                  model->role_log_priors[find_highest_prior(model)]);
        const digit_board givens = get_hypothesis_givens(model, hypothesis, false);
        count += weight * (float)board_count_filled(&givens);
        total_weight += weight;
    }
    return count / total_weight;
}

digit_board get_observed_digits(const grid_model *model)
{
    digit_board digits = {};
    for (int cell = 0; cell < model->cell_count; cell++)
        digits.digit[cell] = (uint8_t)find_best_value(&model->cells[cell]);
    return digits;
}

// Few cells of a solution, chosen at random, rarely determine it, so a small set that does is
// probably the givens. Returns the negative log of that chance if `given_cells` are within
// MAX_MISPRINTS of a hypothesis with a unique solution, and otherwise 0.
static float compute_uniqueness_bonus(const grid_model *model, cell_set given_cells,
                                      const role_hypothesis hypotheses[], int count)
{
    const float density = (float)count_cells(given_cells) / (float)model->cell_count;
    for (int i = 0; i < count; i++)
        if (hypotheses[i].estimate.status == NINE_SOLVED &&
            count_cells(hypotheses[i].given_cells ^ given_cells) <= MAX_MISPRINTS)
            return fminf(expf((UNIT_BONUS_DENSITY - density) / DENSITY_SCALE), INVALID_PUZZLE_COST);
    return 0;
}

// Returns the cost that a player has made any mistake, if one of the entries of `cells` contradicts
// the solution. Otherwise a misprint could pass for a lone entry at no cost.
static float compute_mistake_cost(const grid_model *model, const cell_probabilities cells[],
                                  const given_estimate *estimate)
{
    if (estimate->status != NINE_SOLVED)
        return 0;
    int entry_count = 0;
    float all_correct = 1;
    for (int cell = 0; cell < model->cell_count; cell++)
        if (cells[cell].classes[NINE_ENTRY] > 0.5F && !estimate->givens.digit[cell] &&
            !has_cell(model->known_cells, cell)) {
            entry_count++;
            all_correct *= cells[cell].digits[estimate->solution.digit[cell]];
        }
    const float any_mistake = 1 - powf(1 - MISTAKE_RATE, (float)entry_count);
    return -logf(all_correct + (1 - all_correct) * any_mistake);
}

float compute_min_role_cost(const grid_model *model)
{
    return -model->role_log_priors[find_highest_prior(model)] - INVALID_PUZZLE_COST;
}

// Returns the number of hypotheses that were not pruned, at least 1. The one with the highest prior
// is evaluated first; pruning those with almost no givens saves about 12 ms per newspaper photo.
static int evaluate_hypotheses(const grid_model *model, bool are_givens_optional,
                               cell_probabilities scratch[], role_hypothesis hypotheses[])
{
    const int first = find_highest_prior(model);
    const float max_log_prior = model->role_log_priors[first];
    int count = 0;
    float best_cost = INFINITY;
    // The uniqueness bonus cannot make up for a cost this far above the best.
    const float margin = NEGLIGIBLE_COST + (are_givens_optional ? 0 : INVALID_PUZZLE_COST);
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT + are_givens_optional; i++) {
        const int index = i == NO_GIVENS_HYPOTHESIS ? i : (first + i) % ROLE_HYPOTHESIS_COUNT;
        const float log_prior = index == NO_GIVENS_HYPOTHESIS
                                    ? max_log_prior - KILLER_WITHOUT_GIVENS_COST
                                    : model->role_log_priors[index];
        if (log_prior < max_log_prior - NEGLIGIBLE_COST - INVALID_PUZZLE_COST)
            continue;
        apply_hypothesis(model, index, are_givens_optional, scratch);
        if (compute_min_givens_cost(&model->constraints, scratch) - log_prior > best_cost + margin)
            continue;
        role_hypothesis *hypothesis = &hypotheses[count++];
        hypothesis->index = index;
        // Sparse givens are slow to solve, so only the first hypothesis gets the full budget.
        const int64_t budget =
            count == 1
                ? DEFAULT_SEARCH_BUDGET
                : SHARED_SEARCH_BUDGET * (hypotheses[0].estimate.status == NINE_SOLVED ? 1 : 10);
        estimate_givens(&model->constraints, &model->rules.solution, scratch, budget, model->memo,
                        &hypothesis->estimate);
        hypothesis->given_cells = board_get_filled_cells(&hypothesis->estimate.givens);
        hypothesis->cost = -log_prior - hypothesis->estimate.log_evidence +
                           compute_mistake_cost(model, scratch, &hypothesis->estimate);
        best_cost = fminf(best_cost, hypothesis->cost);
    }
    for (int i = 0; i < count && !are_givens_optional; i++)
        hypotheses[i].cost -=
            compute_uniqueness_bonus(model, hypotheses[i].given_cells, hypotheses, count);
    return count;
}

void select_roles(const grid_model *model, role_selection *selection)
{
    const bool are_givens_optional = may_have_no_givens(&model->rules.spec);
    role_hypothesis hypotheses[ROLE_HYPOTHESIS_COUNT + 1] = {};
    const int count = evaluate_hypotheses(model, are_givens_optional, selection->cells, hypotheses);
    const role_hypothesis *best = &hypotheses[0];
    for (int i = 1; i < count; i++)
        best = hypotheses[i].cost < best->cost ? &hypotheses[i] : best;
    selection->cost = best->cost;
    selection->estimate = best->estimate;
    apply_hypothesis(model, best->index, are_givens_optional, selection->cells);

    float total_weight = 0;
    for (int i = 0; i < count; i++)
        total_weight += expf(best->cost - hypotheses[i].cost);
    for (int cell = 0; cell < model->cell_count; cell++)
        selection->role_error_probabilities[cell] = 0;
    for (int i = 0; i < count; i++)
        FOR_CELLS (cell, hypotheses[i].given_cells ^ best->given_cells)
            selection->role_error_probabilities[cell] +=
                expf(best->cost - hypotheses[i].cost) / total_weight;
}

void update_role_priors(grid_model *model, int cell, nine_kind cell_class)
{
    const cell_probabilities *probabilities = &model->cells[cell];
    if (get_digit_probability(probabilities, 0) >= 0.5F)
        return;
    // One cell may have an unusual style, so one fix cannot turn all entries into givens.
    const float sign = cell_class == NINE_GIVEN ? 1 : -1;
    for (int i = 0; i < ROLE_HYPOTHESIS_COUNT; i++)
        model->role_log_priors[i] +=
            logf(sigmoid(sign * probabilities->given_log_odds[i]) + 1 - HIGH_CONFIDENCE);
}
