// Applies form values and fixes to the models of a puzzle.
#include "core/inference/conditioning.h"

#include "core/inference/cell_decisions.h"

// A puzzle other than a killer needs at least size - 1 givens.
static bool has_printed_givens(const grid_result *result, cell_set form_cells)
{
    int digit_count = 0;
    for (int cell = 0; cell < result->constraints.cell_count; cell++)
        digit_count += result->cells[cell].digit && !has_cell(form_cells, cell);
    return digit_count >= result->constraints.size - 1;
}

// Values are entries, unless the givens are fields too. Then the read-only fields are the givens.
// If none is read-only, as in a blank template, the recognized roles are kept.
static void set_form_cells(grid_model *model, grid_result *result)
{
    const form_observation *form = &model->observation->form;
    const bool are_givens_printed = has_printed_givens(result, form->filled_cells);
    const bool are_roles_known = are_givens_printed || has_any_cell(form->read_only_cells) ||
                                 model->rules.spec.rule_flags & RULE_KILLER;
    FOR_CELLS (cell, form->filled_cells) {
        const int digit = form->digits.digit[cell];
        const bool is_given = are_roles_known
                                  ? has_cell(form->read_only_cells, cell) && !are_givens_printed
                                  : result->cells[cell].cell_class != NINE_ENTRY;
        model_set_cell(model, cell, digit,
                       !digit     ? NINE_NOTES
                       : is_given ? NINE_GIVEN
                                  : NINE_ENTRY);
        // Like handwriting, a typed entry shows that a full grid is not a printed answer.
        model->cells[cell].handwritten = !is_given;
        result->known_notes[cell] = form->candidates[cell];
    }
    result->known_cells |= form->filled_cells;
}

void condition_on_form_values(const puzzle_model *puzzle)
{
    bool has_values = false;
    for (int part = 0; part < puzzle->part_count; part++)
        if (has_any_cell(puzzle->models[part].observation->form.filled_cells)) {
            set_form_cells(&puzzle->models[part], puzzle->results[part]);
            has_values = true;
        }
    if (has_values)
        decide_puzzle(puzzle);
}

// Applies the fixes of edges and sums, in order. Returns whether there were any.
static bool apply_spec_fixes(const puzzle_model *puzzle, const grid_overrides *overrides)
{
    bool has_spec_fix = false;
    for (int i = 0; i < overrides->fix_count; i++) {
        const puzzle_fix *fix = &overrides->fixes[i];
        if (fix->target == FIX_TARGET_CELL)
            continue;
        for (int part = 0; part < puzzle->part_count; part++) {
            rule_estimate *rules = &puzzle->models[part].rules;
            fix_apply_to_spec(fix, &rules->spec, &rules->uncertainty);
        }
        has_spec_fix = true;
    }
    if (!has_spec_fix)
        return false;
    for (int part = 0; part < puzzle->part_count; part++)
        model_set_spec(&puzzle->models[part], &puzzle->models[part].rules.spec);
    decide_puzzle(puzzle);
    return true;
}

// Sets the class of each fix that states a digit without one, from the part that the fix names.
// This precedes all fixes, since enforcing one may change the inferred class of another's cell.
static void resolve_fix_classes(const puzzle_model *puzzle, grid_overrides *overrides)
{
    for (int i = 0; i < overrides->fix_count; i++) {
        puzzle_fix *fix = &overrides->fixes[i];
        if (fix->target != FIX_TARGET_CELL)
            continue;
        const grid_result *result = puzzle->results[puzzle->part_count > 1 ? fix->part : 0];
        const int cell = fix_find_cell(fix, &result->rules.spec);
        fix->cell_class = fix_get_cell_class(fix, result->cells[cell].cell_class);
    }
}

// Whether every part that has the cell of `fix` already agrees with it, with nothing to confirm.
static bool is_fix_satisfied(const puzzle_model *puzzle, const puzzle_fix *fix)
{
    for (int part = 0; part < puzzle->part_count; part++) {
        const grid_result *result = puzzle->results[part];
        const int cell = fix_find_cell(fix, &result->rules.spec);
        if (cell >= 0 && (result->cells[cell].digit != fix->digit ||
                          (fix->digit && result->cells[cell].cell_class != fix->cell_class) ||
                          has_cell(result->confirmable_cells, cell)))
            return false;
    }
    return true;
}

static void set_fixed_cell(const puzzle_model *puzzle, const puzzle_fix *fix)
{
    for (int part = 0; part < puzzle->part_count; part++) {
        grid_model *model = &puzzle->models[part];
        const int cell = fix_find_cell(fix, &model->rules.spec);
        if (cell >= 0 && fix->digit)
            update_role_priors(model, cell, fix->cell_class);
        if (cell >= 0)
            model_set_cell(model, cell, fix->digit, fix->cell_class);
    }
}

// An active-set method: enforces the first fix that the result does not satisfy, and starts over,
// since the new result may violate an earlier fix. Each fix is enforced at most once.
static void enforce_cell_fixes(const puzzle_model *puzzle, const grid_overrides *overrides)
{
    bool is_enforced[MAX_OVERRIDE_FIXES] = {};
    for (int i = 0; i < overrides->fix_count;) {
        const puzzle_fix *fix = &overrides->fixes[i];
        if (fix->target != FIX_TARGET_CELL || is_enforced[i] || is_fix_satisfied(puzzle, fix)) {
            i++;
            continue;
        }
        if (is_cancelled(overrides->cancellation))
            return;
        is_enforced[i] = true;
        set_fixed_cell(puzzle, fix);
        decide_puzzle(puzzle);
        i = 0;
    }
}

// Reports the cell of a satisfied `fix` as certain, whether or not the fix had to be enforced.
static void report_fixed_cell(const puzzle_fix *fix, grid_result *result)
{
    const int cell = fix_find_cell(fix, &result->rules.spec);
    if (cell < 0)
        return;
    cell_result *decision = &result->cells[cell];
    decision->cell_class = fix->cell_class;
    decision->confidence = 1;
    decision->runner_up = 0;
    decision->is_repaired = false;
    add_cell(&result->known_cells, cell);
    result->known_notes[cell] = fix->notes;
}

void condition_on_fixes(const puzzle_model *puzzle, const grid_overrides *overrides)
{
    if (!overrides->fix_count)
        return;
    grid_overrides resolved = *overrides;
    resolve_fix_classes(puzzle, &resolved);
    const bool was_solved = puzzle->results[0]->status == NINE_SOLVED;
    const bool has_spec_fix = apply_spec_fixes(puzzle, &resolved);
    enforce_cell_fixes(puzzle, &resolved);

    // A fix of the rules that gives the puzzle a unique solution confirms the others. Unknown
    // drawings matter only without one.
    spec_uncertainty *uncertainty = &puzzle->models[0].rules.uncertainty;
    if ((has_spec_fix || has_any_cell(uncertainty->unknown_drawings)) && !was_solved &&
        puzzle->results[0]->status == NINE_SOLVED && has_spec_uncertainty(uncertainty)) {
        *uncertainty = (spec_uncertainty){};
        decide_puzzle(puzzle);
    }
    for (int i = 0; i < resolved.fix_count; i++)
        for (int part = 0; part < puzzle->part_count; part++)
            if (resolved.fixes[i].target == FIX_TARGET_CELL)
                report_fixed_cell(&resolved.fixes[i], puzzle->results[part]);
}
