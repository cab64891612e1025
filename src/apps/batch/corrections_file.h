// Loads, stores and merges the corrections file of an output directory.
#ifndef NINE_APPS_BATCH_CORRECTIONS_FILE_H
#define NINE_APPS_BATCH_CORRECTIONS_FILE_H

#include "apps/batch/batch_options.h"
#include "core/proofread/corrections.h"

// A comment with which the user confirms that the lines below it count grids of every size.
// renumbering.h explains why.
#define ALL_SIZES_LINE "# all sizes"

typedef struct {
    correction_list list;
    int all_sizes_line; // the number of the first ALL_SIZES_LINE, from 1; 0 if there is none
} batch_corrections;

// Parses the file `options->corrections` and copies it into the output directory, or else parses
// the directory's own file, if any. Free `corrections->list` even after a failure.
[[nodiscard]] nine_error corrections_load(const batch_options *options,
                                          batch_corrections *corrections, error_info *error);

// Combines the files of `count` shard directories into that of the output directory, without
// duplicating shared lines. Does nothing if it has one already, or `options->corrections` is set.
[[nodiscard]] nine_error corrections_merge(const batch_options *options,
                                           const char *const directories[], size_t count,
                                           error_info *error);

#endif
