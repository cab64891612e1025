// Reads the entries of a ZIP in their stored order, using libarchive, which is loaded on first use.
#ifndef NINE_HOST_IMAGE_ZIP_READER_H
#define NINE_HOST_IMAGE_ZIP_READER_H

#include "host/image/format.h"
#include "host/os/lazy.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

// clang-format off
#define ARCHIVE_FUNCTIONS(X)                                                                      \
    X(archive_read_new) X(archive_read_free) X(archive_read_support_format_zip_seekable)          \
    X(archive_read_add_passphrase) X(archive_read_open_fd) X(archive_read_open_memory)            \
    X(archive_read_next_header) X(archive_read_data) X(archive_error_string)                      \
    X(archive_entry_pathname) X(archive_entry_filetype) X(archive_entry_size)                     \
    X(archive_entry_is_encrypted) X(archive_read_set_options) X(archive_format_name)
// clang-format on

constexpr int MAX_ZIP_ENTRIES = 20000;

typedef struct {
    struct {
        ARCHIVE_FUNCTIONS(LAZY_POINTER)
    } api;
    const input_file *file;
    char *password;       // a copy, or nullptr
    locale_t utf8_locale; // libarchive converts names to the locale's encoding, or fails
    bool has_cp437_names;
    struct archive *archive;
    struct archive_entry *entry; // the current entry, or nullptr
    int entry_index;             // of the current entry; -1 before the first
} zip_reader;

typedef struct {
    const char *name; // valid until the reader moves
    int64_t size;     // in bytes after decompression, as the archive declares it
    bool is_regular_file, is_encrypted;
} zip_entry_info;

// Loads libarchive and detects the encoding of the names in `file`, which must outlive `reader`.
// `password` may be nullptr. Call zip_reader_restart() next, and zip_reader_free() even after a
// failure.
[[nodiscard]] nine_error zip_reader_init(zip_reader *reader, const input_file *file,
                                         const char *password, error_info *error);
void zip_reader_free(zip_reader *reader);

// Positions `reader` before the first entry. libarchive can only move forward.
[[nodiscard]] nine_error zip_reader_restart(zip_reader *reader, error_info *error);

// Advances to the next entry. Returns NINE_END after the last.
[[nodiscard]] nine_error zip_reader_next_entry(zip_reader *reader, error_info *error);

// Moves to the entry `entry_index`, with a restart unless it is after the current one. Returns
// NINE_END if there is none.
[[nodiscard]] nine_error zip_reader_seek(zip_reader *reader, int entry_index, error_info *error);

// Describes the current entry, which must exist.
zip_entry_info zip_reader_get_entry(const zip_reader *reader);

// Decompresses the next `capacity` bytes of the current entry into `bytes`. `*count` receives the
// number read, which is smaller at the end of the entry. The checksum is verified only when a read
// goes past that end. Returns NINE_ERROR_PASSWORD or NINE_ERROR_FORMAT on failure.
[[nodiscard]] nine_error zip_reader_read_data(const zip_reader *reader, uint8_t *bytes,
                                              size_t capacity, size_t *count, error_info *error);

// After a failed read: sets `error` and returns true if the cause is the current entry's
// compression or encryption method.
bool zip_reader_detect_unsupported_method(const zip_reader *reader, error_info *error);

#endif
