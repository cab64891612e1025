// Writes the fields that hint, explain and rate add to a record. docs/hints.md describes them.
#ifndef NINE_FORMATS_RECORD_STEPS_H
#define NINE_FORMATS_RECORD_STEPS_H

#include "core/base/json_writer.h"
#include "core/puzzle/state.h"

// Writes "steps": up to `max_step_count` solving steps, starting from the player's entries.
void record_write_steps(json_writer *writer, const puzzle_state *state, int max_step_count);

// Writes "rating" and "difficulty", which are null unless `state` is a solved classic puzzle.
void record_write_rating(json_writer *writer, const puzzle_state *state);

// Writes "candidates": for each cell, the digits that the givens and entries leave possible.
void record_write_candidates(json_writer *writer, const puzzle_state *state);

#endif
