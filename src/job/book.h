// Writes PDFs. A solved book has the annotations as vector content on the input's own pages. A
// booklet has the puzzles newly typeset. Each is encrypted if its input is.
//
// The functions that write or encode require a host with output functions. Those that take a reader
// report failures in its error message. The caller frees each output byte_buffer.
#ifndef NINE_JOB_BOOK_H
#define NINE_JOB_BOOK_H

#include "host/host.h"
#include "job/grid_records.h"
#include "job/request.h"

// Returns whether `options` make a solved book or a booklet of the open input, and not one image.
bool is_book_drawing(const nine_reader *reader, const drawing_options *options);

// Writes the solved book or booklet of the job's grids to `stream`, an empty file with a
// descriptor. Without a job, only the grids of the current page are used.
[[nodiscard]] nine_error book_draw(nine_reader *reader, const drawing_options *options,
                                   FILE *stream);

// Writes the open PDF, TIFF or ZIP to `stream` as a solved book, with the annotations and scans
// that `pages` supplies. A page for which it supplies nothing is copied unchanged.
[[nodiscard]] nine_error book_write(nine_reader *reader, const page_supplier *pages, FILE *stream);

// Writes the annotations of `records` to `stream` as PDF operators, which needs no host. Returns
// whether there were any.
bool book_write_annotations(page_records records, const drawing_options *options, FILE *stream);

// Encodes the annotations of `records` for a book_page. Leaves `encoded` unchanged if there are
// none.
[[nodiscard]] nine_error book_encode_annotations(const host_functions *host, page_records records,
                                                 const drawing_options *options,
                                                 byte_buffer *encoded, error_info *error);

// Encodes the pixels of the current page for a book_page. `scan` is empty for a PDF, whose pages
// are reused, and for an encrypted input, so that no decrypted page is cached; book_write() then
// decodes the page again.
[[nodiscard]] nine_error encode_page_scan(nine_reader *reader, byte_buffer *scan);

// Encodes `image` as a PDF of one page.
[[nodiscard]] nine_error encode_image_as_pdf(nine_reader *reader, const image_buffer *image,
                                             byte_buffer *pdf);

// Writes a booklet of `grids`, which must have been proofread, to `stream`. `encryption` and
// `password` are as for pdf_generate_with_encryption().
[[nodiscard]] nine_error booklet_write(const host_functions *host, const grid_index *grids,
                                       const booklet_options *options, encryption_info encryption,
                                       const char *password, FILE *stream, error_info *error);

#endif
