// Embeds the font of a booklet: Liberation Sans, which has the metrics of Helvetica.
#ifndef NINE_HOST_PDF_FONT_H
#define NINE_HOST_PDF_FONT_H

#include "host/pdf/writer.h"

constexpr int FONT_OBJECT_COUNT = 3;

// Writes FONT_OBJECT_COUNT objects from `first_object` on. The first is the font dictionary, for
// text in Windows-1252. Returns NINE_ERROR_MISSING without FreeType, or NINE_ERROR_MEMORY.
[[nodiscard]] nine_error pdf_write_font(const pdf_writer *writer, int first_object,
                                        error_info *error);

#endif
