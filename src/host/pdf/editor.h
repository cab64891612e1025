// Opens, decrypts, encrypts and saves PDFs with libqpdf, which is loaded on first use.
#ifndef NINE_HOST_PDF_EDITOR_H
#define NINE_HOST_PDF_EDITOR_H

#include "host/image/encryption_info.h"
#include "host/os/lazy.h"

#include <qpdf/qpdf-c.h>

// clang-format off
#define QPDF_FUNCTIONS(X)                                                                         \
    X(qpdf_init) X(qpdf_cleanup) X(qpdf_silence_errors) X(qpdf_set_suppress_warnings)             \
    X(qpdf_has_error) X(qpdf_get_error) X(qpdf_get_error_code) X(qpdf_get_error_message_detail)   \
    X(qpdf_read) X(qpdf_is_encrypted) X(qpdf_get_num_pages) X(qpdf_get_page_n)                    \
    X(qpdf_push_inherited_attributes_to_page) X(qpdf_oh_get_key) X(qpdf_oh_replace_key)           \
    X(qpdf_oh_is_dictionary) X(qpdf_oh_new_dictionary) X(qpdf_oh_is_array) X(qpdf_oh_is_stream)   \
    X(qpdf_oh_new_array) X(qpdf_oh_append_item) X(qpdf_oh_get_array_n_items)                      \
    X(qpdf_oh_get_array_item) X(qpdf_oh_get_value_as_number) X(qpdf_oh_get_value_as_int)          \
    X(qpdf_oh_parse) X(qpdf_oh_new_stream) X(qpdf_oh_replace_stream_data) X(qpdf_oh_release_all)  \
    X(qpdf_oh_get_page_content_data) X(qpdf_oh_is_name_and_equals) X(qpdf_oh_get_dict)            \
    X(qpdf_oh_remove_key) X(qpdf_oh_new_integer) X(qpdf_oh_get_value_as_utf8) X(qpdf_oh_is_null)  \
    X(qpdf_oh_get_object_id) X(qpdf_init_write) X(qpdf_set_decode_level)                          \
    X(qpdf_set_compress_streams) X(qpdf_set_preserve_encryption) X(qpdf_set_deterministic_ID)     \
    X(qpdf_set_r6_encryption_parameters2) X(qpdf_allow_accessibility) X(qpdf_allow_extract_all)   \
    X(qpdf_allow_modify_assembly) X(qpdf_allow_modify_annotation) X(qpdf_allow_modify_form)       \
    X(qpdf_allow_modify_other) X(qpdf_allow_print_low_res) X(qpdf_allow_print_high_res)           \
    X(qpdf_get_root) X(qpdf_oh_erase_item) X(qpdf_oh_get_value_as_bool)                           \
    X(qpdf_oh_get_value_as_name) X(qpdf_oh_new_real_from_double) X(qpdf_make_indirect_object)     \
    X(qpdf_set_minimum_pdf_version) X(qpdf_write) X(qpdf_oh_get_stream_data)
// clang-format on

// An open PDF, with the libqpdf functions that operate on it.
typedef struct {
    struct {
        QPDF_FUNCTIONS(LAZY_POINTER)
    } api;
    qpdf_data pdf; // nullptr when closed
} pdf_editor;

// Opens the PDF in the seekable file `descriptor`. `password` is UTF-8, and may be nullptr. Call
// editor_close() even after a failure.
[[nodiscard]] nine_error editor_open(pdf_editor *editor, int descriptor, const char *password,
                                     error_info *error);

// Does nothing to a closed or zeroed editor.
void editor_close(pdf_editor *editor);

// Returns and clears the error of any libqpdf call since the last check: NINE_ERROR_PASSWORD,
// NINE_ERROR_WRITE or NINE_ERROR_FORMAT.
[[nodiscard]] nine_error editor_check_error(const pdf_editor *editor, error_info *error);

// Writes the PDF to the empty file `descriptor`, with the encryption of the original.
[[nodiscard]] nine_error editor_save(const pdf_editor *editor, int descriptor, error_info *error);

// Writes a decrypted copy of the PDF `input_descriptor` to the empty file `output_descriptor`.
[[nodiscard]] nine_error pdf_decrypt(int input_descriptor, const char *password,
                                     int output_descriptor, error_info *error);

// Returns the pdf_permission flags that an encrypted PDF denies; all of them if it cannot be
// opened.
unsigned pdf_read_denied_permissions(int descriptor, const char *password);

typedef struct {
    const char *user_password, *owner_password;
    unsigned permissions; // the pdf_permission flags to grant
} encryption_parameters;

// Copies the unencrypted PDF `input_descriptor` to the empty file `output_descriptor`, encrypted
// with AES-256.
[[nodiscard]] nine_error pdf_encrypt(int input_descriptor, const encryption_parameters *parameters,
                                     int output_descriptor, error_info *error);

#endif
