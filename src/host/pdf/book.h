// Writes a solved book as a PDF, requesting its pages one at a time.
#ifndef NINE_HOST_PDF_BOOK_H
#define NINE_HOST_PDF_BOOK_H

#include "host/image/encode.h"
#include "host/image/source.h"

#include <stdlib.h>

// The data to add for one page. Either buffer may be empty.
typedef struct {
    byte_buffer annotations; // the output of pdf_write_annotations(), compressed with zlib
    byte_buffer scan;        // for a TIFF or ZIP input: the output of pdf_encode_scan()
} book_page;

// Frees both buffers and zeroes `page`.
static inline void book_page_free(book_page *page)
{
    free(page->annotations.bytes);
    free(page->scan.bytes);
    *page = (book_page){};
}

typedef struct {
    // Fills the zeroed `page` for `page_number`, counted from 1. The PDF writer frees it.
    nine_error (*supply)(void *context, int page_number, book_page *page, error_info *error);
    void *context;
} page_supplier;

// Writes a copy of `pdf` to `stream`, with the marks added and digital signatures removed.
// `password` may be nullptr. `*warning` receives a static string if there were signatures, and
// otherwise nullptr. libqpdf writes by path, so `stream` must be an empty file with a descriptor.
[[nodiscard]] nine_error pdf_append_marks(input_source *pdf, const char *password,
                                          const page_supplier *pages, FILE *stream,
                                          const char **warning, error_info *error);

// Writes a new PDF of `page_count` scans with their marks. A page without a scan is blank.
[[nodiscard]] nine_error pdf_write_scans(int page_count, const page_supplier *pages, FILE *stream,
                                         error_info *error);

// Encodes the image of `page` for pdf_write_scans(): losslessly if it is bilevel, and otherwise as
// JPEG. The caller frees `scan->bytes`.
[[nodiscard]] nine_error pdf_encode_scan(const loaded_page *page, byte_buffer *scan,
                                         error_info *error);

// Encodes a PDF whose only page is `image`. The caller frees `pdf->bytes`.
[[nodiscard]] nine_error pdf_encode_image(const image_buffer *image, byte_buffer *pdf,
                                          error_info *error);

#endif
