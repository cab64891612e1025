// Adapters that let JavaScript call src/job with only numbers and addresses. app.mk lists the
// exports.
#include "apps/web/module/browser_host.h"
#include "job/job.h"
#include "job/reader.h"

#include <locale.h>

constexpr int RGBA_CHANNELS = 4;
constexpr int ALPHA_CHANNEL = 3;

// Debian 12's wasi-libc ignores uselocale(), with which the text reader selects UTF-8.
[[gnu::constructor]] static void select_utf8_locale(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

// Returns nullptr if allocation fails.
nine_reader *module_new_reader(void)
{
    return reader_new(&browser_host);
}

// Blends RGBA pixels with a white background. An alpha channel that is 0 everywhere is padding.
static void flatten_alpha(uint8_t (*pixels)[RGBA_CHANNELS], size_t pixel_count)
{
    size_t visible_index = 0;
    while (visible_index < pixel_count && !pixels[visible_index][ALPHA_CHANNEL])
        visible_index++;
    if (visible_index == pixel_count)
        return;
    for (size_t i = 0; i < pixel_count; i++) {
        const int alpha = pixels[i][ALPHA_CHANNEL];
        for (int channel = 0; alpha < UINT8_MAX && channel < ALPHA_CHANNEL; channel++)
            pixels[i][channel] =
                (uint8_t)(UINT8_MAX - (UINT8_MAX - pixels[i][channel]) * alpha / UINT8_MAX);
    }
}

// Opens `width` x `height` unpadded pixels, as a still image or as the next frame of a video. It
// modifies `data`.
[[nodiscard]] nine_error module_open_pixels(nine_reader *reader, uint8_t *data, int width,
                                            int height, int channels, bool is_frame)
{
    if (channels == RGBA_CHANNELS)
        flatten_alpha((uint8_t (*)[RGBA_CHANNELS])data, (size_t)width * (size_t)height);
    const nine_pixels pixels = {data, width, height, .channels = channels};
    return is_frame ? reader_open_frame(reader, &pixels) : reader_open_pixels(reader, &pixels);
}

// Advances the job, and sets `*record` to the result's JSON, or to "" if the result has none.
[[nodiscard]] nine_error module_next_record(nine_reader *reader, const char **record)
{
    const nine_result *result;
    const nine_error error_code = job_next(reader, &result);
    *record = error_code ? nullptr : result->record;
    return error_code;
}

const char *module_get_request_error(const nine_request *request)
{
    return request->error.message;
}
