// Fuzzes type detection and every loader except the PDF loader, whose parser is another program.
#include "host/image/source.h"

#include <stdlib.h>

constexpr int MAX_LOADED_PAGES = 3;

static void load_and_check_page(input_source *input, int page_number)
{
    loaded_page page;
    error_info error = {};
    if (source_load_page(input, page_number, LOAD_FOR_READING, &page, &error)) {
        if (page.image.pixels || !error.message[0])
            abort();
        return;
    }
    const image_buffer *image = &page.image;
    if (image->width < 1 || image->height < 1 || (page.scale < 1 && !page.member) ||
        (image->channels != 1 && image->channels != 3))
        abort();
    image_get_row(image, image->height - 1)[image->width * image->channels - 1] = 0;
    image_free(&page.image);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input_source *input;
    error_info error;
    if (source_detect_type(data, size) == NINE_INPUT_PDF ||
        source_open_memory(data, size, nullptr, nullptr, &input, &error))
        return 0;
    for (int page_number = 1;
         page_number <= source_get_page_count(input) && page_number <= MAX_LOADED_PAGES;
         page_number++)
        load_and_check_page(input, page_number);
    source_close(input);
    return 0;
}
