// The built-in signs, text and arrows, as paths that are stroked with round caps or filled.
#ifndef NINE_RENDER_PATHS_H
#define NINE_RENDER_PATHS_H

#include "core/render/glyphs.h"
#include "ninesight.h"

typedef enum : uint8_t {
    SIGN_TICK,
    SIGN_CROSS,
    SIGN_QUESTION,
    SIGN_RING,
    SIGN_FRAME,        // a square with round corners
    SIGN_OPEN_FRAME,   // SIGN_FRAME without its top right corner
    SIGN_DASHED_FRAME, // only the four corners of a square
    SIGN_SLASH,
    SIGN_FILLED_SQUARE,
    SIGN_DISC,
    SIGN_TEXT, // this and the following have no fixed outline
    SIGN_LINE,
    SIGN_ARROW,
    SIGN_DASHED_ARROW,
    SIGN_COUNT
} sign_type;

constexpr int MAX_PATH_POINTS = 256;

// Curves are flattened to short segments.
typedef struct {
    nine_point points[MAX_PATH_POINTS];
    bool is_subpath_start[MAX_PATH_POINTS]; // no segment leads to this point
    int count;
    bool is_filled; // the path is a convex polygon to fill, instead of a line to stroke
} vector_path;

// Writes the outline of `sign`, which precedes SIGN_TEXT, to `path`. It is one unit high and
// centered on the origin, with y pointing down.
void build_sign_path(sign_type sign, vector_path *path);

// As build_sign_path(), for `text` of up to three characters.
void build_text_path(const char *text, vector_path *path);

// Writes an arrow from `start` to `end`, in cell units, to `path`. It is curved, so that it does
// not cover the candidates on the straight line between the two.
void build_arrow_path(nine_point start, nine_point end, bool is_dashed, vector_path *path);

static inline bool is_sign_filled(sign_type sign)
{
    return sign == SIGN_FILLED_SQUARE || sign == SIGN_DISC;
}

#endif
