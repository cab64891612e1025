// One function for each kind of site adds its constraints.
#include "core/inference/drawings/assembly.h"

#include "core/constraints/listed.h"
#include "core/inference/drawings/path_tracing.h"
#include "core/inference/priors.h"

typedef struct {
    const drawing_evidence *evidence;
    const drawing_labeling *labeling;
    assembled_drawings *drawings;
    int malformed_count, spurious_link_count, unusual_count;
    float line_cost;
} drawing_assembler;

static void add_constraint(drawing_assembler *assembler, const constraint_handler *handler,
                           int value, int cell_count, const cell_index cells[])
{
    if (spec_add_constraint(&assembler->drawings->spec,
                            &(constraint_view){handler, value, cell_count, cells}))
        assembler->drawings->rule_flags |= registry_get_rule_flag(handler);
    else
        assembler->malformed_count++;
}

static void add_directed_paths(drawing_assembler *assembler, link_layer layer)
{
    path_list list;
    trace_directed_paths(assembler->labeling, assembler->evidence->size, layer, &list);
    for (int i = 0; i < list.count; i++)
        add_constraint(assembler, layer == LAYER_THERMO ? &thermo_handler : &arrow_handler, 0,
                       list.paths[i].cell_count, list.paths[i].cells);
    assembler->malformed_count += list.malformed_count;
    assembler->spurious_link_count += list.spurious_link_count;
    assembler->unusual_count += list.chain_count;
    assembler->drawings->chain_cells |= list.chain_cells;
}

// The branches of a renban are one set of cells. Appends those of the later paths to the first.
static void merge_branches(path_list *list, int first_index)
{
    drawn_path *first = &list->paths[first_index];
    const drawn_path original = *first;
    cell_set cells = {};
    first->cell_count = 0;
    for (int i = first_index; i < list->count; i++) {
        const drawn_path *branch = i == first_index ? &original : &list->paths[i];
        for (int j = 0; j < branch->cell_count && branch->first_branch == first_index; j++)
            if (!has_cell(cells, branch->cells[j])) {
                add_cell(&cells, branch->cells[j]);
                first->cells[first->cell_count++] = branch->cells[j];
            }
    }
}

static float compute_line_type_cost(const drawing_evidence *evidence, int class_index, int type)
{
    const unsigned named_rules = evidence->named_rules & LINE_RULES, rule = get_line_rule(type);
    const float hue_cost =
        logf(100 / (float)LINE_HUE_PERCENTAGES[type][evidence->classes.hues[class_index]]);
    if (named_rules & rule)
        return hue_cost;
    return hue_cost + get_rule_cost(rule) + (named_rules ? get_odds_cost(TEXT_ERROR_ODDS) : 0);
}

static void add_lines(drawing_assembler *assembler, int class_index)
{
    static const constraint_handler *const HANDLERS[LINE_TYPE_COUNT] = {
        &whisper_handler, &renban_handler, &palindrome_handler};
    const drawing_evidence *evidence = assembler->evidence;
    const uint8_t *values = assembler->labeling->values;
    const int class_type = values[VARIABLE_CLASS_TYPE + class_index];
    path_list list;
    trace_lines(assembler->labeling, evidence->size, &evidence->classes, class_index, &list);
    for (int i = 0; i < list.count; i++) {
        const drawn_path *path = &list.paths[i];
        const int first_cell = list.paths[path->first_branch].cells[0];
        const int type = values[VARIABLE_LINE_TYPE + first_cell]
                             ? values[VARIABLE_LINE_TYPE + first_cell] - 1
                             : class_type;
        add_cell(&assembler->drawings->line_cells, first_cell);
        if (type == LINE_RENBAN && path->first_branch != i)
            continue;
        if (type == LINE_RENBAN)
            merge_branches(&list, i);
        if (evidence->allowed_rules & get_line_rule(type))
            add_constraint(assembler, HANDLERS[type], 0, path->cell_count, path->cells);
        else
            assembler->malformed_count++;
    }
    assembler->malformed_count += list.malformed_count;
    if (list.count)
        assembler->line_cost += compute_line_type_cost(evidence, class_index, class_type);
}

static void add_edge_mark(drawing_assembler *assembler, int axis, int cell)
{
    static const constraint_handler *const HANDLERS[EDGE_MARK_COUNT] = {
        [EDGE_MARK_WHITE_DOT] = &white_dot_handler,
        [EDGE_MARK_BLACK_DOT] = &black_dot_handler,
        [EDGE_MARK_BAR] = &bar_handler,
        [EDGE_MARK_X] = &x_handler,
        [EDGE_MARK_V] = &v_handler,
        [EDGE_MARK_GREATER] = &greater_handler,
        [EDGE_MARK_LESS] = &greater_handler};
    const uint8_t *values = assembler->labeling->values;
    int mark = values[get_edge_variable(axis, cell)];
    if (mark == EDGE_MARK_NONE)
        return;
    if (get_mark_rule(mark) & ~assembler->evidence->allowed_rules)
        mark = EDGE_MARK_BAR;
    else if (get_mark_rule(mark) == RULE_KROPKI && values[VARIABLE_SWAPPED_DOTS])
        mark = EDGE_MARK_WHITE_DOT + EDGE_MARK_BLACK_DOT - mark;
    cell_index cells[2];
    cells[mark == EDGE_MARK_LESS] = (cell_index)cell;
    cells[mark != EDGE_MARK_LESS] =
        (cell_index)get_neighbor_cell(assembler->evidence->size, cell, axis);
    add_constraint(assembler, HANDLERS[mark], 0, 2, cells);
}

static void add_cell_marks(drawing_assembler *assembler, int cell)
{
    const uint8_t *values = assembler->labeling->values;
    const int size = assembler->evidence->size;
    const int parity = values[VARIABLE_PARITY + cell], choice = values[VARIABLE_QUADRUPLE + cell];
    if (parity != PARITY_NONE)
        add_constraint(assembler,
                       (parity == PARITY_ODD) != values[VARIABLE_SWAPPED_PARITY] ? &odd_handler
                                                                                 : &even_handler,
                       0, 1, &(cell_index){(cell_index)cell});
    if (choice)
        add_constraint(assembler, &quadruple_handler,
                       assembler->evidence->texts->quadruples[cell].values[choice - 1], 4,
                       (cell_index[]){(cell_index)cell, (cell_index)(cell + 1),
                                      (cell_index)(cell + size), (cell_index)(cell + size + 1)});
    for (int axis = 0; axis < 2; axis++)
        add_edge_mark(assembler, axis, cell);

    // The labels of a site are independent, so one ambiguous drawing may have got two.
    assembler->unusual_count +=
        parity == PARITY_ODD && (values[get_source_variable(LAYER_THERMO, cell)] ||
                                 values[get_source_variable(LAYER_ARROW, cell)]);
    for (int direction = 0; direction < LINK_DIRECTION_COUNT; direction++) {
        const uint8_t *link = &values[VARIABLE_LINK + direction * MAX_DRAWN_CELLS + cell];
        int layer_count = 0;
        for (size_t layer = 0; layer <= LAYER_LINE; layer++)
            layer_count += link[layer * LAYER_LINK_COUNT];
        assembler->unusual_count += layer_count > 1;
    }
}

// Whether some digits of a row add up to `sum` without the lowest and the highest.
static bool is_sandwich_sum_possible(int size, int sum)
{
    const int total = size * (size - 1) / 2 - 1;
    return sum <= total && sum != 1 && sum != total - 1;
}

static void add_margin_clue(drawing_assembler *assembler, int row, int column)
{
    const uint8_t *values = assembler->labeling->values;
    const int size = assembler->evidence->size, index = get_margin_index(row, column);
    const int clue = values[VARIABLE_MARGIN_CLUE + index];
    if (clue == MARGIN_NONE)
        return;
    const clue_text *text = &assembler->evidence->texts->margins[row + 1][column + 1];
    const int sum = text->values[values[VARIABLE_MARGIN_NUMBER + index]];
    cell_index cells[MAX_SIZE];
    if (clue == MARGIN_SANDWICH) {
        const bool is_column = row < 0 || row == size;
        list_line_cells(size, is_column, is_column ? column : row, cells);
        if (is_sandwich_sum_possible(size, sum))
            add_constraint(assembler, &sandwich_handler, sum, size, cells);
        else
            assembler->malformed_count++;
        return;
    }
    const int direction = 2 * (clue - MARGIN_LITTLE_KILLER) + 1;
    int cell_count = 0;
    for (int cell = (row + DIRECTION_ROW_STEPS[direction]) * size + column +
                    DIRECTION_COLUMN_STEPS[direction];
         cell >= 0; cell = get_cell_in_direction(size, cell, direction))
        cells[cell_count++] = (cell_index)cell;
    if (sum >= cell_count && sum <= size * cell_count)
        add_constraint(assembler, &little_killer_handler, sum, cell_count, cells);
    else
        assembler->malformed_count++;
}

static void add_drawn_constraints(drawing_assembler *assembler)
{
    const int size = assembler->evidence->size;
    add_directed_paths(assembler, LAYER_THERMO);
    add_directed_paths(assembler, LAYER_ARROW);
    for (int i = 0; i < assembler->evidence->classes.count; i++)
        add_lines(assembler, i);
    for (int cell = 0; cell < size * size; cell++)
        add_cell_marks(assembler, cell);
    for (int row = -1; row <= size; row++)
        for (int column = -1; column <= size; column++)
            add_margin_clue(assembler, row, column);
}

// A negative constraint requires marks of its kind.
static void add_undrawn_rules(const drawing_labeling *labeling, assembled_drawings *drawings)
{
    const unsigned marks = drawings->rule_flags;
    const unsigned possible_rules =
        UNDRAWN_RULES | (marks & RULE_KROPKI ? RULE_NEGATIVE_KROPKI : 0) |
        (marks & RULE_XV ? RULE_NEGATIVE_XV : 0) |
        (marks & (RULE_KROPKI | RULE_CONSECUTIVE) ? RULE_NEGATIVE_CONSECUTIVE : 0);
    for (int bit = 0; bit < RULE_FLAG_COUNT; bit++)
        drawings->rule_flags |=
            (unsigned)labeling->values[VARIABLE_RULE + bit] << bit & possible_rules;
    drawings->spec.rule_flags |= drawings->rule_flags;
    const unsigned unsupported_rules =
        find_unsupported_rules(&drawings->spec) & drawings->rule_flags;
    drawings->spec.rule_flags &= ~unsupported_rules;
    drawings->rule_flags &= ~unsupported_rules;
}

// The prior of the lines' rules is a part of their interpretation.
static float compute_rules_cost(const drawing_evidence *evidence, unsigned drawn_rules)
{
    float cost = drawn_rules && !(evidence->named_rules & DRAWN_RULES)
                     ? get_odds_cost(DRAWN_VARIANT_ODDS)
                     : 0;
    for (unsigned rules = drawn_rules & ~evidence->named_rules & ~LINE_RULES; rules;
         rules &= rules - 1)
        cost += get_rule_cost(rules & -rules);
    return cost;
}

void assemble_drawings(const drawing_evidence *evidence, const drawing_labeling *labeling,
                       const puzzle_spec *base_spec, assembled_drawings *drawings)
{
    drawing_assembler assembler = {evidence, labeling, .drawings = drawings};
    drawings->spec = *base_spec;
    drawings->rule_flags = 0;
    drawings->line_cells = drawings->chain_cells = (cell_set){};
    if (evidence->size <= MAX_DRAWN_CONSTRAINT_SIZE)
        add_drawn_constraints(&assembler);
    drawings->is_malformed = assembler.malformed_count > 0;
    drawings->reading_cost =
        labeling->site_cost + compute_rules_cost(evidence, drawings->rule_flags) +
        (float)assembler.malformed_count * get_odds_cost(MALFORMED_DRAWING_ODDS) +
        (float)assembler.spurious_link_count * get_odds_cost(SPURIOUS_LINK_ODDS) +
        (float)assembler.unusual_count * get_odds_cost(UNUSUAL_DRAWING_ODDS);
    drawings->total_cost =
        drawings->reading_cost + labeling->interpretation_cost + assembler.line_cost;
    add_undrawn_rules(labeling, drawings);
}

digit_board assemble_givens(const drawing_evidence *evidence, const drawing_labeling *labeling)
{
    digit_board givens = evidence->given_sets[labeling->values[VARIABLE_ROLES]];
    for (int cell = 0; cell < MAX_DRAWN_CELLS; cell++)
        if (labeling->values[VARIABLE_GIVEN + cell])
            givens.digit[cell] = labeling->values[VARIABLE_GIVEN + cell] - 1;
    return givens;
}
