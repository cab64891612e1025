// The public functions for readers, inputs and pages.
#include "job/reader.h"

#include "api/locale_scope.h"
#include "core/render/canvas.h"
#include "job/input.h"
#include "job/page.h"
#include "job/reader_state.h"

const char *nine_version(void)
{
    return NINE_VERSION;
}

nine_reader *nine_reader_new(void)
{
    return reader_new(&native_host);
}

void nine_reader_free(nine_reader *reader)
{
    reader_free(reader);
}

const char *nine_message(const nine_reader *reader)
{
    return reader_get_error_message(reader);
}

nine_error nine_set_password(nine_reader *reader, const char *password)
{
    return reader_set_password(reader, password);
}

static void call_stage_callback(void *context, const char *stage, const image_buffer *image)
{
    const nine_reader *reader = context;
    const stage_callback *callback = &reader->callback;
    const bool has_image = image && reader->observer.needs_images;
    const nine_pixels pixels = has_image ? image_to_pixels(image) : (nine_pixels){};
    const locale_t library_locale = uselocale(callback->caller_locale);
    callback->function(callback->context, stage, has_image ? &pixels : nullptr);
    uselocale(library_locale);
}

void nine_set_stage_callback(nine_reader *reader, nine_stage_callback *callback, void *context,
                             bool needs_images)
{
    reader->callback.function = callback;
    reader->callback.context = context;
    reader->observer = callback ? (stage_observer){.on_stage_end = call_stage_callback,
                                                   .context = reader,
                                                   .needs_images = needs_images}
                                : (stage_observer){};
}

nine_error nine_open_file(nine_reader *reader, const char *path)
{
    USE_C_LOCALE_FOR(reader);
    return reader_open_file(reader, path);
}

nine_error nine_open_descriptor(nine_reader *reader, int descriptor)
{
    USE_C_LOCALE_FOR(reader);
    return reader_open_descriptor(reader, descriptor);
}

nine_error nine_open_memory(nine_reader *reader, const void *bytes, size_t size)
{
    USE_C_LOCALE_FOR(reader);
    return reader_open_memory(reader, bytes, size, nullptr);
}

nine_error nine_open_pixels(nine_reader *reader, const nine_pixels *pixels)
{
    return reader_open_pixels(reader, pixels);
}

nine_error nine_open_frame(nine_reader *reader, const nine_pixels *pixels)
{
    return reader_open_frame(reader, pixels);
}

void nine_close(nine_reader *reader)
{
    reader_close(reader);
}

int nine_page_count(const nine_reader *reader)
{
    return reader->page_count;
}

nine_input nine_input_kind(const nine_reader *reader)
{
    return reader_get_input_type(reader);
}

nine_input nine_sniff(const void *head, size_t size)
{
    USE_C_LOCALE(nullptr);
    return source_detect_type(head, size);
}

nine_error nine_read_page(nine_reader *reader, int number)
{
    USE_C_LOCALE_FOR(reader);
    return page_read(reader, number, nullptr);
}

const nine_page *nine_current_page(const nine_reader *reader)
{
    return reader->page.number ? &reader->page : nullptr;
}
