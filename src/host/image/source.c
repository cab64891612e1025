// Detects an input's format, makes its data seekable, and dispatches to the format's loader.
#include "host/image/source.h"

#include "host/image/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr uint64_t MAX_IMAGE_BYTES = UINT64_C(256) << 20;
constexpr uint64_t MAX_DOCUMENT_BYTES = UINT64_C(4) << 30;

constexpr int COPY_CHUNK_SIZE = 64 * 1024;

// PDF is last because its signature may be anywhere in the header, as in a ZIP that contains a PDF.
static const format_loader *const FORMATS[] = {
    &jpeg_format, &png_format,  &webp_format, &heif_format,        &gif_format, &bmp_format,
    &pnm_format,  &tiff_format, &zip_format,  &unsupported_format, &pdf_format};

struct input_source {
    const format_loader *format; // nullptr for text
    input_file file;
    uint8_t *owned_bytes; // `file.bytes`, if the source allocated them
    char *password;       // a copy: the caller may change its own before an output is written
    int page_count;
    uint8_t header[SNIFF_SIZE];
    const uint8_t *buffered; // bytes in memory that precede the rest of `file.descriptor`
    size_t buffered_size;
};

static const format_loader *find_format(const uint8_t *header, size_t size)
{
    for (size_t i = 0; i < sizeof FORMATS / sizeof FORMATS[0]; i++)
        if (FORMATS[i]->has_signature(header, size < SNIFF_SIZE ? size : SNIFF_SIZE))
            return FORMATS[i];
    return nullptr;
}

nine_input source_detect_type(const uint8_t *header, size_t size)
{
    const format_loader *format = find_format(header, size);
    return format ? format->input_type : NINE_INPUT_TEXT;
}

// Describes the failure in errno.
[[nodiscard]] static nine_error set_read_error(error_info *error)
{
    if (errno == EISDIR)
        return set_error(error, NINE_ERROR_READ,
                         "this is a directory: name a file in it, or use batch");
    return set_error(error, NINE_ERROR_READ, "cannot be read: %s; check its %s", strerror(errno),
                     errno == EACCES ? "permissions"
                     : errno == EIO  ? "disk"
                                     : "name");
}

static ssize_t read_available(int descriptor, void *buffer, size_t capacity)
{
    return TEMP_FAILURE_RETRY(read(descriptor, buffer, capacity));
}

// Reads until the buffer is full or the input ends.
[[nodiscard]] static nine_error read_fully(int descriptor, uint8_t *buffer, size_t capacity,
                                           size_t *count, error_info *error)
{
    for (*count = 0; *count < capacity;) {
        ssize_t byte_count = read_available(descriptor, buffer + *count, capacity - *count);
        if (byte_count <= 0)
            return byte_count < 0 ? set_read_error(error) : NINE_OK;
        *count += (size_t)byte_count;
    }
    return NINE_OK;
}

[[nodiscard]] static nine_error check_file_size(const input_source *input, error_info *error)
{
    if (input->format->input_type == NINE_INPUT_PICTURE && input->file.size > MAX_IMAGE_BYTES)
        return set_error(error, NINE_ERROR_LIMIT,
                         "the file exceeds the limit of 256 MB for an image: reduce its size");
    if (input->file.size > MAX_DOCUMENT_BYTES)
        return set_error(error, NINE_ERROR_LIMIT,
                         "the file exceeds the limit of 4 GB for a PDF, TIFF or ZIP: split it");
    return NINE_OK;
}

// Copies the buffered bytes and the rest of the descriptor, if any, to an anonymous file, which
// replaces the descriptor. Decoders cannot seek in a pipe, and Poppler needs a file.
[[nodiscard]] static nine_error copy_to_memory_file(input_source *input, error_info *error)
{
    int original_descriptor = input->file.descriptor;
    input->file.descriptor = memfd_create("ninesight", MFD_CLOEXEC);
    input->file.size = 0;
    uint8_t chunk[COPY_CHUNK_SIZE];
    const uint8_t *bytes = input->buffered;
    size_t size = input->buffered_size;
    nine_error error_code = NINE_OK;
    while (size > 0 && !error_code) {
        ssize_t written = write(input->file.descriptor, bytes, size);
        if (written < 0) {
            error_code = set_allocation_error(error, 0, "a copy of the input");
            break;
        }
        input->file.size += (size_t)written;
        bytes += written;
        size -= (size_t)written;
        error_code = check_file_size(input, error);
        if (size == 0 && original_descriptor >= 0 && !error_code) {
            bytes = chunk;
            error_code = read_fully(original_descriptor, chunk, sizeof chunk, &size, error);
        }
    }
    if (original_descriptor >= 0)
        close(original_descriptor);
    return error_code;
}

[[nodiscard]] static nine_error read_into_memory(input_source *input, error_info *error)
{
    size_t capacity;
    if (ckd_add(&capacity, input->file.size, 1) || !(input->owned_bytes = malloc(capacity)))
        return set_allocation_error(error, capacity, "the input file");
    input->file.bytes = input->owned_bytes;
    if (lseek(input->file.descriptor, 0, SEEK_SET) < 0)
        return set_read_error(error);
    size_t count;
    nine_error error_code =
        read_fully(input->file.descriptor, input->owned_bytes, input->file.size, &count, error);
    input->file.size = count;
    return error_code;
}

// If the descriptor is a non-empty regular file whose header was read from offset 0, sets
// `file.size` and returns true.
static bool find_regular_file_size(input_source *input)
{
    struct stat status;
    if (input->file.descriptor < 0 || fstat(input->file.descriptor, &status) != 0 ||
        !S_ISREG(status.st_mode) ||
        lseek(input->file.descriptor, 0, SEEK_CUR) != (off_t)input->buffered_size)
        return false;
    input->file.size = (uint64_t)status.st_size;
    return status.st_size > 0;
}

// Detects the format of the buffered bytes, checks the limits and counts the pages.
[[nodiscard]] static nine_error initialize_source(input_source *input, const char *password,
                                                  error_info *error)
{
    input->page_count = 1;
    if (input->buffered_size == 0)
        return set_error(error, NINE_ERROR_FORMAT, "the file is empty: copy or save it again");
    const format_loader *format = input->format =
        find_format(input->buffered, input->buffered_size);
    if (!format)
        return NINE_OK;
    if (format == &unsupported_format)
        return set_unsupported_format_error(input->buffered, input->buffered_size, error);
    bool is_directly_readable =
        input->file.bytes ? format->input_type != NINE_INPUT_PDF : find_regular_file_size(input);
    nine_error error_code = check_file_size(input, error);
    if (!error_code && !is_directly_readable)
        error_code = copy_to_memory_file(input, error);
    if (!error_code && format->input_type == NINE_INPUT_PICTURE && !input->file.bytes)
        error_code = read_into_memory(input, error);
    if (!error_code && format->open)
        error_code = format->open(&input->file, password, &input->page_count, error);
    if (!error_code && input->file.encryption.requires_password &&
        !(input->password = strdup(password)))
        error_code = set_allocation_error(error, 0, "a copy of the password");
    if (!error_code && input->page_count > MAX_PAGES)
        error_code = set_error(error, NINE_ERROR_LIMIT,
                               "the document exceeds the limit of 10,000 pages: split it");
    return error_code;
}

// Stores `input` in `*result`, or on failure closes it and stores nullptr. Returns `error_code`.
[[nodiscard]] static nine_error finish_opening(input_source *input, nine_error error_code,
                                               input_source **result)
{
    if (error_code)
        source_close(input);
    *result = error_code ? nullptr : input;
    return error_code;
}

// Takes ownership of `descriptor`. If it is negative, reports the failure in errno.
[[nodiscard]] static nine_error open_owned_descriptor(int descriptor, const char *password,
                                                      input_source **result, error_info *error)
{
    if (descriptor < 0)
        return finish_opening(nullptr, set_read_error(error), result);
    input_source *input = calloc(1, sizeof *input);
    if (!input) {
        close(descriptor);
        return finish_opening(
            nullptr, set_allocation_error(error, sizeof *input, "an input source"), result);
    }
    input->file.descriptor = descriptor;
    input->buffered = input->header;
    nine_error error_code =
        read_fully(descriptor, input->header, SNIFF_SIZE, &input->buffered_size, error);
    return finish_opening(
        input, error_code ? error_code : initialize_source(input, password, error), result);
}

nine_error source_open_file(const char *path, const char *password, input_source **result,
                            error_info *error)
{
    return open_owned_descriptor(open(path, O_RDONLY | O_CLOEXEC), password, result, error);
}

nine_error source_open_descriptor(int descriptor, const char *password, input_source **result,
                                  error_info *error)
{
    return open_owned_descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), password, result, error);
}

nine_error source_open_memory(const void *bytes, size_t size, const char *password,
                              const cancellation_token *cancellation, input_source **result,
                              error_info *error)
{
    input_source *input = calloc(1, sizeof *input);
    if (!input)
        return finish_opening(
            nullptr, set_allocation_error(error, sizeof *input, "an input source"), result);
    input->file =
        (input_file){.bytes = bytes, .descriptor = -1, .size = size, .cancellation = cancellation};
    input->buffered = bytes;
    input->buffered_size = size;
    return finish_opening(input, initialize_source(input, password, error), result);
}

void source_close(input_source *input)
{
    if (!input)
        return;
    if (input->file.state)
        input->format->close(&input->file);
    if (input->file.descriptor >= 0)
        close(input->file.descriptor);
    free(input->owned_bytes);
    free(input->password);
    free(input);
}

nine_input source_get_type(const input_source *input)
{
    return input->format ? input->format->input_type : NINE_INPUT_TEXT;
}

int source_get_page_count(const input_source *input)
{
    return input->page_count;
}

int source_get_skipped_file_count(const input_source *input)
{
    return input->file.skipped_file_count;
}

encryption_info source_get_encryption(const input_source *input)
{
    return input->file.encryption;
}

const char *source_get_password(const input_source *input)
{
    return input->password;
}

int source_get_descriptor(const input_source *input)
{
    return input->file.descriptor;
}

// Loads the page on a white background, and again on black if it is light content on transparency.
// A light sheet with transparent margins has only one light edge per row, so it stays on white.
[[nodiscard]] static nine_error
load_with_contrasting_background(input_source *input, int page_number, load_purpose purpose,
                                 loaded_page *page, error_info *error)
{
    page->background = UINT8_MAX;
    nine_error error_code =
        input->format->load_page(&input->file, page_number, purpose, page, error);
    if (error_code || (float)page->light_edge_excess <= (float)page->image.height * page->scale)
        return error_code;
    image_free(&page->image);
    *page = (loaded_page){.background = 0};
    return input->format->load_page(&input->file, page_number, purpose, page, error);
}

nine_error source_load_page(input_source *input, int page_number, load_purpose purpose,
                            loaded_page *page, error_info *error)
{
    *page = (loaded_page){};
    if (!input->format)
        return set_error(error, NINE_ERROR_USAGE, "a text input has no page image");
    if (page_number < 1 || page_number > input->page_count)
        return set_error(error, NINE_ERROR_USAGE, "there is no page %d: the last is %d",
                         page_number, input->page_count);
    const nine_input input_type = input->format->input_type;
    if (purpose == LOAD_FOR_SMALL_PRINT && input_type != NINE_INPUT_PDF &&
        input_type != NINE_INPUT_ARCHIVE)
        purpose = LOAD_FOR_DRAWING;
    nine_error error_code =
        load_with_contrasting_background(input, page_number, purpose, page, error);
    page->has_higher_resolution |= input_type == NINE_INPUT_TIFF && page->is_reduced;
    return error_code;
}

nine_error source_read_page_words(input_source *input, int page_number, word_list *words,
                                  error_info *error)
{
    return input->format && input->format->read_words
               ? input->format->read_words(&input->file, page_number, words, error)
               : NINE_OK;
}

nine_error source_read_text(input_source *input, void *buffer, size_t capacity, size_t *count,
                            error_info *error)
{
    *count = input->buffered_size < capacity ? input->buffered_size : capacity;
    memcpy(buffer, input->buffered, *count);
    input->buffered += *count;
    input->buffered_size -= *count;
    if (*count > 0 || input->file.descriptor < 0)
        return NINE_OK;
    ssize_t byte_count = read_available(input->file.descriptor, buffer, capacity);
    *count = byte_count > 0 ? (size_t)byte_count : 0;
    return byte_count < 0 ? set_read_error(error) : NINE_OK;
}
