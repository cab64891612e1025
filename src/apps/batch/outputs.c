// Runs the stages that follow the reading of pages, and writes the output files.
#include "apps/batch/outputs.h"

#include "apps/batch/annotated_copies.h"
#include "apps/batch/booklet_encryption.h"
#include "apps/batch/cached_outputs.h"
#include "apps/batch/collection_loader.h"
#include "apps/batch/correction_targets.h"
#include "apps/batch/manifest.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/plan_file.h"
#include "core/report/line_outputs.h"
#include "host/os/output.h"
#include "job/book.h"

#include <string.h>

constexpr int MAX_ERROR_MESSAGES = 20; // a text file may hold any number of bad lines

nine_error prepare_outputs(const batch_options *options, batch_corrections *corrections,
                           error_info *error)
{
    nine_error error_code =
        options->has_booklet
            ? register_optional_output(options->output_directory, BOOKLET_FILE, error)
            : NINE_OK;
    if (!error_code && options->is_marking)
        error_code = register_optional_output(options->output_directory, MARKS_FILE, error);
    if (!error_code && options->is_marking)
        error_code = register_optional_output(options->output_directory, MARKED_DIRECTORY, error);
    return error_code ? error_code : corrections_load(options, corrections, error);
}

[[nodiscard]] static nine_error open_output(output_file *file, const run_result *run,
                                            const char *name, error_info *error)
{
    path_buffer path;
    return output_open(file, join_path(&path, run->output_directory, "%s", name), error);
}

[[nodiscard]] static nine_error commit_output(const batch_options *options, output_file *file,
                                              const char *name, nine_error error_code,
                                              error_info *error)
{
    path_buffer path;
    if (!error_code)
        error_code = manifest_commit_output(
            options, file, join_path(&path, options->output_directory, "%s", name), error);
    output_discard(file);
    return error_code;
}

[[nodiscard]] static nine_error write_content(const run_result *run, const char *name, FILE *stream,
                                              error_info *error)
{
    if (!strcmp(name, RESULTS_FILE))
        return write_results(run, stream, error);
    if (!strcmp(name, REPORT_FILE))
        return write_report_with_crops(run, stream, error);
    return find_table_writer(name)(&run->collection, stream) ? NINE_OK
                                                             : set_out_of_memory_error(error);
}

[[nodiscard]] static nine_error write_output_files(const batch_options *options, run_result *run,
                                                   error_info *error)
{
    const char *const names[] = {REQUIRED_FILES, options->is_marking ? MARKS_FILE : nullptr,
                                 nullptr};
    output_file file;
    nine_error error_code = NINE_OK;
    for (const char *const *name = names; *name && !error_code; name++) {
        error_code = open_output(&file, run, *name, error);
        error_code = commit_output(
            options, &file, *name,
            error_code ? error_code : write_content(run, *name, file.stream, error), error);
    }
    encryption_info encryption;
    if (error_code || !options->has_booklet || run->collection.summary.puzzle_count == 0 ||
        !find_booklet_encryption(options, run, &encryption))
        return error_code;
    error_code = open_output(&file, run, BOOKLET_FILE, error);
    return commit_output(options, &file, BOOKLET_FILE,
                         error_code ? error_code
                                    : booklet_write(&native_host, &run->collection.grids,
                                                    &options->booklet, encryption,
                                                    options->password, file.stream, error),
                         error);
}

static void report_errors(const batch_options *options, const run_result *run)
{
    const grid_index *grids = &run->collection.grids;
    for (size_t i = 0, count = 0; i < grids->count && count <= MAX_ERROR_MESSAGES; i++) {
        const grid_record *record = &grids->items[i];
        if (!grid_record_has_error(record))
            continue;
        error_info text;
        if (count++ == MAX_ERROR_MESSAGES)
            set_error(&text, NINE_OK, "more errors follow: the report lists them");
        else if (is_book(run_get_input(run, record)) && !*run_get_input(run, record)->failure)
            set_error(&text, NINE_OK, "page %d: %s", record->location.page,
                      get_text_or_empty(record->message));
        else
            set_error(&text, NINE_OK, "%s", get_text_or_empty(record->message));
        report_message(options, record->location.source, text.message);
    }
}

nine_error write_outputs(const batch_options *options, const batch_plan *plan,
                         const page_list *pages, const batch_corrections *corrections,
                         collection_summary *summary, error_info *error)
{
    run_result run = {options->output_directory, plan, pages,
                      .collection.grids.is_marking = options->is_marking};
    nine_error error_code = load_collection(&run, error);
    if (!error_code) {
        run.collection.summary.unapplied_correction_count =
            apply_batch_corrections(options, corrections, &run);
        error_code = collection_proofread(&run.collection, error);
    }
    if (!error_code) {
        report_errors(options, &run);
        error_code = write_output_files(options, &run, error);
    }
    if (!error_code)
        error_code = write_annotated_copies(options, &run, error);
    *summary = run.collection.summary;
    collection_free(&run.collection);
    summary->error_count += summary->unapplied_correction_count;
    return error_code ? error_code : plan_save(plan, options->output_directory, error);
}
