// Prevents corrections that were written for an earlier release from changing the wrong grid.
//
// Without --any-size, release 1.1 numbered only the 9 x 9 grids of an image. Now every grid has a
// number, so a grid that follows one of another size has a higher number than before. The output
// directory of such a run gets RENUMBERING_FILE before any of its state is replaced. While that
// file exists, a correction whose number has shifted is refused, unless it is below ALL_SIZES_LINE.
// The user's file is never rewritten, because other copies of it may be passed to later runs.
#ifndef NINE_APPS_BATCH_RENUMBERING_H
#define NINE_APPS_BATCH_RENUMBERING_H

#include "apps/batch/corrections_file.h"
#include "apps/batch/run_result.h"

// Creates RENUMBERING_FILE in `output_directory` if `corrections` is not empty and the run stored
// in `source_directory` may have numbered only 9 x 9 grids. The two directories may be the same.
[[nodiscard]] nine_error renumbering_detect(const char *output_directory,
                                            const char *source_directory,
                                            const batch_corrections *corrections,
                                            error_info *error);

typedef struct {
    bool is_active;          // RENUMBERING_FILE exists
    int all_sizes_line;      // as in batch_corrections
    size_t unverified_count; // corrections that have not been shown to keep their grid
} renumbering_check;

renumbering_check renumbering_begin(const char *output_directory,
                                    const batch_corrections *corrections);

// Returns NINE_ERROR_USAGE, with the new number in the message, if `correction` may have been
// written for a grid that now has another number. `grids` are those of its page.
[[nodiscard]] nine_error renumbering_check_correction(renumbering_check *check,
                                                      const grid_correction *correction,
                                                      page_records grids, error_info *error);

// Deletes RENUMBERING_FILE if every correction has been shown to keep its grid number.
void renumbering_end(const char *output_directory, const renumbering_check *check);

#endif
