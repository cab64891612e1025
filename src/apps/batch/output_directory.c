// Locks the output directory, and tells its outputs from the user's files.
#include "apps/batch/output_directory.h"

#include "host/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdarg.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const char *const REQUIRED_OUTPUTS[] = {REQUIRED_FILES, SOLVED_DIRECTORY, nullptr};
static const char *const OPTIONAL_OUTPUTS[] = {MARKS_FILE,       MARKED_DIRECTORY,     BOOKLET_FILE,
                                               CORRECTIONS_FILE, OLD_CORRECTIONS_FILE, nullptr};

const char *join_path(path_buffer *path, const char *directory, const char *format, ...)
{
    size_t length = (size_t)snprintf(path->text, sizeof path->text, "%s/", directory);
    va_list arguments;
    va_start(arguments, format);
    if (length < sizeof path->text)
        length +=
            (size_t)vsnprintf(path->text + length, sizeof path->text - length, format, arguments);
    va_end(arguments);
    if (length >= sizeof path->text)
        path->text[0] = '\0';
    return path->text;
}

bool is_safe_relative_path(const char *name)
{
    return name[0] != '.' && !strstr(name, "/.");
}

static bool has_file(const char *directory, const char *name)
{
    path_buffer path;
    return access(join_path(&path, directory, "%s", name), F_OK) == 0;
}

static bool is_in_list(const char *name, const char *const list[])
{
    while (*list && strcmp(name, *list) != 0)
        list++;
    return *list != nullptr;
}

bool is_batch_output(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (!is_in_list(name, REQUIRED_OUTPUTS) && !is_in_list(name, OPTIONAL_OUTPUTS))
        return false;
    path_buffer directory, marker_path;
    snprintf(directory.text, sizeof directory.text, "%.*s.", (int)(name - path), path);
    const bool is_corrections_file =
        !strcmp(name, CORRECTIONS_FILE) || !strcmp(name, OLD_CORRECTIONS_FILE);
    return has_file(directory.text, is_in_list(name, REQUIRED_OUTPUTS) || is_corrections_file
                                        ? STATE_DIRECTORY
                                        : join_path(&marker_path, STATE_DIRECTORY, "%s", name));
}

static nine_error set_name_conflict_error(const char *name, error_info *error)
{
    return set_error(error, NINE_ERROR_WRITE,
                     "it contains a '%s' that batch did not make: choose another directory", name);
}

[[nodiscard]] static nine_error check_name_conflicts(const char *directory, error_info *error)
{
    for (const char *const *name = REQUIRED_OUTPUTS; *name; name++)
        if (has_file(directory, *name) && !has_file(directory, STATE_DIRECTORY))
            return set_name_conflict_error(*name, error);
    return NINE_OK;
}

nine_error register_optional_output(const char *directory, const char *name, error_info *error)
{
    path_buffer path;
    if (has_file(directory, name) && !is_batch_output(join_path(&path, directory, "%s", name)))
        return set_name_conflict_error(name, error);
    return output_write(join_path(&path, directory, STATE_DIRECTORY "/%s", name), "", 0, error);
}

void unregister_optional_output(const char *directory, const char *name)
{
    path_buffer path;
    if (!has_file(directory, name))
        unlink(join_path(&path, directory, STATE_DIRECTORY "/%s", name));
}

static void remove_temporary_files(const char *directory)
{
    FTS *tree = fts_open((char *[]){(char *)directory, nullptr},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, nullptr);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        const char *name = entry->fts_name;
        if (entry->fts_level == 1 && strcmp(name, STATE_DIRECTORY) != 0 &&
            strcmp(name, SOLVED_DIRECTORY) != 0 && strcmp(name, MARKED_DIRECTORY) != 0)
            fts_set(tree, entry, FTS_SKIP);
        if (strncmp(name, OUTPUT_TEMPORARY_PREFIX, strlen(OUTPUT_TEMPORARY_PREFIX)) == 0)
            unlink(entry->fts_path);
    }
    if (tree)
        fts_close(tree);
}

nine_error lock_output_directory(const char *directory, int *lock_fd, error_info *error)
{
    path_buffer path;
    nine_error error_code = check_name_conflicts(directory, error);
    if (!error_code)
        error_code = output_create_directory(join_path(&path, directory, PAGES_DIRECTORY), error);
    if (error_code)
        return error_code;
    *lock_fd = open(join_path(&path, directory, STATE_DIRECTORY "/lock"),
                    O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*lock_fd < 0)
        return set_error(error, NINE_ERROR_WRITE, "cannot write: %s; choose another directory",
                         strerror(errno));
    // Some cluster file systems do not support locks, so any other flock() error is ignored.
    if (flock(*lock_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(*lock_fd);
        return set_error(error, NINE_ERROR_WRITE,
                         "another run is using this directory: wait for it, or choose another");
    }
    remove_temporary_files(directory);
    return NINE_OK;
}
