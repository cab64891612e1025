// Records the outputs of a run, and removes those of the previous run.
#include "apps/batch/manifest.h"

#include "apps/batch/backup.h"
#include "apps/batch/chunks.h"
#include "apps/batch/migration.h"
#include "apps/batch/output_directory.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

constexpr char CHUNK_OUTPUT[] = "output"; // the fingerprint, a space, and the relative path

constexpr int FINGERPRINT_SIZE = 32;

// Writes "SIZE:CRC32", or "" if `path` is no readable regular file. Unlike a time stamp, this
// survives copying the output directory.
static void compute_fingerprint(const char *path, char fingerprint[FINGERPRINT_SIZE])
{
    struct stat status;
    FILE *file =
        lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : nullptr;
    fingerprint[0] = '\0';
    if (!file)
        return;
    uint8_t buffer[BUFSIZ];
    uLong checksum = 0;
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, file)) > 0;)
        checksum = crc32_z(checksum, buffer, count);
    if (!ferror(file))
        snprintf(fingerprint, FINGERPRINT_SIZE, "%lld:%08lx", (long long)status.st_size, checksum);
    fclose(file);
}

[[nodiscard]] static nine_error back_up_user_file(const batch_options *options, const char *name,
                                                  error_info *error)
{
    path_buffer path, backup_path;
    struct stat status;
    if (lstat(join_path(&path, options->output_directory, "%s", name), &status) != 0)
        return NINE_OK;
    const nine_error error_code =
        move_to_backup(options->output_directory, name, &backup_path, error);
    char message[sizeof backup_path + 64];
    if (!error_code) {
        snprintf(message, sizeof message, "batch did not write this content, so it was moved to %s",
                 backup_path.text);
        report_message(options, path.text, message);
    }
    return error_code;
}

// `record` is the text of a CHUNK_OUTPUT.
[[nodiscard]] static nine_error remove_output(const batch_options *options, char *record,
                                              error_info *error)
{
    const char *expected_fingerprint = strsep(&record, " "), *name = record;
    if (!name || !*name || !is_safe_relative_path(name))
        return NINE_OK;
    path_buffer path;
    char fingerprint[FINGERPRINT_SIZE];
    compute_fingerprint(join_path(&path, options->output_directory, "%s", name), fingerprint);
    nine_error error_code = NINE_OK;
    if (!*fingerprint || strcmp(fingerprint, expected_fingerprint) != 0)
        error_code = back_up_user_file(options, name, error);
    else if (unlink(path.text) != 0)
        error_code = set_error(error, NINE_ERROR_WRITE, "cannot delete the outdated %.120s: %s",
                               name, strerror(errno));
    remove_empty_parents(options->output_directory, name);
    return error_code;
}

// Any file that remains at the path of an output of `inputs` is the user's.
[[nodiscard]] static nine_error
back_up_conflicting_files(const batch_options *options, const batch_plan *inputs, error_info *error)
{
    const char *const names[] = {REQUIRED_FILES, options->is_marking ? MARKS_FILE : nullptr,
                                 options->has_booklet ? BOOKLET_FILE : nullptr};
    nine_error error_code = NINE_OK;
    for (size_t i = 0; i < sizeof names / sizeof *names && !error_code; i++)
        if (names[i])
            error_code = back_up_user_file(options, names[i], error);
    for (size_t i = 0; i < inputs->count && !error_code; i++) {
        path_buffer name;
        if (*inputs->items[i].copy_name)
            error_code = back_up_user_file(
                options,
                join_path(&name, options->is_marking ? MARKED_DIRECTORY : SOLVED_DIRECTORY, "%s",
                          inputs->items[i].copy_name),
                error);
    }
    return error_code;
}

nine_error manifest_remove_outputs(const batch_options *options, const batch_plan *inputs,
                                   error_info *error)
{
    path_buffer manifest_path, plan_path;
    chunk_reader chunk;
    chunks_open(&chunk, join_path(&manifest_path, options->output_directory, MANIFEST_FILE));
    nine_error error_code = chunk.stream ? NINE_OK : back_up_unlisted_outputs(options, error);
    while (!error_code && chunks_next(&chunk))
        if (chunk_has_name(&chunk, CHUNK_OUTPUT))
            error_code = remove_output(options, chunk.bytes, error);
    chunks_close(&chunk);
    if (error_code || (error_code = back_up_conflicting_files(options, inputs, error)))
        return error_code;
    unlink(join_path(&plan_path, options->output_directory, PLAN_FILE));
    if (!options->has_booklet)
        unregister_optional_output(options->output_directory, BOOKLET_FILE);
    if (!options->is_marking) {
        unregister_optional_output(options->output_directory, MARKS_FILE);
        unregister_optional_output(options->output_directory, MARKED_DIRECTORY);
    }
    output_file manifest;
    error_code = chunks_create(&manifest, manifest_path.text, error);
    return error_code ? error_code : output_commit(&manifest, error);
}

[[nodiscard]] static nine_error append_record(const char *output_directory, const char *record,
                                              error_info *error)
{
    path_buffer path;
    output_file manifest = {.stream =
                                fopen(join_path(&path, output_directory, MANIFEST_FILE), "abe")};
    if (!manifest.stream)
        return set_error(error, NINE_ERROR_WRITE, "cannot open " MANIFEST_FILE ": %s",
                         strerror(errno));
    chunks_add(&manifest, CHUNK_OUTPUT, record, strlen(record));
    return output_commit(&manifest, error);
}

// The record precedes the rename, so a killed run leaves no output that the manifest lacks.
nine_error manifest_commit_output(const batch_options *options, output_file *file, const char *path,
                                  error_info *error)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    if (!file->temporary_path || fflush(file->stream) != 0 || ferror(file->stream))
        return output_commit(file, error); // a device, or a write error for it to report
    const char *name = path + strlen(options->output_directory) + 1;
    char fingerprint[FINGERPRINT_SIZE], record[FINGERPRINT_SIZE + PATH_MAX];
    compute_fingerprint(file->temporary_path, fingerprint);
    snprintf(record, sizeof record, "%s %s", fingerprint, name);
    pthread_mutex_lock(&mutex);
    const nine_error error_code = append_record(options->output_directory, record, error);
    pthread_mutex_unlock(&mutex);
    if (error_code) {
        output_discard(file);
        return error_code;
    }
    return output_commit(file, error);
}
