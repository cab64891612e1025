// Backs up the outputs of a run that wrote no manifest.
#include "apps/batch/migration.h"

#include "apps/batch/backup.h"
#include "apps/batch/input_probe.h"
#include "apps/batch/name_counter.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/page_cache.h"
#include "apps/batch/plan_file.h"

#include <dirent.h>
#include <fts.h>
#include <string.h>

static bool add_stem(name_counter *stems, const char *input_name)
{
    path_buffer stem;
    make_stem(strcmp(input_name, "-") ? basename(input_name) : "stdin", &stem);
    return name_counter_add(stems, stem.text) > 0;
}

// The plan names the last run's copies, and the page cache names the inputs of all earlier runs.
static bool collect_input_stems(const char *output_directory, name_counter *stems)
{
    batch_plan last_plan;
    bool is_complete = true;
    plan_load(&last_plan, output_directory);
    for (size_t i = 0; i < last_plan.count && is_complete; i++)
        is_complete =
            !last_plan.items[i].copy_name || add_stem(stems, last_plan.items[i].copy_name);
    plan_free(&last_plan);
    path_buffer path;
    DIR *cache = opendir(join_path(&path, output_directory, PAGES_DIRECTORY));
    for (const struct dirent *file; cache && is_complete && (file = readdir(cache));) {
        chunk_reader chunk;
        chunks_open(&chunk,
                    join_path(&path, output_directory, PAGES_DIRECTORY "/%s", file->d_name));
        if (chunks_next(&chunk) && chunk_has_name(&chunk, CHUNK_ORIGIN))
            is_complete = add_stem(stems, get_origin_input_name(chunk.bytes));
        chunks_close(&chunk);
    }
    if (cache)
        closedir(cache);
    return is_complete;
}

// Returns whether `stems` includes the first `length` bytes of `file_name`.
static bool has_stem(const name_counter *stems, const char *file_name, size_t length)
{
    char stem[NAME_MAX + 1];
    snprintf(stem, sizeof stem, "%.*s", (int)length, file_name);
    return name_counter_contains(stems, stem);
}

// Returns whether `file_name` is STEM or STEM-N, with an extension that copies have.
static bool is_copy_name(const char *file_name, const name_counter *stems)
{
    const char *dot = strrchr(file_name, '.'), *dash = strrchr(file_name, '-');
    if (!dot || (strcmp(dot, ".pdf") != 0 && strcmp(dot, ".png") != 0 && strcmp(dot, ".jpg") != 0))
        return false;
    return has_stem(stems, file_name, (size_t)(dot - file_name)) ||
           (dash && dash + 1 + strspn(dash + 1, "0123456789") == dot &&
            has_stem(stems, file_name, (size_t)(dash - file_name)));
}

// `name` is a top-level output: a file, or a directory of copies.
[[nodiscard]] static nine_error back_up_output(const char *output_directory, const char *name,
                                               const name_counter *stems, size_t *moved_count,
                                               error_info *error)
{
    path_buffer path, backup_path;
    if (!is_batch_output(join_path(&path, output_directory, "%s", name)))
        return NINE_OK;
    FTS *tree = fts_open((char *[]){path.text, nullptr}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         nullptr);
    if (!tree)
        return set_out_of_memory_error(error);
    nine_error error_code = NINE_OK;
    for (const FTSENT *file; !error_code && (file = fts_read(tree));) {
        if (file->fts_info != FTS_F ||
            (file->fts_level > 0 && !is_copy_name(file->fts_name, stems)))
            continue;
        const char *relative_path = file->fts_path + strlen(output_directory) + 1;
        error_code = move_to_backup(output_directory, relative_path, &backup_path, error);
        remove_empty_parents(output_directory, relative_path);
        ++*moved_count;
    }
    fts_close(tree);
    return error_code;
}

nine_error back_up_unlisted_outputs(const batch_options *options, error_info *error)
{
    static const char *const names[] = {REQUIRED_FILES, MARKS_FILE, BOOKLET_FILE, SOLVED_DIRECTORY,
                                        MARKED_DIRECTORY};
    name_counter stems = {};
    nine_error error_code = collect_input_stems(options->output_directory, &stems)
                                ? NINE_OK
                                : set_out_of_memory_error(error);
    size_t moved_count = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names && !error_code; i++)
        error_code =
            back_up_output(options->output_directory, names[i], &stems, &moved_count, error);
    name_counter_free(&stems);
    if (!error_code && moved_count > 0)
        report_message(options, options->output_directory,
                       "an earlier release's results were moved to " BACKUP_DIRECTORY
                       ": delete it unless you edited them");
    return error_code;
}
