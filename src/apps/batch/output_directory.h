// The output directory: the names of its files, its lock, and which files belong to batch.
#ifndef NINE_APPS_BATCH_OUTPUT_DIRECTORY_H
#define NINE_APPS_BATCH_OUTPUT_DIRECTORY_H

#include "core/base/error.h"
#include "core/report/output_names.h"

#include <limits.h>

#define RESULTS_FILE "results.jsonl"
#define BOOKLET_FILE "booklet.pdf"
#define OLD_CORRECTIONS_FILE "corrections.old.txt"
#define STATE_DIRECTORY ".ninesight-batch" // its presence identifies an output directory
#define PAGES_DIRECTORY STATE_DIRECTORY "/pages"
#define PLAN_FILE STATE_DIRECTORY "/plan" // only a finished run has one
#define MANIFEST_FILE STATE_DIRECTORY "/manifest"
#define RENUMBERING_FILE STATE_DIRECTORY "/renumbering" // see renumbering.h
#define BACKUP_DIRECTORY STATE_DIRECTORY "/backup"

// The files that every run writes, for an initializer list.
#define REQUIRED_FILES RESULTS_FILE, FINDINGS_FILE, TABLE_FILE, PUZZLES_FILE, REPORT_FILE

typedef struct {
    char text[PATH_MAX]; // empty if the path is too long, so that opening it fails
} path_buffer;

// Writes `directory`, a slash and the formatted name into `path`. Returns `path->text`.
[[gnu::format(printf, 3, 4)]] const char *join_path(path_buffer *path, const char *directory,
                                                    const char *format, ...);

// Returns whether the relative path `name`, from stored state, stays inside the output directory.
bool is_safe_relative_path(const char *name);

// Creates and locks `directory`, and deletes the temporary files of a killed run. Closing
// `*lock_fd` releases the lock. Fails if another run holds it, or if the user has a file there
// with the name of an output.
[[nodiscard]] nine_error lock_output_directory(const char *directory, int *lock_fd,
                                               error_info *error);

// Registers `name`, an output that only some runs write, with an empty marker file of that name in
// STATE_DIRECTORY. Fails if `name` exists without the marker, since it is then the user's.
[[nodiscard]] nine_error register_optional_output(const char *directory, const char *name,
                                                  error_info *error);

// Reverses register_optional_output(), unless `name` still exists.
void unregister_optional_output(const char *directory, const char *name);

// Returns whether `path` is a top-level output in the directory of any run.
bool is_batch_output(const char *path);

#endif
