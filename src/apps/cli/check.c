// The check command: evaluates the player's entries.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/terminal.h"

static void print_possible_mistakes(const puzzle_state *state)
{
    const int count = count_cells(state->possible_mistakes);
    printf("%s%d possible mistake%s: ", get_escape_code(TEXT_UNCERTAIN), count,
           count == 1 ? "" : "s");
    print_cell_names(stdout, state->constraints, state->possible_mistakes);
    printf(" would be wrong as read, but may be misread.%s\n", get_escape_code(TEXT_PLAIN));
}

static void print_verdict(const puzzle_state *state)
{
    int empty_count = state_count_empty(state);
    bool uses_only_rules = state->roles_unknown || state->status != NINE_SOLVED;
    const char *caveat = state_is_confident(state) ? "" : ", apart from the doubtful cells";
    text_style success_style = state_is_confident(state) ? TEXT_SUCCESS : TEXT_UNCERTAIN;
    if (state->verdict == NINE_MISTAKES) {
        printf("%sMistakes in ", get_escape_code(TEXT_ERROR));
        print_cell_names(stdout, state->constraints, state->mistakes);
        printf(".%s\n", get_escape_code(TEXT_PLAIN));
    } else if (state->verdict == NINE_CORRECT) {
        print_styled_line(success_style, "Correct: the grid is complete and right%s.", caveat);
    } else if (state->verdict == NINE_UNFINISHED) {
        print_styled_line(success_style, "Unfinished: %s so far%s, with %d cell%s left.",
                          uses_only_rules ? "no entry breaks a rule" : "right", caveat, empty_count,
                          empty_count == 1 ? "" : "s");
    } else if (empty_count == 0 && !uses_only_rules) {
        print_styled_line(
            success_style,
            "Blank: there are no entries, but the clues fill the grid and break no rule.");
    } else {
        print_styled_line(TEXT_PLAIN, "Blank: there are no entries to check.");
    }
}

static void print_check(const command_context *context, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    bool shows_solution = has_option(context->args, "reveal") && state->status == NINE_SOLVED;
    print_board(state, shows_solution);
    if (state->roles_unknown) {
        puts("Clues and entries could not be distinguished, so only the rules are checked.");
        print_conflicts(state);
        if (state->status == NINE_NO_SOLUTION)
            print_styled_line(TEXT_ERROR,
                              "No solution: the grid cannot be completed, so some digit is wrong.");
    } else if (state->status != NINE_SOLVED) {
        print_unsolved_reason(puzzle);
        if (state->verdict != NINE_BLANK)
            puts("Without a unique solution, the entries are checked only against the rules.");
    }
    if (state->verdict == NINE_MISTAKES || !has_any_cell(state->possible_mistakes))
        print_verdict(state);
    if (has_any_cell(state->possible_mistakes))
        print_possible_mistakes(state);
    if (shows_solution)
        print_corrections(state);
}

static bool has_no_mistakes(const command_context *, const puzzle_state *state)
{
    return state->status == NINE_SOLVED && state->verdict != NINE_MISTAKES;
}

static exit_status run_check(const arguments *args)
{
    puzzle_handler handler = {.print = print_check,
                              .passes_test = has_no_mistakes,
                              .style = has_option(args, "reveal") ? "reveal" : nullptr};
    return run_jobs(args, &handler);
}

const command check_command = {
    .name = "check",
    .operands = "INPUT...",
    .summary = "check the player's entries, without revealing the solution",
    .example = "ninesight check photo.jpg -o marked.jpg\n"
               "ninesight check photo.jpg --fix r3c4=7 --reveal",
    .options =
        (const option[]){
            DRAWING_OPTIONS("the annotated image"),
            {"reveal", 0, nullptr, "also show the solution"},
            {},
        },
    .reads_grids = true,
    .run = run_check,
};
