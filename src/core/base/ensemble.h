// Evaluates an ensemble of small perceptrons, as models/training/ensemble.py exports it.
#ifndef NINE_BASE_ENSEMBLE_H
#define NINE_BASE_ENSEMBLE_H

#include <stddef.h>

constexpr size_t MAX_ENSEMBLE_INPUT_SIZE = 128 * sizeof(float);
constexpr size_t MAX_ENSEMBLE_OUTPUT_SIZE = 4 * sizeof(float);

// Sets `outputs` to the mean output of the networks in the weights file `file_name`. `inputs` and
// `outputs` are arrays or structs of floats, whose sizes in bytes must be those of the file.
void run_ensemble(const char *file_name, const void *inputs, size_t input_size, void *outputs,
                  size_t output_size);

#endif
