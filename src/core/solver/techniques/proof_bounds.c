// A breadth-first search from all assumptions at once, with one bit for each of them.
//
// A node is a candidate, and has the index of its assumption. One round follows a weak link from
// each placement and then a strong link from each new elimination, which adds two literals to the
// paths.
#include "core/solver/techniques/proof_bounds.h"

#include <string.h>

typedef cell_set assumption_set; // its members are node indexes
constexpr int MAX_NODES = MAX_CELLS;
constexpr int MAX_WEAK_LINKS = 48 * MAX_NODES;
constexpr int MAX_SPLIT_MEMBERS = (1 + MAX_CELL_UNITS) * MAX_NODES;
constexpr int ROUND_BITS = 4; // later rounds are stored as the greatest value

// Lists of nodes, one after another. List i ends before `ends[i + 1]`.
typedef struct {
    int count;
    uint16_t ends[MAX_SPLIT_MEMBERS + 1];
    uint8_t members[MAX_WEAK_LINKS];
} node_lists;

typedef struct {
    bounded_assumption *assumptions;
    int node_count, min_literal_count;
    uint8_t nodes[MAX_CELLS][MAX_SIZE]; // by cell and by digit - 1
    node_lists weak_links;              // for each node, those that its placement eliminates
    node_lists splits;                  // nodes of which one is true
    int strong_link_count;
    uint8_t strong_links[MAX_SPLIT_MEMBERS / 2][2];

    // For each node, the assumptions that place it or eliminate it in the current round, those that
    // have eliminated it in any, and the bits of the number of that round.
    assumption_set placed[MAX_NODES], newly_eliminated[MAX_NODES], eliminated[MAX_NODES];
    assumption_set round_bits[MAX_NODES][ROUND_BITS];
} bound_search;

// Ends the list that has the members up to `end`.
static void close_list(node_lists *lists, const uint8_t *end)
{
    lists->ends[++lists->count] = (uint16_t)(end - lists->members);
}

static uint8_t *get_list_start(node_lists *lists, int index)
{
    return &lists->members[lists->ends[index]];
}

// Returns false if the links may not fit.
static bool list_weak_links(bound_search *search, const candidate_grid *grid, int link_flags)
{
    node_lists *lists = &search->weak_links;
    lists->count = lists->ends[0] = 0;
    for (int node = 0; node < search->node_count; node++) {
        if (lists->ends[node] + MAX_CELLS + MAX_SIZE > MAX_WEAK_LINKS)
            return false;
        const int cell = get_literal_cell(search->assumptions[node].literal),
                  digit = get_literal_digit(search->assumptions[node].literal);
        uint8_t *end = get_list_start(lists, node);
        if (link_flags & CELL_LINKS)
            FOR_DIGITS (other_digit, grid->candidates[cell] & ~digit_to_set(digit))
                *end++ = search->nodes[cell][other_digit - 1];
        FOR_CELLS (peer, grid->peers[cell] & grid->cells_by_digit[digit])
            *end++ = search->nodes[peer][digit - 1];
        close_list(lists, end);
    }
    return true;
}

// Ends a split, unless it is empty. One with two members is also a strong link.
static void close_split(bound_search *search, const uint8_t *end)
{
    const uint8_t *start = get_list_start(&search->splits, search->splits.count);
    if (end - start == 2)
        memcpy(search->strong_links[search->strong_link_count++], start, 2);
    if (end > start)
        close_list(&search->splits, end);
}

// Lists the splits of `digits`. For a chain, those that are strong links are enough.
static void list_splits(bound_search *search, const candidate_grid *grid, proof_type type,
                        int link_flags, digit_set digits)
{
    node_lists *lists = &search->splits;
    lists->count = lists->ends[0] = search->strong_link_count = 0;
    if (link_flags & CELL_LINKS)
        FOR_CELLS (cell, type == PROOF_BY_CHAIN ? get_bivalue_cells(grid) : grid->empty) {
            uint8_t *end = get_list_start(lists, lists->count);
            FOR_DIGITS (digit, grid->candidates[cell])
                *end++ = search->nodes[cell][digit - 1];
            close_split(search, end);
        }
    for (int unit = 0; unit < grid->unit_count && link_flags & UNIT_LINKS; unit++)
        FOR_DIGITS (digit, digits) {
            const cell_index *cells = grid->constraints->groups[unit].cells;
            unsigned positions = grid->position_masks[unit][digit - 1];
            if (type == PROOF_BY_CHAIN && !is_single_bit(positions & (positions - 1)))
                continue;
            uint8_t *end = get_list_start(lists, lists->count);
            for (; positions; positions &= positions - 1)
                *end++ = search->nodes[cells[__builtin_ctz(positions)]][digit - 1];
            close_split(search, end);
        }
}

// Returns whether there is a new elimination.
static bool follow_weak_links(bound_search *search)
{
    assumption_set *targets = search->newly_eliminated, any_target = {};
    memset(targets, 0, (size_t)search->node_count * sizeof *targets);
    for (int node = 0; node < search->node_count; node++) {
        const assumption_set sources = search->placed[node];
        if (has_any_cell(sources))
            for (const uint8_t *target = get_list_start(&search->weak_links, node),
                               *end = get_list_start(&search->weak_links, node + 1);
                 target < end; target++)
                targets[*target] |= sources;
    }
    for (int node = 0; node < search->node_count; node++) {
        targets[node] &= ~search->eliminated[node];
        search->eliminated[node] |= targets[node];
        any_target |= targets[node];
    }
    return has_any_cell(any_target);
}

static void follow_strong_links(bound_search *search)
{
    memset(search->placed, 0, (size_t)search->node_count * sizeof *search->placed);
    for (int i = 0; i < search->strong_link_count; i++) {
        const int first = search->strong_links[i][0], second = search->strong_links[i][1];
        search->placed[first] |= search->newly_eliminated[second];
        search->placed[second] |= search->newly_eliminated[first];
    }
}

static void record_proof(bound_search *search, int node, int literal_count)
{
    if (literal_count < search->assumptions[node].min_literal_count)
        search->assumptions[node].min_literal_count = (int16_t)literal_count;
    if (literal_count < search->min_literal_count)
        search->min_literal_count = literal_count;
}

static void record_chains(bound_search *search, int round)
{
    for (int node = 0; node < search->node_count; node++) {
        const bool is_positive = is_positive_literal(search->assumptions[node].literal);
        const assumption_set *sources = is_positive ? search->newly_eliminated : search->placed;
        if (sources[node][node / 64] >> node % 64 & 1)
            record_proof(search, node, 2 * round + (is_positive ? 0 : 2));
    }
}

// Records the splits whose last member was eliminated in this round.
static void record_cases(bound_search *search, int round)
{
    for (int bit = 0; bit < ROUND_BITS; bit++)
        if (round >> bit & 1 || round >> ROUND_BITS)
            for (int node = 0; node < search->node_count; node++)
                search->round_bits[node][bit] |= search->newly_eliminated[node];
    for (int split = 0; split < search->splits.count; split++) {
        const uint8_t *start = get_list_start(&search->splits, split),
                      *end = get_list_start(&search->splits, split + 1);
        assumption_set all = search->eliminated[start[0]] & search->eliminated[end[-1]], any = {};
        if (!has_any_cell(all))
            continue;
        for (const uint8_t *member = start; member < end; member++) {
            all &= search->eliminated[*member];
            any |= search->newly_eliminated[*member];
        }
        FOR_CELLS (node, all & any) {
            int literal_count = 0;
            for (const uint8_t *member = start; member < end; member++)
                for (int bit = 0; bit < ROUND_BITS; bit++)
                    literal_count +=
                        (int)(search->round_bits[*member][bit][node / 64] >> node % 64 & 1)
                        << (bit + 1);
            record_proof(search, node, literal_count);
        }
    }
}

// Sets the state before the first round. A negative assumption, which only a chain refutes, starts
// with a strong link.
static void apply_assumptions(bound_search *search, proof_type type)
{
    for (int node = 0; node < search->node_count; node++) {
        const bool is_negative = !is_positive_literal(search->assumptions[node].literal);
        search->eliminated[node] = search->newly_eliminated[node] =
            is_negative && type == PROOF_BY_CHAIN ? cell_to_set(node) : (assumption_set){};
        search->assumptions[node].min_literal_count = LITERAL_COUNT;
    }
    follow_strong_links(search);
    for (int node = 0; node < search->node_count; node++)
        if (is_positive_literal(search->assumptions[node].literal))
            search->placed[node] |= cell_to_set(node);
    if (type == PROOF_BY_CASES)
        memset(search->round_bits, 0, (size_t)search->node_count * sizeof *search->round_bits);
    search->min_literal_count = LITERAL_COUNT;
}

void compute_proof_bounds(const candidate_grid *grid, proof_type type, int link_flags,
                          bounded_assumption assumptions[], int count)
{
    if (type == PROOF_BY_NET || count > MAX_NODES)
        return;
    bound_search search; // not zeroed, for speed
    search.assumptions = assumptions;
    search.node_count = count;
    digit_set digits = 0;
    for (int node = 0; node < count; node++) {
        const int digit = get_literal_digit(assumptions[node].literal);
        search.nodes[get_literal_cell(assumptions[node].literal)][digit - 1] = (uint8_t)node;
        digits |= digit_to_set(digit);
    }
    if (!list_weak_links(&search, grid, link_flags))
        return;
    list_splits(&search, grid, type, link_flags, digits);
    apply_assumptions(&search, type);
    for (int round = 1; follow_weak_links(&search); round++) {
        follow_strong_links(&search);
        (type == PROOF_BY_CHAIN ? record_chains : record_cases)(&search, round);
        const int next_length = 2 * (round + 1); // of any proof that a later round finds
        if (next_length <= search.min_literal_count)
            continue;
        for (int node = 0; node < count; node++)
            record_proof(&search, node, next_length);
        return;
    }
}
