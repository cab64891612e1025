// Parses the output of `pdftotext -bbox`.
#ifndef NINE_HOST_PDF_WORDS_H
#define NINE_HOST_PDF_WORDS_H

#include "host/image/loaded_page.h"

// Appends the words of the string `listing` to `words`, skipping any that does not fit in a
// page_word. Returns false if out of memory.
[[nodiscard]] bool pdf_parse_words(const char *listing, word_list *words);

#endif
