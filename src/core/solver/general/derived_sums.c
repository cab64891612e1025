// Derives equations from blocks of units (the rule of 45), and from equations that share units.
#include "core/solver/general/derived_sums.h"

#include "core/solver/general/equations.h"
#include "core/solver/general/revise_sums.h"
#include "core/solver/implied_sums.h"

constexpr int MAX_SOURCES = MAX_CELLS;
constexpr int MAX_EQUATION_LENGTH = 24;            // unsolved cells
constexpr int MAX_NEIGHBOR_OPERATIONS = 2'000'000; // for combining stated equations

// An equation is kept if it has at most this many cells, or at most this slack. The second value of
// each applies to a thorough derivation.
static const int MAX_SHORT_LENGTHS[] = {5, 8};
static const int MAX_SLACKS[] = {8, 20};

// A derived equation is disabled unless it explains a removal in one of this many conflicts, for
// each of its cells.
constexpr int CONFLICTS_PER_USE = 100;

// A stated equation, with the sets of its unsolved cells.
typedef struct {
    const search_constraint *item;
    cell_set added, subtracted; // by the sign of their coefficients
    cell_set peers;             // of any of those cells
    sum_slack slack;
} source_equation;

typedef struct {
    propagator *state;
    bool is_thorough;
    cell_set open_cells;
    int source_count;
    source_equation sources[MAX_SOURCES];
    int known_count;
    uint64_t known_hashes[2 * MAX_SEARCH_CONSTRAINTS];
} derivation;

// Adds `factor` times the term to `equation`, or to its sum if the cell is solved.
static void add_term(const derivation *context, linear_equation *equation, int cell, int factor)
{
    if (has_cell(context->open_cells, cell))
        equation_add_term(equation, cell, factor);
    else
        equation->sum -= factor * get_first_digit(context->state->candidates[cell]);
}

static void add_source(const derivation *context, linear_equation *equation,
                       const source_equation *source, int factor)
{
    const search_constraint *item = source->item;
    equation->sum += factor * item->sum;
    for (int i = 0; i < item->cell_count; i++)
        add_term(context, equation, item->cells[i], factor * item->coefficients[i]);
    context->state->operation_count += 2 * item->cell_count;
}

// Returns whether `equation`, or its negation, has not been seen before, and records it.
static bool record_equation(derivation *context, const linear_equation *equation)
{
    const int sign =
        has_any_cell(equation->cells) && equation->coefficients[get_first_cell(equation->cells)] < 0
            ? -1
            : 1;
    uint64_t hash = (uint64_t)((int64_t)sign * equation->sum);
    FOR_CELLS (cell, equation->cells)
        hash = (hash + (uint64_t)(sign * equation->coefficients[cell] * MAX_CELLS + cell)) *
               0x9E3779B97F4A7C15;
    for (int i = 0; i < context->known_count; i++)
        if (context->known_hashes[i] == hash)
            return false;
    if (context->known_count < 2 * MAX_SEARCH_CONSTRAINTS)
        context->known_hashes[context->known_count++] = hash;
    return true;
}

static sum_slack get_slack(derivation *context, const linear_equation *equation, int *clique_count)
{
    clique_partition partition;
    const search_constraint item =
        partition_equation(context->state->problem, equation, &partition);
    context->state->operation_count += 4 * item.cell_count * item.cell_count;
    *clique_count = item.clique_count;
    return compute_sum_slack(context->state, &item);
}

static void add_if_useful(derivation *context, const linear_equation *equation)
{
    search_problem *problem = context->state->problem;
    const int cell_count = count_cells(equation->cells);
    if (cell_count > MAX_EQUATION_LENGTH || !record_equation(context, equation))
        return;
    int clique_count;
    const sum_slack slacks = get_slack(context, equation, &clique_count);
    const int slack = slacks.above_min < slacks.below_max ? slacks.above_min : slacks.below_max;
    problem->is_infeasible |= slack < 0;
    if (cell_count <= MAX_SHORT_LENGTHS[context->is_thorough] ||
        (clique_count == 1 && cell_count < problem->size) ||
        slack <= MAX_SLACKS[context->is_thorough])
        (void)problem_add_equation(problem, equation); // it is redundant, and may be omitted
}

static int select_slack(sum_slack slack, bool is_high)
{
    return is_high ? slack.below_max : slack.above_min;
}

// A multiple of a stated equation that can be added to another one.
typedef struct {
    int index, factor;
    int slack; // of their sum
    int gain;  // 0 if there is no such equation
} equation_extension;

// Finds the one of `unused_sources` whose addition to `equation` lowers their joint slack the most,
// because their cells are peers or cancel. It must save more than half of its own slack. `is_high`
// selects the slack below the greatest value, and `slack` is that of `equation`.
static equation_extension find_extension(derivation *context, linear_equation *equation, int slack,
                                         bool is_high, cell_set unused_sources)
{
    equation_extension best = {};
    FOR_CELLS (index, unused_sources) {
        const source_equation *source = &context->sources[index];
        if (!has_any_cell(source->peers & equation->cells))
            continue;
        const bool overlaps = has_any_cell((source->added | source->subtracted) & equation->cells);
        for (int factor = 1; factor >= (overlaps ? -1 : 1); factor -= 2) {
            const int own_slack = select_slack(source->slack, is_high == (factor > 0));
            if (own_slack > MAX_SLACKS[true])
                continue;
            add_source(context, equation, source, factor);
            const int new_slack = select_slack(get_slack(context, equation, &(int){}), is_high);
            add_source(context, equation, source, -factor);
            const int gain = 2 * (slack - new_slack) + own_slack - 1;
            if (gain > best.gain && new_slack <= MAX_SLACKS[true])
                best = (equation_extension){index, factor, new_slack, gain};
        }
    }
    return best;
}

// Extends the stated equation `first_index` greedily, and offers each intermediate sum.
static void derive_from_neighbors(derivation *context, int first_index, bool is_high)
{
    cell_set unused_sources = {};
    for (int index = 0; index < context->source_count; index++)
        add_cell(&unused_sources, index);
    linear_equation equation = {};
    equation_extension next = {first_index, 1,
                               select_slack(context->sources[first_index].slack, is_high), 1};
    while (next.gain && next.slack <= MAX_SLACKS[true] &&
           count_cells(equation.cells) <= MAX_EQUATION_LENGTH) {
        add_source(context, &equation, &context->sources[next.index], next.factor);
        remove_cell(&unused_sources, next.index);
        add_if_useful(context, &equation);
        next = find_extension(context, &equation, next.slack, is_high, unused_sources);
    }
}

// Which equations are subtracted from a block, besides those whose added cells are all inside it.
typedef enum : uint8_t {
    SUBTRACT_INSIDE,      // none
    SUBTRACT_OVERLAPPING, // those that are partly inside
    SUBTRACT_SHORTENING,  // those of them that leave fewer cells than they remove
} subtraction_rule;

// Subtracts equations from that of `block`, by `rule`.
static void derive_from_block(derivation *context, const linear_equation *block,
                              subtraction_rule rule)
{
    linear_equation equation = *block;
    cell_set uncovered = block->cells;
    bool has_source = false;
    // The first pass takes the equations whose added cells are all inside.
    for (int pass = 0; pass < (rule == SUBTRACT_INSIDE ? 1 : 2); pass++)
        for (const source_equation *source = context->sources;
             source < context->sources + context->source_count; source++) {
            const cell_set inside = source->added & uncovered, outside = source->added & ~uncovered;
            if (!has_any_cell(inside) || (pass == 0 && has_any_cell(outside)) ||
                has_any_cell(outside & block->cells))
                continue;
            if (rule == SUBTRACT_SHORTENING &&
                count_cells(inside) <= count_cells(outside | source->subtracted) && pass)
                continue;
            add_source(context, &equation, source, -1);
            uncovered &= ~inside;
            has_source = true;
        }
    context->state->operation_count += 100 + 4 * context->source_count;
    if (has_source)
        add_if_useful(context, &equation);
}

static void derive_from_blocks(derivation *context)
{
    const constraint_set *rules = context->state->problem->rules;
    for (unit_block block = {}; next_unit_block(rules, &block);) {
        linear_equation equation = {.sum = block.unit_count * rules->size * (rules->size + 1) / 2};
        FOR_CELLS (cell, block.cells)
            add_term(context, &equation, cell, 1);
        for (subtraction_rule rule = 0; rule <= SUBTRACT_SHORTENING; rule++)
            derive_from_block(context, &equation, rule);
    }
}

void add_derived_sums(propagator *state, int stated_count, bool is_thorough)
{
    const search_problem *problem = state->problem;
    derivation context;
    context.state = state;
    context.is_thorough = is_thorough;
    context.open_cells = (cell_set){};
    context.source_count = context.known_count = 0;
    for (int cell = 0; cell < problem->rules->cell_count; cell++)
        if (!is_single_bit(state->candidates[cell]))
            add_cell(&context.open_cells, cell);
    for (int index = 0; index < problem->constraint_count; index++) {
        const search_constraint *item = &problem->constraints[index];
        if (!item->coefficients || item->is_disabled)
            continue;
        source_equation source = {.item = item};
        linear_equation equation = {};
        add_source(&context, &equation, &source, 1);
        record_equation(&context, &equation);
        if (index >= stated_count || context.source_count == MAX_SOURCES ||
            !has_any_cell(equation.cells))
            continue;
        FOR_CELLS (cell, equation.cells) {
            add_cell(equation.coefficients[cell] > 0 ? &source.added : &source.subtracted, cell);
            source.peers |= get_grid_peers(problem, cell);
        }
        if (is_thorough)
            source.slack = get_slack(&context, &equation, &(int){});
        context.sources[context.source_count++] = source;
    }
    if (context.source_count)
        derive_from_blocks(&context);
    const int64_t max_operation_count = state->operation_count + MAX_NEIGHBOR_OPERATIONS;
    for (int i = 0; i < 2 * context.source_count && is_thorough &&
                    state->operation_count < max_operation_count;
         i++)
        derive_from_neighbors(&context, i / 2, i % 2);
}

void disable_unused_sums(propagator *state, int stated_count, int conflict_count)
{
    search_problem *problem = state->problem;
    for (int index = stated_count; index < problem->constraint_count; index++) {
        search_constraint *item = &problem->constraints[index];
        if (state->use_counts[index] * (int64_t)CONFLICTS_PER_USE >=
            (int64_t)conflict_count * item->cell_count)
            continue;
        item->is_disabled = true;
        for (int i = 0; i < item->cell_count; i++)
            clear_bit(problem->variables[item->cells[i]].constraints, (unsigned)index);
    }
}
