// Extracts the text and position of filled form fields.
#include "host/pdf/form_values.h"

#include "core/base/array.h"
#include "host/pdf/annotations.h"
#include "host/pdf/geometry.h"

#include <string.h>

// Appends a value whose `box` is in display space. Skips a `text` that is empty or does not fit in
// a form_value, since no cell's value is so long. Returns false if out of memory.
static bool add_value(form_value_list *values, const char *text, size_t length, pdf_box box,
                      bool is_read_only)
{
    if (length == 0 || length >= sizeof values->items->text)
        return true;
    form_value *value = ARRAY_APPEND(values);
    if (!value)
        return false;
    *value = (form_value){
        .center = {(float)(box.left + box.right) / 2, (float)(box.bottom + box.top) / 2},
        .extent = (float)fmax(box.right - box.left, box.top - box.bottom),
        .is_read_only = is_read_only};
    memcpy(value->text, text, length);
    return true;
}

// Returns false if out of memory.
static bool add_widget_values(const pdf_editor *editor, qpdf_oh widget, pdf_matrix to_display,
                              form_value_list *values)
{
    pdf_box box;
    if (!has_subtype(editor, widget, "/Widget") || !get_visible_rectangle(editor, widget, &box))
        return true;
    const int flags = get_integer_value(editor, get_field_attribute(editor, widget, "/Ff"));
    const int comb_length =
        flags & FIELD_COMB
            ? get_integer_value(editor, get_field_attribute(editor, widget, "/MaxLen"))
            : 0;
    const char *text = flags & FIELD_PASSWORD ? "" : get_field_text(editor, widget);
    const bool is_read_only = flags & FIELD_READ_ONLY;
    if (comb_length <= 1)
        return add_value(values, text, strlen(text), transform_box(to_display, box), is_read_only);
    const double pitch = (box.right - box.left) / comb_length;
    bool succeeded = true;
    for (int i = 0; i < comb_length && text[i] && succeeded; i++) {
        const pdf_box slot = {box.left + i * pitch, box.bottom, box.left + (i + 1) * pitch,
                              box.top};
        succeeded = add_value(values, &text[i], 1, transform_box(to_display, slot), is_read_only);
    }
    return succeeded;
}

nine_error list_form_values(const pdf_editor *editor, int page_number, form_value_list *values,
                            error_info *error)
{
    const qpdf_oh page = editor->api.qpdf_get_page_n(editor->pdf, (size_t)page_number - 1);
    const qpdf_oh annotations = get_dictionary_value(editor, page, "/Annots");
    const pdf_matrix to_display = get_user_to_display_matrix(editor, page);
    bool succeeded = true;
    values->count = 0;
    for (int i = 0; i < get_array_length(editor, annotations) && succeeded; i++)
        succeeded = add_widget_values(
            editor, editor->api.qpdf_oh_get_array_item(editor->pdf, annotations, i), to_display,
            values);
    editor->api.qpdf_oh_release_all(editor->pdf);
    error_info ignored_error;
    if (editor_check_error(editor, &ignored_error))
        values->count = 0;
    return succeeded ? NINE_OK
                     : set_allocation_error(error, 0, "the form values of page %d", page_number);
}
