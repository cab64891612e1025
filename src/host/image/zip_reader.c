// Sequential access to a ZIP with libarchive, including its passwords, name encodings and errors.
#include "host/image/zip_reader.h"

#include "core/base/utf8.h"

#include <stdlib.h>
#include <unistd.h>

constexpr int BLOCK_SIZE = 64 << 10;

static const char *get_archive_error(const zip_reader *reader)
{
    const char *cause = reader->api.archive_error_string(reader->archive);
    return cause ? cause : "";
}

// libarchive has one error code for all failures, so only its message distinguishes them.
static bool is_password_error(const zip_reader *reader)
{
    return strcasestr(get_archive_error(reader), "passphrase") != nullptr;
}

bool zip_reader_detect_unsupported_method(const zip_reader *reader, error_info *error)
{
    const char *cause = get_archive_error(reader);
    const char *method = strstr(cause, "compression method (");
    const char *format = reader->entry ? reader->api.archive_format_name(reader->archive) : nullptr;
    if (method) {
        method = strchr(method, '(') + 1;
        method = strstr(method, "deflation-64") ? "Deflate64" : method;
        set_error(error, NINE_ERROR_FORMAT,
                  "compression method %.*s is not supported: unpack the ZIP",
                  (int)strcspn(method, ")"), method);
        return true;
    }
    // libarchive decrypts only stored and deflated entries.
    if (!format || !reader->api.archive_entry_is_encrypted(reader->entry) ||
        is_password_error(reader))
        return false;
    const bool is_decryptable = strstr(format, "(deflation)") || strstr(format, "(uncompressed)") ||
                                strstr(format, "(aes)");
    if (is_decryptable && !strcasestr(cause, "unsupported") && !strstr(cause, "Unknown encryption"))
        return false;
    set_error(error, NINE_ERROR_FORMAT,
              "the encryption method of this entry (%s) is not supported: unpack the ZIP", format);
    return true;
}

[[nodiscard]] static nine_error translate_error(const zip_reader *reader, error_info *error)
{
    if (is_password_error(reader))
        return set_error(error, NINE_ERROR_PASSWORD, "%s: pass the correct one with --password",
                         reader->password ? "the password is wrong" : "the ZIP needs a password");
    if (zip_reader_detect_unsupported_method(reader, error))
        return NINE_ERROR_FORMAT;
    const char *cause = get_archive_error(reader);
    return set_error(error, NINE_ERROR_FORMAT, "%s (%.*s)",
                     reader->entry ? "this member of the ZIP is corrupt"
                                   : "the ZIP is truncated or corrupt",
                     (int)strcspn(cause, "\n"), cause);
}

nine_error zip_reader_restart(zip_reader *reader, error_info *error)
{
    const input_file *file = reader->file;
    if (reader->archive)
        reader->api.archive_read_free(reader->archive);
    reader->entry_index = -1;
    reader->entry = nullptr;
    if (!(reader->archive = reader->api.archive_read_new()))
        return set_allocation_error(error, 0, "a ZIP reader");
    reader->api.archive_read_support_format_zip_seekable(reader->archive);
    if (reader->has_cp437_names) {
        // The option converts to the encoding of the locale in use when it is set.
        const locale_t caller_locale = uselocale(reader->utf8_locale);
        const int result =
            reader->api.archive_read_set_options(reader->archive, "zip:hdrcharset=CP437");
        uselocale(caller_locale);
        if (result != ARCHIVE_OK)
            return set_error(error, NINE_ERROR_FORMAT,
                             "cannot decode the ZIP's CP437 member names: %s",
                             get_archive_error(reader));
    }
    if (reader->password)
        reader->api.archive_read_add_passphrase(reader->archive, reader->password);
    const bool is_open =
        file->bytes
            ? !reader->api.archive_read_open_memory(reader->archive, file->bytes, file->size)
            : lseek(file->descriptor, 0, SEEK_SET) == 0 &&
                  !reader->api.archive_read_open_fd(reader->archive, file->descriptor, BLOCK_SIZE);
    return is_open ? NINE_OK : translate_error(reader, error);
}

nine_error zip_reader_next_entry(zip_reader *reader, error_info *error)
{
    const locale_t caller_locale = uselocale(reader->utf8_locale);
    const int result = reader->api.archive_read_next_header(reader->archive, &reader->entry);
    uselocale(caller_locale);
    reader->entry_index++;
    if (result == ARCHIVE_OK || result == ARCHIVE_WARN)
        return NINE_OK;
    reader->entry = nullptr;
    return result == ARCHIVE_EOF ? NINE_END : translate_error(reader, error);
}

nine_error zip_reader_seek(zip_reader *reader, int entry_index, error_info *error)
{
    nine_error error_code =
        reader->entry_index >= entry_index ? zip_reader_restart(reader, error) : NINE_OK;
    while (!error_code && reader->entry_index < entry_index)
        error_code = zip_reader_next_entry(reader, error);
    return error_code;
}

nine_error zip_reader_read_data(const zip_reader *reader, uint8_t *bytes, size_t capacity,
                                size_t *count, error_info *error)
{
    la_ssize_t result = 1;
    for (*count = 0; *count < capacity && result > 0; *count += result > 0 ? (size_t)result : 0)
        result = reader->api.archive_read_data(reader->archive, bytes + *count, capacity - *count);
    return result < 0 ? translate_error(reader, error) : NINE_OK;
}

// Names without the UTF-8 flag are CP437 by the specification, but macOS and many Unix programs
// write UTF-8 without the flag. So CP437 applies only if some name is invalid as UTF-8.
static bool has_non_utf8_name(zip_reader *reader)
{
    error_info ignored_error; // listing the entries reports it
    bool is_valid = true;
    const locale_t caller_locale = uselocale(reader->utf8_locale);
    if (!zip_reader_restart(reader, &ignored_error))
        while (is_valid && reader->entry_index < MAX_ZIP_ENTRIES &&
               !zip_reader_next_entry(reader, &ignored_error)) {
            const char *name = reader->api.archive_entry_pathname(reader->entry);
            is_valid = !name || mbstowcs(nullptr, name, 0) != (size_t)-1;
        }
    uselocale(caller_locale);
    return !is_valid;
}

nine_error zip_reader_init(zip_reader *reader, const input_file *file, const char *password,
                           error_info *error)
{
    static const char *const names[] = {ARCHIVE_FUNCTIONS(LAZY_NAME) nullptr};
    *reader = (zip_reader){.file = file};
    if (!(reader->utf8_locale = utf8_create_locale()) ||
        (password && *password && !(reader->password = strdup(password))))
        return set_allocation_error(error, 0, "a ZIP reader");
    const nine_error error_code = lazy_load(SONAME_ARCHIVE, names, &reader->api, error);
    if (!error_code)
        reader->has_cp437_names = has_non_utf8_name(reader);
    return error_code;
}

void zip_reader_free(zip_reader *reader)
{
    if (reader->archive)
        reader->api.archive_read_free(reader->archive);
    if (reader->utf8_locale)
        freelocale(reader->utf8_locale);
    free(reader->password);
}

zip_entry_info zip_reader_get_entry(const zip_reader *reader)
{
    const char *name = reader->api.archive_entry_pathname(reader->entry);
    return (zip_entry_info){.name = name ? name : "unnamed",
                            .size = reader->api.archive_entry_size(reader->entry),
                            .is_regular_file =
                                reader->api.archive_entry_filetype(reader->entry) == AE_IFREG,
                            .is_encrypted = reader->api.archive_entry_is_encrypted(reader->entry)};
}
