// Clamping of numbers to a range.
#ifndef NINE_BASE_CLAMP_H
#define NINE_BASE_CLAMP_H

// Returns `value` clamped to [minimum, maximum], or `minimum` if `value` is NaN. Uses comparisons
// because fminf() and fmaxf() compile to library calls.
static inline float clamp(float value, float minimum, float maximum)
{
    value = value > minimum ? value : minimum;
    return value < maximum ? value : maximum;
}

static inline int min_int(int first, int second)
{
    return first < second ? first : second;
}

static inline int max_int(int first, int second)
{
    return first > second ? first : second;
}

#endif
