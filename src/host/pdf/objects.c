// Type-checked operations on PDF objects.
#include "host/pdf/objects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_ARRAY_NUMBERS = 6;

qpdf_oh get_dictionary_value(const pdf_editor *editor, qpdf_oh parent, const char *key)
{
    return editor->api.qpdf_oh_is_dictionary(editor->pdf, parent)
               ? editor->api.qpdf_oh_get_key(editor->pdf, parent, key)
               : editor->api.qpdf_oh_parse(editor->pdf, "null");
}

bool has_dictionary_key(const pdf_editor *editor, qpdf_oh parent, const char *key)
{
    return !editor->api.qpdf_oh_is_null(editor->pdf, get_dictionary_value(editor, parent, key));
}

qpdf_oh get_or_create_dictionary(const pdf_editor *editor, qpdf_oh parent, const char *key)
{
    if (!editor->api.qpdf_oh_is_dictionary(editor->pdf, get_dictionary_value(editor, parent, key)))
        editor->api.qpdf_oh_replace_key(editor->pdf, parent, key,
                                        editor->api.qpdf_oh_new_dictionary(editor->pdf));
    return get_dictionary_value(editor, parent, key);
}

bool get_number_array(const pdf_editor *editor, qpdf_oh parent, const char *key, int count,
                      double values[])
{
    const qpdf_oh array = get_dictionary_value(editor, parent, key);
    double numbers[MAX_ARRAY_NUMBERS];
    if (get_array_length(editor, array) < count)
        return false;
    for (int i = 0; i < count; i++)
        if (!editor->api.qpdf_oh_get_value_as_number(
                editor->pdf, editor->api.qpdf_oh_get_array_item(editor->pdf, array, i),
                &numbers[i]))
            return false;
    memcpy(values, numbers, (size_t)count * sizeof *numbers);
    return true;
}

bool get_box(const pdf_editor *editor, qpdf_oh parent, const char *key, pdf_box *box)
{
    double corners[4];
    if (!get_number_array(editor, parent, key, 4, corners) || corners[0] == corners[2] ||
        corners[1] == corners[3])
        return false;
    *box = (pdf_box){fmin(corners[0], corners[2]), fmin(corners[1], corners[3]),
                     fmax(corners[0], corners[2]), fmax(corners[1], corners[3])};
    return true;
}

int get_array_length(const pdf_editor *editor, qpdf_oh array)
{
    return editor->api.qpdf_oh_is_array(editor->pdf, array)
               ? editor->api.qpdf_oh_get_array_n_items(editor->pdf, array)
               : 0;
}

int get_integer_value(const pdf_editor *editor, qpdf_oh integer)
{
    int value = 0;
    editor->api.qpdf_oh_get_value_as_int(editor->pdf, integer, &value);
    return value;
}

void remove_dictionary_key(const pdf_editor *editor, qpdf_oh dictionary, const char *key)
{
    if (editor->api.qpdf_oh_is_dictionary(editor->pdf, dictionary))
        editor->api.qpdf_oh_remove_key(editor->pdf, dictionary, key);
}

void append_array_items(const pdf_editor *editor, qpdf_oh target, qpdf_oh array)
{
    for (int i = 0; i < get_array_length(editor, array); i++)
        editor->api.qpdf_oh_append_item(editor->pdf, target,
                                        editor->api.qpdf_oh_get_array_item(editor->pdf, array, i));
}

qpdf_oh create_stream(const pdf_editor *editor, const char *bytes, size_t size, const char *filter)
{
    const qpdf_oh stream = editor->api.qpdf_oh_new_stream(editor->pdf);
    editor->api.qpdf_oh_replace_stream_data(editor->pdf, stream, (const unsigned char *)bytes, size,
                                            editor->api.qpdf_oh_parse(editor->pdf, filter),
                                            editor->api.qpdf_oh_parse(editor->pdf, "null"));
    return stream;
}

bool is_name(const pdf_editor *editor, qpdf_oh object, const char *name)
{
    return editor->api.qpdf_oh_is_name_and_equals(editor->pdf, object, name);
}

int get_integer_entry(const pdf_editor *editor, qpdf_oh parent, const char *key)
{
    return get_integer_value(editor, get_dictionary_value(editor, parent, key));
}

qpdf_oh get_stream_filter(const pdf_editor *editor, qpdf_oh dictionary, bool *has_ascii85)
{
    const qpdf_oh filters = get_dictionary_value(editor, dictionary, "/Filter");
    const int filter_count = get_array_length(editor, filters);
    *has_ascii85 = filter_count == 2 &&
                   is_name(editor, editor->api.qpdf_oh_get_array_item(editor->pdf, filters, 0),
                           "/ASCII85Decode");
    return filter_count == 1 || *has_ascii85
               ? editor->api.qpdf_oh_get_array_item(editor->pdf, filters, filter_count - 1)
               : filters;
}

uint8_t *read_stream_data(const pdf_editor *editor, qpdf_oh stream, size_t *size)
{
    uint8_t *data = nullptr;
    QPDF_BOOL is_decoded = QPDF_FALSE;
    editor->api.qpdf_oh_get_stream_data(editor->pdf, stream, qpdf_dl_generalized, &is_decoded,
                                        &data, size);
    if (is_decoded)
        return data;
    free(data);
    return nullptr;
}

uint8_t *read_short_stream(const pdf_editor *editor, qpdf_oh stream, int max_length, size_t *size)
{
    if (!editor->api.qpdf_oh_is_stream(editor->pdf, stream))
        return nullptr;
    const qpdf_oh dictionary = editor->api.qpdf_oh_get_dict(editor->pdf, stream);
    bool has_ascii85;
    const qpdf_oh filter = get_stream_filter(editor, dictionary, &has_ascii85);
    if (get_integer_entry(editor, dictionary, "/Length") > max_length ||
        !(editor->api.qpdf_oh_is_null(editor->pdf, filter) ||
          is_name(editor, filter, "/FlateDecode")))
        return nullptr;
    return read_stream_data(editor, stream, size);
}
