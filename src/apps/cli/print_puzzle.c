// Prints boards, and sentences about puzzles.
#include "apps/cli/print_puzzle.h"

#include "apps/cli/terminal.h"
#include "apps/cli/variant_board.h"
#include "core/formats/constraint_fix.h"
#include "core/formats/record_rules.h"
#include "core/formats/rule_names.h"
#include "core/puzzle/validator.h"
#include "core/solver/solver.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

constexpr int MIN_CLASSIC_GIVENS = 17; // in a classic puzzle with a unique solution

void print_in_format(const puzzle_state *state, export_content content, text_format format)
{
    const constraint_set *constraints = state->constraints;
    if (!export_puzzle(stdout, state, content, format))
        exit(print_diagnostic(nullptr, "out of memory"));
    char message[EXPORT_MESSAGE_SIZE];
    const export_fidelity fidelity = get_export_fidelity(constraints, format, message);
    if (fidelity == EXPORT_IMPOSSIBLE || (fidelity && content != EXPORT_SOLUTION))
        print_diagnostic(nullptr, "%s", message);
}

void print_variant_name(const constraint_set *constraints)
{
    char name[VARIANT_NAME_SIZE];
    if (constraints->is_classic)
        return;
    const char *variant = format_variant_name(constraints, name);
    printf("%c%s Sudoku", toupper(variant[0]), variant + 1);
    if (spec_count_parts(&constraints->spec) > 1)
        printf(", the %s grid", get_part_name(constraints->spec.part));
    putchar('\n');
}

void print_board(const puzzle_state *state, bool shows_solution)
{
    digit_board board = shows_solution ? state->solution : state_get_board(state);
    if (!state->constraints->is_classic) {
        print_variant_board(state, &board);
        return;
    }
    char text[BOARD_TEXT_SIZE];
    size_t length = board_to_text(state->constraints, &board, TEXT_FORMAT_GRID, text);
    if (state->constraints->spec.symbols.count) {
        fputs(text, stdout);
        return;
    }
    int cell = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '.' && !character_to_digit(text[i])) {
            putchar(text[i]);
            continue;
        }
        text_style style = get_cell_style(state, cell++);
        printf("%s%c%c%s", get_escape_code(style), text[i], get_style_marker(style),
               get_escape_code(TEXT_PLAIN));
        i++; // the marker replaces the following space
    }
}

void print_cell_names(FILE *stream, const constraint_set *constraints, cell_set cells)
{
    int remaining_count = count_cells(cells);
    FOR_CELLS (cell, cells) {
        remaining_count--;
        fprintf(stream, "%s%s", get_cell_name(constraints, cell),
                remaining_count > 1 ? ", "
                : remaining_count   ? " and "
                                    : "");
    }
}

void print_conflicts(const puzzle_state *state)
{
    const digit_board board = state_get_board(state);
    for (constraint_violation violation = {};
         find_next_violation(state->constraints, &board, &violation);) {
        const char *name = violation.name,
                   *symbol = get_symbol_text(state->constraints, violation.digit);
        const constraint_handler *handler = violation.view.handler;
        const bool is_broken_rule = !violation.digit && handler->value_kind != VALUE_SUM;
        printf("%s%s", is_broken_rule ? "conflict with " : "", name);
        if (handler->site > SITE_EDGE && handler->site != SITE_AREA)
            printf(" (%s)", format_constraint_cells(&violation.view, state->constraints->size,
                                                    (char[FIX_TEXT_SIZE]){}));
        if (!violation.digit && !is_broken_rule)
            printf(" does not add up to %d", violation.view.value);
        else if (violation.digit && count_cells(violation.cells) == 2)
            printf(" has %s twice", symbol);
        else if (violation.digit)
            printf(" has %s %d times", symbol, count_cells(violation.cells));
        FOR_CELLS (cell, violation.cells)
            printf("%s%s", cell == get_first_cell(violation.cells) ? ": " : ", ",
                   get_cell_name(state->constraints, cell));
        printf("%s%s\n", is_broken_rule ? ". " : "", is_broken_rule ? handler->description : "");
    }
}

void print_spec_error(const char *verdict, const constraint_set *constraints)
{
    print_styled_line(TEXT_ERROR, "%s: its %s do not form a valid puzzle.", verdict,
                      constraints->spec_error == SPEC_ERROR_CONSTRAINT ? "constraints"
                                                                       : "regions or cages");
}

static void print_ambiguity(const puzzle_state *state)
{
    int count = board_count_filled(&state->givens);
    if (state->constraints->is_classic && count < MIN_CLASSIC_GIVENS)
        printf("A puzzle needs at least %d clues, and this has %d.\n", MIN_CLASSIC_GIVENS, count);

    const cell_set cells = state_find_ambiguous_cells(state);
    printf("Two of the solutions differ in %s", has_any_cell(cells) ? "" : "another grid");
    print_cell_names(stdout, state->constraints, cells);
    puts(".");
}

void print_unsolved_reason(const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    static const char *const REASONS[] = {
        [NINE_CONFLICT] = "Conflict: the clues break the rules.",
        [NINE_NO_SOLUTION] = "No solution: the clues break no rule, but cannot be completed.",
        [NINE_MANY_SOLUTIONS] = "Many solutions: a clue may be missing.",
        [NINE_TOO_HARD] = "Not solved: the search exhausted its budget."};
    if (state->status == NINE_SOLVED)
        return;
    if (state->constraints->spec_error)
        print_spec_error("No solution", state->constraints);
    else
        print_styled_line(TEXT_ERROR, "%s", REASONS[state->status]);
    if (state->status == NINE_MANY_SOLUTIONS)
        print_ambiguity(state);
    print_conflicts(state);
    if (puzzle->result && state_is_confident(state))
        puts("Compare the board with the image, and correct any misread cell, as in "
             "--fix r3c4=7.");
}

void print_corrections(const puzzle_state *state)
{
    FOR_CELLS (cell, state->mistakes)
        if (state->solution.digit[cell])
            printf("%s should be %s, not %s.\n", get_cell_name(state->constraints, cell),
                   get_symbol_text(state->constraints, state->solution.digit[cell]),
                   get_symbol_text(state->constraints, state->entries.digit[cell]));
}

static void print_uncertain_cells(FILE *stream, const puzzle_state *state, const char *fix_prefix)
{
    const cell_set cells = state->uncertain & ~get_uncertain_spec_cells(state->constraints->size,
                                                                        &state->spec_uncertainty);
    if (!has_any_cell(cells))
        return;
    fputs("Unsure of ", stream);
    print_cell_names(stream, state->constraints, cells);
    const char *name = get_cell_name(state->constraints, get_first_cell(cells));
    fprintf(stream, ". Specify the content with --fix %s%s=DIGIT, or %s%s=. if it is empty.\n",
            fix_prefix, name, fix_prefix, name);
}

static void print_uncertain_edges(FILE *stream, const constraint_set *constraints,
                                  const edge_set *edges, const char *edge_name,
                                  const char *fix_prefix)
{
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (cell, edges->after[axis]) {
            const int neighbor = get_neighbor_cell(constraints->size, cell, axis);
            if (neighbor < 0)
                continue;
            const char *first_name = get_cell_name(constraints, cell),
                       *second_name = get_cell_name(constraints, neighbor);
            fprintf(
                stream,
                "Unsure of a %s between %s and %s. Specify it with --fix %s%s-%s=%s, or no-%s.\n",
                edge_name, first_name, second_name, fix_prefix, first_name, second_name, edge_name,
                edge_name);
        }
}

static void print_uncertain_constraints(FILE *stream, const puzzle_state *state,
                                        const char *fix_prefix)
{
    const constraint_set *constraints = state->constraints;
    for (int i = 0; i < constraints->listed_count; i++) {
        if (!state->spec_uncertainty.constraints[constraints->listed_indexes[i]])
            continue;
        const constraint_view view = constraint_set_get_listed(constraints, i);
        char cells[FIX_TEXT_SIZE], fix[FIX_TEXT_SIZE];
        format_constraint_cells(&view, constraints->size, cells);
        fprintf(stream,
                "Unsure of %s at %s. Confirm or correct it with --fix %s%s, or remove it with "
                "%s%s=no-%s.\n",
                view.handler->get_name(&view), cells, fix_prefix,
                format_constraint_fix(&view, constraints->size, fix), fix_prefix, cells,
                view.handler->type_name);
    }
    const cell_set cells = get_uncertain_drawings(&state->spec_uncertainty);
    if (!has_any_cell(cells))
        return;
    fputs("Unsure of a drawing at ", stream);
    print_cell_names(stream, constraints, cells);
    fprintf(stream,
            ". Specify its type, as in --fix %sr1c1-r1c4=thermo, or %s%s=none if it is no rule.\n",
            fix_prefix, fix_prefix, get_cell_name(constraints, get_first_cell(cells)));
}

void print_remarks(FILE *stream, const nine_puzzle *puzzle)
{
    const puzzle_state *state = &puzzle->state;
    if (has_any_cell(puzzle->repaired_cells)) {
        fputs("The rules determined the reading of ", stream);
        print_cell_names(stream, state->constraints, puzzle->repaired_cells);
        fputs(".\n", stream);
    }
    // In a puzzle with several parts, a fix must start with the number of its grid.
    char fix_prefix[sizeof "g9223372036854775807"] = "";
    if (spec_count_parts(&state->constraints->spec) > 1)
        snprintf(fix_prefix, sizeof fix_prefix, "g%" PRId64, puzzle->number);
    const spec_uncertainty *uncertainty = &state->spec_uncertainty;
    print_uncertain_cells(stream, state, fix_prefix);
    print_uncertain_edges(stream, state->constraints, &uncertainty->region_edges, "border",
                          fix_prefix);
    print_uncertain_edges(stream, state->constraints, &uncertainty->cage_edges, "wall", fix_prefix);
    if (has_any_cell(uncertainty->sums)) {
        fputs("Unsure of the sum in ", stream);
        print_cell_names(stream, state->constraints, uncertainty->sums);
        fprintf(stream, ". Specify it with --fix %s%s=SUM:sum.\n", fix_prefix,
                get_cell_name(state->constraints, get_first_cell(uncertainty->sums)));
    }
    print_uncertain_constraints(stream, state, fix_prefix);
    if (puzzle->advice)
        fprintf(stream, "Advice: %s.\n", puzzle->advice);
}
