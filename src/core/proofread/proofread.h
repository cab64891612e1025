// Proofreads the grids of a book, each alone and against the others.
#ifndef NINE_PROOFREAD_PROOFREAD_H
#define NINE_PROOFREAD_PROOFREAD_H

#include "core/base/error.h"
#include "core/proofread/findings.h"

// Fills the zeroed `findings`, and sets the proofreading fields of each item of `grids`. Returns
// NINE_ERROR_LIMIT if cancelled. Call findings_free() even after a failure.
[[nodiscard]] nine_error proofread_grids(grid_index *grids, finding_list *findings,
                                         error_info *error);

#endif
