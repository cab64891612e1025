// Output directories without a manifest, as earlier releases wrote them.
#ifndef NINE_APPS_BATCH_MIGRATION_H
#define NINE_APPS_BATCH_MIGRATION_H

#include "apps/batch/batch_options.h"

// Identifies the outputs by name. With no checksum to show that they are unmodified, it moves them
// to BACKUP_DIRECTORY and deletes none.
[[nodiscard]] nine_error back_up_unlisted_outputs(const batch_options *options, error_info *error);

#endif
