// Adds drawings to a synthetic observation, as the structure network would report them.
#ifndef NINE_TESTS_DRAWN_SITES_H
#define NINE_TESTS_DRAWN_SITES_H

#include "core/recognition/grid_observation.h"

// Draws `view` in a 9 x 9 grid, with `log_odds` at each of its sites. A line is gray.
void draw_constraint(structure_observation *structure, const constraint_view *view, float log_odds);

// Sets the color of the links of the path `view`, as 0xRRGGBB.
void set_path_color(structure_observation *structure, const constraint_view *view, unsigned color);

// Returns the site of the link between two neighboring cells.
link_site *get_link_site(structure_observation *structure, int cell, int other_cell);

// Returns the direction from `cell` to its neighbor `other_cell`.
int get_step_direction(int cell, int other_cell);

#endif
