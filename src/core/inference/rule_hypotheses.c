// Infers the rules twice if there are drawings that the solution does not clearly confirm: with
// them, and as if they were decorations.
#include "core/inference/rule_hypotheses.h"

#include "core/constraints/listed.h"
#include "core/inference/cages.h"
#include "core/inference/drawings/drawing_presence.h"
#include "core/inference/drawings/drawing_search.h"
#include "core/inference/drawings/significance.h"
#include "core/inference/partition.h"
#include "core/inference/priors.h"
#include "core/inference/rule_wordings.h"
#include "core/puzzle/validator.h"

#include <string.h>

// So few constraints are probably decorations, if the puzzle has enough givens without them.
constexpr int MAX_DECORATION_COUNT = 2;

typedef struct {
    grid_model *model;
    const grid_overrides *overrides;
    role_selection *roles;
    unit_hypotheses units;
    puzzle_spec spec; // the size, symbols and regions
} rule_selector;

// A misprint causes about one conflict, so many suggest that a unit is no rule of the puzzle.
static float compute_conflict_cost(const constraint_set *constraints,
                                   const given_estimate *estimate)
{
    int conflict_count = 0;
    constraint_violation violation = {};
    while (estimate->status == NINE_CONFLICT &&
           find_next_violation(constraints, &estimate->givens, &violation))
        conflict_count++;
    return (float)conflict_count * get_odds_cost(FURTHER_CONFLICT_ODDS);
}

// `spec` has the fields that all the hypotheses share.
static void select_best_hypothesis(grid_model *model, const unit_hypotheses *list, puzzle_spec spec,
                                   role_selection *roles)
{
    rule_estimate best_rules = model->rules;
    float best_cost = INFINITY;
    for (int i = 0; i < list->count; i++) {
        const unit_hypothesis *hypothesis = &list->items[i];
        if (i > 0 && hypothesis->prior_cost + compute_min_role_cost(model) >= best_cost)
            continue;
        spec.rule_flags = hypothesis->rule_flags;
        spec.box_width = hypothesis->box_width;
        model_set_spec(model, &spec);
        role_selection candidate;
        select_roles(model, &candidate);
        const float cost = hypothesis->prior_cost + candidate.cost +
                           compute_conflict_cost(&model->constraints, &candidate.estimate);
        // A unit that is barely visible needs a solution as confirmation.
        const bool is_unconfirmed = candidate.estimate.status != NINE_SOLVED &&
                                    hypothesis->rule_flags & ~list->items[0].rule_flags;
        if (i == 0 || (cost < best_cost && !is_unconfirmed)) {
            best_cost = cost;
            best_rules = model->rules;
            *roles = candidate;
        }
    }
    model->rules = best_rules;
    constraint_set_build(&model->constraints, &model->rules.spec);
}

static cell_set find_unknown_cells(const grid_observation *observation)
{
    const structure_observation *structure = &observation->structure;
    return structure->has_sites ? find_unknown_drawings(&structure->sites) : (cell_set){};
}

bool has_unknown_drawings(const grid_observation *observation)
{
    return observation->context.has_unknown_drawings ||
           observation->context.caption_rule_flags & TEXT_UNSUPPORTED_RULE ||
           has_any_cell(find_unknown_cells(observation));
}

static bool are_cages_uncertain(const spec_uncertainty *uncertainty)
{
    return count_edges(uncertainty->cage_edges) || has_any_cell(uncertainty->sums);
}

// Adds the cages to `spec`, which has the rules of one hypothesis. The roles are not yet selected,
// so if the most probable givens confirm no cages, all the typeset digits are tried as givens.
static void add_cages(const grid_model *model, puzzle_spec *spec, spec_uncertainty *uncertainty)
{
    const structure_observation *structure = &model->observation->structure;
    if (!structure->has_cages || !(spec->rule_flags & RULE_KILLER))
        return;
    puzzle_spec other_spec = *spec;
    spec_uncertainty other_uncertainty = *uncertainty;
    const digit_board givens = get_observed_givens(model, true);
    const digit_board digits = get_hypothesis_givens(model, SINGLE_STYLE_HYPOTHESIS, true);
    infer_cages(structure, &givens, spec, uncertainty);
    if (!are_cages_uncertain(uncertainty) || !memcmp(&givens, &digits, sizeof digits))
        return;
    infer_cages(structure, &digits, &other_spec, &other_uncertainty);
    if (!are_cages_uncertain(&other_uncertainty)) {
        *spec = other_spec;
        *uncertainty = other_uncertainty;
    }
}

// Sets the rules of the model to the best of `units`. The cage search is too slow to repeat, so it
// runs under the first hypothesis only.
static void select_units(const rule_selector *selector, const unit_hypotheses *units)
{
    puzzle_spec spec = selector->spec;
    spec_uncertainty uncertainty = {};
    spec.rule_flags = units->items[0].rule_flags;
    spec.box_width = units->items[0].box_width;
    add_cages(selector->model, &spec, &uncertainty);
    select_best_hypothesis(selector->model, units, spec, selector->roles);
    selector->model->rules.uncertainty = uncertainty;
}

static int count_cages(const constraint_set *constraints)
{
    return constraints->group_count - constraints->unit_count + constraints->listed_count;
}

// A frame around a selection may look like a cage. It is none if the puzzle is solved without it.
static void select_without_drawings(const rule_selector *selector)
{
    grid_model *model = selector->model;
    const grid_overrides *overrides = selector->overrides;
    select_units(selector, &selector->units);
    const int cage_count = count_cages(&model->constraints);
    if (!(model->rules.spec.rule_flags & RULE_KILLER) || overrides->has_rule_flags ||
        overrides->added_rule_flags & RULE_KILLER || cage_count > MAX_DECORATION_COUNT)
        return;
    unit_hypotheses units = selector->units;
    for (int i = 0; i < units.count; i++)
        units.items[i].rule_flags &= ~(unsigned)RULE_KILLER;
    select_units(selector, &units);
    if (selector->roles->estimate.status != NINE_SOLVED && cage_count > 0)
        select_units(selector, &selector->units);
}

static void select_with_drawings(const rule_selector *selector, const drawing_estimate *estimate)
{
    grid_model *model = selector->model;
    puzzle_spec spec = estimate->spec;
    model->rules.uncertainty = estimate->uncertainty;
    model->rules.is_ambiguous = estimate->is_ambiguous;
    add_cages(model, &spec, &model->rules.uncertainty);
    model_set_spec(model, &spec);
    // A puzzle without givens is too slow to solve again for each role hypothesis.
    if (estimate->status == NINE_SOLVED && !estimate->has_givens &&
        !selector->overrides->fix_count &&
        are_edges_equal(spec.cage_edges, estimate->spec.cage_edges) &&
        !memcmp(spec.sums, estimate->spec.sums, sizeof spec.sums))
        model->rules.solution = estimate->solution;
    select_roles(model, selector->roles);
}

// Returns whether `solution` satisfies the constraints of `estimate` better than decorations would
// at any one cell of the grid, and marks those that it violates as uncertain.
static bool are_drawings_confirmed(const grid_model *model, const digit_board *solution,
                                   drawing_estimate *estimate, int *violated_count)
{
    const digit_board digits = get_observed_digits(model);
    const drawing_significance significance =
        test_significance(&estimate->spec, solution, board_get_filled_cells(&digits));
    for (int i = 0; i < estimate->spec.constraints.count; i++)
        if (significance.is_violated[i])
            spec_set_constraint_uncertainty(&estimate->spec, &estimate->uncertainty, i, true);
    *violated_count = significance.violated_count;
    // The search has removed what the solution violates, so the rest holds partly by selection.
    const float selection_cost =
        fmaxf(estimate->change_cost, 0) +
        (float)estimate->removed_count * get_odds_cost(UNUSUAL_DRAWING_ODDS);
    return significance.log_ratio - selection_cost > logf((float)model->cell_count);
}

// Whether the solution of `estimate` differs from more digits than a player would have got wrong.
static bool contradicts_entries(const grid_model *model, const drawing_estimate *estimate)
{
    const digit_board digits = get_observed_digits(model);
    const cell_set mistakes =
        board_get_filled_cells(&digits) & board_find_differences(&digits, &estimate->solution);
    return estimate->status == NINE_SOLVED && count_cells(mistakes) > 2 * estimate->spec.size;
}

// For drawings that no solution confirms, in a puzzle that has no unique one without them.
static bool may_be_decorations(const rule_selector *selector, const drawing_estimate *estimate)
{
    const int given_count = board_count_filled(&selector->roles->estimate.givens);
    return 5 * given_count > selector->model->cell_count &&
           (estimate->rule_flags == RULE_ODD_EVEN ||
            contradicts_entries(selector->model, estimate) ||
            estimate->spec.constraints.count <= MAX_DECORATION_COUNT);
}

// Selects the rules with the drawings of `estimate` or without them. Returns whether it has dropped
// any that may be rules.
static bool select_by_significance(const rule_selector *selector, drawing_estimate *estimate)
{
    grid_model *model = selector->model;
    const given_estimate *without_drawings = &selector->roles->estimate;
    const bool is_solved = estimate->status == NINE_SOLVED;
    int violated_count = 0;
    if (!is_solved || contradicts_entries(model, estimate) ||
        !are_drawings_confirmed(model, &estimate->solution, estimate, &violated_count)) {
        select_without_drawings(selector);
        if (without_drawings->status == NINE_SOLVED &&
            (is_solved || !are_drawings_confirmed(model, &without_drawings->solution, estimate,
                                                  &violated_count))) {
            model->rules.is_ambiguous = violated_count > MAX_DECORATION_COUNT &&
                                        has_clear_drawings(&model->observation->structure.sites);
            return model->rules.is_ambiguous;
        }
        if (without_drawings->status != NINE_SOLVED && may_be_decorations(selector, estimate))
            return true;
        estimate->is_ambiguous |= is_solved;
    }
    select_with_drawings(selector, estimate);
    return false;
}

// Returns whether a drawing is missing from the rules, because it fits no type or was dropped.
static bool select_drawn_rules(const rule_selector *selector, bool has_drawings)
{
    const grid_model *model = selector->model;
    const structure_observation *structure = &model->observation->structure;
    drawing_evidence evidence;
    init_drawing_evidence(model, selector->overrides, &selector->units, has_drawings, &evidence);
    puzzle_spec spec = selector->spec;
    if (structure->has_cages && selector->units.items[0].rule_flags & RULE_KILLER)
        estimate_cages(structure, &spec);
    drawing_estimate estimate;
    search_drawings(&evidence, &spec, &selector->units, selector->overrides, model->memo,
                    &estimate);
    if (!estimate.rule_flags)
        select_without_drawings(selector);
    else if (estimate.rule_flags & evidence.named_rules)
        select_with_drawings(selector, &estimate);
    else if (select_by_significance(selector, &estimate))
        return true;
    return estimate.is_malformed;
}

// Whether `givens` repeat in more boxes than one misprint explains, but in no row or column.
static bool do_givens_contradict_boxes(const grid_model *model, const digit_board *givens)
{
    int box_count = 0;
    for (constraint_violation violation = {};
         find_next_violation(&model->constraints, givens, &violation); box_count++)
        if (violation.index < 2 * model->constraints.size)
            return false;
    return box_count > 1;
}

// Records what may be wrong with the rules of a puzzle that has no unique solution.
static void describe_missing_rules(const rule_selector *selector, const region_estimate *regions)
{
    const grid_overrides *overrides = selector->overrides;
    rule_estimate *rules = &selector->model->rules;
    if (overrides->has_rule_flags ? overrides->rule_flags & RULE_JIGSAW
                                  : regions->is_jigsaw || regions->may_be_colored)
        rules->uncertainty.region_edges = regions->uncertain_borders;
    if (overrides->has_rule_flags)
        return;
    rules->uncertainty.unknown_drawings = find_unknown_cells(selector->model->observation);
    if (selector->roles->estimate.status == NINE_MANY_SOLUTIONS)
        find_undrawn_rules(&selector->roles->estimate.givens, selector->model->memo, rules);
}

static void infer_rules(grid_model *model, const grid_overrides *overrides, role_selection *roles)
{
    const grid_observation *observation = model->observation;
    const structure_observation *structure = &observation->structure;
    const int size = observation->mesh.size;
    const region_estimate regions = structure->has_sites
                                        ? estimate_regions(&structure->sites, structure->has_cages)
                                        : (region_estimate){};
    const rule_selector selector = {
        model,
        overrides,
        roles,
        list_unit_hypotheses(observation, overrides, &regions),
        {.size = size, .region_edges = regions.borders, .symbols = structure->symbols}};
    const bool has_drawings = structure->has_sites && has_probable_drawings(&structure->sites);
    const bool has_text_rules =
        !overrides->has_rule_flags && observation->context.caption_rule_flags & UNDRAWN_RULES;
    bool has_omitted_drawings = false;
    if (has_drawings || has_text_rules)
        has_omitted_drawings = select_drawn_rules(&selector, has_drawings);
    else
        select_without_drawings(&selector);

    rule_estimate *rules = &model->rules;
    // Uniform lines mean classic boxes, unless those could have another orientation.
    rules->boxes_assumed = structure->has_sites && !regions.is_drawn &&
                           (regions.is_jigsaw || regions.may_be_colored || size != CLASSIC_SIZE ||
                            do_givens_contradict_boxes(model, &roles->estimate.givens));
    rules->has_unknown_drawings = has_omitted_drawings || has_unknown_drawings(observation);
    // A fifth of the published variants have a rule that is not drawn.
    const unsigned named_rules = observation->context.caption_rule_flags & ~TEXT_UNSUPPORTED_RULE;
    rules->may_be_incomplete = (has_drawings && has_clear_drawings(&structure->sites)) ||
                               (rules->spec.rule_flags | named_rules) & DRAWN_RULES ||
                               named_rules & ~rules->spec.rule_flags ||
                               (rules->spec.rule_flags & RULE_KILLER && structure->has_cages &&
                                !are_all_cells_caged(&structure->sites));
    if (roles->estimate.status != NINE_SOLVED)
        describe_missing_rules(&selector, &regions);
}

void select_rules(grid_model *model, const grid_overrides *overrides, role_selection *roles)
{
    const context_observation *context = &model->observation->context;
    model->are_rules_known = overrides->has_rule_flags;
    if (!context->has_keyframe_rules) {
        infer_rules(model, overrides, roles);
        return;
    }
    model->rules = context->keyframe_rules;
    constraint_set_build(&model->constraints, &model->rules.spec);
    select_roles(model, roles);
}
