// Adapts a grid_collection to the browser: it owns the strings, and writes each output to memory.
#include "job/book_session.h"

#include "core/base/array.h"
#include "core/report/csv_tables.h"
#include "core/report/line_outputs.h"
#include "core/report/output_names.h"
#include "core/report/report.h"
#include "core/report/stored_records.h"
#include "core/report/summary_record.h"
#include "job/book.h"

#include <inttypes.h>

struct book_session {
    grid_collection collection; // the session owns the names of its inputs
    struct {
        error_info *items; // of the corrections that fit no grid
        size_t count, capacity;
    } correction_errors;
    bool is_finished;
    byte_buffer output;
    error_info error;
};

book_session *book_session_new(bool is_marking)
{
    book_session *session = calloc(1, sizeof *session);
    if (session)
        session->collection.grids.is_marking = is_marking;
    return session;
}

void book_session_free(book_session *session)
{
    if (!session)
        return;
    for (size_t i = 0; i < session->collection.inputs.count; i++)
        free((char *)session->collection.inputs.items[i].name);
    collection_free(&session->collection);
    free(session->correction_errors.items);
    free(session->output.bytes);
    free(session);
}

const char *book_session_get_error(const book_session *session)
{
    return session->error.message;
}

[[nodiscard]] static nine_error require_state(book_session *session, bool is_finished)
{
    return session->is_finished == is_finished
               ? NINE_OK
               : set_error(&session->error, NINE_ERROR_USAGE, "the session is %s finished",
                           is_finished ? "not" : "already");
}

nine_error book_session_add_input(book_session *session, const char *name, int page_count,
                                  bool is_book)
{
    if (require_state(session, false))
        return NINE_ERROR_USAGE;
    if (page_count < 1 || page_count > MAX_PAGES)
        return set_error(&session->error, NINE_ERROR_LIMIT,
                         "%.100s has %d pages, but must have from 1 to %d", name, page_count,
                         MAX_PAGES);
    char *copy = strdup(name);
    if (copy && collection_add_input(
                    &session->collection,
                    (collection_input){copy, .page_count = page_count, .is_book = is_book}))
        return NINE_OK;
    free(copy);
    return set_out_of_memory_error(&session->error);
}

// Adds the page to the collection, unless it is the last one there.
[[nodiscard]] static nine_error select_page(book_session *session, size_t input_index,
                                            int page_number)
{
    grid_collection *collection = &session->collection;
    const grid_location last = collection->pages.count
                                   ? collection->pages.items[collection->pages.count - 1]
                                   : (grid_location){};
    if (input_index >= collection->inputs.count || page_number < 1 ||
        page_number > collection->inputs.items[input_index].page_count ||
        input_index < last.input || (input_index == last.input && page_number < last.page))
        return set_error(&session->error, NINE_ERROR_USAGE,
                         "page %d of input %zu does not exist, or precedes a page that was added",
                         page_number, input_index);
    return (input_index == last.input && page_number == last.page) ||
                   collection_add_page(collection, input_index, page_number)
               ? NINE_OK
               : set_out_of_memory_error(&session->error);
}

nine_error book_session_add_record(book_session *session, int input_index, int page_number,
                                   const char *record, const char *appearance,
                                   size_t appearance_size)
{
    nine_error error_code = require_state(session, false);
    if (error_code || (error_code = select_page(session, (size_t)input_index, page_number)))
        return error_code;
    if (!collection_add_record(&session->collection, json_scan(record, record + strlen(record))))
        return set_out_of_memory_error(&session->error);
    char bytes[MAX_APPEARANCE_SIZE + 1] = {};
    if (appearance_size > 0 && appearance_size < sizeof bytes)
        collection_add_appearance(&session->collection, memcpy(bytes, appearance, appearance_size),
                                  appearance_size);
    return NINE_OK;
}

nine_error book_session_finish(book_session *session, const char *corrections)
{
    correction_list list = {};
    nine_error error_code = require_state(session, false);
    if (!error_code)
        error_code = corrections_parse(&list, corrections, &session->error);
    for (size_t i = 0; i < list.count && !error_code; i++) {
        if (!collection_apply_correction(&session->collection, &list.items[i], &session->error))
            continue;
        error_info *error = ARRAY_APPEND(&session->correction_errors);
        if (error)
            *error = session->error;
        else
            error_code = set_out_of_memory_error(&session->error);
    }
    corrections_free(&list);
    if (error_code)
        return error_code;
    session->collection.summary.unapplied_correction_count = session->correction_errors.count;
    error_code = collection_proofread(&session->collection, &session->error);
    session->is_finished = !error_code;
    return error_code;
}

// Returns nullptr after a failure.
static FILE *open_output(book_session *session)
{
    free(session->output.bytes);
    session->output = (byte_buffer){};
    if (require_state(session, true))
        return nullptr;
    FILE *stream = open_memstream(&session->output.bytes, &session->output.size);
    if (!stream)
        set_out_of_memory_error(&session->error);
    return stream;
}

static const char *close_output(book_session *session, FILE *stream, bool is_written)
{
    is_written &= !ferror(stream);
    if (fclose(stream) == 0 && is_written && session->output.bytes)
        return session->output.bytes;
    set_out_of_memory_error(&session->error);
    return nullptr;
}

static void write_crop_placeholder(const void *, const grid_record *record, FILE *stream)
{
    fprintf(stream, "crop:%zu/%d/%" PRId64, record->location.input, record->location.page,
            record->location.grid);
}

const char *book_session_write_file(book_session *session, const char *name)
{
    const grid_collection *collection = &session->collection;
    FILE *stream = open_output(session);
    if (!stream)
        return nullptr;
    if (!strcmp(name, REPORT_FILE))
        return close_output(
            session, stream,
            write_report(collection, (crop_source){write_crop_placeholder, nullptr}, stream));
    if (!strcmp(name, "summary.json"))
        return close_output(
            session, stream,
            write_summary_record(collection, session->correction_errors.items, stream));
    if (find_table_writer(name))
        return close_output(session, stream, find_table_writer(name)(collection, stream));
    fclose(stream);
    set_error(&session->error, NINE_ERROR_USAGE, "there is no output named %.100s", name);
    return nullptr;
}

const char *book_session_write_record(book_session *session, int input_index, int page_number,
                                      const char *record)
{
    FILE *stream = open_output(session);
    const page_records records =
        find_page_records(&session->collection.grids, (size_t)input_index, page_number);
    return stream ? close_output(session, stream, write_final_record(records, record, stream))
                  : nullptr;
}

const char *book_session_write_marks(book_session *session, int input_index, int page_number)
{
    FILE *stream = open_output(session);
    if (!stream)
        return nullptr;
    const grid_index *grids = &session->collection.grids;
    const drawing_options options = {.style = grids->is_marking ? STYLE_CHECK : STYLE_SOLUTION};
    book_write_annotations(find_page_records(grids, (size_t)input_index, page_number), &options,
                           stream);
    return close_output(session, stream, true);
}
