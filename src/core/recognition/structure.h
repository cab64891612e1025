// Recognizes boundaries, shading and drawn constraints with the structure network.
#ifndef NINE_RECOGNITION_STRUCTURE_H
#define NINE_RECOGNITION_STRUCTURE_H

#include "core/geometry/mesh.h"
#include "core/geometry/pyramid.h"
#include "core/recognition/structure_sites.h"

// Classifies every site of `mesh`, whose size is 4 to 16, in the page of `pyramid`. Returns
// NINE_ERROR_MEMORY if the working memory cannot be allocated.
[[nodiscard]] nine_error recognize_structure_sites(const image_pyramid *pyramid,
                                                   const grid_mesh *mesh, structure_sites *sites,
                                                   error_info *error);

// Sets `log_odds` to the log-odds that the grid shows any constraint, cage, diagonal or window,
// for equal priors. It takes about a twentieth of the time of recognize_structure_sites(), and
// fails as that does.
[[nodiscard]] nine_error detect_drawn_rules(const image_pyramid *pyramid, const grid_mesh *mesh,
                                            float *log_odds, error_info *error);

#endif
