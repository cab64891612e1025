// Examines each input before any page is read.
#ifndef NINE_APPS_BATCH_INPUT_PROBE_H
#define NINE_APPS_BATCH_INPUT_PROBE_H

#include "apps/batch/output_directory.h"
#include "apps/batch/plan.h"

// Sets the type, stamp, page count and copy name of each input of `plan`, in parallel. Moves
// unrelated files to `plan->skipped_files`.
[[nodiscard]] nine_error probe_inputs(const batch_options *options, batch_plan *plan,
                                      error_info *error);

// Writes `name` to `stem` without a known extension, and without leading dots in any component.
void make_stem(const char *name, path_buffer *stem);

// Opens a probed `input` in a new `*result`, which the caller frees even after a failure. Returns
// NINE_ERROR_READ if its size or page count has changed. Time stamps are not compared, because a
// merge may run on another machine.
[[nodiscard]] nine_error reopen_input(const batch_options *options, const batch_input *input,
                                      nine_reader **result, error_info *error);

#endif
