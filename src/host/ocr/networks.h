// The native cell_classifier: Tesseract, running the three embedded networks.
#ifndef NINE_HOST_OCR_NETWORKS_H
#define NINE_HOST_OCR_NETWORKS_H

#include "core/recognition/classifier.h"

// Initializes `classifier`, which only one thread at a time may use. Each network is loaded on its
// first use. Returns false if out of memory.
[[nodiscard]] bool classifier_open(cell_classifier *classifier);

// Frees the networks and zeroes `classifier`. Does nothing to a zeroed classifier.
void classifier_close(cell_classifier *classifier);

#endif
