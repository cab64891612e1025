// Translates the rules and givens of a puzzle to the constraints of a search_problem.
#include "core/solver/general/translate.h"

#include "core/puzzle/primitive.h"
#include "core/solver/general/equations.h"

#include <string.h>

constexpr int MAX_RELATIONS = 32;

// A relation, optionally without its pairs of equal digits, as the lookup tables of its two arcs.
typedef struct {
    digit_relation *function;
    bool is_distinct;
    const digit_set *supports[2];
} relation_tables;

typedef struct {
    search_problem *problem;
    bool has_overflow;
    int relation_count, equality_count;
    relation_tables relations[MAX_RELATIONS];
    cell_index equalities[MAX_LISTED_CELLS][2]; // pairs of cells with the same digit
} translator;

static void add_constraint(translator *state, const search_constraint *item)
{
    state->has_overflow |= !problem_add_constraint(state->problem, item);
}

static void restrict_initial_candidates(search_problem *problem, int cell, unsigned digits)
{
    problem->initial_candidates[cell] &= digits;
    problem->is_infeasible |= !problem->initial_candidates[cell];
}

static void add_given(search_problem *problem, int cell, int digit)
{
    if (digit)
        restrict_initial_candidates(problem, cell,
                                    digit <= problem->size ? digit_to_set(digit) : 0);
}

// Makes `cells` peers of each other, and a unit if there are as many as digits.
static void add_distinct_cells(translator *state, const cell_index *cells, int cell_count)
{
    search_problem *problem = state->problem;
    uint64_t members[VARIABLE_WORDS] = {};
    for (int i = 0; i < cell_count; i++) {
        problem->is_infeasible |= has_bit(members, cells[i]);
        set_bit(members, cells[i]);
    }
    for (int i = 0; i < cell_count; i++) {
        uint64_t *peers = problem->variables[cells[i]].peers;
        for (int word = 0; word < VARIABLE_WORDS; word++)
            peers[word] |= members[word];
        clear_bit(peers, cells[i]);
    }
    problem->is_infeasible |= cell_count > problem->size;
    if (cell_count == problem->size && cell_count > 2) // two peers need no unit
        add_constraint(state,
                       &(search_constraint){SEARCH_UNIT, cell_count, cells,
                                            .required_digits = get_all_digits(problem->rules)});
}

// Adds the variables, givens and units of the puzzle's other parts. Their cages and regions are
// unknown, but diagonals and windows apply to all parts.
static void add_other_parts(translator *state)
{
    search_problem *problem = state->problem;
    const constraint_set *rules = problem->rules;
    const puzzle_spec *spec = &rules->spec;
    memset(problem->puzzle_variables, -1, sizeof problem->puzzle_variables);
    for (int cell = 0; cell < NINE_CELLS; cell++)
        problem->puzzle_variables[get_puzzle_cell(spec->part, cell)] = (int16_t)cell;
    for (int part = 0, next_variable = NINE_CELLS; part < spec_count_parts(spec); part++) {
        if (part == spec->part)
            continue;
        cell_index variable_indexes[NINE_CELLS];
        for (int cell = 0; cell < NINE_CELLS; cell++) {
            const int puzzle_cell = get_puzzle_cell(part, cell);
            int16_t *variable_index = &problem->puzzle_variables[puzzle_cell];
            if (*variable_index < 0) {
                *variable_index = (int16_t)next_variable++;
                add_given(problem, *variable_index, spec->puzzle_givens.digit[puzzle_cell]);
            }
            variable_indexes[cell] = (cell_index)*variable_index;
        }
        for (const cell_group *unit = rules->groups; unit < rules->groups + rules->unit_count;
             unit++) {
            cell_index cells[MAX_SIZE];
            for (int i = 0; i < unit->cell_count; i++)
                cells[i] = variable_indexes[unit->cells[i]];
            if (unit->type != GROUP_REGION)
                add_distinct_cells(state, cells, unit->cell_count);
        }
    }
}

// Makes the cells of a relation peers if it never holds for equal digits, and notes them as equal
// if it holds only for those.
static void classify_relation(translator *state, const constraint_primitive *primitive)
{
    const int size = state->problem->size;
    bool allows_equal = false, allows_different = false;
    for (int digit = 1; digit <= size && !(allows_equal && allows_different); digit++) {
        const unsigned partners = primitive->relation(digit, size) & get_digit_range(1, size);
        allows_equal |= (partners & digit_to_set(digit)) != 0;
        allows_different |= (partners & ~digit_to_set(digit)) != 0;
    }
    if (!allows_equal)
        add_distinct_cells(state, primitive->cells, 2);
    if (!allows_different && state->equality_count < MAX_LISTED_CELLS)
        memcpy(state->equalities[state->equality_count++], primitive->cells,
               sizeof *state->equalities);
}

// The first pass over the primitives, which determines the peers and the units.
static void add_peers(void *context, const constraint_primitive *primitive)
{
    translator *state = context;
    if (primitive->kind == PRIMITIVE_DISTINCT)
        add_distinct_cells(state, primitive->cells, primitive->cell_count);
    else if (primitive->kind == PRIMITIVE_RELATION)
        classify_relation(state, primitive);
    else if (primitive->kind == PRIMITIVE_DIGITS)
        restrict_initial_candidates(state->problem, primitive->cells[0],
                                    (unsigned)primitive->value);
    else if (primitive->kind == PRIMITIVE_CONTAINS)
        add_constraint(state,
                       &(search_constraint){SEARCH_UNIT, primitive->cell_count, primitive->cells,
                                            .required_digits = (digit_set)primitive->value});
}

// Gives each of two equal cells the peers of the other.
static void share_peers(translator *state)
{
    search_problem *problem = state->problem;
    for (int i = 0; i < state->equality_count; i++) {
        const cell_index *pair = state->equalities[i];
        problem->is_infeasible |= are_peers(problem, pair[0], pair[1]);
        for (int cell = 0; cell < problem->variable_count && !problem->is_infeasible; cell++)
            if (are_peers(problem, pair[0], cell) || are_peers(problem, pair[1], cell))
                for (int side = 0; side < 2; side++) {
                    set_bit(problem->variables[cell].peers, pair[side]);
                    set_bit(problem->variables[pair[side]].peers, (unsigned)cell);
                }
    }
}

// Returns the `supports` of an arc whose source's digit `i` + 1 allows `partners[i]`, or nullptr if
// the arena is full.
static const digit_set *build_supports(search_problem *problem, const digit_set *partners)
{
    digit_set *supports = problem_allocate(problem, nullptr, sizeof *supports << problem->size);
    if (!supports)
        return nullptr;
    supports[0] = 0;
    for (int i = 0; i < problem->size; i++)
        for (int lower_digits = 0; lower_digits < 1 << i; lower_digits++)
            supports[(1 << i) + lower_digits] = supports[lower_digits] | partners[i];
    return supports;
}

// Returns the cached tables of a relation, or nullptr if there is no room for them.
static const relation_tables *get_relation_tables(translator *state, digit_relation *function,
                                                  bool is_distinct)
{
    relation_tables *tables = state->relations;
    for (; tables < state->relations + state->relation_count; tables++)
        if (tables->function == function && tables->is_distinct == is_distinct)
            return tables;
    search_problem *problem = state->problem;
    digit_set partners[2][MAX_SIZE] = {};
    for (int digit = 1; digit <= problem->size; digit++) {
        partners[0][digit - 1] = function(digit, problem->size) & get_all_digits(problem->rules) &
                                 ~(is_distinct ? digit_to_set(digit) : 0);
        FOR_DIGITS (partner, partners[0][digit - 1])
            partners[1][partner - 1] |= digit_to_set(digit);
    }
    const digit_set *forward = build_supports(problem, partners[0]);
    const bool is_symmetric = !memcmp(partners[0], partners[1], sizeof *partners);
    const digit_set *backward = is_symmetric ? forward : build_supports(problem, partners[1]);
    if (!forward || !backward || state->relation_count == MAX_RELATIONS)
        return nullptr;
    state->relation_count++;
    *tables = (relation_tables){function, is_distinct, {forward, backward}};
    return tables;
}

static void add_relation(translator *state, const constraint_primitive *primitive)
{
    search_problem *problem = state->problem;
    const cell_index *cells = primitive->cells;
    const relation_tables *tables =
        get_relation_tables(state, primitive->relation, are_peers(problem, cells[0], cells[1]));
    search_arc *arcs = problem_allocate(problem, nullptr, 2 * sizeof *arcs);
    state->has_overflow |= !tables || !arcs;
    for (int side = 0; side < 2 && !state->has_overflow; side++) {
        search_variable *source = &problem->variables[cells[side]];
        arcs[side] = (search_arc){cells[side], cells[1 - side], tables->supports[side],
                                  tables->supports[1 - side], source->arcs};
        source->arcs = &arcs[side];
    }
}

static void add_sum(translator *state, const constraint_primitive *primitive)
{
    linear_equation equation = {.sum = primitive->value};
    for (int i = 0; i < primitive->cell_count; i++)
        equation_add_term(&equation, primitive->cells[i], i < primitive->subtracted_count ? -1 : 1);
    state->has_overflow |= !problem_add_equation(state->problem, &equation);
}

static void add_combinations(translator *state, const constraint_primitive *primitive)
{
    const digit_set *combinations = problem_allocate(
        state->problem, primitive->combinations, (size_t)primitive->value * sizeof *combinations);
    state->has_overflow |= !combinations;
    add_constraint(state, &(search_constraint){SEARCH_COMBINATIONS, primitive->cell_count,
                                               primitive->cells, .combinations = combinations,
                                               .combination_count = primitive->value});
}

// The second pass over the primitives, which needs the peers.
static void add_primitive(void *context, const constraint_primitive *primitive)
{
    if (primitive->kind == PRIMITIVE_RELATION)
        add_relation(context, primitive);
    else if (primitive->kind == PRIMITIVE_SUM)
        add_sum(context, primitive);
    else if (primitive->kind == PRIMITIVE_COMBINATIONS)
        add_combinations(context, primitive);
}

// Returns whether the cells outside the killer cages can make up the rest of the grid's total. This
// detects most misread sums without a search.
static bool is_cage_total_possible(const constraint_set *rules)
{
    int uncaged_count = rules->cell_count,
        remaining_sum = rules->cell_count * (rules->size + 1) / 2;
    for (int i = rules->unit_count; i < rules->group_count; i++) {
        uncaged_count -= rules->groups[i].cell_count;
        remaining_sum -= rules->groups[i].sum;
    }
    return remaining_sum >= uncaged_count && remaining_sum <= uncaged_count * rules->size;
}

bool translate_puzzle(search_problem *problem, const digit_board *givens)
{
    const constraint_set *rules = problem->rules;
    problem->is_infeasible |= !is_cage_total_possible(rules);
    if (problem->is_infeasible)
        return true;
    translator state;
    state.problem = problem;
    state.has_overflow = false;
    state.relation_count = state.equality_count = 0;
    for (int cell = 0; cell < rules->cell_count; cell++)
        add_given(problem, cell, givens->digit[cell]);
    for (int unit = 0; unit < rules->unit_count; unit++)
        add_distinct_cells(&state, rules->groups[unit].cells, rules->size);
    if (spec_count_parts(&rules->spec) > 1)
        add_other_parts(&state);
    for (int i = rules->unit_count; i < constraint_set_get_total(rules); i++) {
        const constraint_view view = constraint_set_get(rules, i);
        if (view.handler->decompose)
            view.handler->decompose(&view, rules->size, &(primitive_sink){add_peers, &state});
    }
    share_peers(&state);
    for (int i = rules->unit_count; i < constraint_set_get_total(rules) && !problem->is_infeasible;
         i++) {
        const constraint_view view = constraint_set_get(rules, i);
        if (!view.handler->decompose ||
            !view.handler->decompose(&view, rules->size, &(primitive_sink){add_primitive, &state}))
            add_constraint(&state, &(search_constraint){SEARCH_HANDLER, view.cell_count, view.cells,
                                                        .view = view});
    }
    return !state.has_overflow;
}
