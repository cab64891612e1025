// Writes a new PDF of scanned pages and their marks.
#include "core/render/pdf_marks.h"
#include "host/image/page_resolution.h"
#include "host/pdf/book.h"
#include "host/pdf/writer.h"

#include <math.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

constexpr int DEFAULT_DPI = 200;
constexpr int MIN_DPI = 50;
constexpr int SCAN_JPEG_QUALITY = 85;

// The PDF objects of a page, as offsets from its first object number.
typedef enum : uint8_t {
    PAGE_OBJECT,
    IMAGE_OBJECT,
    PLACEMENT_OBJECT,
    MARKS_OBJECT,
    OBJECTS_PER_PAGE
} page_object;

// An encoded scan is a header line, with the page's width and height in record units and its dpi,
// followed by the body of the image's PDF object. Batch directories store it in this format.
constexpr char SCAN_HEADER_FORMAT[] = "%d %d %d\n";

// The encoded scan of an empty A4 page.
constexpr char BLANK_SCAN[] =
    "595 842 72\n<< /Subtype /Form /BBox [0 0 1 1] /Length 0 >>\nstream\n\nendstream";

static bool is_bilevel(const image_buffer *image)
{
    size_t pixel_count = (size_t)image->width * image->height;
    for (size_t i = 0; image->channels == 1 && i < pixel_count; i++)
        if (image->pixels[i] != 0 && image->pixels[i] != UINT8_MAX)
            return false;
    return image->channels == 1;
}

// Packs `image` to one bit per pixel, with rows padded to whole bytes, and compresses it.
[[nodiscard]] static nine_error deflate_bilevel_image(const image_buffer *image, byte_buffer *data,
                                                      error_info *error)
{
    size_t stride = ((size_t)image->width + 7) / 8;
    size_t size;
    uint8_t *bits = ckd_mul(&size, stride, image->height) ? nullptr : calloc(size, 1);
    if (!bits)
        return set_allocation_error(error, size, "a bilevel %d x %d image", image->width,
                                    image->height);
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image_get_row(image, y);
        for (int x = 0; x < image->width; x++)
            bits[y * stride + x / 8] |= row[x] & (0x80 >> x % 8);
    }
    nine_error error_code = encode_deflated(bits, size, data, error);
    free(bits);
    return error_code;
}

nine_error pdf_encode_scan(const loaded_page *page, byte_buffer *scan, error_info *error)
{
    const image_buffer *image = &page->image;
    bool is_lossless = is_bilevel(image);
    byte_buffer data = {};
    nine_error error_code = is_lossless ? deflate_bilevel_image(image, &data, error)
                                        : encode_jpeg(image, SCAN_JPEG_QUALITY, &data, error);
    if (error_code)
        return error_code;
    FILE *stream = byte_buffer_open(scan);
    if (stream) {
        int dpi =
            page->dpi >= MIN_DPI && page->dpi < UINT16_MAX ? (int)(page->dpi + 0.5F) : DEFAULT_DPI;
        fprintf(stream, SCAN_HEADER_FORMAT, (int)lroundf((float)image->width * page->scale),
                (int)lroundf((float)image->height * page->scale), dpi);
        fprintf(
            stream,
            "<< /Subtype /Image /Width %d /Height %d /ColorSpace /Device%s /BitsPerComponent %d ",
            image->width, image->height, image->channels == 1 ? "Gray" : "RGB",
            is_lossless ? 1 : 8);
        pdf_write_stream(stream, is_lossless ? "/FlateDecode" : "/DCTDecode", &data);
    }
    free(data.bytes);
    return stream ? byte_buffer_close(scan, stream, NINE_OK, error)
                  : set_allocation_error(error, 0, "the PDF output");
}

static void write_page(const pdf_writer *writer, int first_object, const book_page *page)
{
    const char *scan = page->scan.size ? page->scan.bytes : BLANK_SCAN;
    const char *end = scan + (page->scan.size ? page->scan.size : strlen(BLANK_SCAN));
    char *cursor;
    long width = strtol(scan, &cursor, 10), height = strtol(cursor, &cursor, 10);
    double points_per_pixel = POINTS_PER_INCH / (double)strtol(cursor, &cursor, 10);

    pdf_begin_object(writer, first_object + PAGE_OBJECT);
    fprintf(writer->stream,
            "<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %.3f %.3f] /Contents [%d 0 R %d 0 R] "
            "/Resources << /XObject << /Scan %d 0 R >> /ExtGState << " PDF_TINT_NAME
            " " PDF_TINT_STATE " >> >> >>",
            PDF_PAGE_TREE, (double)width * points_per_pixel, (double)height * points_per_pixel,
            first_object + PLACEMENT_OBJECT, first_object + MARKS_OBJECT,
            first_object + IMAGE_OBJECT);
    pdf_begin_object(writer, first_object + IMAGE_OBJECT);
    fwrite(cursor, 1, (size_t)(end - cursor), writer->stream);

    char placement[256];
    snprintf(placement, sizeof placement,
             "%.7f 0 0 %.7f 0 %.3f cm q %ld 0 0 %ld 0 %ld cm /Scan Do Q\n", points_per_pixel,
             -points_per_pixel, (double)height * points_per_pixel, width, -height, height);
    pdf_begin_object(writer, first_object + PLACEMENT_OBJECT);
    fputs("<< ", writer->stream);
    pdf_write_stream(writer->stream, "null", &(byte_buffer){placement, strlen(placement)});
    pdf_begin_object(writer, first_object + MARKS_OBJECT);
    fputs("<< ", writer->stream);
    pdf_write_stream(writer->stream, "/FlateDecode", &page->annotations);
}

nine_error pdf_write_scans(int page_count, const page_supplier *pages, FILE *stream,
                           error_info *error)
{
    pdf_writer writer;
    nine_error error_code = pdf_begin(&writer, stream, page_count, OBJECTS_PER_PAGE, 0, error);
    for (int i = 0; i < page_count && !error_code; i++) {
        book_page page = {};
        error_code = pages->supply(pages->context, i + 1, &page, error);
        if (!error_code)
            write_page(&writer, pdf_get_page_object_number(&writer, i), &page);
        book_page_free(&page);
    }
    pdf_end(&writer);
    return error_code;
}

[[nodiscard]] static nine_error supply_image_page(void *image, [[maybe_unused]] int page_number,
                                                  book_page *page, error_info *error)
{
    return pdf_encode_scan(&(loaded_page){*(const image_buffer *)image, .scale = 1}, &page->scan,
                           error);
}

nine_error pdf_encode_image(const image_buffer *image, byte_buffer *pdf, error_info *error)
{
    FILE *stream = byte_buffer_open(pdf);
    if (!stream)
        return set_allocation_error(error, 0, "the PDF output");
    const page_supplier supplier = {supply_image_page, (void *)image};
    return byte_buffer_close(pdf, stream, pdf_write_scans(1, &supplier, stream, error), error);
}
