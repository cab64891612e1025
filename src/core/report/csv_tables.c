// Writes results.csv and marks.csv.
#include "core/report/csv_tables.h"

#include "core/base/utf8.h"
#include "core/formats/rule_names.h"
#include "core/formats/text_writer.h"
#include "core/proofread/messages.h"
#include "core/solver/techniques/technique_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Spreadsheets evaluate text that starts like a formula even in quotes, but not after an
// apostrophe.
static void write_text_cell(FILE *stream, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    bool is_formula = (first && strchr("=+-@", first)) || text[0] == '\t' || text[0] == '\r';
    fputs(is_formula ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

static bool write_location_cells(FILE *stream, const grid_record *record)
{
    char *name = utf8_sanitize(record->location.source);
    if (!name)
        return false;
    write_text_cell(stream, name);
    free(name);
    fprintf(stream, ",%d,%" PRId64 ",", record->location.page, record->location.grid);
    write_text_cell(stream, get_text_or_empty(grid_record_get_caption(record)));
    return true;
}

static void write_board_cell(FILE *stream, const constraint_set *constraints,
                             const digit_board *board)
{
    char line[MAX_CELLS + 1];
    board_to_line(constraints, board, line);
    fprintf(stream, ",%s", board_count_filled(board) ? line : "");
}

static void write_grid_cells(FILE *stream, const grid_record *record)
{
    static const char *const roles[] = {"puzzle", "answer", "blank"};
    fprintf(stream, ",%s,%s,%s,%s,%d,", roles[record->role], get_status_name(record->state.status),
            state_is_confident(&record->state) ? "true" : "false",
            get_verdict_name(record->state.verdict), board_count_filled(&record->state.givens));
    if (record->rating > 0)
        fprintf(stream, "%.1f", record->rating);
    fprintf(stream, ",%s", record->rating > 0 ? get_rating_name(record->rating) : "");
    write_board_cell(stream, record->state.constraints, &record->state.givens);
    write_board_cell(stream, record->state.constraints, &record->state.entries);
    write_board_cell(stream, record->state.constraints, &record->state.solution);
    fputc(',', stream);
    for (int type = 0, written_count = 0; type < FINDING_TYPE_COUNT; type++)
        if (record->finding_flags >> type & 1)
            fprintf(stream, "%s%s", written_count++ ? " " : "",
                    get_finding_name((finding_type)type));
}

static void write_rules_cells(FILE *stream, const grid_record *record)
{
    const constraint_set *constraints = record->state.constraints;
    if (record->role == ROLE_ERROR)
        fputs(",,", stream);
    else
        fprintf(stream, ",%d,", constraints->size);
    fputs(format_rule_list(constraints->spec.rule_flags, " ", " ", (char[RULE_LIST_SIZE]){}),
          stream);
}

bool write_results_table(const grid_collection *collection, FILE *stream)
{
    fputs("source,page,grid,caption,kind,status,sure,verdict,clues,rating,difficulty,givens,"
          "entries,solution,findings,message,number,label,member,size,rules\r\n",
          stream);
    for (size_t i = 0; i < collection->grids.count; i++) {
        const grid_record *record = &collection->grids.items[i];
        if (!write_location_cells(stream, record))
            return false;
        if (record->role == ROLE_ERROR)
            fputs(",,error,,,,,,,,,", stream);
        else
            write_grid_cells(stream, record);
        fputc(',', stream);
        write_text_cell(stream, get_text_or_empty(record->message));
        fputc(',', stream);
        if (record->numbering.number)
            fprintf(stream, "%d", record->numbering.number);
        fputc(',', stream);
        write_text_cell(stream, get_text_or_empty(grid_record_get_label(record)));
        fputc(',', stream);
        write_text_cell(stream, get_text_or_empty(record->member));
        write_rules_cells(stream, record);
        fputs("\r\n", stream);
    }
    return true;
}

static void write_cell_names(FILE *stream, const constraint_set *constraints, cell_set cells)
{
    fputc(',', stream);
    FOR_CELLS (cell, cells)
        fprintf(stream, "%s%s", cell == get_first_cell(cells) ? "" : " ",
                get_cell_name(constraints, cell));
}

static void write_score(FILE *stream, const sheet_score *row)
{
    const puzzle_state *state = &row->grid->state;
    fputc(',', stream);
    if (row->has_score)
        fprintf(stream, "%d", row->correct_count);
    fprintf(stream, ",%d,%d,%d", row->wrong_count, row->empty_count, row->uncertain_count);
    write_cell_names(stream, state->constraints, state->mistakes);
    write_cell_names(stream, state->constraints, state->uncertain);
    fprintf(stream, ",%s,", get_verdict_name(state->verdict));
}

bool write_marks_table(const grid_collection *collection, FILE *stream)
{
    fputs("source,page,grid,caption,right,wrong,empty,doubtful,wrong_cells,doubtful_cells,verdict,"
          "message,member\r\n",
          stream);
    for (size_t i = 0; i < collection->sheets.count; i++) {
        const sheet_score *row = &collection->sheets.items[i];
        if (!write_location_cells(stream, row->grid))
            return false;
        if (row->grid->role == ROLE_ERROR || row->grid->role == ROLE_PAGE)
            fputs(",,,,,,,,", stream);
        else
            write_score(stream, row);
        write_text_cell(stream, row->message);
        fputc(',', stream);
        write_text_cell(stream, get_text_or_empty(row->grid->member));
        fputs("\r\n", stream);
    }
    return true;
}
