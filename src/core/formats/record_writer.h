// Writes the JSON records of docs/record.md, one line each.
//
// A puzzle's record is record_begin(), record_write_state(), any other groups of fields, and
// record_end(). Errors are left in `writer`: see json_writer.h.
#ifndef NINE_FORMATS_RECORD_WRITER_H
#define NINE_FORMATS_RECORD_WRITER_H

#include "core/base/json_writer.h"
#include "core/puzzle/state.h"

// What recognition reports about one cell, besides its digit and class.
typedef struct {
    float confidence; // 0 to 1
    int runner_up;    // the second most probable digit; 0 for an empty cell
    nine_point center;
} record_cell;

// The fields that only a puzzle from an image has. The pointers are borrowed.
typedef struct {
    const nine_page *page; // supplies "member" and "warning"
    const char *advice;    // may be nullptr
    bool is_minor;
    cell_set invalid_cells; // hold a printed sign that is no symbol of the grid
    int cut_off_count;      // grids that run off the page
    nine_point corners[4];
    record_cell cells[MAX_CELLS];
} record_image_fields;

// An empty string or a `number` of 0 is written as null.
typedef struct {
    const char *text, *label;
    int number;
} record_caption;

// Opens an object and writes its location. `page` and `grid` count from 1; `source` may be nullptr.
void record_begin(json_writer *writer, const char *source, int page, int64_t grid);

// Closes the top-level object and ends its line.
void record_end(json_writer *writer);

// Writes the fields that every puzzle has: status, boards, certainty, mistakes, notes and rules.
// `state` must have been evaluated. `repaired` holds the cells whose digits inference changed.
void record_write_state(json_writer *writer, const puzzle_state *state, cell_set repaired);

// Writes the fields from "minor" to "cells".
void record_write_image_fields(json_writer *writer, const puzzle_state *state,
                               const record_image_fields *fields);

// Writes only "cells". `cells` has an item for each cell of `state`.
void record_write_cells(json_writer *writer, const puzzle_state *state, const record_cell cells[]);

// Writes "caption", "number" and "label".
void record_write_caption(json_writer *writer, record_caption caption);

// Writes `text` under `key`, or nothing if `text` is nullptr.
void record_write_optional_string(json_writer *writer, const char *key, const char *text);

// Each writes a complete record. `cut_off_count` is as in record_image_fields. `grid` is the number
// of a malformed puzzle in a text, or else 1.
void write_no_grid_record(json_writer *writer, const char *source, const nine_page *page,
                          int cut_off_count);
void write_error_record(json_writer *writer, const char *source, int page, int64_t grid,
                        const char *message);

// Returns the value of a cell's "kind" field, such as "given", as a static string.
const char *get_cell_class_name(nine_kind cell_class);

#endif
