// PDF loader, using Poppler's programs: pdfinfo for the page count and sizes, pdfimages to detect
// scans, pdftoppm to render a page, and pdftotext for its words.
#include "host/image/format.h"
#include "host/image/page_resolution.h"
#include "host/pdf/form_values.h"
#include "host/pdf/gray_page.h"
#include "host/pdf/jpeg_page.h"
#include "host/pdf/poppler.h"
#include "host/pdf/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int SMALL_PRINT_FACTOR = 2;
constexpr int MIN_SCAN_INCHES = 4; // a smaller image is not a scan of the page
constexpr int NUMBER_TEXT_SIZE = 24;

typedef struct {
    int descriptor;           // what Poppler reads: the input, or the decrypted copy
    int decrypted_descriptor; // a memfd, or -1 if the input opens without a password
    poppler_result info;      // the output of pdfinfo
    pdf_editor editor;        // closed if libqpdf fails, or its page count differs from Poppler's
    bool has_tried_editor;
    int last_jpeg_page;          // the last page loaded as a JPEG, which has no text layer
    form_value_list form_values; // of the page that was loaded last
    const cancellation_token *cancellation;
} pdf_document;

// Returns the text after the last `label` in pdfinfo's output, or "". The last is used because the
// document's title comes first and may contain the label.
static const char *find_info_value(const pdf_document *document, const char *label)
{
    const char *cursor = (const char *)document->info.output;
    const char *end = cursor + document->info.output_size;
    const char *value = "";
    while ((cursor = memmem(cursor, (size_t)(end - cursor), label, strlen(label))))
        value = cursor += strlen(label);
    return value;
}

[[nodiscard]] static nine_error run_pdfinfo(pdf_document *document, error_info *error)
{
    char last_page[NUMBER_TEXT_SIZE];
    snprintf(last_page, sizeof last_page, "%d", MAX_PAGES);
    const char *const command[] = {"pdfinfo", "-l", last_page, POPPLER_INPUT_PATH, nullptr};
    poppler_free_result(&document->info);
    return poppler_run(command, document->descriptor, document->cancellation, &document->info,
                       error);
}

// Poppler's programs accept a password only as an argument, which other users can read. So libqpdf
// decrypts the input into a memfd, and Poppler reads that copy.
[[nodiscard]] static nine_error decrypt_document(pdf_document *document, const char *password,
                                                 error_info *error)
{
    if (!password || !*password)
        return set_error(error, NINE_ERROR_PASSWORD,
                         "the PDF needs a password: pass the correct one with --password");
    if ((document->decrypted_descriptor = memfd_create("ninesight", MFD_CLOEXEC)) < 0)
        return set_allocation_error(error, 0, "the decrypted PDF");
    nine_error error_code =
        pdf_decrypt(document->descriptor, password, document->decrypted_descriptor, error);
    document->descriptor = document->decrypted_descriptor;
    return error_code ? error_code : run_pdfinfo(document, error);
}

static long get_reported_page_count(const pdf_document *document)
{
    return strtol(find_info_value(document, "Pages:"), nullptr, 10);
}

static bool is_reported_encrypted(const pdf_document *document)
{
    const char *value = find_info_value(document, "\nEncrypted:");
    return !strncmp(value + strspn(value, " "), "yes", strlen("yes"));
}

// Opens the PDF with libqpdf, for form values, JPEG pages and gray pages. A failure only disables
// those.
static void open_editor(pdf_document *document)
{
    pdf_editor *editor = &document->editor;
    error_info ignored_error;
    document->has_tried_editor = true;
    bool is_consistent = !editor_open(editor, document->descriptor, nullptr, &ignored_error);
    if (is_consistent) {
        editor->api.qpdf_push_inherited_attributes_to_page(editor->pdf);
        is_consistent =
            editor->api.qpdf_get_num_pages(editor->pdf) == get_reported_page_count(document) &&
            !editor_check_error(editor, &ignored_error);
    }
    if (!is_consistent)
        editor_close(editor);
}

[[nodiscard]] static nine_error open_document(input_file *file, const char *password,
                                              int *page_count, error_info *error)
{
    pdf_document *document = file->state = malloc(sizeof *document);
    if (!document)
        return set_allocation_error(error, sizeof *document, "a PDF document");
    *document = (pdf_document){.descriptor = file->descriptor,
                               .decrypted_descriptor = -1,
                               .cancellation = file->cancellation};
    nine_error error_code = run_pdfinfo(document, error);
    if (!error_code && !document->info.succeeded &&
        strstr(document->info.error_output, "Incorrect password"))
        error_code = decrypt_document(document, password, error);
    if (error_code)
        return error_code;
    long reported_page_count = get_reported_page_count(document);
    if (!document->info.succeeded || reported_page_count <= 0)
        return set_error(error, NINE_ERROR_FORMAT, "the PDF is truncated or corrupt");
    *page_count = reported_page_count > MAX_PAGES ? MAX_PAGES + 1 : (int)reported_page_count;
    const bool requires_password = document->decrypted_descriptor >= 0;
    if (requires_password || is_reported_encrypted(document))
        file->encryption = (encryption_info){
            .is_encrypted = true,
            .requires_password = requires_password,
            .denied_permissions = pdf_read_denied_permissions(file->descriptor, password)};
    return NINE_OK;
}

static void close_document(input_file *file)
{
    pdf_document *document = file->state;
    poppler_free_result(&document->info);
    editor_close(&document->editor);
    free(document->form_values.items);
    if (document->decrypted_descriptor >= 0)
        close(document->decrypted_descriptor);
    free(document);
}

static long choose_dpi(const pdf_document *document, int page_number)
{
    char label[2 * NUMBER_TEXT_SIZE], *after_width;
    snprintf(label, sizeof label, "\nPage %4d size:", page_number);
    long width = strtol(find_info_value(document, label), &after_width, 10);
    const char *separator = strchr(after_width, 'x');
    long height = separator ? strtol(separator + 1, nullptr, 10) : 0;
    return choose_page_dpi(width > height ? width : height);
}

typedef struct {
    bool is_scan; // the first image is at least MIN_SCAN_INCHES on each side
    bool is_gray; // the page is a scan, and its only image is grayscale
    long dpi;     // of the first image
} page_images;

// Runs pdfimages, because a grayscale scan renders in half the time with -gray. On failure, the
// page is reported as not a scan.
static page_images inspect_page_images(const pdf_document *document, const char *page_number_text)
{
    const char *const command[] = {"pdfimages",        "-list", "-f",
                                   page_number_text,   "-l",    page_number_text,
                                   POPPLER_INPUT_PATH, nullptr};
    poppler_result listing;
    error_info ignored_error;
    long width = 0, height = 0, x_dpi = 0, y_dpi = 0;
    char color_space[8] = "", next_row[2] = "";
    // The listing has two heading lines, and then these columns: page, index, type, width, height,
    // color space, channels, bits, encoding, interpolation, object ID (two numbers), x and y
    // resolution, size and ratio.
    bool has_image = !poppler_run(command, document->descriptor, document->cancellation, &listing,
                                  &ignored_error) &&
                     listing.succeeded;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): 9 digits cannot overflow
    has_image = has_image && sscanf((const char *)listing.output,
                                    "%*[^\n] %*[-] %*d %*d image %9ld %9ld %7s %*d %*d %*s "
                                    "%*s %*d %*d %9ld %9ld %*s %*s %1s",
                                    &width, &height, color_space, &x_dpi, &y_dpi, next_row) >= 5;
    poppler_free_result(&listing);
    const bool is_scan =
        has_image && width >= MIN_SCAN_INCHES * x_dpi && height >= MIN_SCAN_INCHES * y_dpi;
    return (page_images){is_scan, is_scan && !strcmp(color_space, "gray") && !next_row[0], x_dpi};
}

// Whether a Poppler `message` concerns data that it could not decode or find. Many of its "Syntax
// Error" messages are harmless, such as that for a path without points.
static bool indicates_data_loss(const char *message)
{
    static const char *const keywords[] = {
        "flate",       "DCT",        "JPEG",          "JPX",
        "JBIG2",       "CCITT",      "LZW",           "Corrupt",
        "ASCII",       "XObject",    "Unterminated",  "Illegal character",
        "image",       "Kid object", "page contents", "Unknown filter",
        "End of file", "page object"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (strcasestr(message, keywords[i]))
            return !strcasestr(message, "font") && !strstr(message, "Warning");
    return false;
}

// pdftoppm exits with 0 on a corrupt page, so only its `error_output` (which this modifies) shows
// the loss. Messages that pdfinfo also printed concern the whole file and are ignored, because they
// are common for pages that render correctly.
static bool has_page_data_loss(const pdf_document *document, char *error_output)
{
    char *tokenizer_state;
    for (char *line = strtok_r(error_output, "\n", &tokenizer_state); line;
         line = strtok_r(nullptr, "\n", &tokenizer_state))
        if (indicates_data_loss(line) && !strstr(document->info.error_output, line))
            return true;
    return false;
}

static bool is_blank(const image_buffer *image)
{
    size_t size = (size_t)image->width * image->height * image->channels;
    return memcmp(image->pixels, image->pixels + 1, size - 1) == 0;
}

// Decodes pdftoppm's output into `page`. A corrupt page is an error if it is blank, and otherwise
// gets a warning.
[[nodiscard]] static nine_error decode_rendering(const pdf_document *document,
                                                 poppler_result *rendering, loaded_page *page,
                                                 error_info *error)
{
    input_file ppm = {.bytes = rendering->output, .descriptor = -1, .size = rendering->output_size};
    nine_error error_code = rendering->succeeded
                                ? pnm_format.load_page(&ppm, 1, LOAD_FOR_DRAWING, page, error)
                                : NINE_ERROR_FORMAT;
    if (!error_code && has_page_data_loss(document, rendering->error_output))
        page->warning = WARNING_CORRUPT;
    if (!error_code && !(page->warning && is_blank(&page->image))) {
        image_convert_to_gray_if_colorless(&page->image);
        return NINE_OK;
    }
    image_free(&page->image);
    if (error_code == NINE_ERROR_MEMORY)
        return error_code;
    return set_error(error, NINE_ERROR_FORMAT, "the page is corrupt: pdftoppm could not render it");
}

static bool try_load_jpeg_page(pdf_document *document, int page_number, loaded_page *page)
{
    const float scale = (float)POINTS_PER_INCH / (float)choose_dpi(document, page_number);
    if (!document->editor.pdf || *document->info.error_output ||
        !load_jpeg_page(&document->editor, page_number, scale, MAX_LONG_SIDE, page))
        return false;
    page->dpi = POINTS_PER_INCH;
    page->is_scan = page->is_reduced = true;
    document->last_jpeg_page = page_number;
    return true;
}

[[nodiscard]] static nine_error render_page(const pdf_document *document, int page_number,
                                            load_purpose purpose, loaded_page *page,
                                            error_info *error)
{
    const int factor = purpose == LOAD_FOR_SMALL_PRINT ? SMALL_PRINT_FACTOR : 1;
    const long dpi = factor * choose_dpi(document, page_number);
    char page_number_text[NUMBER_TEXT_SIZE], dpi_text[NUMBER_TEXT_SIZE],
        max_side_text[NUMBER_TEXT_SIZE];
    snprintf(page_number_text, sizeof page_number_text, "%d", page_number);
    snprintf(dpi_text, sizeof dpi_text, "%ld", dpi);
    snprintf(max_side_text, sizeof max_side_text, "%d", factor * MAX_LONG_SIDE);
    // Color annotations may have been added to a scan, so a page for drawing is never rendered
    // gray.
    const bool is_for_drawing = purpose == LOAD_FOR_DRAWING;
    const bool is_gray_vector = !is_for_drawing && document->editor.pdf &&
                                !*document->info.error_output &&
                                is_gray_vector_page(&document->editor, page_number);
    const page_images images = is_for_drawing || is_gray_vector
                                   ? (page_images){}
                                   : inspect_page_images(document, page_number_text);
    const bool is_gray = images.is_gray || is_gray_vector;
    // clang-format off
    const char *const command[] = {
        "pdftoppm", "-f", page_number_text, "-l", page_number_text, "-r", dpi_text, "-cropbox",
        "-W", max_side_text, "-H", max_side_text, POPPLER_INPUT_PATH, is_gray ? "-gray" : nullptr,
        nullptr};
    // clang-format on
    poppler_result rendering;
    nine_error error_code =
        poppler_run(command, document->descriptor, document->cancellation, &rendering, error);
    if (!error_code)
        error_code = decode_rendering(document, &rendering, page, error);
    poppler_free_result(&rendering);
    page->is_reduced = is_gray;
    page->has_higher_resolution = factor == 1 && (!images.is_gray || images.dpi > dpi);
    page->is_scan = images.is_scan;
    page->dpi = POINTS_PER_INCH;
    page->scale = (float)POINTS_PER_INCH / (float)dpi;
    return error_code;
}

[[nodiscard]] static nine_error load_page(input_file *file, int page_number, load_purpose purpose,
                                          loaded_page *page, error_info *error)
{
    pdf_document *document = file->state;
    if (purpose != LOAD_FOR_DRAWING && !document->has_tried_editor)
        open_editor(document);
    if (purpose == LOAD_FOR_READING && try_load_jpeg_page(document, page_number, page))
        return NINE_OK;
    if (document->editor.pdf &&
        list_form_values(&document->editor, page_number, &document->form_values, error))
        return NINE_ERROR_MEMORY;
    const nine_error error_code = render_page(document, page_number, purpose, page, error);
    page->form_values = &document->form_values;
    return error_code;
}

// A failure of pdftotext is not an error: captions are then read from the image.
[[nodiscard]] static nine_error read_words(input_file *file, int page_number, word_list *words,
                                           error_info *error)
{
    const pdf_document *document = file->state;
    if (page_number == document->last_jpeg_page)
        return NINE_OK;
    char page_number_text[NUMBER_TEXT_SIZE];
    snprintf(page_number_text, sizeof page_number_text, "%d", page_number);
    const char *const command[] = {
        "pdftotext", "-bbox",          "-cropbox",         "-enc", "UTF-8", "-f", page_number_text,
        "-l",        page_number_text, POPPLER_INPUT_PATH, "-",    nullptr};
    poppler_result listing;
    nine_error error_code =
        poppler_run(command, document->descriptor, document->cancellation, &listing, error);
    if (!error_code && !pdf_parse_words((const char *)listing.output, words))
        error_code = set_allocation_error(error, 0, "the words of page %d", page_number);
    poppler_free_result(&listing);
    return error_code == NINE_ERROR_MEMORY ? error_code : NINE_OK;
}

static bool has_signature(const uint8_t *header, size_t size)
{
    return memmem(header, size, "%PDF-", strlen("%PDF-")) != nullptr;
}

const format_loader pdf_format = {.input_type = NINE_INPUT_PDF,
                                  .has_signature = has_signature,
                                  .load_page = load_page,
                                  .open = open_document,
                                  .close = close_document,
                                  .read_words = read_words};
