// Creates readers, and opens and closes their inputs.
#include "job/reader.h"

#include "core/render/canvas.h"
#include "job/job.h"
#include "job/reader_state.h"

#include <stdlib.h>
#include <string.h>

nine_reader *reader_new(const host_functions *host)
{
    nine_reader *reader = calloc(1, sizeof *reader);
    if (reader)
        reader->host = host;
    return reader;
}

void reader_close(nine_reader *reader)
{
    job_end(reader);
    if (reader->text)
        text_reader_free(reader->text);
    reader->host->close_input(reader->input);
    video_reader_free(reader->video);
    image_free(&reader->loaded.image);
    page_result_free(&reader->page_grids);
    free(reader->drawing.bytes);
    free(reader->words.items);
    free(reader->form_values.items);
    reader->words = (word_list){};
    reader->words_page_number = 0;
    reader->form_values = (form_value_list){};
    reader->drawing = (byte_buffer){};
    reader->drawing_warning = nullptr;
    reader->text = nullptr;
    reader->video = nullptr;
    reader->input = nullptr;
    reader->page_count = 0;
    reader->input_status = (struct stat){};
    reader->page = (nine_page){};
}

void reader_free(nine_reader *reader)
{
    if (!reader)
        return;
    reader_close(reader);
    reader->host->close_classifier(&reader->classifier);
    if (reader->host->captions)
        reader->host->captions->close_recognizer(&reader->text_recognizer);
    free(reader->password);
    free(reader);
}

const char *reader_get_error_message(const nine_reader *reader)
{
    return reader->error.message;
}

nine_error reader_set_password(nine_reader *reader, const char *password)
{
    char *copy = password ? strdup(password) : nullptr;
    if (password && !copy)
        return set_out_of_memory_error(&reader->error);
    free(reader->password);
    reader->password = copy;
    return NINE_OK;
}

// Stores the page count if opening succeeded, and returns `open_error`.
[[nodiscard]] static nine_error finish_opening(nine_reader *reader, nine_error open_error)
{
    if (!open_error)
        reader->page_count = reader->host->get_page_count(reader->input);
    return open_error;
}

[[nodiscard]] static nine_error set_no_decoders_error(nine_reader *reader)
{
    return set_error(&reader->error, NINE_ERROR_MISSING,
                     "this build cannot open files: pass pixels or text");
}

nine_error reader_open_file(nine_reader *reader, const char *path)
{
    reader_close(reader);
    const host_decoder_functions *decoders = reader->host->decoders;
    if (!decoders)
        return set_no_decoders_error(reader);
    stat(path, &reader->input_status);
    return finish_opening(
        reader, decoders->open_file(path, reader->password, &reader->input, &reader->error));
}

nine_error reader_open_descriptor(nine_reader *reader, int descriptor)
{
    reader_close(reader);
    const host_decoder_functions *decoders = reader->host->decoders;
    if (!decoders)
        return set_no_decoders_error(reader);
    fstat(descriptor, &reader->input_status);
    return finish_opening(reader, decoders->open_descriptor(descriptor, reader->password,
                                                            &reader->input, &reader->error));
}

nine_error reader_open_memory(nine_reader *reader, const void *bytes, size_t size,
                              const cancellation_token *cancellation)
{
    reader_close(reader);
    return finish_opening(reader,
                          reader->host->open_memory(bytes, size, reader->password, cancellation,
                                                    &reader->input, &reader->error));
}

nine_error reader_open_pixels(nine_reader *reader, const nine_pixels *pixels)
{
    reader_close(reader);
    const int channels = pixels->channels;
    if (!pixels->data)
        return set_error(&reader->error, NINE_ERROR_USAGE, "the pixel data is a null pointer");
    if (channels != 1 && channels != 3 && channels != 4)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "pixels must have 1, 3 or 4 channels, not %d", channels);
    if (pixels->stride && pixels->stride / (size_t)channels < (size_t)pixels->width)
        return set_error(&reader->error, NINE_ERROR_USAGE,
                         "the stride of %zu bytes is shorter than a row of %d pixels",
                         pixels->stride, pixels->width);
    reader->loaded = (loaded_page){.scale = 1};
    const nine_error error_code = canvas_from_pixels(&reader->loaded.image, pixels, &reader->error);
    reader->page_count = error_code ? 0 : 1;
    return error_code;
}

nine_error reader_open_frame(nine_reader *reader, const nine_pixels *pixels)
{
    video_reader *video = reader->video ? reader->video : video_reader_new();
    reader->video = nullptr; // detached, so that closing the previous frame does not free it
    const nine_error error_code = reader_open_pixels(reader, pixels);
    if (!error_code && !video) {
        reader_close(reader);
        return set_out_of_memory_error(&reader->error);
    }
    reader->video = video;
    return error_code;
}
