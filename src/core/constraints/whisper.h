// The difference that a whisper line requires, which some formats state.
#ifndef NINE_CONSTRAINTS_WHISPER_H
#define NINE_CONSTRAINTS_WHISPER_H

// Returns the least difference between neighbors on the line, in a grid of `size` rows.
static inline int get_whisper_difference(int size)
{
    return (size + 1) / 2;
}

#endif
