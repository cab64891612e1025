// Short single-digit chains: skyscraper, two-string kite, turbot fish, and their longer and grouped
// forms.
//
// A strong link is a unit in which the digit must be at one of two ends; an end is a cell or a
// group of cells. If the adjacent ends of consecutive links see each other, the digit is at one of
// the chain's two outer ends, and is eliminated from the cells that see both.
#include "core/solver/techniques/techniques.h"

#include <string.h>

// A classic grid has one way to split each of its 18 lines and 15 for each of its 9 boxes, and each
// link is stored in both directions. That is also twice the number of ungrouped links under any
// rules.
constexpr int MAX_STRONG_LINKS = 2 * (18 + 9 * 15);

typedef struct strong_link strong_link;

struct strong_link {
    cell_set from, to;
    cell_set from_peers, to_peers; // the common peers of each end
    int unit;
    strong_link *next_in_list; // the next link in the same list of `links_by_end_cell`

    // Search state. The search runs backward from the link `last`; `next` is the following link on
    // the shortest chain to it, and `length` is the number of links in that chain.
    const strong_link *next, *last;
    int length;
};

// Returns whether a chain whose first and last links lie in units of these types is accepted.
typedef bool unit_type_filter(group_type first, group_type last);

typedef struct {
    const candidate_grid *grid;
    const solver_technique *technique;
    unit_type_filter *filter; // nullptr accepts every chain
    bool allows_groups;
    int count;
    strong_link *links_by_end_cell[MAX_CELLS]; // indexed by the first cell of `to`
    strong_link links[MAX_STRONG_LINKS];
} link_search;

static void insert_link(link_search *search, strong_link link)
{
    strong_link **list = &search->links_by_end_cell[get_first_cell(link.to)];
    link.next_in_list = *list;
    *list = &search->links[search->count++];
    **list = link;
}

// Adds a strong link in both directions, unless an end is empty or the link is a duplicate.
static void add_link(link_search *search, int unit, cell_set first_end, cell_set second_end)
{
    if (!has_any_cell(first_end) || !has_any_cell(second_end) || search->count == MAX_STRONG_LINKS)
        return;
    for (int i = search->count - 1; i >= 0 && search->links[i].unit == unit; i--)
        if (!has_any_cell(search->links[i].from ^ first_end))
            return;
    cell_set first_peers = get_common_peers(search->grid, first_end),
             second_peers = get_common_peers(search->grid, second_end);
    insert_link(search,
                (strong_link){first_end, second_end, first_peers, second_peers, .unit = unit});
    insert_link(search,
                (strong_link){second_end, first_end, second_peers, first_peers, .unit = unit});
}

// Adds the grouped links of `unit` under any rules. One end is the candidates that also lie in
// another unit; the other end is the remaining candidates, which some outside candidate must see.
static void add_variant_grouped_links(link_search *search, int unit)
{
    const candidate_grid *grid = search->grid;
    const cell_set digit_cells = grid->cells_by_digit[search->technique->digit],
                   unit_cells = digit_cells & grid->units[unit];
    for (int other_unit = 0; other_unit < grid->unit_count; other_unit++) {
        const cell_set inside = unit_cells & grid->units[other_unit],
                       outside = unit_cells & ~inside;
        if (count_cells(inside) > 1 &&
            has_any_cell(digit_cells & get_common_peers(grid, outside) & ~unit_cells))
            add_link(search, unit, inside, outside);
    }
}

// Adds the strong links of `unit`. For grouped links, a classic line is split by boxes (the first
// three SEGMENTS), and a box by rows and columns (all six).
static void add_unit_links(link_search *search, int unit)
{
    // Position masks in octal, with one digit for each three cells.
    static const unsigned SEGMENTS[] = {0007, 0070, 0700, 0111, 0222, 0444};
    const candidate_grid *grid = search->grid;
    int segment_count = unit < get_first_box(grid) ? 3 : 6;
    unsigned positions = grid->position_masks[unit][search->technique->digit - 1];
    if (count_bits(positions) < 2 || (count_bits(positions) > 2 && !search->allows_groups))
        return;
    if (count_bits(positions) == 2) {
        unsigned second_position = positions & (positions - 1);
        add_link(search, unit, positions_to_cells(grid, unit, positions ^ second_position),
                 positions_to_cells(grid, unit, second_position));
        return;
    }
    if (!grid->constraints->is_classic) {
        add_variant_grouped_links(search, unit);
        return;
    }
    for (int i = 0; i < segment_count; i++)
        for (int j = i + 1; j < segment_count; j++)
            if (!(positions & ~(SEGMENTS[i] | SEGMENTS[j])))
                add_link(search, unit, positions_to_cells(grid, unit, positions & SEGMENTS[i]),
                         positions_to_cells(grid, unit, positions & ~SEGMENTS[i]));
}

// Searches breadth first for a chain that ends with `last` and eliminates a candidate. Adds its
// eliminations to `step`, and returns its first link, or nullptr.
static const strong_link *find_first_link(link_search *search, strong_link *last, solver_step *step)
{
    cell_set digit_cells = search->grid->cells_by_digit[search->technique->digit];
    const cell_group *units = search->grid->constraints->groups;
    const strong_link *queue[MAX_STRONG_LINKS];
    int count = 0;
    last->next = nullptr;
    last->last = last;
    last->length = 1;
    queue[count++] = last;
    for (int i = 0; i < count && queue[i]->length < search->technique->parameter; i++) {
        const strong_link *next = queue[i];
        FOR_CELLS (cell, next->from_peers & digit_cells) {
            for (strong_link *link = search->links_by_end_cell[cell]; link;
                 link = link->next_in_list) {
                if (link->last == last || link->unit == next->unit ||
                    has_any_cell(link->to & ~next->from_peers))
                    continue;
                link->next = next;
                link->last = last;
                link->length = next->length + 1;
                queue[count++] = link;
                cell_set target_cells = link->from_peers & last->to_peers & digit_cells;
                if (has_any_cell(target_cells) &&
                    (!search->filter ||
                     search->filter(units[link->unit].type, units[last->unit].type))) {
                    step_eliminate(step, search->grid, target_cells,
                                   digit_to_set(search->technique->digit));
                    return link;
                }
            }
        }
    }
    return nullptr;
}

static void add_to_chain(inference_chain *chain, const strong_link *link, int digit)
{
    const chain_node from = {link->from, digit}, to = {link->to, digit};
    chain_add_link(chain, from, to, true);
    if (link->next)
        chain_add_link(chain, to, (chain_node){link->next->from, digit}, false);
}

static bool describe_chain(const candidate_grid *grid, const solver_technique *technique,
                           const strong_link *first, solver_step *step)
{
    int digit = technique->digit;
    cell_set ends = first->from | first->last->to;
    unit_set units = 0;
    append_format(&step->explanation, "If {digit} is not in {cells|}", digit, first->from);
    for (const strong_link *link = first; link; link = link->next) {
        if (link != first)
            append_format(&step->explanation, ";\nthen it is not in {cells|}", link->from);
        append_format(&step->explanation, ",{text}{unit} has it in {cells|}",
                      link == first ? " " : "\nand ", link->unit, link->to);
        step_add_pattern(step, grid, link->from | link->to, digit_to_set(digit));
        if (step->chain)
            add_to_chain(step->chain, link, digit);
        units |= unit_to_set(link->unit);
    }
    append_format(&step->explanation, ".\nEither way, {cells|} is {digit}.", ends, digit);
    return step_finish(step, technique->name, technique->rating, units);
}

static bool find_link_chain(const candidate_grid *grid, const solver_technique *technique,
                            unit_type_filter *filter, bool allows_groups, solver_step *step)
{
    link_search search;
    memset(&search, 0, offsetof(link_search, links));
    search.grid = grid;
    search.technique = technique;
    search.filter = filter;
    search.allows_groups = allows_groups;
    for (int unit = 0; unit < grid->unit_count; unit++)
        add_unit_links(&search, unit);
    for (int i = 0; i < search.count; i++) {
        const strong_link *first = find_first_link(&search, &search.links[i], step);
        if (first)
            return describe_chain(grid, technique, first, step);
    }
    return false;
}

static bool are_parallel_lines(group_type first, group_type last)
{
    return first < GROUP_BOX && first == last;
}

static bool are_lines(group_type first, group_type last)
{
    return first < GROUP_BOX && last < GROUP_BOX;
}

bool find_skyscraper(const candidate_grid *grid, const solver_technique *technique,
                     solver_step *step)
{
    return find_link_chain(grid, technique, are_parallel_lines, false, step);
}

bool find_kite(const candidate_grid *grid, const solver_technique *technique, solver_step *step)
{
    return find_link_chain(grid, technique, are_lines, false, step);
}

bool find_ungrouped_links(const candidate_grid *grid, const solver_technique *technique,
                          solver_step *step)
{
    return find_link_chain(grid, technique, nullptr, false, step);
}

bool find_grouped_links(const candidate_grid *grid, const solver_technique *technique,
                        solver_step *step)
{
    return find_link_chain(grid, technique, nullptr, true, step);
}
