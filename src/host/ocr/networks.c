// Passes a tile to Tesseract, and retrieves its choices for the single resulting character.
#include "host/ocr/networks.h"

#include "host/ocr/network_weights.h"
#include "host/ocr/tesseract.h"

#include <ctype.h>
#include <leptonica/allheaders.h>
#include <stdlib.h>

constexpr int RGB_CHANNEL_COUNT = 3;

typedef struct {
    tesseract_engine engines[NETWORK_COUNT];
    PIX *placeholders[NETWORK_COUNT];
} network_set;

// Tesseract analyses the layout of one image, and runs the network on a second, the input image. A
// placeholder with one rectangle makes the analysis fast, and ensures that a blank tile is also
// classified. Returns nullptr if out of memory.
static PIX *create_placeholder(int side)
{
    PIX *placeholder = pixCreate(side / RGB_CHANNEL_COUNT, side, 1);
    if (placeholder)
        pixRasterop(placeholder, 2, side / 4, 4, side / 2, PIX_SET, nullptr, 0, 0);
    return placeholder;
}

[[nodiscard]] static nine_error open_network(network_set *networks, network_id network, int side,
                                             error_info *error)
{
    tesseract_engine *engine = &networks->engines[network];
    if (!networks->placeholders[network] &&
        !(networks->placeholders[network] = create_placeholder(side)))
        return set_allocation_error(error, 0, "a %d x %d tile", side, side);
    const model_weights weights = get_network_weights(network);
    nine_error error_code = tesseract_open(engine, weights.data, weights.size, error);
    if (error_code)
        return error_code;
    engine->api.TessBaseAPISetPageSegMode(engine->handle, PSM_RAW_LINE);
    // Report the alternatives for each character, with their confidences.
    engine->api.TessBaseAPISetVariable(engine->handle, "lstm_choice_mode", "2");
    engine->api.TessBaseAPISetVariable(engine->handle, "lstm_choice_iterations", "5");
    engine->api.TessBaseAPISetVariable(engine->handle, "lstm_rating_coefficient", "1");
    return NINE_OK;
}

// Packs each three gray pixels into one RGB pixel. Returns nullptr if out of memory.
static PIX *create_input_image(const uint8_t *pixels, int side)
{
    PIX *image = pixCreate(side / RGB_CHANNEL_COUNT, side, 32);
    l_uint32 *word = image ? pixGetData(image) : nullptr;
    for (const uint8_t *pixel = pixels; word && pixel < pixels + side * side;
         pixel += RGB_CHANNEL_COUNT)
        *word++ = (l_uint32)pixel[0] << L_RED_SHIFT | (l_uint32)pixel[1] << L_GREEN_SHIFT |
                  (l_uint32)pixel[2] << L_BLUE_SHIFT;
    return image;
}

// The text of each choice is its class index in decimal.
static void collect_choices(tesseract_engine *engine, choice_list *choices)
{
    TessResultIterator *result = engine->api.TessBaseAPIGetIterator(engine->handle);

    // Tesseract aborts if a choice iterator is requested where there is no symbol.
    char *symbol = result ? engine->api.TessResultIteratorGetUTF8Text(result, RIL_SYMBOL) : nullptr;
    if (symbol) {
        TessChoiceIterator *choice = engine->api.TessResultIteratorGetChoiceIterator(result);
        do {
            const char *text = engine->api.TessChoiceIteratorGetUTF8Text(choice);
            choices->class_indexes[choices->count] = text && isdigit((unsigned char)*text)
                                                         ? (uint8_t)strtol(text, nullptr, 10)
                                                         : CLASS_COUNT;
            choices->confidences[choices->count++] =
                engine->api.TessChoiceIteratorConfidence(choice);
        } while (choices->count < MAX_CHOICES && engine->api.TessChoiceIteratorNext(choice));
        engine->api.TessChoiceIteratorDelete(choice);
        engine->api.TessDeleteText(symbol);
    }
    if (result)
        engine->api.TessResultIteratorDelete(result);
}

// Implements cell_classifier.recognize.
[[nodiscard]] static nine_error recognize_tile(void *context, network_id network,
                                               const uint8_t *pixels, int side,
                                               choice_list *choices, error_info *error)
{
    network_set *networks = context;
    tesseract_engine *engine = &networks->engines[network];
    nine_error error_code = engine->handle ? NINE_OK : open_network(networks, network, side, error);
    if (error_code)
        return error_code;
    PIX *input_image = create_input_image(pixels, side);
    if (!input_image)
        return set_allocation_error(error, 0, "a %d x %d tile", side, side);
    engine->api.TessBaseAPISetImage2(engine->handle, networks->placeholders[network]);
    // Tesseract takes ownership of `input_image`.
    engine->api.TessBaseAPISetInputImage(engine->handle, input_image);
    if (!tesseract_recognize(engine))
        return set_error(error, NINE_ERROR_MISSING,
                         "Tesseract failed to classify a cell: reinstall Tesseract");
    collect_choices(engine, choices);
    return NINE_OK;
}

bool classifier_open(cell_classifier *classifier)
{
    *classifier = (cell_classifier){recognize_tile, calloc(1, sizeof(network_set))};
    return classifier->context != nullptr;
}

void classifier_close(cell_classifier *classifier)
{
    network_set *networks = classifier->context;
    for (int i = 0; networks && i < NETWORK_COUNT; i++) {
        tesseract_close(&networks->engines[i]);
        pixDestroy(&networks->placeholders[i]);
    }
    free(networks);
    *classifier = (cell_classifier){};
}
