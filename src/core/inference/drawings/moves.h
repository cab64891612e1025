// The changes of a labeling that a search tries. Some change several variables, which would each
// leave a malformed drawing alone.
#ifndef NINE_INFERENCE_DRAWINGS_MOVES_H
#define NINE_INFERENCE_DRAWINGS_MOVES_H

#include "core/inference/drawings/assembly.h"

constexpr int MAX_MOVES = 160;

typedef enum : uint8_t {
    MOVE_SET,         // sets `variable` to `value`
    MOVE_SET_PAIR,    // inverts the binary `variable`, and sets `other_variable` to `value`
    MOVE_ADD_LINK,    // adds the link `variable`, joined to any path that ends at it
    MOVE_RELABEL,     // moves the links connected to the link `variable` to the layer `value`, or
                      // removes them if that is LAYER_COUNT
    MOVE_REMOVE_RULE, // removes all marks of the rule whose bit is `value`
} move_type;

typedef struct {
    move_type type;
    uint8_t value;
    int16_t variable, other_variable;
} labeling_move;

typedef struct {
    int count;
    labeling_move moves[MAX_MOVES];
    float costs[MAX_MOVES]; // by how much each raises the costs that the labeling itself records
} move_list;

// Lists the cheapest moves that may change the `drawings` that were assembled from `labeling`.
void list_moves(const drawing_evidence *evidence, const drawing_labeling *labeling,
                const assembled_drawings *drawings, move_list *list);

void apply_move(const drawing_evidence *evidence, labeling_move move, drawing_labeling *labeling);

#endif
