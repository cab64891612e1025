// The public accessors of a nine_puzzle.
#include "job/puzzle.h"

int nine_puzzle_size(const nine_puzzle *puzzle)
{
    return puzzle->state.constraints->size;
}

nine_status nine_puzzle_status(const nine_puzzle *puzzle)
{
    return puzzle->state.status;
}

nine_verdict nine_puzzle_verdict(const nine_puzzle *puzzle)
{
    return puzzle->state.verdict;
}

bool nine_puzzle_is_sure(const nine_puzzle *puzzle)
{
    return state_is_confident(&puzzle->state);
}

int nine_puzzle_digit(const nine_puzzle *puzzle, nine_layer layer, int cell)
{
    const puzzle_state *state = &puzzle->state;
    const digit_board *const layers[] = {&state->givens, &state->entries, &state->solution};
    const bool is_in_range =
        (unsigned)layer <= NINE_LAYER_SOLUTION && cell >= 0 && cell < MAX_CELLS;
    return is_in_range ? layers[layer]->digit[cell] : 0;
}
