// The interface through which the host supplies OCR with Tesseract's English model.
#ifndef NINE_PAGE_TEXT_TEXT_RECOGNIZER_H
#define NINE_PAGE_TEXT_TEXT_RECOGNIZER_H

#include "core/base/image.h"

// The values are Tesseract's page segmentation modes.
typedef enum : uint8_t {
    TEXT_LAYOUT_BLOCK = 6,
    TEXT_LAYOUT_LINE = 7,
    TEXT_LAYOUT_RAW_LINE = 13 // one line, without the search for it
} text_layout;

// Returns whether the model is available. It may load the model, so it is called only when OCR is
// needed.
typedef bool text_model_probe(void *context);

// Recognizes the dark text on white in `gray`, and stores it in `text` as UTF-8, truncated to
// `size` bytes. `text` is empty after a failure. Returns the mean confidence, from 0 to 100.
typedef int text_recognition(void *context, const image_buffer *gray, text_layout layout,
                             char *text, size_t size);

// Both functions are nullptr on a host without OCR.
typedef struct {
    text_model_probe *has_model;
    text_recognition *recognize; // only after has_model() has returned true
    void *context;
} text_recognizer;

static inline bool text_recognizer_is_available(const text_recognizer *recognizer)
{
    return recognizer->has_model && recognizer->has_model(recognizer->context);
}

#endif
