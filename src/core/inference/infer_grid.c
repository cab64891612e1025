// Runs the steps of inference in order: rules, roles, cells, form values and fixes.
#include "core/inference/infer_grid.h"

#include "core/inference/cell_decisions.h"
#include "core/inference/conditioning.h"
#include "core/inference/evidence_requests.h"
#include "core/inference/plausibility.h"
#include "core/inference/printed_answer.h"
#include "core/inference/rule_hypotheses.h"
#include "core/inference/unit_hypotheses.h"

#include <string.h>

static void apply_exact_information(const puzzle_model *puzzle, const grid_overrides *overrides)
{
    condition_on_form_values(puzzle);
    for (int part = 0; part < puzzle->part_count; part++)
        puzzle->results[part]->is_printed_answer =
            is_printed_answer(&puzzle->models[part], puzzle->results[part]);
    condition_on_fixes(puzzle, overrides);
}

// Whether the rules are uncertain although every cell and constraint is confident.
static bool are_rules_uncertain(const grid_result *result)
{
    return result->is_confident && !result->are_rules_known &&
           (result->status == NINE_SOLVED ? result->rules.is_ambiguous
                                          : result->rules.may_be_incomplete);
}

void infer_grid(const grid_observation *observation, const grid_overrides *overrides,
                grid_result *result)
{
    infer_grid_with_memo(observation, overrides, nullptr, result);
}

void infer_grid_with_memo(const grid_observation *observation, const grid_overrides *overrides,
                          search_memo *memo, grid_result *result)
{
    memset(result, 0, sizeof *result);
    result->request.type = find_required_evidence(observation, overrides);
    if (result->request.type != EVIDENCE_NONE || !observation->has_cells)
        return;

    grid_model model;
    role_selection roles;
    model_init(&model, observation);
    model.memo = memo;
    detect_answer_appearance(&model, 1);
    select_rules(&model, overrides, &roles);
    decide_cells(&model, &roles, result);
    result->is_sudoku = is_plausible_sudoku(&model, result->status);
    request_further_evidence(observation, result);

    apply_exact_information(&(puzzle_model){1, &model, &result}, overrides);
    if (observation->context.is_unconfirmed || are_rules_uncertain(result))
        mark_grid_uncertain(observation, result);
}

void infer_samurai(const grid_observation *const observations[SAMURAI_PART_COUNT],
                   const grid_overrides *overrides, grid_result *const results[SAMURAI_PART_COUNT])
{
    const unsigned rule_flags = RULE_SAMURAI | get_stated_rules(overrides);
    grid_model models[SAMURAI_PART_COUNT];
    for (int part = 0; part < SAMURAI_PART_COUNT; part++) {
        model_init(&models[part], observations[part]);
        models[part].are_rules_known = overrides->has_rule_flags;
        models[part].rules =
            (rule_estimate){.spec = {.size = CLASSIC_SIZE, .rule_flags = rule_flags, .part = part},
                            .has_unknown_drawings = has_unknown_drawings(observations[part])};
        memset(results[part], 0, sizeof *results[part]);
        results[part]->is_sudoku = true;
    }
    detect_answer_appearance(models, SAMURAI_PART_COUNT);
    const puzzle_model puzzle = {SAMURAI_PART_COUNT, models, results};
    decide_puzzle(&puzzle);
    apply_exact_information(&puzzle, overrides);
}

void result_to_state(const grid_result *result, const notes_observation *notes, puzzle_state *state)
{
    *state = (puzzle_state){
        .constraints = &result->constraints,
        .uncertain = get_uncertain_spec_cells(result->constraints.size, &result->rules.uncertainty),
        .spec_uncertainty = result->rules.uncertainty,
        .roles_unknown = result->roles_unknown};
    for (int cell = 0; cell < result->constraints.cell_count; cell++) {
        const cell_result *decision = &result->cells[cell];
        digit_board *board = decision->cell_class == NINE_GIVEN ? &state->givens : &state->entries;
        board->digit[cell] = (uint8_t)decision->digit;
        if (decision->is_uncertain || has_cell(result->invalid_cells, cell))
            add_cell(&state->uncertain, cell);
        if (decision->cell_class == NINE_NOTES || (!decision->digit && notes->digits[cell])) {
            add_cell(&state->note_cells, cell);
            state->notes[cell] = notes->digits[cell];
        }
    }
    state->uncertain_notes = state->note_cells & notes->uncertain;
    FOR_CELLS (cell, result->known_cells)
        state_set_notes(state, cell, result->known_notes[cell]);
}
