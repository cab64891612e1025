// Fuzzes the text reader, and runs the text writer and the solver on each puzzle that it returns.
#include "core/formats/text/reader.h"
#include "core/formats/text_writer.h"
#include "core/solver/solver.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size, chunk_size;
} chunked_input;

static nine_error read_chunk(void *context, void *buffer, size_t capacity, size_t *count,
                             error_info *)
{
    chunked_input *input = context;
    *count = input->size < input->chunk_size ? input->size : input->chunk_size;
    *count = *count < capacity ? *count : capacity;
    memcpy(buffer, input->bytes, *count);
    input->bytes += *count;
    input->size -= *count;
    return NINE_OK;
}

static void check_puzzle(const text_puzzle *puzzle, text_format format)
{
    constraint_set constraints;
    constraint_set_build(&constraints,
                         puzzle->has_spec ? &puzzle->spec : &classic_constraints.spec);
    const int max_digit =
        constraints.spec.symbols.count ? constraints.spec.symbols.count : constraints.size;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        if ((puzzle->givens.digit[cell] | puzzle->entries.digit[cell]) >
            (cell < constraints.cell_count ? max_digit : 0))
            abort();
    FOR_CELLS (cell, puzzle->note_cells)
        if (puzzle->givens.digit[cell] || !puzzle->notes[cell])
            abort();
    char text[BOARD_TEXT_SIZE];
    board_to_text(&constraints, &puzzle->givens, format, text);
    solve_with_budget(&constraints, &puzzle->givens, &(int64_t){1000}, &(digit_board){});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chunked_input input = {bytes, size, 1 + size % 97};
    text_reader *reader = text_reader_new(read_chunk, &input);
    if (reader && size % 2)
        text_reader_configure(reader, (int)(size / 2 % 33) - 1, 0, true);
    text_puzzle puzzle;
    error_info error;
    size_t result_count = 0;
    for (nine_error error_code;
         reader && (error_code = text_reader_next(reader, &puzzle, &error)) != NINE_END;) {
        if (++result_count > size)
            abort(); // more results than input bytes: the reader makes no progress
        if (!error_code)
            check_puzzle(&puzzle, (text_format)(size % (TEXT_FORMAT_729 + 1)));
    }
    text_reader_free(reader);
    return 0;
}
