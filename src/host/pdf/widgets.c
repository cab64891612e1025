// Draws the appearance of form widgets into the page content, and makes the widgets transparent.
#include "host/pdf/widgets.h"

#include "host/pdf/annotations.h"
#include "host/pdf/geometry.h"

#include <stdlib.h>
#include <string.h>

constexpr int XOBJECT_NAME_SIZE = 32;
constexpr int MAX_COLOR_COMPONENTS = 4;

// Optional content (/OC) is excluded, because flattening would display it unconditionally.
static bool is_flattenable(const pdf_editor *editor, qpdf_oh annotation, pdf_box *rectangle)
{
    return has_subtype(editor, annotation, "/Widget") &&
           get_visible_rectangle(editor, annotation, rectangle) &&
           !has_dictionary_key(editor, annotation, "/OC");
}

// Returns a stream, or for a check box or radio button a dictionary with a stream for each state.
static qpdf_oh get_normal_appearance(const pdf_editor *editor, qpdf_oh widget)
{
    return get_dictionary_value(editor, get_dictionary_value(editor, widget, "/AP"), "/N");
}

static const char *get_appearance_state(const pdf_editor *editor, qpdf_oh widget)
{
    const char *name;
    size_t length;
    return editor->api.qpdf_oh_get_value_as_name(
               editor->pdf, get_dictionary_value(editor, widget, "/AS"), &name, &length)
               ? name
               : "/Off";
}

static bool is_filled(const pdf_editor *editor, qpdf_oh widget)
{
    return *get_field_text(editor, widget) ||
           strcmp(get_appearance_state(editor, widget), "/Off") != 0;
}

// Whether `stream` has an operator that shows text, directly or through an XObject.
static bool may_show_text(const pdf_editor *editor, qpdf_oh stream)
{
    size_t size = 0;
    uint8_t *data = read_stream_data(editor, stream, &size);
    error_info ignored_error;
    const bool has_text_operator = !editor_check_error(editor, &ignored_error) && data &&
                                   (memmem(data, size, "BT", 2) || memmem(data, size, "Do", 2));
    free(data);
    return has_text_operator;
}

// Returns false if `widget` has no appearance stream, or if that may not show its current value.
static bool find_valid_appearance(const pdf_editor *editor, qpdf_oh widget, qpdf_oh *stream)
{
    *stream = get_normal_appearance(editor, widget);
    if (editor->api.qpdf_oh_is_dictionary(editor->pdf, *stream))
        *stream = get_dictionary_value(editor, *stream, get_appearance_state(editor, widget));
    if (!editor->api.qpdf_oh_is_stream(editor->pdf, *stream))
        return false;
    if (!has_field_type(editor, widget, "/Tx") && !has_field_type(editor, widget, "/Ch"))
        return true;
    QPDF_BOOL needs_appearances = QPDF_FALSE;
    editor->api.qpdf_oh_get_value_as_bool(
        editor->pdf, get_dictionary_value(editor, get_acroform(editor), "/NeedAppearances"),
        &needs_appearances);
    return !needs_appearances && (!is_filled(editor, widget) || may_show_text(editor, *stream));
}

static void draw_appearance(const pdf_editor *editor, qpdf_oh page, qpdf_oh stream,
                            pdf_box rectangle, FILE *content)
{
    const qpdf_oh dictionary = editor->api.qpdf_oh_get_dict(editor->pdf, stream);
    double matrix[6] = {1, 0, 0, 1, 0, 0};
    pdf_box bounds = {};
    get_number_array(editor, dictionary, "/Matrix", 6, matrix);
    get_box(editor, dictionary, "/BBox", &bounds);
    bounds = transform_box(
        (pdf_matrix){matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]}, bounds);
    if (!(bounds.right > bounds.left && bounds.top > bounds.bottom))
        return;
    char name[XOBJECT_NAME_SIZE];
    snprintf(name, sizeof name, "/NinesightField%d",
             editor->api.qpdf_oh_get_object_id(editor->pdf, stream));
    editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/Subtype",
                                    editor->api.qpdf_oh_parse(editor->pdf, "/Form"));
    // An appearance without resources uses the form's, which the page does not have.
    if (!has_dictionary_key(editor, dictionary, "/Resources"))
        editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/Resources",
                                        get_dictionary_value(editor, get_acroform(editor), "/DR"));
    editor->api.qpdf_oh_replace_key(
        editor->pdf,
        get_or_create_dictionary(editor, get_or_create_dictionary(editor, page, "/Resources"),
                                 "/XObject"),
        name, stream);
    const double x_scale = (rectangle.right - rectangle.left) / (bounds.right - bounds.left);
    const double y_scale = (rectangle.top - rectangle.bottom) / (bounds.top - bounds.bottom);
    fprintf(content, "q %.5f 0 0 %.5f %.3f %.3f cm %s Do Q\n", x_scale, y_scale,
            rectangle.left - x_scale * bounds.left, rectangle.bottom - y_scale * bounds.bottom,
            name);
}

static void draw_background(const pdf_editor *editor, qpdf_oh widget, pdf_box rectangle,
                            FILE *content)
{
    static const char *const fill_operators[] = {[1] = "g", [3] = "rg", [4] = "k"};
    const qpdf_oh characteristics = get_dictionary_value(editor, widget, "/MK");
    const int component_count =
        get_array_length(editor, get_dictionary_value(editor, characteristics, "/BG"));
    double color[MAX_COLOR_COMPONENTS];
    if (component_count > MAX_COLOR_COMPONENTS || !fill_operators[component_count] ||
        !get_number_array(editor, characteristics, "/BG", component_count, color))
        return;
    fputs("q ", content);
    for (int i = 0; i < component_count; i++)
        fprintf(content, "%.3f ", color[i]);
    fprintf(content, "%s %.3f %.3f %.3f %.3f re f Q\n", fill_operators[component_count],
            rectangle.left, rectangle.bottom, rectangle.right - rectangle.left,
            rectangle.top - rectangle.bottom);
}

static void make_transparent(const pdf_editor *editor, qpdf_oh widget)
{
    qpdf_oh stream;
    const bool is_flattened = find_valid_appearance(editor, widget, &stream);
    const qpdf_oh normal_appearance = get_normal_appearance(editor, widget);
    remove_dictionary_key(editor, get_dictionary_value(editor, widget, "/MK"), "/BG");
    if (is_filled(editor, widget))
        add_annotation_flags(editor, widget,
                             is_flattened ? ANNOTATION_HIDDEN : ANNOTATION_READ_ONLY);
    if (editor->api.qpdf_oh_is_dictionary(editor->pdf, normal_appearance))
        remove_dictionary_key(editor, normal_appearance, "/Off");
    else if (!is_flattened || !is_filled(editor, widget))
        remove_dictionary_key(editor, widget, "/AP");
}

// All widgets are drawn before any is modified, because they may share dictionaries.
void flatten_widgets(const pdf_editor *editor, qpdf_oh page, FILE *content)
{
    const qpdf_oh annotations = get_dictionary_value(editor, page, "/Annots");
    const int annotation_count = get_array_length(editor, annotations);
    pdf_box rectangle;
    for (int i = 0; i < annotation_count; i++) {
        const qpdf_oh widget = editor->api.qpdf_oh_get_array_item(editor->pdf, annotations, i);
        qpdf_oh stream;
        if (!is_flattenable(editor, widget, &rectangle))
            continue;
        if (find_valid_appearance(editor, widget, &stream))
            draw_appearance(editor, page, stream, rectangle, content);
        else
            draw_background(editor, widget, rectangle, content);
    }
    for (int i = 0; i < annotation_count; i++) {
        const qpdf_oh widget = editor->api.qpdf_oh_get_array_item(editor->pdf, annotations, i);
        if (is_flattenable(editor, widget, &rectangle))
            make_transparent(editor, widget);
    }
}
