// Runs the stages of batch in order.
#include "apps/batch/batch.h"

#include "apps/batch/input_list.h"
#include "apps/batch/input_probe.h"
#include "apps/batch/manifest.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/outputs.h"
#include "apps/batch/page_reader.h"
#include "apps/batch/read_options.h"
#include "apps/batch/renumbering.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

[[nodiscard]] static nine_error create_plan(const batch_options *options,
                                            const batch_operand operands[], size_t count,
                                            batch_plan *plan, error_info *error)
{
    *plan = (batch_plan){.shard = options->shard, .shard_count = options->shard_count};
    if (!replace_string(&plan->pages, "%s", options->pages) ||
        !replace_string(&plan->read_options, "%s",
                        format_read_options(options, (char[READ_OPTIONS_SIZE]){})))
        return set_out_of_memory_error(error);
    nine_error error_code = list_inputs(options, operands, count, plan, error);
    return error_code ? error_code : probe_inputs(options, plan, error);
}

nine_error batch_run(const batch_options *options, const batch_operand operands[], size_t count,
                     collection_summary *summary, error_info *error)
{
    int lock_fd;
    nine_error error_code = lock_output_directory(options->output_directory, &lock_fd, error);
    if (error_code)
        return error_code;
    batch_plan plan = {};
    page_list pages = {};
    batch_corrections corrections = {};
    error_code = prepare_outputs(options, &corrections, error);
    if (!error_code)
        error_code = renumbering_detect(options->output_directory, options->output_directory,
                                        &corrections, error);
    if (!error_code)
        error_code = create_plan(options, operands, count, &plan, error);
    if (!error_code)
        error_code = plan_list_pages(&plan, &pages, error);
    if (!error_code)
        error_code = manifest_remove_outputs(options, &plan, error);
    if (!error_code)
        error_code = read_pages(options, &pages, error);
    if (!error_code)
        error_code = write_outputs(options, &plan, &pages, &corrections, summary, error);
    corrections_free(&corrections.list);
    free(pages.items);
    plan_free(&plan);
    close(lock_fd);
    return error_code;
}

nine_error batch_print_records(const char *directory, FILE *stream, error_info *error)
{
    path_buffer path;
    FILE *results_file = fopen(join_path(&path, directory, RESULTS_FILE), "rbe");
    if (!results_file)
        return set_error(error, NINE_ERROR_READ, RESULTS_FILE " cannot be read: %s",
                         strerror(errno));
    char buffer[BUFSIZ];
    for (size_t count;
         !ferror(stream) && (count = fread(buffer, 1, sizeof buffer, results_file)) > 0;)
        fwrite(buffer, 1, count, stream);
    const nine_error error_code =
        ferror(results_file)
            ? set_error(error, NINE_ERROR_READ, RESULTS_FILE " cannot be read: %s", strerror(errno))
            : NINE_OK;
    fclose(results_file);
    return error_code;
}
