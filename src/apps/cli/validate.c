// The validate command: checks a board against the rules.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/terminal.h"

static void print_validity(const command_context *context, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    bool requires_complete = has_option(context->args, "complete");
    int empty_count = state_count_empty(state);
    print_board(state, false);
    if (state->constraints->spec_error) {
        print_spec_error("Invalid", state->constraints);
    } else if (has_any_cell(state->conflicting)) {
        print_styled_line(TEXT_ERROR, "Invalid: the board breaks the rules.");
        print_conflicts(state);
    } else if (empty_count == 0) {
        print_styled_line(
            TEXT_SUCCESS,
            state->constraints->is_classic
                ? "Valid and complete: every row, column and box holds all nine symbols."
                : "Valid and complete: every cell is filled, and no rule is broken.");
    } else if (requires_complete) {
        print_styled_line(TEXT_ERROR, "Incomplete: no rule is broken, but %d %s empty.",
                          empty_count, empty_count == 1 ? "cell is" : "cells are");
    } else {
        print_styled_line(TEXT_SUCCESS, state->constraints->is_classic
                                            ? "Valid: no symbol repeats in a row, column or box."
                                            : "Valid: no rule is broken.");
        if (state->status == NINE_NO_SOLUTION)
            puts("Even so, it has no solution.");
    }
}

static bool is_board_accepted(const command_context *context, const puzzle_state *state)
{
    return state_is_valid(state) &&
           (state_count_empty(state) == 0 || !has_option(context->args, "complete"));
}

static exit_status run_validate(const arguments *args)
{
    return run_jobs(args,
                    &(puzzle_handler){.print = print_validity, .passes_test = is_board_accepted});
}

const command validate_command = {
    .name = "validate",
    .operands = "INPUT...",
    .summary = "check that a board violates no rule",
    .example = "ninesight validate board.txt\n"
               "ninesight validate --complete photo.jpg -o conflicts.jpg",
    .options =
        (const option[]){
            DRAWING_OPTIONS("the image with conflicts marked"),
            {"complete", 0, nullptr, "also require that every cell is filled"},
            {},
        },
    .reads_grids = true,
    .run = run_validate,
};
