// Writes the summary of a collection as JSON.
#include "core/report/summary_record.h"

#include "core/formats/record_writer.h"
#include "core/proofread/skipped_checks.h"

static void write_skipped_checks(json_writer *writer, const finding_list *findings)
{
    message_buffer message;
    json_write_string(writer, "not_checked", format_skipped_check_summary(&message, findings));
    json_begin(writer, "unchecked", '[');
    for (skipped_check reason = 0; reason < SKIPPED_CHECK_COUNT; reason++)
        record_write_optional_string(writer, nullptr,
                                     format_skipped_check(&message, findings, reason));
    json_end(writer, ']');
}

static void write_label(json_writer *writer, const label_group *label)
{
    json_begin(writer, nullptr, '{');
    json_write_string(writer, "source", label->median_puzzle->location.source);
    json_write_string(writer, "label", grid_record_get_label(label->median_puzzle));
    json_write_integer(writer, "count", (int64_t)label->count);
    json_write_real(writer, "min_rating", label->min_rating, 1);
    json_write_real(writer, "median_rating", label->median_puzzle->rating, 1);
    json_write_real(writer, "max_rating", label->max_rating, 1);
    json_end(writer, '}');
}

static void write_sheet(json_writer *writer, const sheet_score *sheet)
{
    const grid_location *location = &sheet->grid->location;
    record_begin(writer, location->source, location->page, location->grid);
    json_write_string(writer, "verdict", get_sheet_verdict_label(sheet->verdict));
    if (sheet->has_score)
        json_write_integer(writer, "right", sheet->correct_count);
    json_write_integer(writer, "wrong", sheet->wrong_count);
    json_write_integer(writer, "empty", sheet->empty_count);
    json_write_integer(writer, "doubtful", sheet->uncertain_count);
    json_write_string(writer, "message", sheet->message);
    json_end(writer, '}');
}

bool write_summary_record(const grid_collection *collection, const error_info correction_errors[],
                          FILE *stream)
{
    const collection_summary *summary = &collection->summary;
    json_writer writer = {.stream = stream};
    json_begin(&writer, nullptr, '{');
    json_write_integer(&writer, "pages", (int64_t)summary->page_count);
    json_write_integer(&writer, "puzzles", (int64_t)summary->puzzle_count);
    json_write_integer(&writer, "solved", (int64_t)summary->solved_count);
    json_write_integer(&writer, "answers", (int64_t)summary->answer_count);
    json_write_integer(&writer, "errors", (int64_t)summary->error_count);
    write_skipped_checks(&writer, &collection->findings);
    json_begin(&writer, "correction_errors", '[');
    for (size_t i = 0; i < summary->unapplied_correction_count; i++)
        json_write_string(&writer, nullptr, correction_errors[i].message);
    json_end(&writer, ']');
    json_begin(&writer, "labels", '[');
    for (size_t i = 0; i < collection->findings.labels.count; i++)
        write_label(&writer, &collection->findings.labels.items[i]);
    json_end(&writer, ']');
    json_begin(&writer, "sheets", '[');
    for (size_t i = 0; i < collection->sheets.count; i++)
        write_sheet(&writer, &collection->sheets.items[i]);
    json_end(&writer, ']');
    record_end(&writer);
    return !writer.failed;
}
