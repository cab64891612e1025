// Writes the structure of a new PDF: header, catalog, page tree and cross-reference table. It
// streams one page at a time, whereas libqpdf would keep the whole document in memory.
#ifndef NINE_HOST_PDF_WRITER_H
#define NINE_HOST_PDF_WRITER_H

#include "host/image/encode.h"

// Object numbers.
constexpr int PDF_CATALOG = 1;
constexpr int PDF_PAGE_TREE = 2;
constexpr int PDF_FIRST_PAGE = 3;

typedef struct {
    FILE *stream;
    int page_count, objects_per_page, shared_object_count;
    long *offsets; // the file offset of each object, indexed by object number
} pdf_writer;

// Writes the catalog and page tree to `stream`. The caller then writes `objects_per_page` objects
// for each page, of which the first is the page dictionary, and after those `shared_object_count`
// more. Fails only if out of memory. Call pdf_end() even after a failure.
[[nodiscard]] nine_error pdf_begin(pdf_writer *writer, FILE *stream, int page_count,
                                   int objects_per_page, int shared_object_count,
                                   error_info *error);

// Ends the last object, writes the cross-reference table and trailer, and frees the offsets. Write
// errors remain in the stream's error indicator.
void pdf_end(pdf_writer *writer);

// Returns the number of the first object of page `page_index`, counted from 0. For
// `page_count`, that is the first shared object.
int pdf_get_page_object_number(const pdf_writer *writer, int page_index);

// Ends the previous object, and starts the one with `object_number`.
void pdf_begin_object(const pdf_writer *writer, int object_number);

// Completes a stream object whose dictionary the caller has opened with "<<". `data` is already
// encoded with `filter`, which is a PDF name or "null".
void pdf_write_stream(FILE *stream, const char *filter, const byte_buffer *data);

#endif
