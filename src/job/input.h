// Queries on the input that a reader has open.
#ifndef NINE_JOB_INPUT_H
#define NINE_JOB_INPUT_H

#include "host/image/encryption_info.h"
#include "host/image/source.h"

// Returns NINE_INPUT_PICTURE for the caller's pixels, and if no input is open.
nine_input reader_get_input_type(const nine_reader *reader);

// Returns how many files of an archive are neither an image nor a PDF; 0 for other inputs.
int reader_get_skipped_file_count(const nine_reader *reader);

// Returns all zero unless the input is encrypted.
encryption_info reader_get_encryption(const nine_reader *reader);

// Returns the password that opened the input, which owns the string; nullptr if none was required.
const char *reader_get_input_password(const nine_reader *reader);

// Decodes page `page_number` (from 1) of an input that is neither text nor the caller's pixels.
// The caller frees `page->image`. A failure sets the reader's error message.
[[nodiscard]] nine_error reader_decode_page(nine_reader *reader, int page_number,
                                            load_purpose purpose, loaded_page *page);

// Stores the loaded image of page `page_number` and its text layer in `page`, which is valid until
// the next page is loaded.
[[nodiscard]] nine_error reader_get_text_page(nine_reader *reader, int page_number,
                                              text_page *page);

#endif
