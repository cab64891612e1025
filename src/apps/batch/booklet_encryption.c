// Finds the encryption that booklet.pdf needs.
#include "apps/batch/booklet_encryption.h"

#include "apps/batch/input_probe.h"
#include "job/input.h"

[[nodiscard]] static nine_error merge_input_encryption(const batch_options *options,
                                                       const batch_input *input,
                                                       encryption_info *total, error_info *error)
{
    nine_reader *reader;
    nine_error error_code = reopen_input(options, input, &reader, error);
    if (!error_code) {
        encryption_merge(total, reader_get_encryption(reader));
        error_code = encryption_check_writable(reader_get_encryption(reader), error);
    }
    nine_reader_free(reader);
    return error_code;
}

bool find_booklet_encryption(const batch_options *options, run_result *run,
                             encryption_info *encryption)
{
    *encryption = (encryption_info){};
    const batch_input *previous_input = nullptr;
    for (const grid_record *record = run->collection.grids.items;
         record < run->collection.grids.items + run->collection.grids.count; record++) {
        const batch_input *input = run_get_input(run, record);
        if (record->role == ROLE_ERROR || input == previous_input ||
            (input->type != NINE_INPUT_PDF && input->type != NINE_INPUT_ARCHIVE))
            continue;
        previous_input = input;
        error_info cause, message;
        const nine_error error_code = merge_input_encryption(options, input, encryption, &cause);
        if (error_code) {
            set_error(&message, error_code, "no booklet: %s", cause.message);
            report_message(options, input->name, message.message);
            run->collection.summary.error_count++;
            return false;
        }
    }
    return true;
}
