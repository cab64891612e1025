// Finds the encryption that BOOKLET_FILE needs.
#ifndef NINE_APPS_BATCH_BOOKLET_ENCRYPTION_H
#define NINE_APPS_BATCH_BOOKLET_ENCRYPTION_H

#include "apps/batch/run_result.h"
#include "host/pdf/encryption.h"

// Sets `encryption` to that of the strictest input that contributes a grid. If one of those cannot
// be reopened, this reports it, counts an error and returns false: no booklet may be written.
[[nodiscard]] bool find_booklet_encryption(const batch_options *options, run_result *run,
                                           encryption_info *encryption);

#endif
