// Accessors for annotations and form fields. All accept objects of any type.
#ifndef NINE_HOST_PDF_ANNOTATIONS_H
#define NINE_HOST_PDF_ANNOTATIONS_H

#include "host/pdf/objects.h"

// Bits of an annotation's /F, and of a field's /Ff.
constexpr int ANNOTATION_HIDDEN = 1 << 1;
constexpr int ANNOTATION_PRINT = 1 << 2;
constexpr int ANNOTATION_NO_VIEW = 1 << 5;
constexpr int ANNOTATION_READ_ONLY = 1 << 6;
constexpr int ANNOTATION_LOCKED = 1 << 7;
constexpr int FIELD_READ_ONLY = 1 << 0;
constexpr int FIELD_PASSWORD = 1 << 13;
constexpr int FIELD_COMB = 1 << 24;

// The depth to which the field tree is followed, which also bounds a tree with cycles.
constexpr int MAX_FIELD_DEPTH = 16;

// Returns the catalog's /AcroForm, or the null object.
qpdf_oh get_acroform(const pdf_editor *editor);

// Whether the /Subtype of `annotation` is the name `subtype`, such as "/Widget".
bool has_subtype(const pdf_editor *editor, qpdf_oh annotation, const char *subtype);

// Sets the ANNOTATION_ bits of `flags` in the /F of `annotation`.
void add_annotation_flags(const pdf_editor *editor, qpdf_oh annotation, int flags);

// Whether `annotation` is displayed. If so, `rectangle` receives its /Rect.
bool get_visible_rectangle(const pdf_editor *editor, qpdf_oh annotation, pdf_box *rectangle);

// Returns the value of `key` in `field`, or else in its nearest ancestor that has one.
qpdf_oh get_field_attribute(const pdf_editor *editor, qpdf_oh field, const char *key);

// Whether the /FT of `field`, which may be inherited, is the name `type`, such as "/Tx".
bool has_field_type(const pdf_editor *editor, qpdf_oh field, const char *type);

// Returns the UTF-8 text that a text or choice field displays, or else "". It is valid until the
// next call to libqpdf that returns a string.
const char *get_field_text(const pdf_editor *editor, qpdf_oh field);

#endif
