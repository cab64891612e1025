// The rate command: prints each puzzle's difficulty.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "core/solver/step_iterator.h"

static void print_rating(const command_context *, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    if (state->status != NINE_SOLVED) {
        puts(get_status_name(state->status));
        return;
    }
    if (!state->constraints->is_classic) {
        puts("unrated");
        return;
    }
    double rating = state_compute_rating(state);
    printf("%.1f %s\n", rating, get_rating_name(rating));
}

static exit_status run_rate(const arguments *args)
{
    puzzle_handler handler = {.print = print_rating,
                              .passes_test = has_unique_solution,
                              .is_machine_readable = true,
                              .prints_placeholders = true};
    return run_jobs(args, &handler);
}

const command rate_command = {
    .name = "rate",
    .operands = "INPUT...",
    .summary = "print each puzzle's difficulty on the Sudoku Explainer scale",
    .example = "ninesight rate photo.jpg\n"
               "ninesight rate puzzles.txt | sort -n",
    .options = (const option[]){{}},
    .reads_grids = true,
    .run = run_rate,
};
