// Operations on PDF objects whose types are not known in advance.
#ifndef NINE_HOST_PDF_OBJECTS_H
#define NINE_HOST_PDF_OBJECTS_H

#include "host/pdf/editor.h"

// A rectangle, in points.
typedef struct {
    double left, bottom, right, top;
} pdf_box;

// Returns the value of `key`, or the null object if `parent` is not a dictionary or lacks `key`.
qpdf_oh get_dictionary_value(const pdf_editor *editor, qpdf_oh parent, const char *key);

// Returns whether `parent` is a dictionary in which `key` has a value other than null.
bool has_dictionary_key(const pdf_editor *editor, qpdf_oh parent, const char *key);

// Returns the dictionary under `key` in `parent`, after creating it if there is none.
qpdf_oh get_or_create_dictionary(const pdf_editor *editor, qpdf_oh parent, const char *key);

// Reads the first `count` numbers, at most 6, of the array under `key`. Returns false, with
// `values` unchanged, if there is no such array.
bool get_number_array(const pdf_editor *editor, qpdf_oh parent, const char *key, int count,
                      double values[]);

// Reads and normalizes the rectangle under `key`. Returns false, with `box` unchanged, if it is
// absent, malformed or has no area.
bool get_box(const pdf_editor *editor, qpdf_oh parent, const char *key, pdf_box *box);

// These return 0 for an object of another type.
int get_array_length(const pdf_editor *editor, qpdf_oh array);
int get_integer_value(const pdf_editor *editor, qpdf_oh integer);
int get_integer_entry(const pdf_editor *editor, qpdf_oh parent, const char *key);

// Returns whether `object` is the name `name`, such as "/Image".
bool is_name(const pdf_editor *editor, qpdf_oh object, const char *name);

// Removes `key`. Does nothing if `dictionary` has another type.
void remove_dictionary_key(const pdf_editor *editor, qpdf_oh dictionary, const char *key);

// Appends the items of `array` to the array `target`. Does nothing if `array` has another type.
void append_array_items(const pdf_editor *editor, qpdf_oh target, qpdf_oh array);

// Creates a stream with a copy of `size` bytes that are already encoded with `filter`, which is in
// PDF syntax: a name, or "null".
qpdf_oh create_stream(const pdf_editor *editor, const char *bytes, size_t size, const char *filter);

// Returns the only filter in a stream's `dictionary`, ignoring a preceding /ASCII85Decode, which
// sets `*has_ascii85`. Returns the null object if there is no filter, and the array if there are
// several.
qpdf_oh get_stream_filter(const pdf_editor *editor, qpdf_oh dictionary, bool *has_ascii85);

// Returns the decoded data, which the caller frees, or nullptr if it cannot be decoded.
uint8_t *read_stream_data(const pdf_editor *editor, qpdf_oh stream, size_t *size);

// Like read_stream_data(), but only for a stream of at most `max_length` encoded bytes with at most
// one Flate filter, which bounds the memory that it can take.
uint8_t *read_short_stream(const pdf_editor *editor, qpdf_oh stream, int max_length, size_t *size);

#endif
