// Recognizes a page whose only content is a full-page grayscale JPEG, and decodes it directly.
#include "host/pdf/jpeg_page.h"

#include "core/geometry/rectify.h"
#include "host/image/format.h"
#include "host/pdf/objects.h"

#include <math.h>
#include <stdlib.h>

constexpr int MAX_CONTENT_BYTES = 512;
constexpr int MATRIX_SIZE = 6;
constexpr double BOX_TOLERANCE = 0.1; // in points; less than a pixel

// The state of a minimal interpreter for a page's content stream.
typedef struct {
    double operands[MATRIX_SIZE]; // the most recent numbers
    const char *name;             // the most recent name
    bool has_image_box;
    pdf_box image_box;      // where the current matrix places an image
    const char *image_name; // the XObject that `Do` draws
} content_state;

static bool has_any_key(const pdf_editor *editor, qpdf_oh parent, const char *const keys[])
{
    for (; *keys; keys++)
        if (has_dictionary_key(editor, parent, *keys))
            return true;
    return false;
}

// Copies a content stream of at most MAX_CONTENT_BYTES to `text`.
static bool read_short_content(const pdf_editor *editor, qpdf_oh stream,
                               char text[MAX_CONTENT_BYTES + 1])
{
    size_t size = 0;
    uint8_t *data = read_short_stream(editor, stream, MAX_CONTENT_BYTES, &size);
    const bool is_usable = data && size <= MAX_CONTENT_BYTES && !memchr(data, '\0', size);
    if (is_usable)
        *(char *)mempcpy(text, data, size) = '\0';
    free(data);
    return is_usable;
}

// Interprets `cm`. Accepts any number of identity matrices, and one that scales and translates.
static bool interpret_matrix(content_state *state)
{
    const double *matrix = state->operands;
    if (matrix[1] != 0 || matrix[2] != 0)
        return false;
    if (matrix[0] == 1 && matrix[3] == 1 && matrix[4] == 0 && matrix[5] == 0)
        return true;
    state->image_box =
        (pdf_box){matrix[4], matrix[5], matrix[4] + matrix[0], matrix[5] + matrix[3]};
    const bool is_first_placement = !state->has_image_box;
    state->has_image_box = true;
    return is_first_placement;
}

// Returns false for any token that could draw something other than the one image, or alter it.
static bool interpret_token(const pdf_editor *editor, const char *token, content_state *state)
{
    static const char *const ignored_operators[] = {"q", "BT", "ET", "Tf", "TL"};
    if (*token == '/') {
        state->name = token;
        return !strpbrk(token + 1, "/%()<>[]");
    }
    if (!token[strspn(token, "0123456789.-")]) { // a number
        memmove(state->operands, state->operands + 1,
                sizeof state->operands - sizeof *state->operands);
        return editor->api.qpdf_oh_get_value_as_number(
            editor->pdf, editor->api.qpdf_oh_parse(editor->pdf, token),
            &state->operands[MATRIX_SIZE - 1]);
    }
    if (!strcmp(token, "cm"))
        return interpret_matrix(state);
    if (!strcmp(token, "Do")) {
        const bool is_first_image = !state->image_name;
        state->image_name = state->name;
        return is_first_image && state->has_image_box && state->name;
    }
    for (size_t i = 0; i < sizeof ignored_operators / sizeof *ignored_operators; i++)
        if (!strcmp(token, ignored_operators[i]))
            return true;
    return !strcmp(token, "Q") && state->image_name;
}

static bool is_same_box(const pdf_box *first, const pdf_box *second)
{
    return fabs(first->left - second->left) < BOX_TOLERANCE &&
           fabs(first->bottom - second->bottom) < BOX_TOLERANCE &&
           fabs(first->right - second->right) < BOX_TOLERANCE &&
           fabs(first->top - second->top) < BOX_TOLERANCE;
}

// If the page displays only one image, which fills it, sets `*xobject` to that image and `*box` to
// the page's media box, and returns true.
static bool find_full_page_image(const pdf_editor *editor, qpdf_oh page, qpdf_oh *xobject,
                                 pdf_box *box)
{
    static const char *const unsupported_keys[] = {"/Annots", "/UserUnit", nullptr};
    char text[MAX_CONTENT_BYTES + 1], *tokenizer_state;
    if (has_any_key(editor, page, unsupported_keys) || get_integer_entry(editor, page, "/Rotate") ||
        !get_box(editor, page, "/MediaBox", box) ||
        !read_short_content(editor, get_dictionary_value(editor, page, "/Contents"), text))
        return false;
    content_state state = {};
    for (char *token = strtok_r(text, " \r\n", &tokenizer_state); token;
         token = strtok_r(nullptr, " \r\n", &tokenizer_state))
        if (!interpret_token(editor, token, &state))
            return false;
    pdf_box crop = *box;
    get_box(editor, page, "/CropBox", &crop);
    if (!state.image_name || !is_same_box(&state.image_box, box) || !is_same_box(&crop, box))
        return false;
    const qpdf_oh resources = get_dictionary_value(editor, page, "/Resources");
    const qpdf_oh xobjects = get_dictionary_value(editor, resources, "/XObject");
    *xobject = get_dictionary_value(editor, xobjects, state.image_name);
    return editor->api.qpdf_oh_is_stream(editor->pdf, *xobject);
}

// Returns the JPEG file, which the caller frees, or nullptr unless `xobject` is a grayscale JPEG
// with no mask or decode array.
static uint8_t *extract_gray_jpeg(const pdf_editor *editor, qpdf_oh xobject, size_t *size)
{
    static const char *const unsupported_keys[] = {"/Decode",    "/Mask", "/SMask",
                                                   "/ImageMask", "/OC",   nullptr};
    const qpdf_oh dictionary = editor->api.qpdf_oh_get_dict(editor->pdf, xobject);
    bool has_ascii85;
    if (has_any_key(editor, dictionary, unsupported_keys) ||
        !is_name(editor, get_dictionary_value(editor, dictionary, "/Subtype"), "/Image") ||
        !is_name(editor, get_dictionary_value(editor, dictionary, "/ColorSpace"), "/DeviceGray") ||
        !is_name(editor, get_stream_filter(editor, dictionary, &has_ascii85), "/DCTDecode"))
        return nullptr;
    // libqpdf decodes all filters or none. Remove /DCTDecode temporarily, so that jpeg.c decodes
    // the JPEG and applies its limits.
    const qpdf_oh filters = get_dictionary_value(editor, dictionary, "/Filter");
    editor->api.qpdf_oh_replace_key(
        editor->pdf, dictionary, "/Filter",
        editor->api.qpdf_oh_parse(editor->pdf, has_ascii85 ? "/ASCII85Decode" : "[]"));
    uint8_t *jpeg = read_stream_data(editor, xobject, size);
    editor->api.qpdf_oh_replace_key(editor->pdf, dictionary, "/Filter", filters);
    return jpeg;
}

// Rejects a JPEG with EXIF data, because jpeg.c applies the EXIF orientation and PDF viewers do
// not.
static bool decode_gray_jpeg(const pdf_editor *editor, qpdf_oh xobject, loaded_page *page)
{
    size_t size = 0;
    uint8_t *jpeg = extract_gray_jpeg(editor, xobject, &size);
    input_file file = {.bytes = jpeg, .descriptor = -1, .size = size};
    error_info ignored_error;
    const bool is_decoded =
        jpeg && !memmem(jpeg, size, "Exif\0", sizeof "Exif\0") &&
        !jpeg_format.load_page(&file, 1, LOAD_FOR_READING, page, &ignored_error);
    free(jpeg);
    return is_decoded && !page->warning && page->image.channels == 1;
}

bool load_jpeg_page(const pdf_editor *editor, int page_number, float scale, int max_side,
                    loaded_page *page)
{
    qpdf_oh xobject;
    pdf_box box = {};
    loaded_page scan = {};
    const bool is_jpeg_page =
        find_full_page_image(editor,
                             editor->api.qpdf_get_page_n(editor->pdf, (size_t)page_number - 1),
                             &xobject, &box) &&
        decode_gray_jpeg(editor, xobject, &scan);
    editor->api.qpdf_oh_release_all(editor->pdf);
    const float width = (float)(box.right - box.left) / scale;
    const float height = (float)(box.top - box.bottom) / scale;
    const bool has_higher_resolution = scan.is_reduced || (float)scan.image.width >= width + 1;
    error_info ignored_error;
    if (editor_check_error(editor, &ignored_error) || !is_jpeg_page ||
        fmaxf(width, height) > (float)max_side || !resize_image(&scan.image, width, height)) {
        image_free(&scan.image);
        return false;
    }
    *page = (loaded_page){scan.image, scale, .has_higher_resolution = has_higher_resolution};
    return true;
}
