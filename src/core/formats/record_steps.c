// Writes the solving steps, rating and candidates of a record.
#include "core/formats/record_steps.h"

#include "core/formats/record_lists.h"
#include "core/solver/step_iterator.h"

static void write_candidate(json_writer *writer, const constraint_set *constraints, int cell,
                            int digit)
{
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "cell", get_cell_name(constraints, cell));
    json_write_integer(writer, "digit", digit);
    json_end(writer, '}');
}

static void write_candidate_list(json_writer *writer, const char *key,
                                 const constraint_set *constraints,
                                 const digit_set digits[MAX_CELLS])
{
    json_begin(writer, key, '[');
    for (int cell = 0; cell < constraints->cell_count; cell++)
        FOR_DIGITS (digit, digits[cell])
            write_candidate(writer, constraints, cell, digit);
    json_end(writer, ']');
}

static void write_chain_node(json_writer *writer, const char *key,
                             const constraint_set *constraints, const chain_node *node)
{
    json_begin(writer, key, '[');
    FOR_CELLS (cell, node->cells)
        write_candidate(writer, constraints, cell, node->digit);
    json_end(writer, ']');
}

static void write_chain(json_writer *writer, const step_iterator *iterator)
{
    json_begin(writer, "links", '[');
    for (const chain_link *link = iterator->chain.links;
         link < iterator->chain.links + iterator->chain.count; link++) {
        json_begin(writer, nullptr, '{');
        write_chain_node(writer, "from", iterator->grid.constraints, &link->from);
        write_chain_node(writer, "to", iterator->grid.constraints, &link->to);
        json_write_boolean(writer, "strong", link->strong);
        json_end(writer, '}');
    }
    json_end(writer, ']');
    json_write_string(writer, "lines", iterator->lines);
    json_write_string(writer, "eureka", iterator->eureka[0] ? iterator->eureka : nullptr);
}

static void write_step(json_writer *writer, const step_iterator *iterator)
{
    const constraint_set *constraints = iterator->grid.constraints;
    const solver_step *step = &iterator->step;
    digit_set placement[MAX_CELLS] = {};
    placement[step->cell] = digit_to_set(step->digit);
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "technique", step->technique);
    json_write_real(writer, "rating", step->rating / 10.0, 1);
    json_write_string(writer, "where", iterator->where);
    json_write_string(writer, "text", iterator->text);
    write_candidate_list(writer, step->digit ? "place" : "eliminate", constraints,
                         step->digit ? placement : step->eliminate);
    write_candidate_list(writer, "pattern", constraints, step->pattern);
    record_write_cell_names(writer, "cells", constraints, step_iterator_get_region(iterator));
    if (step_is_correction(step))
        json_write_string(writer, "cell", get_cell_name(constraints, step->cell));
    if (iterator->chain.count)
        write_chain(writer, iterator);
    json_end(writer, '}');
}

void record_write_steps(json_writer *writer, const puzzle_state *state, int max_step_count)
{
    step_iterator iterator;
    step_iterator_init(&iterator, state);
    json_begin(writer, "steps", '[');
    while (max_step_count-- > 0 && step_iterator_next(&iterator))
        write_step(writer, &iterator);
    json_end(writer, ']');
}

void record_write_rating(json_writer *writer, const puzzle_state *state)
{
    const bool is_rated = state->status == NINE_SOLVED && state->constraints->is_classic;
    const double rating = state_compute_rating(state);
    if (is_rated)
        json_write_real(writer, "rating", rating, 1);
    else
        json_write_string(writer, "rating", nullptr);
    json_write_string(writer, "difficulty", is_rated ? get_rating_name(rating) : nullptr);
}

void record_write_candidates(json_writer *writer, const puzzle_state *state)
{
    const digit_board board = state_get_board(state);
    digit_set candidates[MAX_CELLS];
    board_compute_candidates(state->constraints, &board, candidates);
    json_begin(writer, "candidates", '[');
    for (int cell = 0; cell < state->constraints->cell_count; cell++)
        record_write_digits(writer, nullptr, candidates[cell]);
    json_end(writer, ']');
}
