// Built-in outlines of digits and letters.
#include "core/render/glyphs.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long path spans several lines.
// Round glyphs overshoot by one unit, as in type design, so that they look as tall as flat ones.
static const char *const GLYPH_OUTLINES['p' + 1] = {
    ['0'] = "M0 -51 C-19 -51 -29 -32 -29 0 C-29 32 -19 51 0 51 C19 51 29 32 29 0"
            "C29 -32 19 -51 0 -51",
    ['1'] = "M-19 -29 C-9 -33 0 -41 6 -50 L6 50",
    ['2'] =
        "M-28 -27 C-26 -42 -14 -51 1 -51 C17 -51 28 -40 28 -25 C28 -12 20 -3 9 9 L-29 50 L30 50",
    ['3'] = "M-27 -33 C-22 -45 -12 -51 0 -51 C15 -51 26 -41 26 -28 C26 -13 14 -4 -4 -4"
            "C16 -4 30 6 30 22 C30 39 17 51 0 51 C-14 51 -25 44 -30 31",
    ['4'] = "M15 50 L15 -50 L-33 24 L33 24",
    ['5'] = "M25 -50 L-20 -50 L-25 -4 C-18 -11 -9 -15 1 -15 C18 -15 30 -2 30 17"
            "C30 37 17 51 -1 51 C-14 51 -24 44 -29 33",
    ['6'] = "M25 -40 C20 -47 12 -51 3 -51 C-19 -51 -30 -30 -30 5 C-30 35 -19 51 1 51"
            "C18 51 30 38 30 19 C30 1 18 -12 1 -12 C-15 -12 -28 0 -29 17",
    ['7'] = "M-29 -50 L29 -50 C10 -22 -4 12 -9 50",
    ['8'] = "M0 -4 C-15 -4 -26 -14 -26 -28 C-26 -41 -15 -51 0 -51 C15 -51 26 -41 26 -28"
            "C26 -14 15 -4 0 -4 C-18 -4 -30 7 -30 23 C-30 40 -17 51 0 51 C17 51 30 40 30 23"
            "C30 7 18 -4 0 -4",
    ['9'] = "M-25 40 C-20 47 -12 51 -3 51 C19 51 30 30 30 -5 C30 -35 19 -51 -1 -51"
            "C-18 -51 -30 -38 -30 -19 C-30 -1 -18 12 -1 12 C15 12 28 0 29 -17",
    ['?'] = "M-26 -28 C-24 -43 -13 -51 1 -51 C16 -51 27 -42 27 -28 C27 -8 0 -8 0 16 M0 49"
            "L0 50",
    ['A'] = "M-37 50 L0 -50 L37 50 M-25 20 L25 20",
    ['B'] = "M-28 -3 L3 -3 C37 -3 37 -50 3 -50 L-28 -50 L-28 50 L5 50 C43 50 43 -3 3 -3",
    ['C'] = "M36 -28 C30 -43 18 -51 3 -51 C-22 -51 -37 -30 -37 0 C-37 30 -22 51 3 51"
            "C18 51 31 43 37 26",
    ['D'] = "M-32 -50 L-32 50 L-5 50 C22 50 36 30 36 0 C36 -30 22 -50 -5 -50 L-32 -50",
    ['E'] = "M29 -50 L-27 -50 L-27 50 L30 50 M-27 -2 L24 -2",
    ['F'] = "M29 -50 L-25 -50 L-25 50 M-25 -1 L22 -1",
    ['G'] = "M35 -30 C29 -44 17 -51 2 -51 C-23 -51 -38 -30 -38 0 C-38 30 -23 51 2 51"
            "C16 51 28 46 37 37 L37 4 L6 4",
    ['H'] = "M-32 -50 L-32 50 M32 -50 L32 50 M-32 -2 L32 -2",
    ['I'] = "M-16 -50 L16 -50 M0 -50 L0 50 M-16 50 L16 50",
    ['J'] = "M20 -50 L20 24 C20 60 -26 60 -26 24",
    ['K'] = "M-28 -50 L-28 50 M31 -50 L-28 14 M-6 -10 L34 50",
    ['L'] = "M-24 -50 L-24 50 L29 50",
    ['M'] = "M-40 50 L-40 -50 L0 40 L40 -50 L40 50",
    ['N'] = "M-32 50 L-32 -50 L32 50 L32 -50",
    ['O'] = "M0 -51 C-25 -51 -41 -30 -41 0 C-41 30 -25 51 0 51 C25 51 41 30 41 0"
            "C41 -30 25 -51 0 -51",
    ['P'] = "M-27 50 L-27 -50 L2 -50 C40 -50 40 6 2 6 L-27 6",
    ['Q'] = "M0 -51 C-25 -51 -41 -30 -41 0 C-41 30 -25 51 0 51 C25 51 41 30 41 0"
            "C41 -30 25 -51 0 -51 M10 22 L42 56",
    ['R'] = "M-27 50 L-27 -50 L2 -50 C40 -50 40 6 2 6 L-27 6 M4 6 L32 50",
    ['S'] = "M28 -30 C20 -60 -28 -56 -28 -26 C-28 4 30 -8 30 24 C30 58 -24 60 -31 28",
    ['T'] = "M-35 -50 L35 -50 M0 -50 L0 50",
    ['U'] = "M-32 -50 L-32 16 C-32 62 32 62 32 16 L32 -50",
    ['V'] = "M-36 -50 L0 50 L36 -50",
    ['W'] = "M-48 -50 L-25 50 L0 -40 L25 50 L48 -50",
    ['X'] = "M-33 -50 L33 50 M33 -50 L-33 50",
    ['Y'] = "M-35 -50 L0 6 L35 -50 M0 6 L0 50",
    ['Z'] = "M-29 -50 L30 -50 L-32 50 L32 50",
    ['a'] = "M-22 -6 C-14 -27 24 -27 24 2 L24 50 M24 10 C-10 12 -26 16 -26 32"
            "C-26 58 16 56 24 28",
    ['b'] = "M-26 -50 L-26 50 M-26 2 C-14 -28 28 -30 28 15 C28 60 -14 60 -26 28",
    ['c'] = "M25 -4 C12 -30 -27 -26 -27 15 C-27 58 14 60 26 33",
    ['d'] = "M26 -50 L26 50 M26 2 C14 -28 -28 -30 -28 15 C-28 60 14 60 26 28",
    ['e'] = "M-27 14 L27 14 C27 -32 -27 -32 -27 15 C-27 58 14 58 25 36",
    ['f'] = "M20 -49 C4 -53 -4 -47 -4 -32 L-4 50 M-20 -18 L18 -18",
    ['g'] = "M26 -19 L26 46 C26 80 -16 80 -24 62 M26 0 C14 -28 -28 -30 -28 12"
            "C-28 54 14 54 26 24",
    ['h'] = "M-24 -50 L-24 50 M-24 4 C-14 -27 24 -28 24 4 L24 50",
    ['i'] = "M0 -18 L0 50 M0 -48 L0 -47",
    ['j'] = "M6 -18 L6 58 C6 72 -2 76 -14 74 M6 -48 L6 -47",
    ['k'] = "M-22 -50 L-22 50 M22 -19 L-22 24 M-4 8 L26 50",
    ['l'] = "M-3 -50 L-3 36 C-3 47 2 51 11 50",
    ['m'] = "M-40 -19 L-40 50 M-40 2 C-32 -26 0 -26 0 2 L0 50 M0 2 C8 -26 40 -26 40 2 L40 50",
    ['n'] = "M-24 -19 L-24 50 M-24 4 C-14 -27 24 -28 24 4 L24 50",
    ['o'] = "M-28 15 C-28 -32 28 -32 28 15 C28 63 -28 63 -28 15",
    ['p'] = "M-26 -19 L-26 75 M-26 2 C-14 -28 28 -30 28 15 C28 60 -14 60 -26 28",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *get_glyph_outline(char character)
{
    const unsigned char code = (unsigned char)character;
    return code < sizeof GLYPH_OUTLINES / sizeof *GLYPH_OUTLINES ? GLYPH_OUTLINES[code] : nullptr;
}

// Writes `symbol` to `glyphs`, and returns whether it has one or two characters, all with outlines.
// Lower-case outlines end at p, so symbols with later letters need `uses_capitals`.
static bool convert_symbol(const char *symbol, bool uses_capitals, glyph_text *glyphs)
{
    *glyphs = (glyph_text){};
    for (size_t i = 0; symbol[i]; i++) {
        const bool is_converted = uses_capitals && symbol[i] >= 'a' && symbol[i] <= 'z';
        glyphs->text[i] = (char)(is_converted ? symbol[i] - 'a' + 'A' : symbol[i]);
        if (i == 2 || !get_glyph_outline(glyphs->text[i]))
            return false;
    }
    return symbol[0] != '\0';
}

void get_symbol_glyphs(const constraint_set *constraints, glyph_text symbols[MAX_SIZE + 1])
{
    for (int uses_capitals = 0; uses_capitals < 2; uses_capitals++) {
        int digit = 1;
        while (digit <= constraints->size &&
               convert_symbol(get_symbol_text(constraints, digit), uses_capitals, &symbols[digit]))
            digit++;
        if (digit > constraints->size)
            return;
    }
    for (int digit = 1; digit <= constraints->size; digit++)
        symbols[digit] = (glyph_text){{digit_to_character(digit)}};
}

glyph_text get_number_glyphs(uint8_t number)
{
    glyph_text glyphs = {};
    for (int index = (number > 9) + (number > 99); index >= 0; index--, number /= 10)
        glyphs.text[index] = (char)('0' + number % 10);
    return glyphs;
}
