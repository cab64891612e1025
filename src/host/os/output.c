// Atomic file output through a temporary file and rename().
#include "host/os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MAX_NAME_ATTEMPTS = 1000;

[[nodiscard]] static nine_error set_write_error(error_info *error, int error_number)
{
    if (error_number == ENOMEM)
        return set_out_of_memory_error(error);
    const char *remedy = "choose another path";
    if (error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG)
        remedy = "free some space and try again";
    else if (error_number == ENOENT)
        remedy = "create its directory first";
    char description[128];
    return set_error(error, NINE_ERROR_WRITE, "cannot write: %s; %s",
                     strerror_r(error_number, description, sizeof description), remedy);
}

// Creates a file in the directory of `file->path`, and stores its path in `file->temporary_path`.
// Unlike with mkstemp(), the umask determines its permissions. Returns its descriptor, or -1 with
// errno set.
static int create_temporary_file(output_file *file)
{
    const char *slash = strrchr(file->path, '/');
    int directory_length = slash ? (int)(slash + 1 - file->path) : 0;
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        char *name = nullptr;
        if (asprintf(&name, "%.*s" OUTPUT_TEMPORARY_PREFIX "%d-%d", directory_length, file->path,
                     (int)gettid(), attempt) < 0)
            return -1;
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            file->temporary_path = name;
            return descriptor;
        }
        free(name);
        if (errno != EEXIST)
            break;
    }
    return -1;
}

// Returns a descriptor for writing: of `path` itself if that is a pipe or device, and otherwise of
// a new temporary file. Returns -1 with errno set on failure.
static int open_descriptor(output_file *file, const char *path)
{
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if (exists && access(path, W_OK) != 0)
        return -1;
    file->path = exists ? realpath(path, nullptr) : strdup(path);
    int descriptor = file->path ? create_temporary_file(file) : -1;
    if (descriptor >= 0 && exists)
        fchmod(descriptor, existing.st_mode & ACCESSPERMS);
    return descriptor;
}

nine_error output_open(output_file *file, const char *path, error_info *error)
{
    *file = (output_file){};
    int descriptor = open_descriptor(file, path);
    if (descriptor >= 0)
        file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return NINE_OK;
    int error_number = errno;
    if (descriptor >= 0)
        close(descriptor);
    output_discard(file);
    return set_write_error(error, error_number);
}

// Returns 0 or the errno of the first failure.
static int close_stream(output_file *file)
{
    int error_number = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream))
        error_number = errno ? errno : EIO;
    if (fclose(file->stream) != 0 && !error_number)
        error_number = errno;
    file->stream = nullptr;
    return error_number;
}

nine_error output_commit(output_file *file, error_info *error)
{
    int error_number = close_stream(file);
    if (!error_number && file->temporary_path && rename(file->temporary_path, file->path) != 0)
        error_number = errno;
    if (!error_number) {
        free(file->temporary_path);
        file->temporary_path = nullptr;
    }
    output_discard(file);
    return error_number ? set_write_error(error, error_number) : NINE_OK;
}

void output_discard(output_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
    free(file->temporary_path);
    free(file->path);
    *file = (output_file){};
}

nine_error output_write(const char *path, const void *bytes, size_t size, error_info *error)
{
    output_file file;
    nine_error error_code = output_open(&file, path, error);
    if (error_code)
        return error_code;
    fwrite(bytes, 1, size, file.stream);
    return output_commit(&file, error);
}

bool output_is_file(const char *path, const struct stat *file)
{
    struct stat target;
    return S_ISREG(file->st_mode) && stat(path, &target) == 0 && target.st_dev == file->st_dev &&
           target.st_ino == file->st_ino;
}

nine_error output_create_directory(const char *path, error_info *error)
{
    char *parent = strdup(path);
    if (!parent)
        return set_out_of_memory_error(error);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, ACCESSPERMS); // if this fails, so does the last mkdir(), which is checked
        *slash = '/';
    }
    free(parent);
    int error_number = mkdir(path, ACCESSPERMS) == 0 ? 0 : errno;
    struct stat existing;
    if (!error_number || (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode)))
        return NINE_OK;
    return set_write_error(error, error_number == EEXIST ? ENOTDIR : error_number);
}
