// Moves files into the backup directory.
#include "apps/batch/backup.h"

#include "apps/batch/output_directory.h"
#include "host/os/output.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

nine_error move_to_backup(const char *output_directory, const char *name, path_buffer *backup_path,
                          error_info *error)
{
    struct stat status;
    int index = 0;
    do
        join_path(backup_path, output_directory, BACKUP_DIRECTORY "/%d/%s", ++index, name);
    while (lstat(backup_path->text, &status) == 0);
    path_buffer path, parent = *backup_path;
    const nine_error error_code = output_create_directory(dirname(parent.text), error);
    if (error_code ||
        rename(join_path(&path, output_directory, "%s", name), backup_path->text) == 0)
        return error_code;
    return set_error(error, NINE_ERROR_WRITE, "cannot move %.120s to " BACKUP_DIRECTORY ": %s",
                     name, strerror(errno));
}

void remove_empty_parents(const char *output_directory, const char *name)
{
    path_buffer path;
    for (size_t length = strlen(name); length-- > 0;)
        if (name[length] == '/' &&
            rmdir(join_path(&path, output_directory, "%.*s", (int)length, name)) != 0)
            return;
}
