// Replaces the embedded weights with the files that training has produced so far.
#include "library.h"

#include "host/ocr/network_weights.h"
#include "host/ocr/networks.h"

#include <stdlib.h>

static void (*load_weights)(const char *file_name, model_weights *weights);
static cell_classifier classifier;

void set_weights_loader(void (*loader)(const char *file_name, model_weights *weights))
{
    load_weights = loader;
    classifier_close(&classifier);
}

model_weights get_model_weights(const char *file_name)
{
    model_weights weights = {};
    load_weights(file_name, &weights);
    if (!weights.data)
        _Exit(EXIT_FAILURE); // the loader has printed its exception
    return weights;
}

model_weights get_network_weights(network_id network)
{
    static const char *const file_names[NETWORK_COUNT] = {
        [NETWORK_SMALL] = "digits_small.traineddata",
        [NETWORK_LARGE] = "digits_large.traineddata",
        [NETWORK_SYMBOLS] = "symbols.traineddata",
    };
    return get_model_weights(file_names[network]);
}

const cell_classifier *get_classifier(void)
{
    if (!classifier.context && !classifier_open(&classifier))
        abort();
    return &classifier;
}

image_pyramid build_pyramid(const image_buffer *page)
{
    image_pyramid pyramid;
    if (pyramid_build(&pyramid, page, &(error_info){}))
        abort();
    return pyramid;
}
