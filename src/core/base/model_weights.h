// Access to the files of models/weights that src/core evaluates itself.
//
// The product embeds them. The training library links another definition of get_model_weights(), so
// that a training stage can use the output of earlier stages without a rebuild.
#ifndef NINE_BASE_MODEL_WEIGHTS_H
#define NINE_BASE_MODEL_WEIGHTS_H

#include <stddef.h>

typedef struct {
    const void *data; // aligned for floats
    size_t size;      // in bytes
} model_weights;

// Returns the contents of models/weights/`file_name`, which must be listed in model_weights.c. They
// remain valid until the process exits.
model_weights get_model_weights(const char *file_name);

#endif
