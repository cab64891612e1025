// The storage of a search_problem.
#include "core/solver/general/problem.h"

#include <stdlib.h>
#include <string.h>

// In 8-byte words. The stated constraints of any valid spec and the search fit, and tables use the
// rest. A small puzzle touches little of it.
constexpr size_t ARENA_SIZE = 3 << 17;

search_problem *search_problem_new(const constraint_set *rules)
{
    search_problem *problem = malloc(sizeof *problem + ARENA_SIZE * sizeof *problem->arena);
    if (!problem)
        return nullptr;
    problem->rules = rules;
    problem->size = rules->size;
    problem->variable_count =
        spec_count_parts(&rules->spec) > 1 ? MAX_VARIABLES : rules->cell_count;
    problem->word_count = (problem->variable_count + 63) / 64;
    problem->constraint_count = problem->table_count = 0;
    problem->is_infeasible = rules->spec_error != SPEC_VALID;
    problem->arena_used = 0;
    memset(problem->variables, 0, (size_t)problem->variable_count * sizeof *problem->variables);
    for (int cell = 0; cell < problem->variable_count; cell++)
        problem->initial_candidates[cell] = get_all_digits(rules);
    return problem;
}

void *problem_allocate(search_problem *problem, const void *data, size_t byte_count)
{
    const size_t word_count = (byte_count + sizeof *problem->arena - 1) / sizeof *problem->arena;
    if (word_count > ARENA_SIZE - problem->arena_used)
        return nullptr;
    void *memory = &problem->arena[problem->arena_used];
    problem->arena_used += word_count;
    return data ? memcpy(memory, data, byte_count) : memory;
}

bool problem_add_constraint(search_problem *problem, const search_constraint *item)
{
    const cell_index *cells =
        problem_allocate(problem, item->cells, (size_t)item->cell_count * sizeof *cells);
    if (!cells || problem->constraint_count == MAX_SEARCH_CONSTRAINTS)
        return false;
    const int index = problem->constraint_count++;
    problem->constraints[index] = *item;
    problem->constraints[index].cells = cells;
    for (int i = 0; i < item->cell_count; i++) {
        search_variable *variable = &problem->variables[cells[i]];
        set_bit(variable->constraints, (unsigned)index);
        if (item->kind == SEARCH_UNIT && variable->unit_count < MAX_VARIABLE_UNITS)
            variable->units[variable->unit_count++] = (uint16_t)index;
    }
    return true;
}
