// The links of a chain, and their text in Eureka notation.
#ifndef NINE_SOLVER_TECHNIQUES_INFERENCE_CHAIN_H
#define NINE_SOLVER_TECHNIQUES_INFERENCE_CHAIN_H

#include "core/puzzle/explanation.h"

// A node is true if any of `cells` holds `digit`. A node with several cells is a grouped node.
typedef struct {
    cell_set cells;
    int digit;
} chain_node;

// In a strong link, `to` is true if `from` is false. In a weak link, `to` is false if `from` is
// true.
typedef struct {
    chain_node from, to;
    bool strong;
} chain_link;

constexpr int MAX_CHAIN_LINKS = 256;

typedef struct {
    int count;
    bool is_net; // a forcing net: links branch and merge, and some are valid only in combination
    chain_link links[MAX_CHAIN_LINKS];
} inference_chain;

// Appends a link, or does nothing if `chain` is full.
void chain_add_link(inference_chain *chain, chain_node from, chain_node to, bool is_strong);

// Appends a non-empty `chain`, as in "(3=7)r1c5 - (7=3)r4c5". The branches of a multiple forcing
// chain are separated by "||".
void append_eureka_chain(explanation_text *explanation, const inference_chain *chain);

// Appends `cells`, as in "r1c45", or as in "r1c4,r2c5" if they have no such short form.
void append_eureka_cells(explanation_text *explanation, cell_set cells);

#endif
