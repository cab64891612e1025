// Loads and configures Tesseract.
#include "host/ocr/tesseract.h"

#include <leptonica/allheaders.h>
#include <pthread.h>

// These settings are global to the process. They are written only once, so that no write races with
// another thread's recognition.
static void disable_logging_once(tesseract_engine *engine)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool is_disabled;
    pthread_mutex_lock(&lock);
    if (!is_disabled) {
        engine->api.TessBaseAPISetVariable(engine->handle, "debug_file", "/dev/null");
        setMsgSeverity(L_SEVERITY_NONE);
        is_disabled = true;
    }
    pthread_mutex_unlock(&lock);
}

[[nodiscard]] static nine_error load_libraries(tesseract_engine *engine, error_info *error)
{
    static const char *const names[] = {TESSERACT_FUNCTIONS(LAZY_NAME) nullptr};
    static const char *const openmp_names[] = {"omp_get_max_active_levels",
                                               "omp_set_max_active_levels", nullptr};
    nine_error error_code = lazy_load(SONAME_TESSERACT, names, &engine->api, error);
    // OpenMP is optional: a Tesseract that was built without it starts no threads.
    error_info ignored_error;
    if (!error_code && lazy_load(SONAME_GOMP, openmp_names, &engine->openmp, &ignored_error))
        engine->openmp.set_max_active_levels = nullptr;
    return error_code;
}

nine_error tesseract_open(tesseract_engine *engine, const char *model, size_t model_size,
                          error_info *error)
{
    nine_error error_code = load_libraries(engine, error);
    if (error_code)
        return error_code;
    engine->handle = engine->api.TessBaseAPICreate();

    // Setting a variable before initialization makes Tesseract build its engine twice. That is
    // needed only for the English model, whose absence Tesseract would log.
    if (!model)
        disable_logging_once(engine);
    int status =
        model ? engine->api.TessBaseAPIInit5(engine->handle, model, (int)model_size, "sudoku",
                                             OEM_LSTM_ONLY, nullptr, 0, nullptr, nullptr, 0, false)
              : engine->api.TessBaseAPIInit2(engine->handle, nullptr, "eng", OEM_LSTM_ONLY);
    if (status) {
        tesseract_close(engine);
        return set_error(error, NINE_ERROR_MISSING, "Tesseract cannot load %s",
                         model ? "the built-in model: Tesseract 5 is required"
                               : "its English model: install tesseract-ocr-eng");
    }
    disable_logging_once(engine);

    // The callers' text is always dark, so disable the retry with an inverted image. Versions
    // before 5.3 have only the second variable.
    if (!engine->api.TessBaseAPISetVariable(engine->handle, "invert_threshold", "0"))
        engine->api.TessBaseAPISetVariable(engine->handle, "tessedit_do_invert", "0");
    engine->api.TessBaseAPISetVariable(engine->handle, "user_defined_dpi", "300");
    return NINE_OK;
}

// OpenMP is disabled for the call, because its threads take five times the CPU time and are no
// faster.
bool tesseract_recognize(tesseract_engine *engine)
{
    if (!engine->openmp.set_max_active_levels)
        return engine->api.TessBaseAPIRecognize(engine->handle, nullptr) == 0;
    const int previous_levels = engine->openmp.get_max_active_levels();
    engine->openmp.set_max_active_levels(0);
    const int status = engine->api.TessBaseAPIRecognize(engine->handle, nullptr);
    engine->openmp.set_max_active_levels(previous_levels);
    return !status;
}

void tesseract_close(tesseract_engine *engine)
{
    if (engine->handle)
        engine->api.TessBaseAPIDelete(engine->handle);
    engine->handle = nullptr;
}
