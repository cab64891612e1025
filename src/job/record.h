// Writes a puzzle's record, with the groups of fields that the job's request selects.
#ifndef NINE_JOB_RECORD_H
#define NINE_JOB_RECORD_H

#include "core/base/json_writer.h"
#include "core/proofread/caption.h"
#include "job/puzzle.h"
#include "job/request.h"

// Writes one line for `puzzle`, which is on `page` with `cut_off_count` grids that run off it.
// `caption` is used if `request` asks for it.
void write_puzzle_record(json_writer *writer, const nine_request *request, const nine_page *page,
                         int cut_off_count, const nine_puzzle *puzzle, const grid_caption *caption);

#endif
