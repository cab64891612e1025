// Writes PDFs: solved books, booklets and single images.
#include "job/book.h"

#include "core/render/pdf_marks.h"
#include "job/input.h"
#include "job/reader_state.h"
#include "job/styles.h"

#include <stdlib.h>

static bool is_paged_input(const nine_reader *reader)
{
    const nine_input type = reader_get_input_type(reader);
    return type == NINE_INPUT_PDF || type == NINE_INPUT_TIFF || type == NINE_INPUT_ARCHIVE;
}

bool is_book_drawing(const nine_reader *reader, const drawing_options *options)
{
    return options->format == NINE_FORMAT_PDF && options->style != STYLE_PLAIN &&
           (options->clean ? options->booklet.per_page > 0 : is_paged_input(reader));
}

bool book_write_annotations(page_records records, const drawing_options *options, FILE *stream)
{
    bool has_annotations = false;
    for (size_t i = 0; i < records.count; i++) {
        const grid_record *record = &records.items[i];
        if (!record->appearance)
            continue;
        annotation_list annotations;
        annotate_record(&annotations, record, options);
        pdf_write_annotations(stream, record->appearance, &annotations);
        has_annotations |= annotations.count > 0;
    }
    return has_annotations;
}

nine_error book_encode_annotations(const host_functions *host, page_records records,
                                   const drawing_options *options, byte_buffer *encoded,
                                   error_info *error)
{
    const host_output_functions *output = host->output;
    byte_buffer content;
    FILE *stream = output->open_buffer(&content);
    if (!stream)
        return set_out_of_memory_error(error);
    const bool has_annotations = book_write_annotations(records, options, stream);
    nine_error error_code = output->close_buffer(&content, stream, NINE_OK, error);
    if (!error_code && has_annotations)
        error_code = output->encode_deflated(content.bytes, content.size, encoded, error);
    free(content.bytes);
    return error_code;
}

[[nodiscard]] static nine_error encode_scan(nine_reader *reader, int page_number, byte_buffer *scan)
{
    loaded_page page;
    nine_error error_code = reader_decode_page(reader, page_number, LOAD_FOR_DRAWING, &page);
    if (!error_code)
        error_code = reader->host->output->pdf_encode_scan(&page, scan, &reader->error);
    image_free(&page.image);
    return error_code;
}

nine_error encode_page_scan(nine_reader *reader, byte_buffer *scan)
{
    *scan = (byte_buffer){};
    if (reader_get_input_type(reader) == NINE_INPUT_PDF ||
        reader_get_encryption(reader).is_encrypted)
        return NINE_OK;
    return encode_scan(reader, reader->page.number, scan);
}

// Runs `generate`, and writes its PDF to `stream` with the encryption of the open input.
[[nodiscard]] static nine_error generate_pdf(nine_reader *reader, pdf_generator *generate,
                                             const void *context, FILE *stream)
{
    return reader->host->output->pdf_generate_with_encryption(
        generate, context, reader_get_encryption(reader), reader_get_input_password(reader), stream,
        &reader->error);
}

typedef struct {
    nine_reader *reader;
    const page_supplier *pages;
} scanned_book_context;

// Adds the scan of a page for which none was supplied. A page that cannot be decoded stays blank.
[[nodiscard]] static nine_error supply_page_with_scan(void *context, int page_number,
                                                      book_page *page, error_info *error)
{
    const scanned_book_context *book = context;
    nine_error error_code = book->pages->supply(book->pages->context, page_number, page, error);
    if (error_code || page->scan.size)
        return error_code;
    free(page->scan.bytes); // an empty scan may still own a buffer
    page->scan = (byte_buffer){};
    error_code = encode_scan(book->reader, page_number, &page->scan);
    return error_code == NINE_ERROR_MEMORY ? error_code : NINE_OK;
}

[[nodiscard]] static nine_error generate_scanned_book(const void *context, FILE *stream,
                                                      error_info *error)
{
    scanned_book_context book = *(const scanned_book_context *)context;
    const page_supplier pages = {supply_page_with_scan, &book};
    return book.reader->host->output->pdf_write_scans(book.reader->page_count, &pages, stream,
                                                      error);
}

nine_error book_write(nine_reader *reader, const page_supplier *pages, FILE *stream)
{
    if (reader_get_input_type(reader) == NINE_INPUT_PDF)
        return reader->host->output->pdf_append_marks(
            reader->input, reader_get_input_password(reader), pages, stream,
            &reader->drawing_warning, &reader->error);
    if (!is_paged_input(reader))
        return set_error(&reader->error, NINE_ERROR_FORMAT,
                         "a solved book requires a PDF, TIFF or ZIP as input");
    return generate_pdf(reader, generate_scanned_book, &(scanned_book_context){reader, pages},
                        stream);
}

typedef struct {
    const host_output_functions *output;
    const image_buffer *image;
} image_pdf_context;

[[nodiscard]] static nine_error generate_image_pdf(const void *context, FILE *stream,
                                                   error_info *error)
{
    const image_pdf_context *page = context;
    byte_buffer pdf = {};
    const nine_error error_code = page->output->pdf_encode_image(page->image, &pdf, error);
    if (!error_code)
        fwrite(pdf.bytes, 1, pdf.size, stream);
    free(pdf.bytes);
    return error_code;
}

nine_error encode_image_as_pdf(nine_reader *reader, const image_buffer *image, byte_buffer *pdf)
{
    const host_output_functions *output = reader->host->output;
    FILE *stream = output->open_buffer(pdf);
    if (!stream)
        return set_out_of_memory_error(&reader->error);
    const nine_error error_code =
        generate_pdf(reader, generate_image_pdf, &(image_pdf_context){output, image}, stream);
    return output->close_buffer(pdf, stream, error_code, &reader->error);
}

typedef struct {
    const host_output_functions *output;
    const grid_index *grids;
    const booklet_options *options;
} booklet_context;

[[nodiscard]] static nine_error generate_booklet(const void *context, FILE *stream,
                                                 error_info *error)
{
    const booklet_context *booklet = context;
    return booklet->output->pdf_write_booklet(booklet->grids, booklet->options, stream, error);
}

nine_error booklet_write(const host_functions *host, const grid_index *grids,
                         const booklet_options *options, encryption_info encryption,
                         const char *password, FILE *stream, error_info *error)
{
    const booklet_context booklet = {host->output, grids, options};
    return host->output->pdf_generate_with_encryption(generate_booklet, &booklet, encryption,
                                                      password, stream, error);
}

typedef struct {
    const host_functions *host;
    const grid_index *grids;
    const drawing_options *options;
} annotation_context;

[[nodiscard]] static nine_error supply_annotations(void *context, int page_number, book_page *page,
                                                   error_info *error)
{
    const annotation_context *book = context;
    if (check_cancellation(book->grids->cancellation, error))
        return NINE_ERROR_LIMIT;
    return book_encode_annotations(book->host, find_page_records(book->grids, 0, page_number),
                                   book->options, &page->annotations, error);
}

[[nodiscard]] static nine_error draw_grids(nine_reader *reader, const grid_index *grids,
                                           const drawing_options *options, FILE *stream)
{
    if (options->clean)
        return booklet_write(reader->host, grids, &options->booklet, reader_get_encryption(reader),
                             reader_get_input_password(reader), stream, &reader->error);
    annotation_context context = {reader->host, grids, options};
    return book_write(reader, &(page_supplier){supply_annotations, &context}, stream);
}

nine_error book_draw(nine_reader *reader, const drawing_options *options, FILE *stream)
{
    if (reader->job.draws_book)
        return draw_grids(reader, &reader->job.grids, options, stream);
    grid_index grids = {};
    nine_error error_code = NINE_OK;
    for (int i = 0; i < reader->used_slot_count && !error_code; i++)
        if (!options->grid || options->grid == reader->puzzles[i].number)
            error_code = add_puzzle_to_index(reader, &grids, &reader->puzzles[i], true);
    if (!error_code)
        error_code = draw_grids(reader, &grids, options, stream);
    grid_index_free(&grids);
    return error_code;
}
