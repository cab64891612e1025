// Writes the geometry of a puzzle as JSON, so that a client can draw it without knowing its rules.
#ifndef NINE_FORMATS_GEOMETRY_JSON_H
#define NINE_FORMATS_GEOMETRY_JSON_H

#include "core/base/json_writer.h"
#include "core/puzzle/state.h"

// Writes an object under `key`. Cells are indexes, and coordinates are as in core/puzzle/shape.h.
//
//   shapes        the puzzle_shapes in drawing order
//   constraints   the type, name, value and cells of each, and whether its digits are distinct
//   compact       whether digits must leave room for corner labels
//   margins       the cells of space that clues need at the left, top, right and bottom: 0 or 1
//   types         for an editor, each type that a record's `constraints` can have: its rule, name,
//                 description, site and extra field, and whether the order of its cells matters
//   switches      for an editor, each rule that has no such type, with its description
//   areas         for each cell, the label of its box or region, and in a killer of its cage
//   error         only for an invalid spec: a message and the cells concerned
//   samurai       only for a part of a samurai: the origins of all parts, and the shared cells
void write_geometry_json(json_writer *writer, const char *key, const puzzle_state *state);

#endif
