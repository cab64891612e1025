// State that the wrappers of the training library share. models/training/native.py loads the
// library, which is used by one thread in each process.
#ifndef NINE_NATIVE_LIBRARY_H
#define NINE_NATIVE_LIBRARY_H

#include "core/base/model_weights.h"
#include "core/recognition/classifier.h"

// Sets the function that returns the contents of a weights file, and unloads Tesseract's networks.
// The contents must remain valid until the next call.
void set_weights_loader(void (*loader)(const char *file_name, model_weights *weights));

// Returns the process's Tesseract classifier, which loads each network on its first use.
const cell_classifier *get_classifier(void);

// Aborts if out of memory. The caller releases the result with pyramid_free().
image_pyramid build_pyramid(const image_buffer *page);

#endif
