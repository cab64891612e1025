// The explain command: prints every step to the solution.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/terminal.h"
#include "core/solver/step_iterator.h"

#include <string.h>

static void print_step(int number, const step_iterator *iterator)
{
    static constexpr char INDENTED_NEWLINE[] = "\n     ";
    printf("%3d. %s%s%s: ", number, get_escape_code(TEXT_BOLD), iterator->step.technique,
           get_escape_code(TEXT_PLAIN));
    const char *line = iterator->lines;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        printf("%.*s%s", (int)(end - line), line, INDENTED_NEWLINE);
    fputs(line, stdout);
    if (iterator->eureka[0])
        printf("%sEureka: %s", INDENTED_NEWLINE, iterator->eureka);
    putchar('\n');
}

static void print_steps(const puzzle_state *state)
{
    step_iterator iterator;
    int step_count = 0, max_rating = 0; // in tenths
    const char *hardest_technique = nullptr;
    for (step_iterator_init(&iterator, state); step_iterator_next(&iterator);) {
        print_step(++step_count, &iterator);
        if (iterator.step.rating > max_rating) {
            max_rating = iterator.step.rating;
            hardest_technique = iterator.step.technique;
        }
    }
    if (!hardest_technique) {
        print_styled_line(TEXT_SUCCESS, "The grid is complete: there is nothing to explain.");
        return;
    }
    print_board(state, true);
    const char *plural = step_count == 1 ? "" : "s";
    if (state->constraints->is_classic)
        print_styled_line(TEXT_SUCCESS, "Solved in %d step%s. The hardest: %s (%.1f, %s).",
                          step_count, plural, hardest_technique, max_rating / 10.0,
                          get_rating_name(max_rating / 10.0));
    else
        print_styled_line(TEXT_SUCCESS, "Solved in %d step%s. The hardest: %s.", step_count, plural,
                          hardest_technique);
}

static void print_explanation(const command_context *, const nine_puzzle *puzzle)
{
    print_board(&puzzle->state, false);
    print_unsolved_reason(puzzle);
    if (puzzle->state.status == NINE_SOLVED)
        print_steps(&puzzle->state);
}

static exit_status run_explain(const arguments *args)
{
    return run_jobs(
        args, &(puzzle_handler){.print = print_explanation, .passes_test = has_unique_solution});
}

const command explain_command = {
    .name = "explain",
    .operands = "INPUT...",
    .summary = "explain every step from the current position to the solution",
    .example = "ninesight explain photo.jpg",
    .options = (const option[]){{}},
    .reads_grids = true,
    .run = run_explain,
};
