// Writes results.jsonl, findings.jsonl and puzzles.sdm.
#include "core/report/line_outputs.h"

#include "core/formats/record_result.h"
#include "core/formats/record_update.h"
#include "core/proofread/finding_record.h"
#include "core/report/csv_tables.h"
#include "core/report/output_names.h"

#include <string.h>

static bool write_changed_record(FILE *stream, json_value stored, const grid_record *record)
{
    const grid_caption *caption = record->caption ? record->caption : &(grid_caption){};
    const record_caption fields = {caption->text, caption->label,
                                   caption_parse_numbering(caption->text).number};
    return write_updated_record(stream, stored, fields,
                                record->is_corrected ? &record->state : nullptr,
                                record->review.invalid_cells);
}

// The grids of a page are numbered consecutively, errors included.
bool write_final_record(page_records grids, const char *line, FILE *stream)
{
    const int length = (int)strcspn(line, "\n");
    const double number = record_get_number((json_value){line, line + length}, "grid");
    const grid_record *record =
        number >= 1 && number <= (double)grids.count ? &grids.items[(size_t)number - 1] : nullptr;
    if (record && (record->is_corrected || (record->caption && record->caption->is_repaired))) {
        const json_value stored = json_scan(line, line + length);
        if (json_get_member(stored, "givens").start)
            return write_changed_record(stream, stored, record);
    }
    fprintf(stream, "%.*s\n", length, line);
    return true;
}

static bool write_findings(const grid_collection *collection, FILE *stream)
{
    json_writer writer = {.stream = stream};
    for (size_t i = 0; i < collection->findings.count; i++)
        write_finding_record(&writer, &collection->findings.items[i]);
    return !writer.failed;
}

// Writes the givens of each classic puzzle.
static bool write_puzzles(const grid_collection *collection, FILE *stream)
{
    for (size_t i = 0; i < collection->grids.count; i++) {
        const grid_record *record = &collection->grids.items[i];
        if (record->role != ROLE_PUZZLE || !record->state.constraints->is_classic)
            continue;
        for (int cell = 0; cell < record->state.constraints->cell_count; cell++)
            putc_unlocked('0' + record->state.givens.digit[cell], stream);
        fputc('\n', stream);
    }
    return true;
}

table_writer *find_table_writer(const char *name)
{
    return !strcmp(name, FINDINGS_FILE)  ? write_findings
           : !strcmp(name, PUZZLES_FILE) ? write_puzzles
           : !strcmp(name, TABLE_FILE)   ? write_results_table
           : !strcmp(name, MARKS_FILE)   ? write_marks_table
                                         : nullptr;
}
