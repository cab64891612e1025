// Loads Tesseract's English model on first use, and runs it on images of text.
#include "host/ocr/english.h"

#include "host/ocr/tesseract.h"

#include <stdio.h>
#include <stdlib.h>

static_assert((int)TEXT_LAYOUT_BLOCK == PSM_SINGLE_BLOCK &&
              (int)TEXT_LAYOUT_LINE == PSM_SINGLE_LINE &&
              (int)TEXT_LAYOUT_RAW_LINE == PSM_RAW_LINE);

typedef struct {
    tesseract_engine engine;
    bool has_tried_loading;
} english_model;

static bool has_model(void *context)
{
    english_model *model = context;
    error_info ignored_error;
    if (!model->has_tried_loading)
        (void)tesseract_open(&model->engine, nullptr, 0, &ignored_error);
    model->has_tried_loading = true;
    return model->engine.handle != nullptr;
}

static int recognize_text(void *context, const image_buffer *gray, text_layout layout, char *text,
                          size_t size)
{
    tesseract_engine *engine = &((english_model *)context)->engine;
    engine->api.TessBaseAPISetPageSegMode(engine->handle, (TessPageSegMode)layout);
    engine->api.TessBaseAPISetImage(engine->handle, gray->pixels, gray->width, gray->height, 1,
                                    gray->width);
    char *result =
        tesseract_recognize(engine) ? engine->api.TessBaseAPIGetUTF8Text(engine->handle) : nullptr;
    snprintf(text, size, "%s", result ? result : "");
    if (result)
        engine->api.TessDeleteText(result);
    return engine->api.TessBaseAPIMeanTextConf(engine->handle);
}

bool text_recognizer_open(text_recognizer *recognizer)
{
    english_model *model = calloc(1, sizeof *model);
    *recognizer = model ? (text_recognizer){has_model, recognize_text, model} : (text_recognizer){};
    return model != nullptr;
}

void text_recognizer_close(text_recognizer *recognizer)
{
    if (recognizer->context)
        tesseract_close(&((english_model *)recognizer->context)->engine);
    free(recognizer->context);
    *recognizer = (text_recognizer){};
}
