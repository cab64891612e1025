// OCR with Tesseract's English model, for a text_recognizer.
#ifndef NINE_HOST_OCR_ENGLISH_H
#define NINE_HOST_OCR_ENGLISH_H

#include "core/page_text/text_recognizer.h"

// Fills `recognizer`, which only one thread at a time may use. The model is loaded on first use.
// Returns false if out of memory.
[[nodiscard]] bool text_recognizer_open(text_recognizer *recognizer);

// Frees `recognizer`, which may be zeroed, and zeroes it.
void text_recognizer_close(text_recognizer *recognizer);

#endif
