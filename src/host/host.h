// The table of functions through which src/job reaches codecs, PDF libraries, OCR and the OS.
// Each member has the type and the contract of the function that its `typeof` names.
#ifndef NINE_HOST_HOST_H
#define NINE_HOST_HOST_H

#include "host/image/encode.h"
#include "host/image/source.h"
#include "host/ocr/english.h"
#include "host/ocr/networks.h"
#include "host/os/output.h"
#include "host/os/scratch.h"
#include "host/pdf/book.h"
#include "host/pdf/booklet.h"
#include "host/pdf/encryption.h"

// NOLINTBEGIN(readability-redundant-parentheses): typeof requires them

// Opens files, and decodes images, PDFs and archives. On a host without these functions, every
// input_source is text.
typedef struct {
    typeof(source_open_file) *open_file;
    typeof(source_open_descriptor) *open_descriptor;
    typeof(source_load_page) *load_page;
    typeof(source_read_page_words) *read_page_words;
    typeof(source_get_skipped_file_count) *get_skipped_file_count;
    typeof(source_get_encryption) *get_encryption;
    typeof(source_get_password) *get_password;
} host_decoder_functions;

// OCR for the captions and other text beside grids.
typedef struct {
    typeof(text_recognizer_open) *open_recognizer;
    typeof(text_recognizer_close) *close_recognizer;
} host_caption_functions;

// Encodes images and PDFs, and writes them to memory or to files.
typedef struct {
    typeof(encode_jpeg) *encode_jpeg;
    typeof(encode_png) *encode_png;
    typeof(encode_deflated) *encode_deflated;
    typeof(pdf_encode_image) *pdf_encode_image;
    typeof(pdf_encode_scan) *pdf_encode_scan;
    typeof(pdf_append_marks) *pdf_append_marks;
    typeof(pdf_write_scans) *pdf_write_scans;
    typeof(pdf_write_booklet) *pdf_write_booklet;
    typeof(pdf_generate_with_encryption) *pdf_generate_with_encryption;
    typeof(byte_buffer_open) *open_buffer;
    typeof(byte_buffer_close) *close_buffer;
    typeof(scratch_open) *open_scratch_file;
    typeof(scratch_read) *read_scratch_file;
    typeof(output_open) *open_file;
    typeof(output_commit) *commit_file;
    typeof(output_discard) *discard_file;
    typeof(output_write) *write_file;
    typeof(output_is_file) *is_same_file;
} host_output_functions;

typedef struct {
    // Every host provides these.
    typeof(source_open_memory) *open_memory;
    typeof(source_close) *close_input;
    typeof(source_get_type) *get_input_type;
    typeof(source_get_page_count) *get_page_count;
    typeof(source_read_text) *read_text;
    typeof(classifier_open) *open_classifier;
    typeof(classifier_close) *close_classifier;

    // Optional capabilities: each is either complete or nullptr. An operation that needs an absent
    // one fails with NINE_ERROR_MISSING.
    const host_decoder_functions *decoders;
    const host_caption_functions *captions;
    const host_output_functions *output;
} host_functions;

// NOLINTEND(readability-redundant-parentheses)

// The host of the program and the library, with every capability. The browser's host is defined in
// src/apps/web/module.
extern const host_functions native_host;

#endif
