// The policy for fetching evidence.
#include "core/inference/evidence_requests.h"

#include "core/inference/drawings/drawing_evidence.h"
#include "core/inference/priors.h"
#include "core/solver/solver.h"

evidence_type find_required_evidence(const grid_observation *observation,
                                     const grid_overrides *overrides)
{
    const structure_observation *structure = &observation->structure;
    const bool is_rejected = !observation->has_cells && observation->were_digits_requested;
    if (!observation->has_cells && !structure->was_screened)
        return EVIDENCE_SCREENING;
    // Cages hide the digits, and their sums give the orientation, so drawn rules come first.
    if (structure->may_have_rules && !structure->has_sites && !is_rejected)
        return EVIDENCE_STRUCTURE;
    if (!observation->has_cells)
        return is_rejected ? EVIDENCE_NONE : EVIDENCE_DIGITS;
    const unsigned stated_rules = get_stated_rules(overrides);
    const bool needs_sites = observation->mesh.size != CLASSIC_SIZE ||
                             stated_rules & (RULE_JIGSAW | RULE_KILLER | DRAWN_RULES);
    return needs_sites && !structure->has_sites ? EVIDENCE_STRUCTURE : EVIDENCE_NONE;
}

static bool is_solved_without_repair(const grid_result *result)
{
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        if (result->cells[cell].is_repaired && result->cells[cell].cell_class != NINE_ENTRY)
            return false;
    return result->status == NINE_SOLVED;
}

// Digits that all fit one solution with boxes cannot be a jigsaw's, so the edges are not needed.
static bool are_boxes_confirmed(const grid_result *result)
{
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        if (result->cells[cell].is_inconsistent)
            return false;
    return is_solved_without_repair(result) && !result->roles_unknown;
}

static cascade_stage get_required_stage(const grid_result *result, int cell)
{
    const cell_result *decision = &result->cells[cell];
    if (decision->is_uncertain || decision->is_repaired || decision->is_inconsistent)
        return decision->digit ? STAGE_AUGMENTED : STAGE_LARGE_MODEL;
    // Without a unique solution, all cells that the rules could nearly overrule are suspect.
    return result->status != NINE_SOLVED &&
                   1 - decision->confidence >
                       expf(-INVALID_PUZZLE_COST) / (float)result->constraints.size
               ? STAGE_LARGE_MODEL
               : STAGE_UNCLASSIFIED;
}

static void request_reclassification(const grid_observation *observation, grid_result *result)
{
    // A wrong template match shows as an invalid puzzle, or as the repair of another cell.
    const bool are_matches_trusted = is_solved_without_repair(result);
    for (int cell = 0; cell < result->constraints.cell_count; cell++) {
        cascade_stage stage = get_required_stage(result, cell);
        if (!are_matches_trusted && stage == STAGE_UNCLASSIFIED &&
            observation->stages[cell] == STAGE_TEMPLATE_MATCH)
            stage = STAGE_SMALL_MODEL;
        if (stage > observation->stages[cell]) {
            result->request.type = EVIDENCE_RECLASSIFICATION;
            result->request.stages[cell] = stage;
        }
    }
}

// Whether a classic puzzle has more solutions than one missing given usually leaves.
static bool has_very_many_solutions(const grid_result *result)
{
    constexpr int MIN_SOLUTION_COUNT = 100;
    const digit_board givens = result_get_givens(result);
    return result->status == NINE_MANY_SOLUTIONS && result->constraints.is_classic &&
           board_count_filled(&givens) > 0 &&
           count_puzzle_solutions(&result->constraints, &givens, MIN_SOLUTION_COUNT, nullptr) ==
               MIN_SOLUTION_COUNT;
}

// The text near a grid may name an undrawn rule, or the types of its lines.
static bool may_text_help(const grid_result *result)
{
    const rule_estimate *rules = &result->rules;
    if (result->are_rules_known)
        return false;
    if (result->status != NINE_SOLVED)
        return rules->undrawn_rule_flags || rules->may_be_incomplete ||
               rules->has_unknown_drawings || has_very_many_solutions(result);
    return rules->is_ambiguous || has_any_cell(rules->uncertainty.constraint_cells |
                                               rules->uncertainty.missing_constraints);
}

void request_further_evidence(const grid_observation *observation, grid_result *result)
{
    result->request = (evidence_request){.caption_rule_flags = may_text_help(result) ? ~0U : 0};
    if (!observation->structure.has_sites && !are_boxes_confirmed(result))
        result->request.type = EVIDENCE_STRUCTURE;
    // If both the lines and the cells suggest another kind of grid, better digits will not help.
    else if (result->is_sudoku || observation->mesh_log_odds > 0)
        request_reclassification(observation, result);
}
