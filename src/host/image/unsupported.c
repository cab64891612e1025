// Detects unsupported document and archive formats, so that the error message can name them.
#include "host/image/format.h"

constexpr char ARCHIVE_REMEDY[] = "unpack it, or repack it as ZIP";

// Expands to the first three fields of a format_signature.
#define MAGIC(offset, bytes) offset, sizeof(bytes) - 1, bytes

typedef struct {
    size_t offset, length;
    const char *magic, *name, *remedy;
} format_signature;

static const format_signature *find_signature(const uint8_t *header, size_t size)
{
    static const format_signature signatures[] = {
        {MAGIC(0, "AT&TFORM"), "a DjVu book", "save it as PDF, or use ddjvu -format=pdf"},
        {MAGIC(60, "BOOKMOBI"), "a Kindle book", "save it as PDF"},
        {MAGIC(0, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), "an xls or doc file",
         "save it as CSV or PDF"},
        {MAGIC(0, "Rar!\x1A\x07"), "a RAR or CBR archive", ARCHIVE_REMEDY},
        {MAGIC(0, "7z\xBC\xAF\x27\x1C"), "a 7z archive", ARCHIVE_REMEDY},
        {MAGIC(0, "\x1F\x8B\x08"), "a gzip file", ARCHIVE_REMEDY},
        {MAGIC(257, "ustar\0"), "a tar archive", ARCHIVE_REMEDY},
        {MAGIC(257, "ustar  \0"), "a tar archive", ARCHIVE_REMEDY},
    };
    for (const format_signature *signature = signatures;
         signature < signatures + sizeof signatures / sizeof *signatures; signature++)
        if (size >= signature->offset + signature->length &&
            memcmp(header + signature->offset, signature->magic, signature->length) == 0)
            return signature;
    return nullptr;
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return find_signature(header, size) != nullptr;
}

nine_error set_unsupported_format_error(const uint8_t *header, size_t size, error_info *error)
{
    const format_signature *signature = find_signature(header, size);
    return set_error(error, NINE_ERROR_FORMAT, "this is %s, which is not supported: %s",
                     signature->name, signature->remedy);
}

const format_loader unsupported_format = {.input_type = NINE_INPUT_TEXT,
                                          .has_signature = has_signature};
