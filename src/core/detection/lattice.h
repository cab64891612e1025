// Grows a lattice of line intersections outwards from a seed quad. Each intersection is predicted
// from its neighbors, so perspective, curvature and creases need no global model.
#ifndef NINE_DETECTION_LATTICE_H
#define NINE_DETECTION_LATTICE_H

#include "core/detection/line_probe.h"
#include "core/detection/seed_quads.h"

// Intersections per side. There is capacity for a grid and one surrounding ring, whichever of its
// cells is the seed.
constexpr int SMALL_LATTICE_SIDE = 22; // for a 9 x 9 grid
constexpr int LARGE_LATTICE_SIDE = 58; // for a samurai, or three grids that touch

typedef enum : uint8_t {
    INTERSECTION_UNKNOWN,
    INTERSECTION_PREDICTED, // extrapolated from its neighbors
    INTERSECTION_DETECTED   // both its lines were found in the image
} intersection_state;

typedef struct {
    int row, column;
} lattice_index;

typedef struct {
    line_probe probe;
    const seed_list *seeds;
    int side;                                                  // the rows and columns in use
    nine_point points[LARGE_LATTICE_SIDE][LARGE_LATTICE_SIDE]; // [row][column], in page pixels
    intersection_state states[LARGE_LATTICE_SIDE][LARGE_LATTICE_SIDE];
    nine_point seed_steps[2]; // the seed's vectors to the next column and to the next row
    int detected_count;
} line_lattice;

typedef struct {
    int first, last;
} line_range;

// Resets `lattice`, puts `seed` at its center, and adds every intersection that is connected to it
// by lines. The caller must have set lattice->side. `seeds` has the other quads of the same search.
// `detected_count` is 0 if the corners of `seed` are not on lines.
void lattice_grow(line_lattice *lattice, const line_probe *probe, const seed_list *seeds,
                  const seed_quad *seed);

// Predicts one more ring of intersections around the existing ones, for lines that are too faint to
// detect or for a border that is not drawn.
void lattice_extend(line_lattice *lattice);

// Returns the adjacent columns (`axis` 0) or rows (`axis` 1) that have more than half as many
// detected intersections as the fullest one.
line_range lattice_find_line_range(const line_lattice *lattice, int axis);

// Returns the local vector from `index` to the next column (`axis` 0) or the next row (`axis` 1).
nine_point lattice_estimate_step(const line_lattice *lattice, lattice_index index, int axis);

// Returns whether `index` is within the bounds of the lattice.
static inline bool lattice_contains(const line_lattice *lattice, lattice_index index)
{
    return index.row >= 0 && index.row < lattice->side && index.column >= 0 &&
           index.column < lattice->side;
}

// Returns whether the intersection at `index` is detected or predicted. `index` may be out of
// bounds.
static inline bool lattice_has_point(const line_lattice *lattice, lattice_index index)
{
    return lattice_contains(lattice, index) &&
           lattice->states[index.row][index.column] != INTERSECTION_UNKNOWN;
}

// Returns whether both lines of the intersection at `index` were found. It may be out of bounds.
static inline bool lattice_is_detected(const line_lattice *lattice, lattice_index index)
{
    return lattice_contains(lattice, index) &&
           lattice->states[index.row][index.column] == INTERSECTION_DETECTED;
}

// Returns `index` moved by `offset` columns (`axis` 0) or rows (`axis` 1).
static inline lattice_index offset_index(lattice_index index, int axis, int offset)
{
    return (lattice_index){index.row + axis * offset, index.column + (1 - axis) * offset};
}

#endif
