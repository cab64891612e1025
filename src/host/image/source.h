// Opens an input (an image, a PDF, a TIFF, a ZIP or text) and loads its pages. The type is detected
// from the content, never from the file name.
#ifndef NINE_HOST_IMAGE_SOURCE_H
#define NINE_HOST_IMAGE_SOURCE_H

#include "core/base/cancellation.h"
#include "host/image/encryption_info.h"
#include "host/image/loaded_page.h"

typedef struct input_source input_source;

// These three open an input, check it against the size limits and count its pages. `*result`
// receives the source, which the caller closes, or nullptr on failure. `password` is for a PDF or
// ZIP, and may be nullptr. The error is NINE_ERROR_READ, _FORMAT, _LIMIT, _PASSWORD, _MISSING or
// _MEMORY.
[[nodiscard]] nine_error source_open_file(const char *path, const char *password,
                                          input_source **result, error_info *error);
// `descriptor` may be a pipe. It is duplicated, so the caller still owns it.
[[nodiscard]] nine_error source_open_descriptor(int descriptor, const char *password,
                                                input_source **result, error_info *error);
// `bytes` and `cancellation` must outlive the source. `cancellation`, which may be nullptr,
// interrupts the listing of a ZIP and Poppler's programs.
[[nodiscard]] nine_error source_open_memory(const void *bytes, size_t size, const char *password,
                                            const cancellation_token *cancellation,
                                            input_source **result, error_info *error);

// Frees `input`, which may be nullptr.
void source_close(input_source *input);

nine_input source_get_type(const input_source *input);
int source_get_page_count(const input_source *input); // 1 for text

// Returns the number of ZIP members that were skipped because they are not images or PDFs.
int source_get_skipped_file_count(const input_source *input);

// Returns how the input is encrypted. For a ZIP, this merges its own encryption and its members'.
encryption_info source_get_encryption(const input_source *input);

// Returns the source's copy of the password, or nullptr if the input did not require one.
const char *source_get_password(const input_source *input);

// For a PDF, returns a seekable descriptor of the whole file. The source owns it.
int source_get_descriptor(const input_source *input);

// Decodes page `page_number`, counted from 1. Returns NINE_ERROR_USAGE for text or if the page does
// not exist. On failure, `page` has no pixels, and other pages can still be loaded.
[[nodiscard]] nine_error source_load_page(input_source *input, int page_number,
                                          load_purpose purpose, loaded_page *page,
                                          error_info *error);

// Appends the words of the page's text layer, if it has one, to `words`. The caller frees
// `words->items`.
[[nodiscard]] nine_error source_read_page_words(input_source *input, int page_number,
                                                word_list *words, error_info *error);

// Reads the next bytes of a text source into `buffer`, at most `capacity`. `*count` receives their
// number, which is 0 at the end of the input.
[[nodiscard]] nine_error source_read_text(input_source *input, void *buffer, size_t capacity,
                                          size_t *count, error_info *error);

// The number of leading bytes that type detection examines.
constexpr int SNIFF_SIZE = 1024;

// Returns the type of a file that starts with the `size` bytes of `header`. Pass at least
// SNIFF_SIZE bytes, or the whole file. An unknown or unsupported format gives NINE_INPUT_TEXT.
nine_input source_detect_type(const uint8_t *header, size_t size);

#endif
