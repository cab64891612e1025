// The hint command: prints the next step.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/terminal.h"
#include "core/solver/step_iterator.h"

// Prints a line for each row that has empty cells.
static void print_candidates(const constraint_set *constraints, const puzzle_hint *hint)
{
    bool is_line_started = false;
    for (int cell = 0; cell < constraints->cell_count; cell++) {
        if (!hint->filled.digit[cell]) {
            printf("%s%s: %s", is_line_started ? "  " : "", get_cell_name(constraints, cell),
                   hint->candidates[cell] ? "" : "none");
            FOR_DIGITS (digit, hint->candidates[cell])
                printf("%s%s",
                       constraints->size > 9 && digit != get_first_digit(hint->candidates[cell])
                           ? ","
                           : "",
                       get_symbol_text(constraints, digit));
            is_line_started = true;
        }
        if ((cell + 1) % constraints->size == 0 && is_line_started) {
            putchar('\n');
            is_line_started = false;
        }
    }
}

static void print_assumptions(const constraint_set *constraints, const puzzle_hint *hint,
                              int skip_count)
{
    if (hint->iterator.notes.is_partial)
        print_styled_line(TEXT_FAINT, "Your notes are partial, so the hint does not rely on them.");
    if (!has_any_cell(hint->assumed)) {
        if (skip_count && hint->is_found)
            puts("The skipped steps place no digit.");
        return;
    }
    FOR_CELLS (cell, hint->assumed)
        printf("%s%s=%s", cell == get_first_cell(hint->assumed) ? "Taken as placed: " : ", ",
               get_cell_name(constraints, cell),
               get_symbol_text(constraints, hint->filled.digit[cell]));
    puts(".");
}

static void print_step(const hint_options *options, const step_iterator *iterator)
{
    const solver_step *step = &iterator->step;
    bool is_mistake = step_is_correction(step);
    printf("%s%s\n", is_mistake ? "There is a mistake. " : "", iterator->where);
    if (options->level >= HINT_TECHNIQUE && !is_mistake)
        printf(iterator->grid.constraints->is_classic ? "Technique: %s (%.1f).\n"
                                                      : "Technique: %s.\n",
               step->technique, step->rating / 10.0);
    if (options->level == HINT_MOVE)
        print_styled_line(TEXT_BOLD, "%s", iterator->lines);
    if (options->level == HINT_MOVE && iterator->eureka[0])
        printf("Eureka: %s\n", iterator->eureka);
    if (options->level < HINT_MOVE)
        print_styled_line(TEXT_FAINT, "For more, use --level %d.",
                          is_mistake ? HINT_MOVE : (int)options->level + 1);
    else if (!step->digit && !is_mistake)
        print_styled_line(TEXT_FAINT, "If you have done that already, use --skip %d.",
                          options->skip_count + 1);
}

static void print_hint(const command_context *context, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    const hint_options *options = &context->request->drawing.hint;
    if (state->status != NINE_SOLVED || !state_is_confident(state))
        print_board(state, false);
    print_unsolved_reason(puzzle);
    puzzle_hint hint;
    find_hint(&hint, state, options->skip_count);
    if (options->shows_candidates)
        print_candidates(state->constraints, &hint);
    print_assumptions(state->constraints, &hint, options->skip_count);
    if (hint.is_found)
        print_step(options, &hint.iterator);
    else if (state->status == NINE_SOLVED)
        print_styled_line(TEXT_SUCCESS, "No step is left: %s.",
                          options->skip_count ? "those skipped fill the grid"
                                              : "the grid is complete");
}

static exit_status run_hint(const arguments *args)
{
    return run_jobs(args,
                    &(puzzle_handler){.print = print_hint, .passes_test = has_unique_solution});
}

const command hint_command = {
    .name = "hint",
    .operands = "INPUT...",
    .summary = "show a mistake if there is one, or else the easiest next step",
    .example = "ninesight hint --level 1 photo.jpg\n"
               "ninesight hint photo.jpg --candidates -o hint.jpg",
    .options =
        (const option[]){
            DRAWING_OPTIONS("the image with the hint"),
            {"level", 0, "N",
             "show 1: the region, 2: also the technique, 3: also the move (default: 3)"},
            {"skip", 0, "N", "skip N steps that you have made but not written down"},
            {"candidates", 0, nullptr, "also print each cell's candidates, and draw them with -o"},
            {},
        },
    .reads_grids = true,
    .run = run_hint,
};
