// Adds the marks to the pages of an existing PDF.
#include "core/render/pdf_marks.h"
#include "core/render/pdf_nesting.h"
#include "host/pdf/book.h"
#include "host/pdf/geometry.h"
#include "host/pdf/objects.h"
#include "host/pdf/overlay.h"
#include "host/pdf/signatures.h"
#include "host/pdf/widgets.h"

#include <string.h>

// Content that cannot be decoded is assumed to be balanced.
static state_nesting measure_page_nesting(const pdf_editor *editor, qpdf_oh page)
{
    unsigned char *content = nullptr;
    size_t size = 0;
    error_info ignored_error;
    editor->api.qpdf_oh_get_page_content_data(editor->pdf, page, &content, &size);
    const state_nesting counts = editor_check_error(editor, &ignored_error)
                                     ? (state_nesting){}
                                     : measure_state_nesting(content, size);
    free(content);
    return counts;
}

// Writes the operators that surround the page's original content, so that the marks start from the
// initial graphics state even if that content has unbalanced q and Q operators. The first
// `*prefix_size` bytes of `wrapper` go before the content, and the rest after it.
[[nodiscard]] static nine_error write_content_wrapper(const pdf_editor *editor, qpdf_oh page,
                                                      byte_buffer *wrapper, size_t *prefix_size,
                                                      error_info *error)
{
    FILE *content = byte_buffer_open(wrapper);
    if (!content)
        return set_allocation_error(error, 0, "a page's content stream");
    const state_nesting counts = measure_page_nesting(editor, page);
    for (size_t i = 0; i <= counts.unmatched_restore_count; i++)
        fputs("q\n", content);
    *prefix_size = (size_t)ftell(content);
    for (size_t i = 0; i <= counts.unmatched_save_count; i++)
        fputs("\nQ ", content);
    flatten_widgets(editor, page, content);
    fputs("q ", content);
    write_display_transform(editor, page, content);
    return byte_buffer_close(wrapper, content, NINE_OK, error);
}

static void append_stream(const pdf_editor *editor, qpdf_oh contents, const char *bytes,
                          size_t size, const char *filter)
{
    editor->api.qpdf_oh_append_item(editor->pdf, contents,
                                    create_stream(editor, bytes, size, filter));
}

static void append_original_contents(const pdf_editor *editor, qpdf_oh contents, qpdf_oh original)
{
    if (editor->api.qpdf_oh_is_stream(editor->pdf, original))
        editor->api.qpdf_oh_append_item(editor->pdf, contents, original);
    append_array_items(editor, contents, original);
}

// Creates a new /Contents array, because pages may share the original one.
[[nodiscard]] static nine_error append_page_marks(const pdf_editor *editor, qpdf_oh page,
                                                  const byte_buffer *marks, error_info *error)
{
    byte_buffer wrapper;
    size_t prefix_size = 0;
    nine_error error_code = write_content_wrapper(editor, page, &wrapper, &prefix_size, error);
    if (error_code)
        return error_code;
    qpdf_oh contents = editor->api.qpdf_oh_new_array(editor->pdf);
    append_stream(editor, contents, wrapper.bytes, prefix_size, "null");
    append_original_contents(editor, contents, get_dictionary_value(editor, page, "/Contents"));
    append_stream(editor, contents, wrapper.bytes + prefix_size, wrapper.size - prefix_size,
                  "null");
    append_stream(editor, contents, marks->bytes, marks->size, "/FlateDecode");
    append_stream(editor, contents, "Q\n", strlen("Q\n"), "null");
    free(wrapper.bytes);
    editor->api.qpdf_oh_replace_key(editor->pdf, page, "/Contents", contents);

    qpdf_oh graphics_states = get_or_create_dictionary(
        editor, get_or_create_dictionary(editor, page, "/Resources"), "/ExtGState");
    editor->api.qpdf_oh_replace_key(editor->pdf, graphics_states, PDF_TINT_NAME,
                                    editor->api.qpdf_oh_parse(editor->pdf, PDF_TINT_STATE));
    error_code = add_marks_overlay(editor, page, marks, error);
    editor->api.qpdf_oh_release_all(editor->pdf);
    return error_code ? error_code : editor_check_error(editor, error);
}

[[nodiscard]] static nine_error append_all_marks(const pdf_editor *editor, int page_count,
                                                 const page_supplier *pages, error_info *error)
{
    editor->api.qpdf_push_inherited_attributes_to_page(editor->pdf);
    int qpdf_page_count = editor->api.qpdf_get_num_pages(editor->pdf);
    nine_error error_code = editor_check_error(editor, error);
    if (!error_code && qpdf_page_count != page_count)
        error_code = set_error(
            error, NINE_ERROR_FORMAT,
            "the PDF's page tree is corrupt (Poppler counts %d pages, libqpdf %d): save it again",
            page_count, qpdf_page_count);
    for (int page_number = 1; page_number <= page_count && !error_code; page_number++) {
        book_page page = {};
        error_code = pages->supply(pages->context, page_number, &page, error);
        if (!error_code && page.annotations.size)
            error_code = append_page_marks(
                editor, editor->api.qpdf_get_page_n(editor->pdf, (size_t)page_number - 1),
                &page.annotations, error);
        book_page_free(&page);
    }
    return error_code;
}

nine_error pdf_append_marks(input_source *pdf, const char *password, const page_supplier *pages,
                            FILE *stream, const char **warning, error_info *error)
{
    pdf_editor editor;
    nine_error error_code = editor_open(&editor, source_get_descriptor(pdf), password, error);
    const bool was_signed = !error_code && remove_signatures(&editor);
    if (!error_code)
        error_code = append_all_marks(&editor, source_get_page_count(pdf), pages, error);
    if (!error_code)
        error_code = editor_save(&editor, fileno(stream), error);
    editor_close(&editor);
    *warning = !error_code && was_signed ? WARNING_SIGNATURE_REMOVED : nullptr;
    return error_code;
}
