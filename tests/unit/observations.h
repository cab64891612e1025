// Builds synthetic observations for the tests of inference.
#ifndef NINE_TESTS_OBSERVATIONS_H
#define NINE_TESTS_OBSERVATIONS_H

#include "core/recognition/grid_observation.h"

// Resets `observation` to a 9 x 9 grid with box lines in which `givens` are certain.
void observe_givens(grid_observation *observation, const digit_board *givens);

// Makes `cell` almost certain to hold `digit`, or none for 0. Returns its probabilities.
cell_probabilities *observe_cell(grid_observation *observation, int cell, nine_kind cell_class,
                                 int digit);

// Makes `cell` hold `digit` with this `probability`, and otherwise `other_digit`.
void observe_ambiguous_cell(grid_observation *observation, int cell, nine_kind cell_class,
                            int digit, float probability, int other_digit);

// Makes exactly the boundaries between different `areas` show `label`.
void observe_boundaries(grid_observation *observation, edge_label label, const uint8_t areas[]);

#endif
