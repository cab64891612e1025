// Delivers a drawing, which is an image or a book, to memory or to a file.
#include "job/drawing.h"

#include "job/book.h"
#include "job/job.h"
#include "job/page_image.h"
#include "job/reader_state.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

nine_format get_format_from_extension(const char *path)
{
    const char *dot = strrchr(path, '.'), *extension = dot ? dot + 1 : "";
    if (!strcasecmp(extension, "jpg") || !strcasecmp(extension, "jpeg"))
        return NINE_FORMAT_JPEG;
    if (!strcasecmp(extension, "png"))
        return NINE_FORMAT_PNG;
    return strcasecmp(extension, "pdf") ? NINE_FORMAT_AUTO : NINE_FORMAT_PDF;
}

[[nodiscard]] static nine_error require_output_functions(nine_reader *reader)
{
    return reader->host->output ? NINE_OK
                                : set_error(&reader->error, NINE_ERROR_MISSING,
                                            "this build cannot write images or PDFs");
}

// libqpdf needs a file descriptor, so the book goes through a scratch file.
[[nodiscard]] static nine_error encode_book(nine_reader *reader, const drawing_options *options,
                                            byte_buffer *pdf)
{
    const host_output_functions *output = reader->host->output;
    FILE *stream = output->open_scratch_file();
    if (!stream)
        return set_out_of_memory_error(&reader->error);
    nine_error error_code = book_draw(reader, options, stream);
    if (!error_code && !output->read_scratch_file(stream, &pdf->bytes, &pdf->size))
        error_code = set_out_of_memory_error(&reader->error);
    fclose(stream);
    return error_code;
}

nine_error draw_to_memory(nine_reader *reader, const drawing_options *options, const void **bytes,
                          size_t *size)
{
    byte_buffer *drawing = &reader->drawing;
    free(drawing->bytes);
    *drawing = (byte_buffer){};
    reader->drawing_warning = nullptr;
    nine_error error_code = require_output_functions(reader);
    if (!error_code)
        error_code = is_book_drawing(reader, options) ? encode_book(reader, options, drawing)
                                                      : encode_page_image(reader, options, drawing);
    *bytes = error_code ? nullptr : drawing->bytes;
    *size = error_code ? 0 : drawing->size;
    return error_code;
}

// Streams the book to `path`, so that it is never held in memory as a whole.
[[nodiscard]] static nine_error write_book_file(nine_reader *reader, const drawing_options *options,
                                                const char *path)
{
    const host_output_functions *output = reader->host->output;
    reader->drawing_warning = nullptr;
    output_file file;
    nine_error error_code = output->open_file(&file, path, &reader->error);
    if (!error_code)
        error_code = book_draw(reader, options, file.stream);
    if (!error_code)
        error_code = output->commit_file(&file, &reader->error);
    output->discard_file(&file);
    return error_code;
}

nine_error draw_to_file(nine_reader *reader, const drawing_options *options, const char *path)
{
    if (require_output_functions(reader))
        return NINE_ERROR_MISSING;
    const host_output_functions *output = reader->host->output;
    if (output->is_same_file(path, &reader->input_status))
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "the output file is the input: choose another name");
    if (is_book_drawing(reader, options))
        return write_book_file(reader, options, path);
    const void *bytes;
    size_t size;
    const nine_error error_code = draw_to_memory(reader, options, &bytes, &size);
    return error_code ? error_code : output->write_file(path, bytes, size, &reader->error);
}

nine_error job_draw_to_memory(nine_reader *reader, const void **bytes, size_t *size)
{
    *bytes = nullptr;
    *size = 0;
    drawing_options options;
    const nine_error error_code = job_prepare_drawing(reader, NINE_FORMAT_AUTO, &options);
    return error_code ? error_code : draw_to_memory(reader, &options, bytes, size);
}

nine_error job_draw_to_file(nine_reader *reader, const char *path)
{
    drawing_options options;
    const nine_error error_code =
        job_prepare_drawing(reader, get_format_from_extension(path), &options);
    return error_code ? error_code : draw_to_file(reader, &options, path);
}
