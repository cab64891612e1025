// The phrases from which the messages of findings are built. Each function appends to `message`.
#ifndef NINE_PROOFREAD_PHRASES_H
#define NINE_PROOFREAD_PHRASES_H

#include "core/proofread/findings.h"
#include "core/proofread/message_buffer.h"

constexpr int MAX_MESSAGE_CELLS = 12; // a longer list is abbreviated

[[gnu::format(printf, 2, 3)]] void message_append(message_buffer *message, const char *format, ...);

// Names `other`, with as much of its location as a reader at `origin` needs.
void message_append_grid(message_buffer *message, const grid_record *other,
                         const grid_record *origin);

// Names the grids of `finding` other than the one at `index`.
void message_append_other_grids(message_buffer *message, const book_finding *finding, size_t index);

// Appends such as "r1c1, r1c2 and r9c9".
void message_append_cells(message_buffer *message, const constraint_set *constraints,
                          cell_set cells);

// Appends such as "change r1c1 from 3 to 6 and add 4 at r2c2", which gives `cells` of `state` the
// digits of `expected`.
void message_append_changes(message_buffer *message, const puzzle_state *state, cell_set cells,
                            const digit_board *expected);

// Appends why `state` has no unique solution, such as "has 5 more than once in row 3".
void message_append_status(message_buffer *message, const puzzle_state *state);

// Appends such as "a thermometer at r1c1, r1c2 and r1c3" for each of `suspects`.
void message_append_constraints(message_buffer *message, const constraint_set *constraints,
                                const suspect_list *suspects, const char *conjunction);

// Appends such as "the sum at r1c1 from 7 to 9" for each of `cages`. The new sum is the cage's
// total in `answer`. If that is nullptr, the cages are alternatives, each of which absorbs the
// excess.
void message_append_sums(message_buffer *message, const constraint_set *constraints, cell_set cages,
                         const digit_board *answer);

// Appends such as " in the top left grid" if `record` is one of several parts, whose cells are
// named within their own grid.
void message_append_part(message_buffer *message, const grid_record *record);

#endif
