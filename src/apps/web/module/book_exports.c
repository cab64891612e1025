// The reader for the pages of a book, which has OCR for captions, and adapters that pass only
// numbers and addresses. The other exports for books are those of job/supplied_page.h and
// job/book_session.h.
#include "apps/web/module/browser_host.h"
#include "core/render/pdf_nesting.h"
#include "core/report/stored_records.h"
#include "job/reader.h"
#include "job/supplied_page.h"

// These two are implemented in JavaScript, with the contracts of text_recognizer.h.
[[clang::import_module("tesseract"), clang::import_name("hasEnglishModel")]] bool
tesseract_has_english_model(void);

// `pixels` has `width` x `height` gray bytes. `layout` is a page segmentation mode.
[[clang::import_module("tesseract"), clang::import_name("recognizeText")]] int
tesseract_recognize_text(const uint8_t *pixels, int width, int height, int layout, char *text,
                         size_t size);

static bool has_model(void *)
{
    return tesseract_has_english_model();
}

static int recognize_text(void *, const image_buffer *gray, text_layout layout, char *text,
                          size_t size)
{
    return tesseract_recognize_text(gray->pixels, gray->width, gray->height, layout, text, size);
}

static bool open_recognizer(text_recognizer *recognizer)
{
    *recognizer = (text_recognizer){has_model, recognize_text, nullptr};
    return true;
}

static void close_recognizer(text_recognizer *recognizer)
{
    *recognizer = (text_recognizer){};
}

// Returns nullptr if allocation fails.
nine_reader *module_new_book_reader(void)
{
    static const host_caption_functions captions = {open_recognizer, close_recognizer};
    static host_functions host;
    host = browser_host;
    host.captions = &captions;
    return reader_new(&host);
}

// Returns the appearance of the latest result's grid, which is valid until the next call, and
// stores its size in `*size`. Returns nullptr if the result has none.
const char *module_encode_appearance(nine_reader *reader, size_t *size)
{
    static char bytes[MAX_APPEARANCE_SIZE];
    return job_encode_appearance(reader, bytes, size) ? nullptr : bytes;
}

// Returns the pixels of the latest result's crop, which the caller frees, and stores their width,
// height and channel count in `dimensions`. Returns nullptr if the result has none.
uint8_t *module_create_crop(nine_reader *reader, int dimensions[3])
{
    image_buffer crop;
    if (job_create_crop(reader, &crop))
        return nullptr;
    dimensions[0] = crop.width;
    dimensions[1] = crop.height;
    dimensions[2] = crop.channels;
    return crop.pixels;
}

// Stores the numbers of unmatched Q and q operators of a content stream in `counts`, in that order.
void module_measure_nesting(const unsigned char *content, size_t size, size_t counts[2])
{
    const state_nesting nesting = measure_state_nesting(content, size);
    counts[0] = nesting.unmatched_restore_count;
    counts[1] = nesting.unmatched_save_count;
}
