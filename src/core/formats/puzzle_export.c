// Selects the writer of each text format, and writes links and SudokuWiki strings.
#include "core/formats/puzzle_export.h"

#include "core/formats/fpuzzles_writer.h"
#include "core/formats/lz_string.h"
#include "core/formats/rule_names.h"

#include <stdlib.h>

static bool is_fpuzzles_format(text_format format)
{
    return format == TEXT_FORMAT_FPUZZLES || format == TEXT_FORMAT_SUDOKUPAD;
}

export_fidelity get_export_fidelity(const constraint_set *constraints, text_format format,
                                    char message[EXPORT_MESSAGE_SIZE])
{
    const unsigned rule_flags = constraints->spec.rule_flags;
    if (constraints->is_classic)
        return EXPORT_COMPLETE;
    const bool fits_fpuzzles = !(rule_flags & RULE_SAMURAI) && !constraints->spec_error;
    const bool is_sudokuwiki = format == TEXT_FORMAT_LINK || format == TEXT_FORMAT_S9B;
    if (is_fpuzzles_format(format) ? fits_fpuzzles : !is_sudokuwiki && !rule_flags)
        return EXPORT_COMPLETE;
    const char *remedy = fits_fpuzzles ? "--json or --format sudokupad" : "--json";
    if (is_sudokuwiki)
        snprintf(message, EXPORT_MESSAGE_SIZE,
                 "this format holds only classic 9 x 9 puzzles: use %s", remedy);
    else if (is_fpuzzles_format(format))
        snprintf(message, EXPORT_MESSAGE_SIZE, "a link cannot hold %s: use --json",
                 rule_flags & RULE_SAMURAI ? "a samurai" : "rules that form no valid puzzle");
    else
        snprintf(message, EXPORT_MESSAGE_SIZE,
                 "this format cannot represent %sthe rules (%s): use %s to keep them",
                 rule_flags & (RULE_JIGSAW | RULE_KILLER) ? "regions or cages, or " : "",
                 format_rule_list(rule_flags, ", ", ", ", (char[RULE_LIST_SIZE]){}), remedy);
    return is_sudokuwiki || is_fpuzzles_format(format) ? EXPORT_IMPOSSIBLE : EXPORT_WITHOUT_RULES;
}

// text/sudokuwiki.c describes the encoding.
static void write_s9b(FILE *stream, const puzzle_state *state)
{
    static constexpr char BASE36[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    constexpr int RADIX = sizeof BASE36 - 1;
    fputs("S9B", stream);
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const int given = state->givens.digit[cell], entry = state->entries.digit[cell];
        const int code = given                ? given
                         : entry              ? 9 + entry
                         : state->notes[cell] ? 2 * 9 + state->notes[cell]
                                              : 0;
        fprintf(stream, "%c%c", BASE36[code / RADIX], BASE36[code % RADIX]);
    }
    fputc('\n', stream);
}

static bool write_fpuzzles_link(FILE *stream, const puzzle_state *state, text_format format)
{
    char *text = nullptr;
    size_t size = 0;
    json_writer writer = {.stream = open_memstream(&text, &size)};
    if (!writer.stream)
        return false;
    write_fpuzzles_json(&writer, state);
    const bool has_failed = writer.failed || ferror(writer.stream);
    bool is_written = fclose(writer.stream) == 0 && !has_failed && text;
    if (is_written) {
        fputs(format == TEXT_FORMAT_FPUZZLES ? "https://www.f-puzzles.com/?load="
                                             : "https://sudokupad.app/fpuzzles",
              stream);
        is_written = lz_string_compress(text, stream);
        fputc('\n', stream);
    }
    free(text);
    return is_written;
}

// Returns a copy of `state` whose entries and notes are those of `content`.
static puzzle_state select_content(const puzzle_state *state, export_content content)
{
    puzzle_state selected = *state;
    for (int cell = 0; cell < state->constraints->cell_count && content != EXPORT_POSITION;
         cell++) {
        const bool is_filled = content == EXPORT_SOLUTION && !state->givens.digit[cell];
        selected.entries.digit[cell] = is_filled ? state->solution.digit[cell] : 0;
        state_set_notes(&selected, cell, 0);
    }
    return selected;
}

static bool write_link(FILE *stream, const puzzle_state *state, text_format format)
{
    if (get_export_fidelity(state->constraints, format, (char[EXPORT_MESSAGE_SIZE]){})) {
        fputs("no-link\n", stream);
        return true;
    }
    if (is_fpuzzles_format(format))
        return write_fpuzzles_link(stream, state, format);
    if (format == TEXT_FORMAT_LINK)
        fputs(SUDOKUWIKI_URL, stream);
    write_s9b(stream, state);
    return true;
}

bool export_puzzle(FILE *stream, const puzzle_state *state, export_content content,
                   text_format format)
{
    const bool has_progress =
        content == EXPORT_POSITION && format == TEXT_FORMAT_LINK &&
        has_any_cell(board_get_filled_cells(&state->entries) | state->note_cells);
    if (format > TEXT_FORMAT_729 || has_progress) {
        const puzzle_state selected = select_content(state, content);
        return write_link(stream, &selected, format);
    }
    const digit_board board = content == EXPORT_SOLUTION ? state->solution
                              : content == EXPORT_GIVENS ? state->givens
                                                         : state_get_board(state);
    char text[BOARD_TEXT_SIZE];
    // A fast path, because an input can have millions of puzzles.
    if (format == TEXT_FORMAT_LINE && !state->constraints->spec.symbols.count) {
        board_to_line(state->constraints, &board, text);
        text[state->constraints->cell_count] = '\n';
        fwrite(text, 1, (size_t)state->constraints->cell_count + 1, stream);
        return true;
    }
    const size_t length =
        content == EXPORT_POSITION && text_format_has_notes(format)
            ? notes_to_text(state->constraints, &board, state->notes, format, text)
            : board_to_text(state->constraints, &board, format, text);
    fwrite(text, 1, length, stream);
    return true;
}
