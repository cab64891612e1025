// The last stages of a run: from the page cache to every output file.
#ifndef NINE_APPS_BATCH_OUTPUTS_H
#define NINE_APPS_BATCH_OUTPUTS_H

#include "apps/batch/corrections_file.h"
#include "apps/batch/plan.h"
#include "core/report/summary.h"

// Registers the optional outputs and loads the corrections, so that their errors precede the slow
// work. The output directory must be locked. Free `corrections->list` even after a failure.
[[nodiscard]] nine_error prepare_outputs(const batch_options *options,
                                         batch_corrections *corrections, error_info *error);

// Loads `pages` from the cache, corrects and proofreads them, writes all outputs, fills `summary`,
// and saves `plan` to mark the run as finished.
[[nodiscard]] nine_error write_outputs(const batch_options *options, const batch_plan *plan,
                                       const page_list *pages, const batch_corrections *corrections,
                                       collection_summary *summary, error_info *error);

#endif
