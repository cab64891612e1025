// Moves files that may hold a user's work out of the results, instead of deleting them.
#ifndef NINE_APPS_BATCH_BACKUP_H
#define NINE_APPS_BATCH_BACKUP_H

#include "apps/batch/output_directory.h"

// Moves the relative path `name` to BACKUP_DIRECTORY/N/name, with the lowest unused N.
[[nodiscard]] nine_error move_to_backup(const char *output_directory, const char *name,
                                        path_buffer *backup_path, error_info *error);

// Removes the empty directories above the relative path `name`.
void remove_empty_parents(const char *output_directory, const char *name);

#endif
