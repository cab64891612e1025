// The conversion of a color to a gray level.
#ifndef NINE_BASE_LUMA_H
#define NINE_BASE_LUMA_H

// Uses JPEG's weights, in 256ths. The channels may be differences, and so negative.
static inline int compute_luma(int red, int green, int blue)
{
    return (77 * red + 150 * green + 29 * blue) >> 8;
}

#endif
