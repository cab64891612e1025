// Enumerates and applies moves.
#include "core/inference/drawings/moves.h"

#include "core/inference/k_best_search.h"
#include "core/inference/priors.h"

typedef struct {
    const drawing_evidence *evidence;
    const drawing_labeling *labeling;
    move_list *list;
} move_lister;

typedef struct {
    link_layer layer;
    int cell, direction;
} link_position;

static link_position get_link_position(int variable)
{
    const int offset = variable - VARIABLE_LINK;
    return (link_position){(link_layer)(offset / LAYER_LINK_COUNT), offset % MAX_DRAWN_CELLS,
                           offset % LAYER_LINK_COUNT / MAX_DRAWN_CELLS};
}

static void add_link(const drawing_evidence *evidence, int variable, drawing_labeling *labeling)
{
    link_position link = get_link_position(variable);
    for (int end = 0; end < 2; end++) {
        const unsigned others =
            get_link_directions(labeling, evidence->size, link.layer, link.cell) &
            ~(1U << link.direction);
        if (is_single_bit(others) &&
            !(link.layer < LAYER_LINE &&
              labeling->values[get_source_variable(link.layer, link.cell)]))
            set_variable(&evidence->costs, labeling,
                         get_joint_variable(link.cell, link.direction, __builtin_ctz(others)), 1);
        link.cell = get_cell_in_direction(evidence->size, link.cell, link.direction);
        link.direction = get_opposite_direction(link.direction);
    }
    set_variable(&evidence->costs, labeling, variable, 1);
}

static void find_connected_cells(const drawing_labeling *labeling, int size, link_layer layer,
                                 int cell, cell_set *cells)
{
    if (has_cell(*cells, cell))
        return;
    add_cell(cells, cell);
    FOR_DIRECTIONS (direction, get_link_directions(labeling, size, layer, cell))
        find_connected_cells(labeling, size, layer, get_cell_in_direction(size, cell, direction),
                             cells);
}

// Gives the paths through `cells` their most probable source if they have none, and arrows a head
// at every other end.
static void add_path_ends(const drawing_evidence *evidence, link_layer layer, cell_set cells,
                          drawing_labeling *labeling)
{
    const variable_costs *costs = &evidence->costs;
    int source_cell = get_first_cell(cells);
    FOR_CELLS (cell, cells)
        if (costs->log_odds[get_source_variable(layer, cell)] >
            costs->log_odds[get_source_variable(layer, source_cell)])
            source_cell = cell;
    set_variable(costs, labeling, get_source_variable(layer, source_cell), 1);
    if (labeling->values[VARIABLE_PARITY + source_cell] == PARITY_ODD)
        set_variable(costs, labeling, VARIABLE_PARITY + source_cell, PARITY_NONE);
    FOR_CELLS (cell, cells) {
        const unsigned directions = get_link_directions(labeling, evidence->size, layer, cell);
        if (layer == LAYER_ARROW && is_single_bit(directions) &&
            !labeling->values[get_source_variable(layer, cell)])
            set_variable(costs, labeling, get_head_variable(cell, __builtin_ctz(directions)), 1);
    }
}

static void relabel_links(const drawing_evidence *evidence, link_position link,
                          link_layer target_layer, drawing_labeling *labeling)
{
    const variable_costs *costs = &evidence->costs;
    const int size = evidence->size;
    cell_set cells = {};
    find_connected_cells(labeling, size, link.layer, link.cell, &cells);
    FOR_CELLS (cell, cells) {
        if (link.layer < LAYER_LINE)
            set_variable(costs, labeling, get_source_variable(link.layer, cell), 0);
        FOR_DIRECTIONS (direction, get_link_directions(labeling, size, link.layer, cell)) {
            set_variable(costs, labeling, get_link_variable(size, link.layer, cell, direction), 0);
            if (target_layer < LAYER_COUNT)
                set_variable(costs, labeling,
                             get_link_variable(size, target_layer, cell, direction), 1);
        }
    }
    if (target_layer < LAYER_LINE)
        add_path_ends(evidence, target_layer, cells, labeling);
}

// Returns the rule of a value of a variable from VARIABLE_PARITY on, or 0 if it has none.
static unsigned get_value_rule(int variable, int value)
{
    if (!value || variable >= VARIABLE_MARGIN_NUMBER)
        return 0;
    if (variable >= VARIABLE_MARGIN_CLUE)
        return value == MARGIN_SANDWICH ? RULE_SANDWICH : RULE_LITTLE_KILLER;
    if (variable >= VARIABLE_QUADRUPLE)
        return RULE_QUADRUPLE;
    return variable >= VARIABLE_EDGE_MARK ? get_mark_rule(value) : RULE_ODD_EVEN;
}

// Each site takes its best value of another rule, so that chevrons that resemble a V all change.
static void remove_rule(const variable_costs *costs, unsigned rule_flag, drawing_labeling *labeling)
{
    for (int variable = VARIABLE_PARITY; variable < VARIABLE_COUNT; variable++) {
        if (get_value_rule(variable, labeling->values[variable]) != rule_flag)
            continue;
        int best = 0;
        for (int value = 1; value < MAX_VALUE_COUNT; value++)
            if (get_value_rule(variable, value) != rule_flag &&
                get_value_cost(costs, variable, value) < get_value_cost(costs, variable, best))
                best = value;
        set_variable(costs, labeling, variable, best);
    }
}

void apply_move(const drawing_evidence *evidence, labeling_move move, drawing_labeling *labeling)
{
    switch (move.type) {
    case MOVE_SET:
        set_variable(&evidence->costs, labeling, move.variable, move.value);
        break;
    case MOVE_SET_PAIR:
        set_variable(&evidence->costs, labeling, move.variable, !labeling->values[move.variable]);
        set_variable(&evidence->costs, labeling, move.other_variable, move.value);
        break;
    case MOVE_ADD_LINK:
        add_link(evidence, move.variable, labeling);
        break;
    case MOVE_RELABEL:
        relabel_links(evidence, get_link_position(move.variable), move.value, labeling);
        break;
    case MOVE_REMOVE_RULE:
        remove_rule(&evidence->costs, 1U << move.value, labeling);
        break;
    }
}

// When the list is full, `move` replaces the most expensive one.
static void add_move(move_list *list, labeling_move move, float cost)
{
    if (!(cost < INVALID_PUZZLE_COST + NEGLIGIBLE_COST))
        return;
    int index = list->count;
    if (index < MAX_MOVES) {
        list->count++;
    } else {
        index = 0;
        for (int i = 1; i < MAX_MOVES; i++)
            index = list->costs[i] > list->costs[index] ? i : index;
        if (cost >= list->costs[index])
            return;
    }
    list->moves[index] = move;
    list->costs[index] = cost;
}

static void add_compound_move(const move_lister *lister, labeling_move move)
{
    drawing_labeling changed = *lister->labeling;
    apply_move(lister->evidence, move, &changed);
    add_move(lister->list, move,
             changed.site_cost + changed.interpretation_cost - lister->labeling->site_cost -
                 lister->labeling->interpretation_cost);
}

static void add_variable_moves(const move_lister *lister, int variable)
{
    const variable_costs *costs = &lister->evidence->costs;
    const int current_value = lister->labeling->values[variable];
    const float current_cost = get_value_cost(costs, variable, current_value);
    for (int value = 0; value < (variable < BINARY_VARIABLE_COUNT ? 2 : MAX_VALUE_COUNT); value++)
        if (value != current_value)
            add_move(lister->list,
                     (labeling_move){variable < VARIABLE_SOURCE && value ? MOVE_ADD_LINK : MOVE_SET,
                                     (uint8_t)value, (int16_t)variable, 0},
                     get_value_cost(costs, variable, value) - current_cost);
}

// A joint or head matters only where its links are drawn.
static void add_cell_moves(const move_lister *lister, int cell)
{
    unsigned directions = 0;
    for (link_layer layer = 0; layer < LAYER_COUNT; layer++) {
        const unsigned layer_directions =
            get_link_directions(lister->labeling, lister->evidence->size, layer, cell);
        directions |= layer_directions;
        FOR_DIRECTIONS (direction, layer == LAYER_ARROW ? layer_directions : 0)
            add_variable_moves(lister, get_head_variable(cell, direction));
        if (layer >= LAYER_LINE)
            continue;
        // A bulb or circle may be the disc or ring of an odd cell, and the reverse.
        const int source = get_source_variable(layer, cell);
        const bool is_source = lister->labeling->values[source];
        if (is_source != (lister->labeling->values[VARIABLE_PARITY + cell] == PARITY_ODD))
            add_compound_move(lister,
                              (labeling_move){MOVE_SET_PAIR, is_source ? PARITY_ODD : PARITY_NONE,
                                              (int16_t)source, (int16_t)(VARIABLE_PARITY + cell)});
    }
    FOR_DIRECTIONS (direction, directions)
        FOR_DIRECTIONS (other, directions & ((1U << direction) - 1))
            add_variable_moves(lister, get_joint_variable(cell, direction, other));
}

static void add_relabeling_moves(const move_lister *lister, link_layer layer)
{
    const int size = lister->evidence->size;
    cell_set visited_cells = {};
    for (int cell = 0; cell < size * size; cell++) {
        const unsigned directions = get_link_directions(lister->labeling, size, layer, cell);
        if (!directions || has_cell(visited_cells, cell))
            continue;
        find_connected_cells(lister->labeling, size, layer, cell, &visited_cells);
        const int variable = get_link_variable(size, layer, cell, __builtin_ctz(directions));
        for (link_layer target = 0; target <= LAYER_COUNT; target++)
            if (target != layer && target != LAYER_SECOND_LINE)
                add_compound_move(lister,
                                  (labeling_move){MOVE_RELABEL, target, (int16_t)variable, 0});
    }
}

static void add_interpretation_moves(const move_lister *lister, const assembled_drawings *drawings)
{
    FOR_CELLS (cell, drawings->chain_cells)
        add_variable_moves(lister, VARIABLE_REVERSAL + cell);
    FOR_CELLS (cell, drawings->line_cells)
        add_variable_moves(lister, VARIABLE_LINE_TYPE + cell);
    for (int variable = VARIABLE_RULE; variable < VARIABLE_LINE_TYPE; variable++)
        add_variable_moves(lister, variable);
}

void list_moves(const drawing_evidence *evidence, const drawing_labeling *labeling,
                const assembled_drawings *drawings, move_list *list)
{
    const move_lister lister = {evidence, labeling, list};
    list->count = 0;
    add_interpretation_moves(&lister, drawings);
    for (int variable = VARIABLE_UNITS; variable < VARIABLE_COUNT; variable++)
        add_variable_moves(&lister, variable);
    if (evidence->size > MAX_DRAWN_CONSTRAINT_SIZE)
        return;
    for (int variable = VARIABLE_LINK; variable < VARIABLE_HEAD; variable++)
        add_variable_moves(&lister, variable);
    for (int cell = 0; cell < evidence->size * evidence->size; cell++)
        add_cell_moves(&lister, cell);
    for (link_layer layer = 0; layer < LAYER_SECOND_LINE; layer++)
        add_relabeling_moves(&lister, layer);
    FOR_RULES (flag,
               drawings->rule_flags & DRAWN_RULES & ~(RULE_THERMO | RULE_ARROW | LINE_RULES)) {
        const int bit = __builtin_ctz(flag);
        add_compound_move(&lister, (labeling_move){MOVE_REMOVE_RULE, (uint8_t)bit,
                                                   (int16_t)(VARIABLE_COUNT + bit), 0});
    }
}
