// ZIP and CBZ loader. The images, TIFFs and PDFs in the archive form the pages of one document, in
// natural order of their names. One member at a time is extracted, into memory.
#include "core/base/array.h"
#include "core/base/hidden_path.h"
#include "core/base/natural_order.h"
#include "host/image/source.h"
#include "host/image/zip_reader.h"

#include <stdckdint.h>
#include <stdio.h>

constexpr int64_t MAX_MEMBER_BYTES = INT64_C(256) << 20;
constexpr int64_t MAX_TOTAL_BYTES = INT64_C(4) << 30;
constexpr char PAGE_EXTENSIONS[] =
    ".jpg.jpeg.png.gif.bmp.tif.tiff.webp.heic.heif.avif.pdf.zip.cbz.";

constexpr int EMPTY_ZIP_SIZE = 22; // only the end-of-central-directory record

typedef struct {
    char *name;
    int index; // among the archive's entries
    int first_page, page_count;
} zip_member;

typedef struct {
    zip_reader reader;
    size_t unsupported_page_count; // pages of members that libarchive cannot decode
    error_info unsupported_error;  // why it cannot, or ""
    zip_member *items;             // the members that have pages, in page order
    size_t count, capacity;

    const zip_member *extracted_member; // the member that is in memory, or nullptr
    uint8_t *member_bytes;              // its content
    input_source *member_source;        // reads `member_bytes`
    const cancellation_token *cancellation;
} zip_document;

static void free_extracted_member(zip_document *zip)
{
    source_close(zip->member_source);
    free(zip->member_bytes);
    zip->extracted_member = nullptr;
    zip->member_source = nullptr;
    zip->member_bytes = nullptr;
}

// Extracts the current entry into `member_bytes` and opens it as `member_source`. Its first
// `header_size` bytes were already read into `header`. Requesting one byte more than the declared
// size makes libarchive verify the checksum.
[[nodiscard]] static nine_error extract_entry(zip_document *zip, const uint8_t *header,
                                              size_t header_size, error_info *error)
{
    const int64_t size = zip_reader_get_entry(&zip->reader).size;
    size_t capacity;
    if (size > MAX_MEMBER_BYTES || size < (int64_t)header_size || ckd_add(&capacity, size, 1))
        return set_error(error, NINE_ERROR_LIMIT,
                         "the member exceeds the limit of 256 MB: unpack the ZIP");
    if (!(zip->member_bytes = malloc(capacity)))
        return set_allocation_error(error, capacity, "a ZIP member");
    memcpy(zip->member_bytes, header, header_size);
    size_t count;
    nine_error error_code = zip_reader_read_data(&zip->reader, zip->member_bytes + header_size,
                                                 capacity - header_size, &count, error);
    if (error_code)
        return error_code;
    const nine_input input_type = source_detect_type(zip->member_bytes, header_size + count);
    if (input_type == NINE_INPUT_ARCHIVE)
        return set_error(error, NINE_ERROR_FORMAT,
                         "a ZIP within a ZIP is not supported: unpack the outer one");
    if (input_type == NINE_INPUT_TEXT)
        return set_error(error, NINE_ERROR_FORMAT,
                         "the name has an image or PDF extension, but the content is neither");
    return source_open_memory(zip->member_bytes, header_size + count, zip->reader.password,
                              zip->cancellation, &zip->member_source, error);
}

// The content determines a member's type. The extension is only used to report a corrupt image as
// an error instead of skipping it as an unrelated file.
static bool has_page_extension(const char *name)
{
    char extension[sizeof ".jpeg."];
    const char *dot = strrchr(name, '.');
    return dot && snprintf(extension, sizeof extension, "%s.", dot) < (int)sizeof extension &&
           strcasestr(PAGE_EXTENSIONS, extension);
}

// Sets `*page_count` for the current entry, 0 to skip it, and merges its encryption into
// `encryption`. An entry that cannot be opened counts as one page, so that loading it reports the
// cause.
[[nodiscard]] static nine_error count_entry_pages(zip_document *zip, const char *name,
                                                  int *page_count, encryption_info *encryption,
                                                  error_info *error)
{
    uint8_t header[SNIFF_SIZE];
    size_t size;
    nine_error error_code = zip_reader_read_data(&zip->reader, header, sizeof header, &size, error);
    const nine_input input_type =
        error_code ? NINE_INPUT_PICTURE : source_detect_type(header, size);
    *page_count = (input_type != NINE_INPUT_TEXT && input_type != NINE_INPUT_ARCHIVE) ||
                  has_page_extension(name);
    if (error_code == NINE_ERROR_PASSWORD)
        return error_code;
    if (error_code && zip_reader_detect_unsupported_method(&zip->reader, &zip->unsupported_error)) {
        *page_count = has_page_extension(name);
        zip->unsupported_page_count += (size_t)*page_count;
    }
    if ((input_type == NINE_INPUT_PDF || input_type == NINE_INPUT_TIFF) &&
        !(error_code = extract_entry(zip, header, size, error)))
        *page_count = source_get_page_count(zip->member_source);
    if (zip->reader.password && zip_reader_get_entry(&zip->reader).is_encrypted)
        encryption->is_encrypted = encryption->requires_password = true;
    if (zip->member_source)
        encryption_merge(encryption, source_get_encryption(zip->member_source));
    encryption->has_undecrypted_member |= error_code == NINE_ERROR_PASSWORD;
    free_extracted_member(zip);
    return error_code == NINE_ERROR_MEMORY ? error_code : NINE_OK;
}

// Office files and e-books are ZIPs whose images are not their pages. Fails if `name` is a member
// that identifies one.
[[nodiscard]] static nine_error check_not_document_container(const char *name, error_info *error)
{
    static const struct {
        const char *member_name, *description, *export_formats;
    } containers[] = {{"META-INF/container.xml", "an EPUB book", "PDF"},
                      {"xl/workbook.xml", "an Excel workbook (xlsx)", "CSV or PDF"},
                      {"word/document.xml", "a Word document (docx)", "PDF"},
                      {"ppt/presentation.xml", "a PowerPoint file (pptx)", "PDF"},
                      {"META-INF/manifest.xml", "an OpenDocument file", "CSV or PDF"}};
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++)
        if (!strcmp(name, containers[i].member_name))
            return set_error(error, NINE_ERROR_FORMAT,
                             "this is %s, which is not supported: save it as %s",
                             containers[i].description, containers[i].export_formats);
    return NINE_OK;
}

// Appends the current entry to the members, unless it has no pages.
[[nodiscard]] static nine_error list_entry(zip_document *zip, input_file *file, error_info *error)
{
    const zip_entry_info entry = zip_reader_get_entry(&zip->reader);
    const char *name = entry.name;
    if (!entry.is_regular_file || is_hidden_path(name))
        return NINE_OK;
    int page_count = 0;
    nine_error error_code = check_not_document_container(name, error);
    if (error_code ||
        (error_code = count_entry_pages(zip, name, &page_count, &file->encryption, error)))
        return error_code;
    file->skipped_file_count += page_count == 0;
    zip_member *added = page_count ? ARRAY_APPEND(zip) : nullptr;
    if (added)
        *added = (zip_member){strdup(name), zip->reader.entry_index, .page_count = page_count};
    return !page_count || (added && added->name)
               ? NINE_OK
               : set_allocation_error(error, 0, "the list of ZIP members");
}

// Newer versions of libarchive fail every call after a corrupt member, until they are restarted.
[[nodiscard]] static nine_error advance_entry(zip_reader *reader, error_info *error)
{
    const nine_error error_code = zip_reader_next_entry(reader, error);
    return error_code == NINE_ERROR_FORMAT ? zip_reader_seek(reader, reader->entry_index, error)
                                           : error_code;
}

[[nodiscard]] static nine_error list_entries(zip_document *zip, input_file *file, error_info *error)
{
    nine_error error_code = zip_reader_restart(&zip->reader, error);
    for (int64_t total_bytes = 0;
         !error_code && !(error_code = advance_entry(&zip->reader, error));) {
        const int64_t size = zip_reader_get_entry(&zip->reader).size;
        if (zip->reader.entry_index == MAX_ZIP_ENTRIES || size < 0 ||
            ckd_add(&total_bytes, total_bytes, size) || total_bytes > MAX_TOTAL_BYTES)
            return set_error(error, NINE_ERROR_LIMIT,
                             "the ZIP exceeds the limit of 20,000 files and 4 GB: split it");
        if (!(error_code = check_cancellation(zip->cancellation, error)))
            error_code = list_entry(zip, file, error);
    }
    return error_code == NINE_END ? NINE_OK : error_code;
}

static int compare_members(const void *left, const void *right)
{
    const zip_member *first = left, *second = right;
    const int order = natural_compare(first->name, second->name);
    return order ? order : first->index - second->index;
}

[[nodiscard]] static nine_error open_zip(input_file *file, const char *password, int *page_count,
                                         error_info *error)
{
    zip_document *zip = file->state = calloc(1, sizeof *zip);
    if (!zip)
        return set_allocation_error(error, sizeof *zip, "a ZIP document");
    zip->cancellation = file->cancellation;
    nine_error error_code = zip_reader_init(&zip->reader, file, password, error);
    if (error_code ||
        (file->size != EMPTY_ZIP_SIZE && (error_code = list_entries(zip, file, error))))
        return error_code;
    if (zip->count == zip->unsupported_page_count && zip->unsupported_error.message[0])
        return set_error(error, NINE_ERROR_FORMAT, "%s", zip->unsupported_error.message);
    if (zip->count == 0)
        return set_error(error, NINE_ERROR_FORMAT,
                         "the ZIP contains no image or PDF: unpack it to read text files");
    qsort(zip->items, zip->count, sizeof *zip->items, compare_members);
    *page_count = 0;
    for (zip_member *member = zip->items;
         member < zip->items + zip->count && *page_count <= MAX_PAGES; member++) {
        member->first_page = *page_count + 1;
        *page_count += member->page_count;
    }
    return NINE_OK;
}

static void close_zip(input_file *file)
{
    zip_document *zip = file->state;
    free_extracted_member(zip);
    zip_reader_free(&zip->reader);
    for (size_t i = 0; i < zip->count; i++)
        free(zip->items[i].name);
    free(zip->items);
    free(zip);
}

static const zip_member *find_member_by_page(const zip_document *zip, int page_number)
{
    const zip_member *member = zip->items;
    while (page_number >= member->first_page + member->page_count)
        member++;
    return member;
}

[[nodiscard]] static nine_error open_member(zip_document *zip, const zip_member *member,
                                            error_info *error)
{
    if (zip->extracted_member == member)
        return NINE_OK;
    free_extracted_member(zip);
    nine_error error_code = zip_reader_seek(&zip->reader, member->index, error);
    if (error_code == NINE_END)
        error_code = set_error(error, NINE_ERROR_READ, "the ZIP has changed since it was opened");
    if (!error_code)
        error_code = extract_entry(zip, (const uint8_t *)"", 0, error);
    zip->extracted_member = error_code ? nullptr : member;
    // After a failure the reader's state is unknown, so force a restart.
    zip->reader.entry_index = error_code ? MAX_ZIP_ENTRIES : zip->reader.entry_index;
    return error_code;
}

[[nodiscard]] static nine_error load_page(input_file *file, int page_number, load_purpose purpose,
                                          loaded_page *page, error_info *error)
{
    zip_document *zip = file->state;
    const zip_member *member = find_member_by_page(zip, page_number);
    error_info cause;
    nine_error error_code = open_member(zip, member, &cause);
    if (!error_code)
        error_code = source_load_page(zip->member_source, page_number - member->first_page + 1,
                                      purpose, page, &cause);
    page->member = member->name;
    page->has_higher_resolution |= page->is_reduced && page->scale > 1;
    return error_code ? set_error(error, error_code, "%.100s: %s", member->name, cause.message)
                      : NINE_OK;
}

[[nodiscard]] static nine_error read_words(input_file *file, int page_number, word_list *words,
                                           error_info *error)
{
    zip_document *zip = file->state;
    const zip_member *member = find_member_by_page(zip, page_number);
    nine_error error_code = open_member(zip, member, error);
    return error_code ? error_code
                      : source_read_page_words(zip->member_source,
                                               page_number - member->first_page + 1, words, error);
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return HAS_MAGIC(header, size, 0, "PK\3\4") || HAS_MAGIC(header, size, 0, "PK\5\6");
}

const format_loader zip_format = {.input_type = NINE_INPUT_ARCHIVE,
                                  .has_signature = has_signature,
                                  .load_page = load_page,
                                  .open = open_zip,
                                  .close = close_zip,
                                  .read_words = read_words};
