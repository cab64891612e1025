// Builds the stamp annotation that repeats the marks above other annotations.
#include "host/pdf/overlay.h"

#include "core/render/pdf_marks.h"
#include "host/pdf/annotations.h"
#include "host/pdf/geometry.h"

#include <stdlib.h>

// A popup is a window, not part of the page. A link or a flattened widget has at most a border.
static bool may_cover_marks(const pdf_editor *editor, qpdf_oh annotation)
{
    if (has_subtype(editor, annotation, "/Link") || has_subtype(editor, annotation, "/Widget"))
        return has_dictionary_key(editor, annotation, "/AP");
    return !has_subtype(editor, annotation, "/Popup");
}

// Writes a clip path for the union of the covering annotations, and returns its bounding box.
static pdf_box write_clip_path(const pdf_editor *editor, qpdf_oh annotations, FILE *content)
{
    pdf_box bounds = EMPTY_BOX, box;
    for (int i = 0; i < get_array_length(editor, annotations); i++) {
        const qpdf_oh annotation = editor->api.qpdf_oh_get_array_item(editor->pdf, annotations, i);
        if (!get_visible_rectangle(editor, annotation, &box) ||
            !may_cover_marks(editor, annotation))
            continue;
        fprintf(content, "%.3f %.3f %.3f %.3f re\n", box.left, box.bottom, box.right - box.left,
                box.top - box.bottom);
        bounds = unite_boxes(bounds, box);
    }
    fputs("W n\n", content);
    return bounds;
}

static qpdf_oh create_box_array(const pdf_editor *editor, pdf_box box)
{
    const double values[] = {box.left, box.bottom, box.right, box.top};
    const qpdf_oh array = editor->api.qpdf_oh_new_array(editor->pdf);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        editor->api.qpdf_oh_append_item(
            editor->pdf, array,
            editor->api.qpdf_oh_new_real_from_double(editor->pdf, values[i], 3));
    return array;
}

static qpdf_oh create_form_xobject(const pdf_editor *editor, const byte_buffer *content,
                                   const char *filter, pdf_box bounds, qpdf_oh resources)
{
    const qpdf_oh stream = create_stream(editor, content->bytes, content->size, filter);
    const qpdf_oh dictionary = editor->api.qpdf_oh_get_dict(editor->pdf, stream);
    editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/Subtype",
                                    editor->api.qpdf_oh_parse(editor->pdf, "/Form"));
    editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/BBox",
                                    create_box_array(editor, bounds));
    editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/Resources", resources);
    return stream;
}

static qpdf_oh create_overlay(const pdf_editor *editor, qpdf_oh page, const byte_buffer *content,
                              const byte_buffer *marks, pdf_box bounds)
{
    const qpdf_oh marks_xobject = create_form_xobject(
        editor, marks, "/FlateDecode",
        transform_box(get_user_to_display_matrix(editor, page), bounds),
        editor->api.qpdf_oh_parse(editor->pdf,
                                  "<< /ExtGState << " PDF_TINT_NAME PDF_TINT_STATE " >> >>"));
    const qpdf_oh resources = editor->api.qpdf_oh_new_dictionary(editor->pdf);
    editor->api.qpdf_oh_replace_key(editor->pdf,
                                    get_or_create_dictionary(editor, resources, "/XObject"),
                                    "/Marks", marks_xobject);
    const qpdf_oh overlay = editor->api.qpdf_oh_parse(
        editor->pdf, "<< /Type /Annot /Subtype /Stamp /Name /Ninesight >>");
    editor->api.qpdf_oh_replace_key(editor->pdf, overlay, "/Rect",
                                    create_box_array(editor, bounds));
    editor->api.qpdf_oh_replace_key(
        editor->pdf, get_or_create_dictionary(editor, overlay, "/AP"), "/N",
        create_form_xobject(editor, content, "null", bounds, resources));
    add_annotation_flags(editor, overlay,
                         ANNOTATION_PRINT | ANNOTATION_READ_ONLY | ANNOTATION_LOCKED);
    return editor->api.qpdf_make_indirect_object(editor->pdf, overlay);
}

nine_error add_marks_overlay(const pdf_editor *editor, qpdf_oh page, const byte_buffer *marks,
                             error_info *error)
{
    const qpdf_oh annotations = get_dictionary_value(editor, page, "/Annots");
    byte_buffer content;
    FILE *stream = byte_buffer_open(&content);
    if (!stream)
        return set_allocation_error(error, 0, "an annotation's content stream");
    const pdf_box bounds = write_clip_path(editor, annotations, stream);
    write_display_transform(editor, page, stream);
    fputs("/Marks Do\n", stream);
    const nine_error error_code = byte_buffer_close(&content, stream, NINE_OK, error);
    if (!error_code && bounds.right > bounds.left) {
        // A new array, because pages may share the existing one.
        const qpdf_oh extended = editor->api.qpdf_oh_new_array(editor->pdf);
        append_array_items(editor, extended, annotations);
        editor->api.qpdf_oh_append_item(editor->pdf, extended,
                                        create_overlay(editor, page, &content, marks, bounds));
        editor->api.qpdf_oh_replace_key(editor->pdf, page, "/Annots", extended);
    }
    free(content.bytes);
    return error_code;
}
