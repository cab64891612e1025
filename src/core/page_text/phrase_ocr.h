// Recognizes the phrases of a margin with Tesseract's English model.
#ifndef NINE_PAGE_TEXT_PHRASE_OCR_H
#define NINE_PAGE_TEXT_PHRASE_OCR_H

#include "core/page_text/margin.h"
#include "core/page_text/text_recognizer.h"

#include <string.h>

// Character sets. They are macros so that they can be concatenated with other string literals.
#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

constexpr int MIN_WORD_LETTERS = 3; // a phrase with fewer letters does not count as having a word

// Replaces margin->phrases with those found in the image `page`, and recognizes their text.
// `recognizer` must be available. Returns NINE_ERROR_MEMORY on failure.
[[nodiscard]] nine_error recognize_margin(const text_recognizer *recognizer,
                                          const image_buffer *page, grid_margin *margin,
                                          error_info *error);

// Returns how many bytes of `text` are in the set `characters`.
static inline int count_characters(const char *text, const char *characters)
{
    int count = 0;
    for (; *text; text++)
        count += strchr(characters, *text) != nullptr;
    return count;
}

#endif
