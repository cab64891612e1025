// The basic deductions of the constraints that are neither units nor killer cages. A step is named
// after the type of its constraint, whose handler states the rule.
#include "core/puzzle/primitive.h"
#include "core/solver/techniques/sum_elimination.h"
#include "core/solver/techniques/techniques.h"

// The constraint that a finder examines, and the step that it fills.
typedef struct {
    const candidate_grid *grid;
    const constraint_view *view;
    int rating;
    solver_step *step;
    bool is_found;
} constraint_deduction;

static void get_view_candidates(const candidate_grid *grid, const constraint_view *view,
                                digit_set *candidates)
{
    for (int i = 0; i < view->cell_count; i++)
        candidates[i] = get_possible_digits(grid, view->cells[i]);
}

static void append_constraint_rule(const candidate_grid *grid, const constraint_view *view,
                                   explanation_text *text)
{
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    get_view_candidates(grid, view, candidates);
    if (text->text)
        view->handler->explain(view, grid->size, candidates, text);
}

// Starts the explanation with the rule of `view`, and completes the other fields of a step that has
// its eliminations.
static void finish_deduction(constraint_deduction *deduction, const constraint_view *view)
{
    const candidate_grid *grid = deduction->grid;
    solver_step *step = deduction->step;
    const cell_set cells = constraint_view_get_cells(view);
    append_constraint_rule(grid, view, &step->explanation);
    // Many candidates would hide the reasoning.
    FOR_CELLS (cell, cells)
        if (!step->eliminate[cell] && 2 * count_bits(grid->candidates[cell]) <= grid->size)
            step->pattern[cell] = grid->candidates[cell];
    deduction->is_found =
        step_finish(step, view->handler->type_name, deduction->rating,
                    view->handler->site == SITE_LINE
                        ? unit_to_set(is_column_line(view) ? grid->size + view->cells[0]
                                                           : view->cells[0] / grid->size)
                        : get_box_units(grid, cells));
}

// Returns the digits that the cell on `side` of `pair` may have if the other one has one of
// `digits`.
static digit_set get_partners(const candidate_grid *grid, const constraint_view *pair,
                              digit_relation *relation, int side, digit_set digits)
{
    const bool must_differ = has_cell(grid->peers[pair->cells[0]], pair->cells[1]);
    digit_set partners = 0;
    for (int first = 1; first <= grid->size; first++) {
        const digit_set own = digit_to_set(first);
        const digit_set seconds = relation(first, grid->size) & get_all_digits(grid->constraints) &
                                  ~(must_differ ? own : 0);
        partners |= side ? (own & digits ? seconds : 0) : (seconds & digits ? own : 0);
    }
    return partners;
}

static void deduce_from_pair(constraint_deduction *deduction, const constraint_view *pair,
                             digit_relation *relation)
{
    const candidate_grid *grid = deduction->grid;
    solver_step *step = deduction->step;
    digit_set digits[2], partners[2];
    get_view_candidates(grid, pair, digits);
    bool has_elimination = false;
    for (int side = 0; side < 2; side++) {
        partners[side] = get_partners(grid, pair, relation, side, digits[1 - side]);
        has_elimination |= step_eliminate(step, grid, cell_to_set(pair->cells[side]),
                                          digits[side] & ~partners[side]);
    }
    if (!has_elimination)
        return;
    finish_deduction(deduction, pair);
    digit_set unpaired[2]; // the eliminations that no candidate of the other cell could avoid
    for (int side = 0; side < 2; side++)
        unpaired[side] =
            step->eliminate[pair->cells[side]] &
            ~get_partners(grid, pair, relation, side, get_all_digits(grid->constraints));
    const bool is_shared =
        unpaired[0] == unpaired[1] && step->eliminate[pair->cells[0]] == unpaired[0];
    for (int side = 0; side < 2; side++) {
        const int cell = pair->cells[side];
        if (step->eliminate[cell] != unpaired[side])
            append_format(&step->explanation,
                          " {cell} is {digits|}, which leaves only {digits|} for {cell}.",
                          pair->cells[1 - side], digits[1 - side],
                          (digit_set)(partners[side] & digits[side]), cell);
        else if (unpaired[side] && !is_shared)
            append_format(&step->explanation, " No digit can go with {digits|} in {cell}.",
                          unpaired[side], cell);
        else if (unpaired[side] && side == 0)
            append_format(&step->explanation, " No digit can go with {digits|}.", unpaired[side]);
    }
}

static void deduce_from_primitive(void *context, const constraint_primitive *primitive)
{
    constraint_deduction *deduction = context;
    const constraint_view *view = deduction->view;
    sum_elimination elimination;
    if (deduction->is_found)
        return;
    if (primitive->kind == PRIMITIVE_RELATION && !view->handler->is_directed) {
        deduce_from_pair(deduction,
                         &(constraint_view){view->handler, view->value, 2, primitive->cells},
                         primitive->relation);
    } else if (primitive->kind == PRIMITIVE_SUM &&
               find_sum_elimination(deduction->grid, primitive, &elimination)) {
        deduction->step->eliminate[elimination.cell] = elimination.digits;
        finish_deduction(deduction, view);
        explain_sum_elimination(deduction->grid, primitive, &elimination,
                                &deduction->step->explanation);
    }
}

static void deduce_by_propagation(constraint_deduction *deduction)
{
    const candidate_grid *grid = deduction->grid;
    const constraint_view *view = deduction->view;
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    get_view_candidates(grid, view, candidates);
    view->handler->propagate(view, grid->size, candidates); // the solution satisfies it
    bool has_elimination = false;
    for (int i = 0; i < view->cell_count; i++)
        has_elimination |= step_eliminate(deduction->step, grid, cell_to_set(view->cells[i]),
                                          (digit_set)~candidates[i]);
    if (has_elimination)
        finish_deduction(deduction, view);
}

static void deduce_eliminations(constraint_deduction *deduction)
{
    const constraint_view *view = deduction->view;
    const constraint_handler *handler = view->handler;
    if (handler->relation && view->cell_count == 2 && handler->site != SITE_PATH) {
        deduce_from_pair(deduction, view, handler->relation);
        return;
    }
    if (handler->decompose)
        handler->decompose(view, deduction->grid->size,
                           &(primitive_sink){deduce_from_primitive, deduction});
    if (!deduction->is_found)
        deduce_by_propagation(deduction);
}

// Returns whether propagation shows that `view` is impossible without `digit`.
static bool is_digit_required(const candidate_grid *grid, const constraint_view *view, int digit)
{
    digit_set candidates[MAX_CONSTRAINT_LENGTH];
    get_view_candidates(grid, view, candidates);
    for (int i = 0; i < view->cell_count; i++)
        if (!(candidates[i] &= (digit_set)~digit_to_set(digit)))
            return false; // a naked single
    return !view->handler->propagate(view, grid->size, candidates);
}

static void deduce_pointing(constraint_deduction *deduction)
{
    const candidate_grid *grid = deduction->grid;
    const constraint_view *view = deduction->view;
    const cell_set cells = constraint_view_get_cells(view);
    FOR_DIGITS (digit, get_candidate_union(grid, cells)) {
        const cell_set positions = cells & grid->cells_by_digit[digit];
        const cell_set targets = get_common_peers(grid, positions) & grid->cells_by_digit[digit];
        if (!has_any_cell(targets) || !is_digit_required(grid, view, digit))
            continue;
        solver_step *step = deduction->step;
        step_eliminate(step, grid, targets, digit_to_set(digit));
        step_add_pattern(step, grid, positions, digit_to_set(digit));
        append_format(&step->explanation, "{text} ", view->handler->description);
        append_format(&step->explanation,
                      "With the candidates that are left, {text} at {cell} must have the digit "
                      "{digit}, which can only be in {cells|}.",
                      view->handler->get_name(view), view->cells[0], digit, positions);
        deduction->is_found = step_finish(step, view->handler->type_name, deduction->rating,
                                          get_box_units(grid, positions));
        return;
    }
}

// Calls `deduce` for each constraint that has an empty cell, until one yields a step.
static bool find_deduction(const candidate_grid *grid, int rating, solver_step *step,
                           void (*deduce)(constraint_deduction *))
{
    const constraint_set *constraints = grid->constraints;
    for (int i = constraints->group_count; i < constraint_set_get_total(constraints); i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        constraint_deduction deduction = {grid, &view, rating, step, false};
        if (has_any_cell(constraint_view_get_cells(&view) & grid->empty))
            deduce(&deduction);
        if (deduction.is_found)
            return true;
    }
    return false;
}

bool find_constraint_elimination(const candidate_grid *grid, const solver_technique *technique,
                                 solver_step *step)
{
    return find_deduction(grid, technique->rating, step, deduce_eliminations);
}

bool find_constraint_pointing(const candidate_grid *grid, const solver_technique *technique,
                              solver_step *step)
{
    return find_deduction(grid, technique->rating, step, deduce_pointing);
}

// Returns whether a unit or a killer cage has both `cell` and `digit`.
static bool is_excluded_by_group(const candidate_grid *grid, int cell, int digit)
{
    const constraint_set *constraints = grid->constraints;
    for (const cell_group *group = constraints->groups;
         group < constraints->groups + constraints->group_count; group++)
        for (int i = 0; i < group->cell_count; i++)
            if (grid->filled.digit[group->cells[i]] == digit &&
                has_cell(group_get_cells(group), cell))
                return true;
    return false;
}

void explain_constraint_exclusions(const candidate_grid *grid, cell_set cells, digit_set digits,
                                   explanation_text *text)
{
    const constraint_set *constraints = grid->constraints;
    if (!text->text)
        return;
    digit_set explained[MAX_CELLS] = {};
    for (int i = constraints->group_count; i < constraint_set_get_total(constraints); i++) {
        const constraint_view view = constraint_set_get(constraints, i);
        const cell_set view_cells =
            view.handler->has_distinct_digits ? constraint_view_get_cells(&view) : (cell_set){};
        FOR_CELLS (cell, view_cells & cells & grid->empty)
            FOR_CELLS (source, view_cells & ~grid->empty) {
                const int digit = grid->filled.digit[source];
                if (!(digit_to_set(digit) & digits & ~explained[cell]) ||
                    is_excluded_by_group(grid, cell, digit))
                    continue;
                explained[cell] |= digit_to_set(digit);
                append_format(text,
                              "{cell} cannot repeat the {digit} in {cell}: they are in {text}. ",
                              cell, digit, source, view.handler->get_name(&view));
            }
    }
}
