// Stores the puzzles of the current page in a grid_index.
#include "job/grid_records.h"

#include "core/render/grid_appearance.h"
#include "job/reader_state.h"

#include <stdlib.h>
#include <string.h>

nine_error measure_puzzle_appearance(nine_reader *reader, const nine_puzzle *puzzle,
                                     grid_appearance *appearance)
{
    return grid_appearance_measure(appearance, &reader->loaded.image, &puzzle->result->mesh,
                                   puzzle->scale, puzzle->result->given_height, &reader->error);
}

bool is_puzzle_cut_off(const nine_reader *reader, const nine_puzzle *puzzle)
{
    return puzzle->result && puzzle->result->defect == DEFECT_CUT_OFF &&
           reader->page_grids.cut_off_count > 0 && !puzzle->is_corrected &&
           !(puzzle->state.status == NINE_SOLVED && state_is_confident(&puzzle->state));
}

nine_error add_puzzle_to_index(nine_reader *reader, grid_index *grids, const nine_puzzle *puzzle,
                               bool needs_appearance)
{
    const nine_request *request = reader->job.request;
    const grid_location location = {.source = request ? request->source : nullptr,
                                    .page = reader->page.number,
                                    .grid = puzzle->number};
    grid_record *record = grid_index_add(grids, location, &puzzle->state);
    if (!record || (reader->page.member && !(record->member = strdup(reader->page.member))))
        return set_out_of_memory_error(&reader->error);
    record->is_minor = puzzle->is_minor;
    record->is_corrected = puzzle->is_corrected;
    record->review = puzzle->review;
    record->is_cut_off = is_puzzle_cut_off(reader, puzzle);
    record->is_damaged = reader->page.warning != nullptr;
    if (!needs_appearance || !puzzle->result)
        return NINE_OK;
    record->appearance = malloc(sizeof *record->appearance);
    return record->appearance ? measure_puzzle_appearance(reader, puzzle, record->appearance)
                              : set_out_of_memory_error(&reader->error);
}
