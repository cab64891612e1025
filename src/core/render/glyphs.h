// Built-in outlines of digits and letters, so that drawing needs no font.
#ifndef NINE_RENDER_GLYPHS_H
#define NINE_RENDER_GLYPHS_H

#include "core/puzzle/constraint_set.h"

// A string of up to three characters that have outlines.
typedef struct {
    char text[4];
} glyph_text;

// Returns the static outline of `character` as SVG path data, 100 units high. Returns nullptr for
// any character but 0 to 9, A to Z, a to p and the question mark.
const char *get_glyph_outline(char character);

// Writes the text of each digit, from index 1, to `symbols`: the puzzle's symbols, or 1 to 9 and A
// to G if one of those has no outline.
void get_symbol_glyphs(const constraint_set *constraints, glyph_text symbols[MAX_SIZE + 1]);

// Returns `number` in decimal.
glyph_text get_number_glyphs(uint8_t number);

#endif
