// Stores the links of a chain, and formats them in Eureka notation.
#include "core/solver/techniques/inference_chain.h"

void chain_add_link(inference_chain *chain, chain_node from, chain_node to, bool is_strong)
{
    if (chain->count < MAX_CHAIN_LINKS)
        chain->links[chain->count++] = (chain_link){from, to, is_strong};
}

static void append_coordinates(explanation_text *explanation, const char *prefix, digit_set numbers)
{
    append_format(explanation, "{text}", prefix);
    FOR_DIGITS (number, numbers)
        append_format(explanation, "{number}", number);
}

void append_eureka_cells(explanation_text *explanation, cell_set cells)
{
    const int size = explanation->constraints->size;
    digit_set rows = 0, columns = 0;
    FOR_CELLS (cell, cells) {
        rows |= digit_to_set(cell / size + 1);
        columns |= digit_to_set(cell % size + 1);
    }
    if (size <= 9 && count_bits(rows) * count_bits(columns) == count_cells(cells)) {
        append_coordinates(explanation, "r", rows);
        append_coordinates(explanation, "c", columns);
        return;
    }
    FOR_CELLS (cell, cells)
        append_format(explanation, cell == get_first_cell(cells) ? "{cell}" : ",{cell}", cell);
}

static bool have_same_cells(const chain_node *left, const chain_node *right)
{
    return !has_any_cell(left->cells ^ right->cells);
}

// Appends the links [first, end). Consecutive nodes in one cell share a pair of parentheses.
static void append_branch(explanation_text *explanation, const chain_link *first,
                          const chain_link *end)
{
    append_format(explanation, "({digit}", first->from.digit);
    for (const chain_link *link = first; link < end; link++) {
        const char *sign = link->strong ? "=" : "-";
        if (have_same_cells(&link->from, &link->to)) {
            append_format(explanation, "{text}{digit}", sign, link->to.digit);
            continue;
        }
        append_format(explanation, ")");
        append_eureka_cells(explanation, link->from.cells);
        append_format(explanation, " {text} ({digit}", sign, link->to.digit);
    }
    append_format(explanation, ")");
    append_eureka_cells(explanation, end[-1].to.cells);
}

// Returns the end of the branch that starts at `link`. Strong and weak links alternate within a
// branch.
static const chain_link *find_branch_end(const chain_link *link, const chain_link *end)
{
    link++;
    while (link < end && link->strong != link[-1].strong)
        link++;
    return link;
}

void append_eureka_chain(explanation_text *explanation, const inference_chain *chain)
{
    const chain_link *first = chain->links, *end = first + chain->count;
    // By convention, a single chain omits the candidate that it eliminates.
    if (find_branch_end(first, end) == end && !first->strong && chain->count > 2) {
        first++;
        end--;
    }
    for (const chain_link *next; first < end; first = next) {
        next = find_branch_end(first, end);
        append_branch(explanation, first, next);
        append_format(explanation, next < end ? " || " : "");
    }
}
