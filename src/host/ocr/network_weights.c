// Embeds the networks that Tesseract runs.
#include "host/ocr/network_weights.h"

static const unsigned char DIGITS_SMALL[] = {
#embed "models/weights/digits_small.traineddata"
};
static const unsigned char DIGITS_LARGE[] = {
#embed "models/weights/digits_large.traineddata"
};
static const unsigned char SYMBOLS[] = {
#embed "models/weights/symbols.traineddata"
};

model_weights get_network_weights(network_id network)
{
    static const model_weights files[NETWORK_COUNT] = {
        [NETWORK_SMALL] = {DIGITS_SMALL, sizeof DIGITS_SMALL},
        [NETWORK_LARGE] = {DIGITS_LARGE, sizeof DIGITS_LARGE},
        [NETWORK_SYMBOLS] = {SYMBOLS, sizeof SYMBOLS},
    };
    return files[network];
}
