// Builds the implication graph of an assumption by breadth-first search.
#include "core/solver/techniques/implications.h"

#include <string.h>

typedef struct {
    const candidate_grid *grid;
    int link_flags;
    candidate_literal assumption;
    implication_graph *graph;
    cell_set remaining_cells[MAX_SIZE + 1]; // the cells where each digit is not yet eliminated
    // Copies of the grid's fields. Eliminations are applied to them only with DYNAMIC_LINKS.
    uint16_t position_masks[MAX_UNITS][MAX_SIZE];
    digit_set candidates[MAX_CELLS];
} implication_search;

// Records that `cause` implies `literal`, unless it is already implied, and detects a conflict.
[[gnu::always_inline]] static inline void add_implication(implication_search *search,
                                                          candidate_literal literal,
                                                          candidate_literal cause, int unit)
{
    implication_graph *graph = search->graph;
    if (is_implied(graph, literal))
        return;
    add_literal(&graph->implied, literal);
    if (!is_positive_literal(literal))
        remove_cell(&search->remaining_cells[get_literal_digit(literal)],
                    get_literal_cell(literal));
    int length = cause == NO_LITERAL ? 1 : graph->derivations[cause].length + 1;
    graph->derivations[literal] =
        (literal_derivation){(int16_t)cause, (int16_t)length, (uint8_t)unit};
    graph->order[graph->count++] = (int16_t)literal;
    bool is_conflict = search->link_flags & DYNAMIC_LINKS
                           ? is_implied(graph, negate_literal(literal))
                           : literal == negate_literal(search->assumption);
    if (is_conflict && graph->conflict == NO_LITERAL)
        graph->conflict = literal;
}

static void propagate_placement(implication_search *search, candidate_literal literal)
{
    int cell = get_literal_cell(literal), digit = get_literal_digit(literal);
    if (search->link_flags & CELL_LINKS)
        FOR_DIGITS (other_digit, search->candidates[cell] & ~digit_to_set(digit))
            add_implication(search, make_literal(cell, other_digit, false), literal, NO_UNIT);
    FOR_CELLS (peer, search->grid->peers[cell] & search->remaining_cells[digit])
        add_implication(search, make_literal(peer, digit, false), literal, NO_UNIT);
}

// Adds the hidden single, if any, that the negative `literal` leaves in `unit`. `position` is that
// of the literal's cell.
static void propagate_in_unit(implication_search *search, candidate_literal literal, int unit,
                              int position)
{
    uint16_t *positions = &search->position_masks[unit][get_literal_digit(literal) - 1];
    const unsigned remaining_positions = *positions & ~(1U << position);
    if (search->link_flags & DYNAMIC_LINKS)
        *positions = (uint16_t)remaining_positions;
    if (is_single_bit(remaining_positions)) {
        const int cell =
            search->grid->constraints->groups[unit].cells[__builtin_ctz(remaining_positions)];
        add_implication(search, make_literal(cell, get_literal_digit(literal), true), literal,
                        unit);
    }
}

static void propagate_elimination(implication_search *search, candidate_literal literal)
{
    const candidate_grid *grid = search->grid;
    int cell = get_literal_cell(literal);
    digit_set remaining_digits =
        search->candidates[cell] & ~digit_to_set(get_literal_digit(literal));
    if (search->link_flags & DYNAMIC_LINKS)
        search->candidates[cell] = remaining_digits;
    if ((search->link_flags & CELL_LINKS) && is_single_bit(remaining_digits))
        add_implication(search, make_literal(cell, get_first_digit(remaining_digits), true),
                        literal, NO_UNIT);
    if (!(search->link_flags & UNIT_LINKS))
        return;
    // Try the boxes first, because players find hidden singles there most easily. The first two
    // units of a cell are its row and its column.
    const int row = __builtin_ctzll(grid->cell_units[cell]);
    const unit_set other_units = grid->cell_units[cell] & ~unit_to_set(row);
    const uint8_t *position = &grid->cell_positions[cell][2];
    for (unit_set boxes = other_units & (other_units - 1); boxes; boxes &= boxes - 1)
        propagate_in_unit(search, literal, __builtin_ctzll(boxes), *position++);
    propagate_in_unit(search, literal, row, grid->cell_positions[cell][0]);
    propagate_in_unit(search, literal, __builtin_ctzll(other_units), grid->cell_positions[cell][1]);
}

void compute_implications(const candidate_grid *grid, candidate_literal assumption, int link_flags,
                          int max_length, implication_graph *graph)
{
    // Not zeroed, for speed: only the part that this grid size uses is initialized.
    implication_search search;
    search.grid = grid;
    search.link_flags = link_flags;
    search.assumption = assumption;
    search.graph = graph;
    const size_t candidates_size = (size_t)grid->constraints->cell_count * sizeof(digit_set);
    memcpy(search.remaining_cells, grid->cells_by_digit,
           (size_t)(grid->size + 1) * sizeof *search.remaining_cells);
    memcpy(search.position_masks, grid->position_masks,
           (size_t)grid->unit_count * sizeof *search.position_masks);
    memcpy(search.candidates, grid->candidates, candidates_size);
    memset(graph->implied.digits[false], 0, candidates_size);
    memset(graph->implied.digits[true], 0, candidates_size);
    graph->count = 0;
    graph->conflict = NO_LITERAL;

    add_implication(&search, assumption, NO_LITERAL, NO_UNIT);
    for (int next = 0; next < graph->count && graph->conflict == NO_LITERAL; next++) {
        candidate_literal literal = graph->order[next];
        if (graph->derivations[literal].length >= max_length)
            break;
        if (is_positive_literal(literal))
            propagate_placement(&search, literal);
        else
            propagate_elimination(&search, literal);
    }
}
