// Prints a board that does not have classic rules to the terminal.
#include "apps/cli/variant_board.h"

#include "core/constraints/registry.h"
#include "core/formats/constraint_fix.h"
#include "core/formats/sumless_cages.h"

#include <string.h>

constexpr int TERMINAL_WIDTH = 80;

typedef struct {
    const constraint_set *constraints;
    edge_set edges;
    bool has_sums;         // `edges` are those of cages, and sums are printed in the top edges
    bool has_only_boxes;   // lines between rows that have no edge are omitted
    int symbol_width;      // in terminal columns
    cell_set marked_cells; // cells of units other than rows, columns, boxes and regions
} board_diagram;

text_style get_cell_style(const puzzle_state *state, int cell)
{
    if (has_cell(state->uncertain, cell))
        return TEXT_UNCERTAIN;
    if (has_cell(state->mistakes, cell) ||
        (has_cell(state->conflicting, cell) && state->status != NINE_SOLVED))
        return TEXT_ERROR;
    return state->givens.digit[cell]    ? TEXT_BOLD
           : state->entries.digit[cell] ? TEXT_PLAIN
                                        : TEXT_SOLUTION;
}

// Returns the width of `symbol` in terminal columns. An emoji or an ideograph takes two.
static int get_symbol_width(const char *symbol)
{
    const size_t length = strlen(symbol);
    return length > 2 || (length == 2 && (unsigned char)*symbol < 0x80) ? 2 : 1;
}

// Returns whether there is an edge to the left of (`axis` 0) or above (1) the cell at `row` and
// `column`, which may be outside the grid.
static bool has_edge(const board_diagram *diagram, int row, int column, int axis)
{
    const int size = diagram->constraints->size, line = axis ? row : column,
              offset = axis ? column : row;
    if (offset < 0 || offset >= size)
        return false;
    return line == 0 || line == size ||
           has_cell(diagram->edges.after[axis], row * size + column - (axis ? size : 1));
}

static char get_corner_character(const board_diagram *diagram, int row, int column)
{
    const bool has_horizontal =
        has_edge(diagram, row, column - 1, 1) || has_edge(diagram, row, column, 1);
    const bool has_vertical =
        has_edge(diagram, row - 1, column, 0) || has_edge(diagram, row, column, 0);
    return (char)(has_horizontal && has_vertical ? '+'
                  : has_horizontal               ? '-'
                  : has_vertical                 ? '|'
                                                 : ' ');
}

static void print_edges_above(const board_diagram *diagram, int row)
{
    const int size = diagram->constraints->size;
    if (diagram->has_only_boxes && row % diagram->constraints->box_height)
        return;
    for (int column = 0; column < size; column++) {
        const int sum = diagram->has_sums && row < size
                            ? diagram->constraints->spec.sums[row * size + column]
                            : 0;
        putchar(get_corner_character(diagram, row, column));
        for (int width = sum ? printf("%d", sum) : 0; width < diagram->symbol_width + 2; width++)
            putchar(has_edge(diagram, row, column, 1) ? '-' : ' ');
    }
    puts("+");
}

static void print_row(const board_diagram *diagram, const puzzle_state *state,
                      const digit_board *board, int row)
{
    const constraint_set *constraints = diagram->constraints;
    for (int column = 0, cell = row * constraints->size; column < constraints->size;
         column++, cell++) {
        const char *symbol = get_symbol_text(constraints, board->digit[cell]);
        const text_style style = get_cell_style(state, cell);
        printf("%c%c%*s%s%s%c%s", has_edge(diagram, row, column, 0) ? '|' : ' ',
               has_cell(diagram->marked_cells, cell) ? '*' : ' ',
               diagram->symbol_width - get_symbol_width(symbol), "", get_escape_code(style), symbol,
               get_style_marker(style), get_escape_code(TEXT_PLAIN));
    }
    puts("|");
}

static void print_diagram(const board_diagram *diagram, const puzzle_state *state,
                          const digit_board *board)
{
    for (int row = 0; row < diagram->constraints->size; row++) {
        print_edges_above(diagram, row);
        print_row(diagram, state, board, row);
    }
    print_edges_above(diagram, diagram->constraints->size);
}

// Returns whether the diagram marks the cells of `unit`. Disjoint groups would cover the grid.
static bool is_marked_unit(const cell_group *unit)
{
    return unit->type == GROUP_DIAGONAL || unit->type == GROUP_WINDOW;
}

// Prints a legend such as "A * marks the diagonals and windows."
static void print_legend(const constraint_set *constraints)
{
    int counts[GROUP_CAGE] = {};
    for (int i = 0; i < constraints->unit_count; i++)
        counts[constraints->groups[i].type]++;
    const int diagonal_count = counts[GROUP_DIAGONAL];
    print_styled_line(TEXT_FAINT, "A * marks the %s%s%s.",
                      diagonal_count > 1 ? "diagonals"
                      : diagonal_count   ? "diagonal"
                                         : "",
                      diagonal_count && counts[GROUP_WINDOW] ? " and " : "",
                      counts[GROUP_WINDOW] ? "windows" : "");
}

// Prints the constraints that the diagram does not show, each as the fix that adds it.
static void print_listed_constraints(const puzzle_spec *spec)
{
    int column = 0;
    for (int i = 0; i < spec->constraints.count; i++) {
        const constraint_view view = constraint_list_get(&spec->constraints, i);
        if (registry_get_rule_flag(view.handler) & ~spec->rule_flags ||
            !constraint_view_is_valid(&view, spec->size))
            continue;
        char text[FIX_TEXT_SIZE];
        const int length = (int)strlen(format_constraint_fix(&view, spec->size, text));
        if (!column)
            column = printf("Constraints:");
        else if (column + 1 + length > TERMINAL_WIDTH)
            column = printf("\n ") - 1;
        column += printf(" %s", text);
    }
    if (column)
        putchar('\n');
}

void print_variant_board(const puzzle_state *state, const digit_board *board)
{
    const constraint_set *constraints = state->constraints;
    const unsigned rule_flags = constraints->spec.rule_flags;
    board_diagram diagram = {constraints, spec_get_border_edges(&constraints->spec),
                             .has_only_boxes = !(rule_flags & RULE_JIGSAW), .symbol_width = 1};
    puzzle_spec spec = constraints->spec;
    convert_cages_to_edges(&spec, nullptr, ~(cell_set){});
    for (int i = 0; i < constraints->unit_count; i++)
        if (is_marked_unit(&constraints->groups[i]))
            diagram.marked_cells |= group_get_cells(&constraints->groups[i]);
    for (int digit = 1; digit <= constraints->size; digit++)
        if (get_symbol_width(get_symbol_text(constraints, digit)) > 1)
            diagram.symbol_width = 2;
    cell_set caged_cells = {};
    for (int i = constraints->unit_count; i < constraints->group_count; i++)
        caged_cells |= group_get_cells(&constraints->groups[i]);
    // One diagram can show only one set of edges, so a jigsaw killer needs two. So does a grid with
    // a few cages, in which the boxes would be hard to see.
    if (rule_flags & RULE_JIGSAW || !(rule_flags & RULE_KILLER) ||
        2 * count_cells(caged_cells) < constraints->cell_count)
        print_diagram(&diagram, state, board);
    if (rule_flags & RULE_KILLER) {
        diagram.edges = spec.cage_edges;
        diagram.has_sums = true;
        diagram.has_only_boxes = false;
        print_diagram(&diagram, state, board);
    }
    if (has_any_cell(diagram.marked_cells))
        print_legend(constraints);
    print_listed_constraints(&spec);
}
