// Accessors for annotations and form fields.
#include "host/pdf/annotations.h"

#include <stdio.h>
#include <string.h>

constexpr int MAX_EXPORT_VALUE_SIZE = 64;

qpdf_oh get_acroform(const pdf_editor *editor)
{
    return get_dictionary_value(editor, editor->api.qpdf_get_root(editor->pdf), "/AcroForm");
}

bool has_subtype(const pdf_editor *editor, qpdf_oh annotation, const char *subtype)
{
    return is_name(editor, get_dictionary_value(editor, annotation, "/Subtype"), subtype);
}

void add_annotation_flags(const pdf_editor *editor, qpdf_oh annotation, int flags)
{
    flags |= get_integer_entry(editor, annotation, "/F");
    editor->api.qpdf_oh_replace_key(editor->pdf, annotation, "/F",
                                    editor->api.qpdf_oh_new_integer(editor->pdf, flags));
}

bool get_visible_rectangle(const pdf_editor *editor, qpdf_oh annotation, pdf_box *rectangle)
{
    const int flags = get_integer_entry(editor, annotation, "/F");
    return !(flags & (ANNOTATION_HIDDEN | ANNOTATION_NO_VIEW)) &&
           get_box(editor, annotation, "/Rect", rectangle);
}

qpdf_oh get_field_attribute(const pdf_editor *editor, qpdf_oh field, const char *key)
{
    for (int depth = 0;
         depth < MAX_FIELD_DEPTH && editor->api.qpdf_oh_is_dictionary(editor->pdf, field) &&
         !has_dictionary_key(editor, field, key);
         depth++)
        field = get_dictionary_value(editor, field, "/Parent");
    return get_dictionary_value(editor, field, key);
}

bool has_field_type(const pdf_editor *editor, qpdf_oh field, const char *type)
{
    return is_name(editor, get_field_attribute(editor, field, "/FT"), type);
}

static const char *get_string_value(const pdf_editor *editor, qpdf_oh string)
{
    const char *text;
    size_t length;
    return editor->api.qpdf_oh_get_value_as_utf8(editor->pdf, string, &text, &length) ? text : "";
}

// An item of /Opt may be a pair of an export value, which /V holds, and the displayed text.
static qpdf_oh find_displayed_option(const pdf_editor *editor, qpdf_oh field, qpdf_oh value)
{
    char export_value[MAX_EXPORT_VALUE_SIZE];
    snprintf(export_value, sizeof export_value, "%s", get_string_value(editor, value));
    const qpdf_oh options = get_field_attribute(editor, field, "/Opt");
    for (int i = 0; *export_value && i < get_array_length(editor, options); i++) {
        const qpdf_oh pair = editor->api.qpdf_oh_get_array_item(editor->pdf, options, i);
        if (get_array_length(editor, pair) == 2 &&
            !strcmp(export_value, get_string_value(editor, editor->api.qpdf_oh_get_array_item(
                                                               editor->pdf, pair, 0))))
            return editor->api.qpdf_oh_get_array_item(editor->pdf, pair, 1);
    }
    return value;
}

const char *get_field_text(const pdf_editor *editor, qpdf_oh field)
{
    const qpdf_oh value = get_field_attribute(editor, field, "/V");
    if (has_field_type(editor, field, "/Ch"))
        return get_string_value(editor, find_displayed_option(editor, field, value));
    return has_field_type(editor, field, "/Tx") ? get_string_value(editor, value) : "";
}
