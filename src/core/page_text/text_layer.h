// The words of a PDF's text layer, and a page together with them.
#ifndef NINE_PAGE_TEXT_TEXT_LAYER_H
#define NINE_PAGE_TEXT_TEXT_LAYER_H

#include "core/base/image.h"

// A word with its bounding box, in the units in which records give positions.
typedef struct {
    char text[64]; // UTF-8
    nine_point top_left, bottom_right;
} page_word;

typedef struct {
    page_word *items;
    size_t count, capacity;
} word_list;

// Text on one straight baseline, in the same units.
typedef struct {
    const char *text;      // UTF-8; it may contain spaces
    nine_point start, end; // of the baseline
    float font_size;
} text_run;

// Appends the words of `run` to `words`, assuming that all its characters are equally wide. A word
// that is too long for page_word is skipped. Returns false if out of memory.
[[nodiscard]] bool word_list_append_run(word_list *words, const text_run *run);

// The pointers are borrowed.
typedef struct {
    const image_buffer *image;
    float scale;            // units of `words` per pixel of `image`
    const word_list *words; // may be empty
    bool is_scan;           // `words` come from another program's OCR
} text_page;

// Returns whether the rectangle between two opposite corners, in pixels, has visible contrast. Text
// without it is hidden.
bool has_visible_contrast(const image_buffer *image, nine_point first_corner,
                          nine_point second_corner);

// Returns the length in bytes of the first character of the UTF-8 `text`, which is not empty.
int get_character_length(const char *text);

// Returns the number of characters in the UTF-8 `text`.
int count_text_characters(const char *text);

#endif
