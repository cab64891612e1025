// The public functions that draw the current page without a job.
#include "job/drawing.h"

#include "api/locale_scope.h"
#include "job/reader_state.h"

nine_format nine_format_of_name(const char *path)
{
    USE_C_LOCALE(nullptr);
    return get_format_from_extension(path);
}

// Validates `options`, which may be nullptr, and stores them in `converted`.
[[nodiscard]] static nine_error convert_options(nine_reader *reader,
                                                const nine_draw_options *options,
                                                nine_format default_format,
                                                drawing_options *converted)
{
    const nine_draw_options values = options ? *options : (nine_draw_options){};
    *converted = (drawing_options){.style = (drawing_style)values.style,
                                   .format = values.format ? values.format : default_format,
                                   .grid = values.grid,
                                   .clean = values.clean};
    if (!reader->page.number)
        return set_error(&reader->error, NINE_ERROR_USAGE, "no page has been read");
    if ((unsigned)values.style > NINE_DRAW_CONFLICTS || (unsigned)values.format > NINE_FORMAT_PDF)
        return set_error(&reader->error, NINE_ERROR_USAGE, "style %d or format %d is out of range",
                         (int)values.style, (int)values.format);
    return NINE_OK;
}

nine_error nine_draw_memory(nine_reader *reader, const nine_draw_options *options,
                            const void **bytes, size_t *size)
{
    USE_C_LOCALE_FOR(reader);
    *bytes = nullptr;
    *size = 0;
    drawing_options drawing;
    const nine_error error_code = convert_options(reader, options, NINE_FORMAT_AUTO, &drawing);
    return error_code ? error_code : draw_to_memory(reader, &drawing, bytes, size);
}

nine_error nine_draw_file(nine_reader *reader, const nine_draw_options *options, const char *path)
{
    USE_C_LOCALE_FOR(reader);
    drawing_options drawing;
    const nine_error error_code =
        convert_options(reader, options, get_format_from_extension(path), &drawing);
    return error_code ? error_code : draw_to_file(reader, &drawing, path);
}

const char *nine_draw_warning(const nine_reader *reader)
{
    return reader->drawing_warning;
}
