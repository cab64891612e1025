// Access to the .traineddata files of models/weights. They are separate from those of
// core/base/model_weights.h, because the browser loads them into its own Tesseract.
#ifndef NINE_HOST_OCR_NETWORK_WEIGHTS_H
#define NINE_HOST_OCR_NETWORK_WEIGHTS_H

#include "core/base/model_weights.h"
#include "core/recognition/classifier.h"

// Returns the file of `network`. The training library links another definition.
model_weights get_network_weights(network_id network);

#endif
