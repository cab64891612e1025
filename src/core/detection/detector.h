// Searches a page for candidate grids, and returns their meshes one at a time.
//
// The caller evaluates each candidate and reports the outcome, which determines whether that area
// of the page is searched further. The work that yields no grid is bounded for each page.
#ifndef NINE_DETECTION_DETECTOR_H
#define NINE_DETECTION_DETECTOR_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

typedef enum : uint8_t {
    MESH_REJECTED,  // it is not on a Sudoku
    MESH_CUT_OFF,   // it is on a Sudoku that runs off the page
    MESH_IMPRECISE, // it is on a Sudoku, but another mesh may fit that better
    MESH_PRECISE,   // it fits its Sudoku well, but another may give a more confident result
    MESH_ACCEPTED   // no other mesh of this grid is needed
} mesh_outcome;

typedef struct grid_detector grid_detector;

// Returns a detector for the page of `pyramid`, which must outlive it, or nullptr if out of memory.
[[nodiscard]] grid_detector *detector_new(const image_pyramid *pyramid);

// `detector` may be nullptr.
void detector_free(grid_detector *detector);

// Sets `mesh` to the next candidate, in an arbitrary orientation. It may be cut off
// (cut_off_subgrid.h). Returns NINE_END after the last, or NINE_ERROR_MEMORY.
[[nodiscard]] nine_error detector_next_mesh(grid_detector *detector, grid_mesh *mesh,
                                            error_info *error);

// Records the outcome of the latest candidate. Without this call, it is MESH_REJECTED.
void detector_report_outcome(grid_detector *detector, mesh_outcome outcome);

// Changes the outcome to MESH_ACCEPTED for the earlier candidates with the same center as `mesh`.
void detector_accept_mesh(grid_detector *detector, const grid_mesh *mesh);

// Returns the pyramid in which the latest candidate was found. It is that of one color channel if
// the lines have the luminance of their background.
const image_pyramid *detector_get_pyramid(const grid_detector *detector);

// Returns whether a probable grid extended outside the image, and no 9 x 9 lattice was found inside
// it.
bool detector_has_cut_off_grid(const grid_detector *detector);

#endif
