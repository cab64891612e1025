// Joins the links of a labeling into thermometers, arrows and lines.
#ifndef NINE_INFERENCE_DRAWINGS_PATH_TRACING_H
#define NINE_INFERENCE_DRAWINGS_PATH_TRACING_H

#include "core/inference/drawings/line_classes.h"
#include "core/puzzle/constraint.h"

constexpr int MAX_PATHS = 64;

typedef struct {
    int cell_count;
    cell_index cells[MAX_DRAWN_CELLS];
    int first_branch; // for a line, the index of the first path that shares links with it
} drawn_path;

typedef struct {
    int count;
    drawn_path paths[MAX_PATHS];
    int malformed_count; // connected sets of links that are in no path, and sources without links
    int spurious_link_count; // in those sets
    int chain_count;         // paths that lead from one bulb to another
    cell_set chain_cells;    // the lower bulb of each of those
} path_list;

// Finds each path of `layer` from a bulb to a tip, or from a circle to a head. A branch is a path
// of its own, which includes the trunk.
void trace_directed_paths(const drawing_labeling *labeling, int size, link_layer layer,
                          path_list *list);

// Finds paths that cover the lines of the class at `class_index`. A path may visit a cell again,
// and a closed one ends in its first cell.
void trace_lines(const drawing_labeling *labeling, int size, const line_classes *classes,
                 int class_index, path_list *list);

#endif
