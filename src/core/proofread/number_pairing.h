// Pairs answers with puzzles by their caption numbers, in books whose numbering may restart.
#ifndef NINE_PROOFREAD_NUMBER_PAIRING_H
#define NINE_PROOFREAD_NUMBER_PAIRING_H

#include "core/proofread/grid_index.h"

// Borrowed pointers into a grid_index.
typedef struct {
    grid_record **items;
    size_t count;
} record_list;

// Sets `sequence` and `number_match`, given `numbering` and `digit_match`. It reorders both lists,
// and removes the grids without a reliable number. Returns false if out of memory.
[[nodiscard]] bool pair_by_number(record_list *answers, record_list *puzzles);

#endif
