// Applies each correction whose grid number still holds, and reports the others.
#include "apps/batch/correction_targets.h"

#include "apps/batch/renumbering.h"

[[nodiscard]] static nine_error apply_correction(const grid_correction *correction, run_result *run,
                                                 renumbering_check *renumbering, error_info *error)
{
    size_t input_index = 0;
    if (collection_find_input(&run->collection, correction, &input_index, error) ||
        renumbering_check_correction(
            renumbering, correction,
            find_page_records(&run->collection.grids, input_index, correction->page), error))
        return NINE_ERROR_USAGE;
    return collection_apply_correction(&run->collection, correction, error);
}

size_t apply_batch_corrections(const batch_options *options, const batch_corrections *corrections,
                               run_result *run)
{
    renumbering_check renumbering = renumbering_begin(options->output_directory, corrections);
    size_t failure_count = 0;
    for (size_t i = 0; i < corrections->list.count; i++) {
        error_info error;
        if (!apply_correction(&corrections->list.items[i], run, &renumbering, &error))
            continue;
        report_message(options, options->output_directory, error.message);
        failure_count++;
    }
    renumbering_end(options->output_directory, &renumbering);
    return failure_count;
}
