// PLAN_FILE: the plan of a finished run, which merge needs.
#ifndef NINE_APPS_BATCH_PLAN_FILE_H
#define NINE_APPS_BATCH_PLAN_FILE_H

#include "apps/batch/plan.h"

// Writes `plan` into the output `directory`.
[[nodiscard]] nine_error plan_save(const batch_plan *plan, const char *directory,
                                   error_info *error);

// Returns false if `directory` holds no finished run. Call plan_free() in either case.
bool plan_load(batch_plan *plan, const char *directory);

#endif
