// Reads the values of a PDF's form fields.
#ifndef NINE_HOST_PDF_FORM_VALUES_H
#define NINE_HOST_PDF_FORM_VALUES_H

#include "host/image/loaded_page.h"
#include "host/pdf/objects.h"

// Replaces the contents of `values` with those of the visible, filled text and choice fields of
// page `page_number`, counted from 1. A comb field gives one value for each character. Fails only
// if out of memory.
[[nodiscard]] nine_error list_form_values(const pdf_editor *editor, int page_number,
                                          form_value_list *values, error_info *error);

#endif
