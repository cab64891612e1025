// Reads and writes PDF files with libqpdf, including passwords and encryption.
#include "host/pdf/editor.h"

#include "core/base/utf8.h"

#include <stdio.h>
#include <string.h>

constexpr int PATH_SIZE = 32;
constexpr int PASSWORD_SIZE = 128;
constexpr int FIRST_NON_LATIN1_CODE = 0x80;
constexpr char END_OF_FILE_MARKER[] = "%%EOF\n";

// libqpdf opens files only by path. Returns `path`.
static const char *format_descriptor_path(int descriptor, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "/dev/fd/%d", descriptor);
    return path;
}

// Converts a UTF-8 `password` to PDFDocEncoding, which encryption older than AES-256 uses. It
// equals Latin-1, except for the listed characters, whose codes start at 0x80.
static void encode_password(const char *password, char encoded[PASSWORD_SIZE])
{
    static const uint16_t non_latin1_characters[] = {
        0x2022, 0x2020, 0x2021, 0x2026, 0x2014, 0x2013, 0x0192, 0x2044, 0x2039, 0x203A, 0x2212,
        0x2030, 0x201E, 0x201C, 0x201D, 0x2018, 0x2019, 0x201A, 0x2122, 0xFB01, 0xFB02, 0x0141,
        0x0152, 0x0160, 0x0178, 0x017D, 0x0131, 0x0142, 0x0153, 0x0161, 0x017E, 0x0000, 0x20AC};
    const locale_t utf8_locale = utf8_create_locale(), caller_locale = uselocale(utf8_locale);
    size_t length = 0;
    uint32_t code_point;
    for (size_t size; length < PASSWORD_SIZE - 1 &&
                      (size = utf8_decode(password, strlen(password), &code_point));
         password += size) {
        for (uint32_t i = 0; i < sizeof non_latin1_characters / sizeof *non_latin1_characters; i++)
            code_point =
                code_point == non_latin1_characters[i] ? FIRST_NON_LATIN1_CODE + i : code_point;
        encoded[length++] = (char)code_point;
    }
    encoded[length] = '\0';
    uselocale(caller_locale);
    if (utf8_locale)
        freelocale(utf8_locale);
}

nine_error editor_check_error(const pdf_editor *editor, error_info *error)
{
    if (!editor->api.qpdf_has_error(editor->pdf))
        return NINE_OK;
    qpdf_error qpdf_failure = editor->api.qpdf_get_error(editor->pdf);
    const char *cause = editor->api.qpdf_get_error_message_detail(editor->pdf, qpdf_failure);
    const enum qpdf_error_code_e code = editor->api.qpdf_get_error_code(editor->pdf, qpdf_failure);
    if (code == qpdf_e_password)
        return set_error(error, NINE_ERROR_PASSWORD,
                         "the password is wrong: pass the correct one with --password");
    if (code == qpdf_e_system)
        return set_error(error, NINE_ERROR_WRITE,
                         "cannot write: free some space and try again (%s)", cause);
    return set_error(error, NINE_ERROR_FORMAT,
                     "the PDF is corrupt and cannot be decrypted or modified: save it again (%s)",
                     cause);
}

[[nodiscard]] static nine_error open_with_password(pdf_editor *editor, int descriptor,
                                                   const char *password, error_info *error)
{
    char path[PATH_SIZE];
    editor_close(editor);
    editor->pdf = editor->api.qpdf_init();
    editor->api.qpdf_silence_errors(editor->pdf);
    editor->api.qpdf_set_suppress_warnings(editor->pdf, QPDF_TRUE);
    editor->api.qpdf_read(editor->pdf, format_descriptor_path(descriptor, path), password);
    return editor_check_error(editor, error);
}

// Tries the password as UTF-8, then as PDFDocEncoding, and then the empty password, which opens a
// PDF that has only an owner password.
nine_error editor_open(pdf_editor *editor, int descriptor, const char *password, error_info *error)
{
    static const char *const names[] = {QPDF_FUNCTIONS(LAZY_NAME) nullptr};
    editor->pdf = nullptr;
    nine_error error_code = lazy_load(SONAME_QPDF, names, &editor->api, error);
    if (error_code || (error_code = open_with_password(editor, descriptor, password, error)) !=
                          NINE_ERROR_PASSWORD)
        return error_code;
    char encoded[PASSWORD_SIZE];
    encode_password(password ? password : "", encoded);
    error_code = open_with_password(editor, descriptor, encoded, error);
    return error_code == NINE_ERROR_PASSWORD ? open_with_password(editor, descriptor, "", error)
                                             : error_code;
}

void editor_close(pdf_editor *editor)
{
    if (editor->pdf)
        editor->api.qpdf_cleanup(&editor->pdf);
    editor->pdf = nullptr;
}

static void set_encryption_parameters(const pdf_editor *editor,
                                      const encryption_parameters *parameters)
{
    const unsigned granted = parameters->permissions;
    const enum qpdf_r3_print_e print = granted & PERMISSION_PRINT_HIGH_RESOLUTION ? qpdf_r3p_full
                                       : granted & PERMISSION_PRINT               ? qpdf_r3p_low
                                                                                  : qpdf_r3p_none;
    editor->api.qpdf_set_r6_encryption_parameters2(
        editor->pdf, parameters->user_password, parameters->owner_password,
        !!(granted & PERMISSION_ACCESSIBILITY), !!(granted & PERMISSION_EXTRACT),
        !!(granted & PERMISSION_ASSEMBLE), !!(granted & PERMISSION_ANNOTATE),
        !!(granted & PERMISSION_FILL_FORMS), !!(granted & PERMISSION_MODIFY), print, QPDF_TRUE);
}

// Writes the PDF without recompressing its streams. With `should_encrypt`, the output uses
// `parameters`, or if that is nullptr the input's encryption. Uncompressed streams are then
// compressed, because libqpdf 12.0 to 12.2 drop the encryption if compression is off.
[[nodiscard]] static nine_error write_document(const pdf_editor *editor, int descriptor,
                                               bool should_encrypt,
                                               const encryption_parameters *parameters,
                                               error_info *error)
{
    char path[PATH_SIZE];
    if (!(editor->api.qpdf_init_write(editor->pdf, format_descriptor_path(descriptor, path)) &
          QPDF_ERRORS)) {
        editor->api.qpdf_set_decode_level(editor->pdf, qpdf_dl_none);
        editor->api.qpdf_set_compress_streams(editor->pdf, should_encrypt);
        editor->api.qpdf_set_preserve_encryption(editor->pdf, should_encrypt);
        if (parameters)
            set_encryption_parameters(editor, parameters);
        editor->api.qpdf_set_deterministic_ID(
            editor->pdf, !should_encrypt && !editor->api.qpdf_is_encrypted(editor->pdf));
        editor->api.qpdf_set_minimum_pdf_version(editor->pdf, "1.4"); // the first with transparency
        editor->api.qpdf_write(editor->pdf);
    }
    return editor_check_error(editor, error);
}

// Detects a truncated output, because libqpdf ignores a full disk while it closes the file.
static bool has_end_of_file_marker(int descriptor)
{
    char path[PATH_SIZE], ending[sizeof END_OF_FILE_MARKER] = "";
    long length = (long)strlen(END_OF_FILE_MARKER);
    FILE *written = fopen(format_descriptor_path(descriptor, path), "rbe");
    bool has_marker = written && fseek(written, -length, SEEK_END) == 0 &&
                      fread(ending, (size_t)length, 1, written) == 1 &&
                      !strcmp(ending, END_OF_FILE_MARKER);
    if (written)
        fclose(written);
    return has_marker;
}

static bool is_file_encrypted(const pdf_editor *editor, int descriptor)
{
    pdf_editor written = {editor->api, nullptr};
    error_info ignored_error;
    const nine_error error_code = open_with_password(&written, descriptor, "", &ignored_error);
    const bool is_encrypted = error_code == NINE_ERROR_PASSWORD ||
                              (!error_code && written.api.qpdf_is_encrypted(written.pdf));
    editor_close(&written);
    return is_encrypted;
}

[[nodiscard]] static nine_error write_and_verify(const pdf_editor *editor, int descriptor,
                                                 const encryption_parameters *parameters,
                                                 error_info *error)
{
    const bool should_encrypt = parameters || editor->api.qpdf_is_encrypted(editor->pdf);
    nine_error error_code = write_document(editor, descriptor, should_encrypt, parameters, error);
    if (!error_code && !has_end_of_file_marker(descriptor))
        error_code =
            set_error(error, NINE_ERROR_WRITE, "cannot write: free some space and try again");
    if (!error_code && should_encrypt && !is_file_encrypted(editor, descriptor))
        error_code = set_error(
            error, NINE_ERROR_MISSING,
            "this version of libqpdf did not encrypt the output: install another version");
    return error_code;
}

nine_error editor_save(const pdf_editor *editor, int descriptor, error_info *error)
{
    return write_and_verify(editor, descriptor, nullptr, error);
}

nine_error pdf_encrypt(int input_descriptor, const encryption_parameters *parameters,
                       int output_descriptor, error_info *error)
{
    pdf_editor editor;
    nine_error error_code = editor_open(&editor, input_descriptor, nullptr, error);
    if (!error_code)
        error_code = write_and_verify(&editor, output_descriptor, parameters, error);
    editor_close(&editor);
    return error_code;
}

unsigned pdf_read_denied_permissions(int descriptor, const char *password)
{
    pdf_editor editor;
    error_info ignored_error;
    unsigned granted = 0;
    if (!editor_open(&editor, descriptor, password, &ignored_error))
        granted =
            (editor.api.qpdf_allow_accessibility(editor.pdf) ? PERMISSION_ACCESSIBILITY : 0) |
            (editor.api.qpdf_allow_extract_all(editor.pdf) ? PERMISSION_EXTRACT : 0) |
            (editor.api.qpdf_allow_modify_assembly(editor.pdf) ? PERMISSION_ASSEMBLE : 0) |
            (editor.api.qpdf_allow_modify_annotation(editor.pdf) ? PERMISSION_ANNOTATE : 0) |
            (editor.api.qpdf_allow_modify_form(editor.pdf) ? PERMISSION_FILL_FORMS : 0) |
            (editor.api.qpdf_allow_modify_other(editor.pdf) ? PERMISSION_MODIFY : 0) |
            (editor.api.qpdf_allow_print_low_res(editor.pdf) ? PERMISSION_PRINT : 0) |
            (editor.api.qpdf_allow_print_high_res(editor.pdf) ? PERMISSION_PRINT_HIGH_RESOLUTION
                                                              : 0);
    editor_close(&editor);
    return ALL_PERMISSIONS & ~granted;
}

nine_error pdf_decrypt(int input_descriptor, const char *password, int output_descriptor,
                       error_info *error)
{
    pdf_editor editor;
    nine_error error_code = editor_open(&editor, input_descriptor, password, error);
    if (!error_code)
        error_code = write_document(&editor, output_descriptor, false, nullptr, error);
    editor_close(&editor);
    return error_code;
}
