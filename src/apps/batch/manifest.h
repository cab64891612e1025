// The list of the output files that a run wrote, with their checksums. The next run deletes exactly
// those before it writes any, so the output directory never mixes the results of two runs.
#ifndef NINE_APPS_BATCH_MANIFEST_H
#define NINE_APPS_BATCH_MANIFEST_H

#include "apps/batch/plan.h"
#include "host/os/output.h"

// Deletes the previous run's outputs and plan, and starts an empty manifest. An output that was
// modified since, or a user's file that this run would overwrite, is moved to BACKUP_DIRECTORY.
[[nodiscard]] nine_error manifest_remove_outputs(const batch_options *options,
                                                 const batch_plan *inputs, error_info *error);

// As output_commit(), for a `path` that join_path() made from `options->output_directory`. It is
// thread-safe.
[[nodiscard]] nine_error manifest_commit_output(const batch_options *options, output_file *file,
                                                const char *path, error_info *error);

#endif
