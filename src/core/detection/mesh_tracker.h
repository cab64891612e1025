// Tracks a mesh through video frames by matching each frame against a rectified template of the
// grid. The template includes the digits, so the mesh cannot drift or slip by a whole cell, and
// changed cells can be detected.
#ifndef NINE_DETECTION_MESH_TRACKER_H
#define NINE_DETECTION_MESH_TRACKER_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"

constexpr int TRACKER_SCALE_COUNT = 3;
constexpr int TRACKER_IMAGE_SIDE = 16 * (MAX_SIZE + 2); // pixels, at the finest scale

// A rectified, high-pass filtered image of a grid and its margin.
typedef struct {
    int16_t pixels[TRACKER_IMAGE_SIDE][TRACKER_IMAGE_SIDE];
} tracker_image;

// About 830 kB, so it must not be on the stack. It owns no other memory.
typedef struct {
    grid_mesh keyframe_mesh; // as passed to tracker_init()
    grid_mesh mesh;          // in the latest tracked frame; a homography of `keyframe_mesh`
    nine_point velocity;     // pixels per frame
    float keyframe_energy;   // of a typical digit in the keyframe; blur and distance reduce it
    float sharpness;         // that energy in the latest frame, divided by `keyframe_energy`
    int blurred_frame_count; // consecutive frames whose digits were too blurred to compare
    tracker_image templates[TRACKER_SCALE_COUNT];
    tracker_image current; // after tracker_update(), the latest frame at the finest scale
    tracker_image scratch;
} mesh_tracker;

// Starts tracking `mesh`, which was detected in `frame`. That frame becomes the keyframe, and
// provides the templates.
void tracker_init(mesh_tracker *tracker, const image_pyramid *frame, const grid_mesh *mesh);

// Moves tracker->mesh to its position in `frame`, and sets `changed_cells` to the cells that differ
// from the template. Returns false, and leaves the mesh unchanged, if the grid is not found or most
// of its digits differ.
bool tracker_update(mesh_tracker *tracker, const image_pyramid *frame, cell_set *changed_cells);

// Copies `cells` from the latest frame to the template, so that they no longer count as changed.
void tracker_update_template(mesh_tracker *tracker, cell_set cells);

// Returns the cells whose center is at least a third of a cell inside `frame`.
cell_set find_cells_in_frame(const grid_mesh *mesh, const image_pyramid *frame);

#endif
