// Finds and removes signed signature fields and the catalog entries that depend on them.
#include "host/pdf/signatures.h"

#include "host/pdf/annotations.h"

// Bounds the traversal of a malformed field tree that has cycles.
constexpr int MAX_VISITED_FIELDS = 1000000;

static bool is_signed_field(const pdf_editor *editor, qpdf_oh field)
{
    return has_field_type(editor, field, "/Sig") &&
           editor->api.qpdf_oh_is_dictionary(editor->pdf, get_field_attribute(editor, field, "/V"));
}

// Removes signed fields from the array `fields`, and from `depth` levels of /Kids below it. Returns
// whether there were any.
static bool remove_signed_fields(const pdf_editor *editor, qpdf_oh fields, int depth,
                                 int *visit_budget)
{
    bool has_signature = false;
    for (int i = get_array_length(editor, fields) - 1; i >= 0 && --*visit_budget > 0; i--) {
        const qpdf_oh field = editor->api.qpdf_oh_get_array_item(editor->pdf, fields, i);
        if (is_signed_field(editor, field)) {
            editor->api.qpdf_oh_erase_item(editor->pdf, fields, i);
            has_signature = true;
        } else if (depth > 0) {
            has_signature |= remove_signed_fields(
                editor, get_dictionary_value(editor, field, "/Kids"), depth - 1, visit_budget);
        }
    }
    return has_signature;
}

bool remove_signatures(const pdf_editor *editor)
{
    int visit_budget = MAX_VISITED_FIELDS;
    bool has_signature =
        remove_signed_fields(editor, get_dictionary_value(editor, get_acroform(editor), "/Fields"),
                             MAX_FIELD_DEPTH, &visit_budget);
    for (int i = 0; i < editor->api.qpdf_get_num_pages(editor->pdf); i++) {
        const qpdf_oh page = editor->api.qpdf_get_page_n(editor->pdf, (size_t)i);
        visit_budget = MAX_VISITED_FIELDS;
        has_signature |= remove_signed_fields(editor, get_dictionary_value(editor, page, "/Annots"),
                                              0, &visit_budget);
        editor->api.qpdf_oh_release_all(editor->pdf);
    }
    // /Perms holds the certification and usage rights signatures.
    const qpdf_oh catalog = editor->api.qpdf_get_root(editor->pdf);
    const qpdf_oh permissions = get_dictionary_value(editor, catalog, "/Perms");
    has_signature |= has_dictionary_key(editor, permissions, "/DocMDP") ||
                     has_dictionary_key(editor, permissions, "/UR3");
    if (has_signature) {
        remove_dictionary_key(editor, catalog, "/Perms");
        remove_dictionary_key(editor, catalog, "/DSS");
        remove_dictionary_key(editor, get_acroform(editor), "/SigFlags");
    }
    return has_signature;
}
