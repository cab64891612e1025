// The solve command: prints the solution, or the number of solutions.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/terminal.h"

#include <inttypes.h>

static void print_solution_count(const command_context *, const nine_puzzle *puzzle)
{
    if (has_any_cell(puzzle->state.uncertain))
        puts("unsure");
    else if (puzzle->is_count_stopped)
        puts(get_status_name(NINE_TOO_HARD));
    else
        printf("%" PRIu64 "\n", puzzle->solution_count);
}

static void print_solution_in_format(const command_context *context, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    if (state_is_confident(state) && state->status == NINE_SOLVED)
        print_in_format(state, EXPORT_SOLUTION, context->request->format);
    else
        puts(has_any_cell(state->uncertain) ? "unsure" : get_status_name(state->status));
}

static void print_solution(const command_context *context, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    print_board(state, state->status == NINE_SOLVED);
    if (state->status == NINE_SOLVED)
        print_styled_line(state_is_confident(state) ? TEXT_SUCCESS : TEXT_UNCERTAIN,
                          state_is_confident(state) ? "Solved."
                                                    : "Solved, if the board was read correctly.");
    print_unsolved_reason(puzzle);
    print_corrections(state);
    if (context->request->count) {
        const uint64_t count = puzzle->solution_count;
        const bool is_lower_bound =
            puzzle->is_count_stopped ||
            (count == (uint64_t)context->request->count && state->status == NINE_MANY_SOLUTIONS);
        printf("Solutions: %s%" PRIu64 "%s\n", is_lower_bound ? "at least " : "", count,
               puzzle->is_count_stopped ? " (the search reached its bound)" : "");
    }
}

static exit_status run_solve(const arguments *args)
{
    bool is_machine_readable = has_option(args, "line") || has_option(args, "format");
    puzzle_handler handler = {.print = !is_machine_readable        ? print_solution
                                       : has_option(args, "count") ? print_solution_count
                                                                   : print_solution_in_format,
                              .passes_test = has_unique_solution,
                              .is_machine_readable = is_machine_readable,
                              .prints_placeholders = is_machine_readable};
    return run_jobs(args, &handler);
}

const command solve_command = {
    .name = "solve",
    .operands = "INPUT...",
    .summary = "read, validate and solve puzzles",
    .example = "ninesight solve photo.jpg -o solved.jpg\n"
               "ninesight solve --line puzzles.txt",
    .options =
        (const option[]){
            DRAWING_OPTIONS("the solved image"),
            {"line", 0, nullptr, "print one line per grid: its solution, or else its status"},
            FORMAT_OPTION,
            {"count", 0, "N", "count the solutions up to N; with --line, print only the count"},
            {},
        },
    .reads_grids = true,
    .run = run_solve,
};
