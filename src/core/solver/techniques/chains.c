// Chains and forcing chains: assume a literal and derive a contradiction. The shortest such proof
// is selected.
#include "core/solver/techniques/proof_bounds.h"
#include "core/solver/techniques/techniques.h"

#include <string.h>

// Searches `graph` for one type of proof that its assumption is false. Returns the number of
// literals in the proof, or 0 if there is none. If `step` is not nullptr, also writes the proof's
// explanation, pattern and links to it.
typedef int proof_finder(const candidate_grid *grid, const implication_graph *graph,
                         solver_step *step);

// Returns the tenths that a chain's length adds to its rating. Sudoku Explainer adds one each time
// that the length grows by about 40%.
static int get_length_rating_increment(int literal_count)
{
    int tenths = 0;
    for (int bound = 4; literal_count - 2 > bound; tenths++)
        bound = tenths % 2 ? bound * 4 / 3 : bound * 3 / 2;
    return tenths;
}

static void explain_literal(solver_step *step, const char *prefix, candidate_literal literal)
{
    append_format(&step->explanation,
                  is_positive_literal(literal) ? "{text}{cell} is {digit}"
                                               : "{text}{cell} is not {digit}",
                  prefix, get_literal_cell(literal), get_literal_digit(literal));
}

static void add_literal_to_pattern(solver_step *step, candidate_literal literal)
{
    step->pattern[get_literal_cell(literal)] |= digit_to_set(get_literal_digit(literal));
}

static void link_literals(solver_step *step, candidate_literal from, candidate_literal to)
{
    if (step && step->chain)
        chain_add_link(step->chain,
                       (chain_node){cell_to_set(get_literal_cell(from)), get_literal_digit(from)},
                       (chain_node){cell_to_set(get_literal_cell(to)), get_literal_digit(to)},
                       is_positive_literal(to));
}

static void explain_placement(solver_step *step, int unit)
{
    append_format(&step->explanation,
                  unit == NO_UNIT ? " (its last digit)" : " (the last place in {unit})", unit);
}

// Explains the contrapositive of the path from the assumption to `end`: from the negation of `end`
// to the negation of the assumption.
static void explain_path(const candidate_grid *grid, solver_step *step,
                         const implication_graph *graph, candidate_literal end)
{
    explain_literal(step, "Suppose that ", negate_literal(end));
    add_literal_to_pattern(step, end);
    for (candidate_literal literal = end, cause;
         (cause = graph->derivations[literal].cause) != NO_LITERAL; literal = cause) {
        explain_literal(step, literal == end ? ".\nThen " : ",\nso ", negate_literal(cause));
        const unit_set shared_units =
            grid->cell_units[get_literal_cell(literal)] & grid->cell_units[get_literal_cell(cause)];
        if (is_positive_literal(literal))
            explain_placement(step, graph->derivations[literal].unit);
        else if (shared_units && get_literal_cell(literal) != get_literal_cell(cause))
            append_format(&step->explanation, " (it shares {unit})", __builtin_ctzll(shared_units));
        add_literal_to_pattern(step, cause);
        link_literals(step, negate_literal(literal), negate_literal(cause));
    }
    append_format(&step->explanation, ".\n");
}

// A single chain from the assumption to its own negation.
static int prove_by_chain(const candidate_grid *grid, const implication_graph *graph,
                          solver_step *step)
{
    if (graph->conflict == NO_LITERAL)
        return 0;
    if (step) {
        explain_path(grid, step, graph, graph->conflict);
        append_format(&step->explanation, "That contradicts itself.");
    }
    return graph->derivations[graph->conflict].length;
}

// Candidates of which one must be true: all those of a cell, or those of one digit in a unit.
typedef struct {
    cell_set cells;
    digit_set digits;
    int literal_count; // total length of the paths that eliminate them
} case_split;

// Replaces `*best` if `graph`, which eliminates all of `digits` from all of `cells`, does so by
// shorter paths.
static void update_best_split(const implication_graph *graph, cell_set cells, digit_set digits,
                              case_split *best)
{
    int literal_count = 0;
    FOR_DIGITS (digit, digits)
        FOR_CELLS (cell, cells)
            literal_count += graph->derivations[make_literal(cell, digit, false)].length;
    if (literal_count > 0 && (best->literal_count == 0 || literal_count < best->literal_count))
        *best = (case_split){cells, digits, literal_count};
}

// A cell or unit forcing chain: the assumption eliminates every candidate of a case_split.
static int prove_by_cases(const candidate_grid *grid, const implication_graph *graph,
                          solver_step *step)
{
    case_split best = {};
    cell_set remaining_cells[MAX_SIZE + 1];
    memcpy(remaining_cells, grid->cells_by_digit, sizeof remaining_cells);
    FOR_CELLS (cell, grid->empty) {
        const digit_set eliminated_digits = graph->implied.digits[false][cell];
        if (eliminated_digits == grid->candidates[cell])
            update_best_split(graph, cell_to_set(cell), eliminated_digits, &best);
        FOR_DIGITS (digit, eliminated_digits)
            remove_cell(&remaining_cells[digit], cell);
    }
    for (int digit = 1; digit <= grid->size; digit++)
        for (int unit = 0; unit < grid->unit_count; unit++)
            if (!has_any_cell(remaining_cells[digit] & grid->units[unit]) &&
                grid->position_masks[unit][digit - 1])
                update_best_split(graph, grid->cells_by_digit[digit] & grid->units[unit],
                                  digit_to_set(digit), &best);
    if (step) {
        append_format(&step->explanation, "{cells|} must be {digits|}.\n", best.cells, best.digits);
        FOR_DIGITS (digit, best.digits)
            FOR_CELLS (cell, best.cells)
                explain_path(grid, step, graph, make_literal(cell, digit, false));
        append_format(&step->explanation, "Every case ends alike.");
    }
    return best.literal_count;
}

// Adds `literal` and the literals on which it depends to `antecedents`, and returns how many were
// not already there. If `step` is not nullptr, also adds their links to its chain.
static int mark_antecedents(const candidate_grid *grid, const implication_graph *graph,
                            candidate_literal literal, literal_set *antecedents, solver_step *step)
{
    if (has_literal(antecedents, literal))
        return 0;
    add_literal(antecedents, literal);
    const literal_derivation *derivation = &graph->derivations[literal];
    int cell = get_literal_cell(literal), digit = get_literal_digit(literal), count = 1;
    if (derivation->cause == NO_LITERAL)
        return count;
    if (!is_positive_literal(literal)) {
        count += mark_antecedents(grid, graph, derivation->cause, antecedents, step);
        link_literals(step, derivation->cause, literal);
        return count;
    }
    bool is_naked_single = derivation->unit == NO_UNIT;
    cell_set cells = is_naked_single ? cell_to_set(cell)
                                     : grid->cells_by_digit[digit] & grid->units[derivation->unit] &
                                           ~cell_to_set(cell);
    FOR_DIGITS (other_digit, is_naked_single ? grid->candidates[cell] & ~digit_to_set(digit)
                                             : digit_to_set(digit))
        FOR_CELLS (other_cell, cells) {
            count += mark_antecedents(grid, graph, make_literal(other_cell, other_digit, false),
                                      antecedents, step);
            link_literals(step, make_literal(other_cell, other_digit, false), literal);
        }
    return count;
}

static void explain_net(solver_step *step, const implication_graph *graph,
                        const literal_set *antecedents)
{
    explain_literal(step, "Suppose that ", graph->order[0]);
    const char *prefix = ".\nThen ";
    for (int i = 1; i < graph->count; i++) {
        candidate_literal literal = graph->order[i];
        if (!has_literal(antecedents, literal) || !is_positive_literal(literal))
            continue;
        explain_literal(step, prefix, literal);
        explain_placement(step, graph->derivations[literal].unit);
        add_literal_to_pattern(step, literal);
        prefix = ",\n";
    }
    candidate_literal first_placement =
        make_literal(get_literal_cell(graph->conflict), get_literal_digit(graph->conflict), true);
    candidate_literal second_placement = graph->derivations[negate_literal(first_placement)].cause;
    if (get_literal_cell(first_placement) == get_literal_cell(second_placement))
        append_format(&step->explanation, ".\nBut {cell} cannot be both {digit} and {digit}.",
                      get_literal_cell(first_placement), get_literal_digit(second_placement),
                      get_literal_digit(first_placement));
    else
        append_format(&step->explanation, ".\nBut {cell} and {cell} cannot both be {digit}.",
                      get_literal_cell(second_placement), get_literal_cell(first_placement),
                      get_literal_digit(first_placement));
}

// A forcing net: the assumption implies both a literal and its negation.
static int prove_by_net(const candidate_grid *grid, const implication_graph *graph,
                        solver_step *step)
{
    if (graph->conflict == NO_LITERAL)
        return 0;
    literal_set antecedents = {}, negation_antecedents = {};
    int literal_count = mark_antecedents(grid, graph, graph->conflict, &antecedents, step) +
                        mark_antecedents(grid, graph, negate_literal(graph->conflict),
                                         &negation_antecedents, nullptr);
    if (step) {
        mark_antecedents(grid, graph, negate_literal(graph->conflict), &antecedents, step);
        if (step->chain)
            step->chain->is_net = true;
        explain_net(step, graph, &antecedents);
    }
    return literal_count;
}

// Writes the false literal of each candidate that `technique` uses. Returns their number.
static int list_assumptions(const candidate_grid *grid, const solver_technique *technique,
                            bounded_assumption assumptions[])
{
    const digit_set digits =
        technique->digit ? digit_to_set(technique->digit) : get_all_digits(grid->constraints);
    int count = 0;
    FOR_CELLS (cell, grid->empty & ~technique->skipped_cells)
        FOR_DIGITS (digit, grid->candidates[cell] & digits)
            assumptions[count++] = (bounded_assumption){
                .literal = (int16_t)make_literal(cell, digit, digit != grid->solution.digit[cell])};
    return count;
}

static proof_finder *const PROOF_FINDERS[] = {[PROOF_BY_CHAIN] = prove_by_chain,
                                              [PROOF_BY_CASES] = prove_by_cases,
                                              [PROOF_BY_NET] = prove_by_net};

// Returns the false literal that has the shortest proof, and the lowest of those; or NO_LITERAL.
// Only chains refute negative literals, which places a digit.
static candidate_literal find_best_assumption(const candidate_grid *grid,
                                              const solver_technique *technique, proof_type type,
                                              implication_graph *graph)
{
    bounded_assumption assumptions[LITERAL_COUNT / 2];
    const int count = list_assumptions(grid, technique, assumptions);
    if (!has_any_cell(technique->skipped_cells))
        compute_proof_bounds(grid, type, technique->parameter, assumptions, count);
    int first_index = 0; // the lowest bound is tried first, so that it rules out the others
    for (int i = 1; i < count; i++)
        if (assumptions[i].min_literal_count < assumptions[first_index].min_literal_count)
            first_index = i;
    candidate_literal best = NO_LITERAL;
    int min_literal_count = LITERAL_COUNT;
    for (int i = 0; i < count; i++) {
        const bounded_assumption *assumption = &assumptions[(first_index + i) % count];
        const int max_count = min_literal_count - (assumption->literal > best);
        if (assumption->min_literal_count > max_count ||
            (!is_positive_literal(assumption->literal) && type != PROOF_BY_CHAIN))
            continue;
        compute_implications(grid, assumption->literal, technique->parameter, max_count, graph);
        const int literal_count = PROOF_FINDERS[type](grid, graph, nullptr);
        if (literal_count > 0 && literal_count <= max_count) {
            min_literal_count = literal_count;
            best = assumption->literal;
        }
    }
    return best;
}

// Stores the shortest proof of `type` in `step`.
static bool find_shortest_proof(const candidate_grid *grid, const solver_technique *technique,
                                proof_type type, solver_step *step)
{
    implication_graph graph;
    const candidate_literal best = find_best_assumption(grid, technique, type, &graph);
    if (best == NO_LITERAL)
        return false;
    compute_implications(grid, best, technique->parameter, LITERAL_COUNT, &graph);
    const int literal_count = PROOF_FINDERS[type](grid, &graph, step);
    int cell = get_literal_cell(best), digit = get_literal_digit(best);
    step->pattern[cell] &= (digit_set)~digit_to_set(digit);
    if (is_positive_literal(best))
        step->eliminate[cell] = digit_to_set(digit);
    else
        step_place(step, cell, digit);
    return step_finish(step, technique->name,
                       technique->rating + get_length_rating_increment(literal_count),
                       unit_to_set(get_box_unit(grid, cell)));
}

bool find_chain(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    return find_shortest_proof(grid, technique, PROOF_BY_CHAIN, step);
}

bool find_multiple_chains(const candidate_grid *grid, const solver_technique *technique,
                          solver_step *step)
{
    return find_shortest_proof(grid, technique, PROOF_BY_CASES, step);
}

bool find_dynamic_chain(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    return find_shortest_proof(grid, technique, PROOF_BY_NET, step);
}
