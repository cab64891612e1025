// A Tesseract instance. The library is loaded on first use, prints nothing and uses one thread.
#ifndef NINE_HOST_OCR_TESSERACT_H
#define NINE_HOST_OCR_TESSERACT_H

#include "host/os/lazy.h"

#include <tesseract/capi.h>

// clang-format off
#define TESSERACT_FUNCTIONS(X)                                                               \
    X(TessBaseAPICreate) X(TessBaseAPIDelete) X(TessBaseAPIInit2) X(TessBaseAPIInit5)        \
    X(TessBaseAPISetVariable) X(TessBaseAPISetPageSegMode) X(TessBaseAPISetImage)            \
    X(TessBaseAPISetImage2) X(TessBaseAPISetInputImage) X(TessBaseAPIRecognize)              \
    X(TessBaseAPIGetUTF8Text) X(TessBaseAPIMeanTextConf) X(TessBaseAPIGetIterator)           \
    X(TessResultIteratorGetUTF8Text) X(TessResultIteratorGetChoiceIterator)                  \
    X(TessResultIteratorDelete) X(TessChoiceIteratorGetUTF8Text)                             \
    X(TessChoiceIteratorConfidence) X(TessChoiceIteratorNext) X(TessChoiceIteratorDelete)    \
    X(TessDeleteText)
// clang-format on

// Only one thread at a time may use an engine.
typedef struct {
    TessBaseAPI *handle; // nullptr unless the engine is open
    struct {
        TESSERACT_FUNCTIONS(LAZY_POINTER)
    } api;
    struct {
        int (*get_max_active_levels)(void);
        void (*set_max_active_levels)(int); // nullptr if OpenMP is not installed
    } openmp;
} tesseract_engine;

// Opens a zeroed or closed `engine` with the .traineddata contents in `model`, or with the
// installed English model if `model` is nullptr. Returns NINE_ERROR_MISSING if the library or the
// model cannot be loaded, or NINE_ERROR_MEMORY, and then leaves `engine` closed.
[[nodiscard]] nine_error tesseract_open(tesseract_engine *engine, const char *model,
                                        size_t model_size, error_info *error);

// Recognizes the image that the caller has set through engine->api. Returns false on failure.
[[nodiscard]] bool tesseract_recognize(tesseract_engine *engine);

// Does nothing to a zeroed or closed engine.
void tesseract_close(tesseract_engine *engine);

#endif
