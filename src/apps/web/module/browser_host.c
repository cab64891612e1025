// The host table of the WebAssembly module.
#include "apps/web/module/browser_host.h"

#include <stdlib.h>
#include <string.h>

// Always a text in memory.
struct input_source {
    const uint8_t *unread_bytes;
    size_t unread_size;
};

[[nodiscard]] static nine_error open_text(const void *bytes, size_t size, const char *,
                                          const cancellation_token *, input_source **input,
                                          error_info *error)
{
    if (!(*input = malloc(sizeof **input)))
        return set_out_of_memory_error(error);
    **input = (input_source){bytes, size};
    return NINE_OK;
}

static void close_text(input_source *input)
{
    free(input);
}

static nine_input get_input_type(const input_source *)
{
    return NINE_INPUT_TEXT;
}

static int get_page_count(const input_source *)
{
    return 1;
}

[[nodiscard]] static nine_error read_text(input_source *input, void *buffer, size_t capacity,
                                          size_t *count, error_info *)
{
    *count = input->unread_size < capacity ? input->unread_size : capacity;
    memcpy(buffer, input->unread_bytes, *count);
    input->unread_bytes += *count;
    input->unread_size -= *count;
    return NINE_OK;
}

// Implemented in library.js. Runs `network` on a tile of `side` x `side` bytes, stores up to
// `max_count` choices with the best first, and returns their number.
[[clang::import_module("tesseract"), clang::import_name("classifyTile")]] int
tesseract_classify_tile(network_id network, const uint8_t *tile, int side, uint8_t *class_indexes,
                        float *confidences, int max_count);

[[nodiscard]] static nine_error recognize_tile(void *, network_id network, const uint8_t *tile,
                                               int side, choice_list *choices, error_info *)
{
    choices->count = tesseract_classify_tile(network, tile, side, choices->class_indexes,
                                             choices->confidences, MAX_CHOICES);
    return NINE_OK;
}

static bool open_classifier(cell_classifier *classifier)
{
    *classifier = (cell_classifier){.recognize = recognize_tile};
    return true;
}

static void close_classifier(cell_classifier *classifier)
{
    *classifier = (cell_classifier){};
}

const host_functions browser_host = {
    .open_memory = open_text,
    .close_input = close_text,
    .get_input_type = get_input_type,
    .get_page_count = get_page_count,
    .read_text = read_text,
    .open_classifier = open_classifier,
    .close_classifier = close_classifier,
};
