// Scans a page's content stream for the operators that set a color or draw an image.
#include "host/pdf/gray_page.h"

#include "core/render/pdf_tokens.h"
#include "host/pdf/objects.h"

#include <stdlib.h>
#include <string.h>

constexpr int MAX_ENCODED_BYTES = 32 << 10; // Flate expands them by a factor of at most 1,032
constexpr int MAX_OPERAND_COUNT = 4;        // of a color

typedef struct {
    const unsigned char *start;
    size_t length;
} content_token;

static bool are_tokens_equal(content_token first, content_token second)
{
    return first.length == second.length &&
           (!first.length || !memcmp(first.start, second.start, first.length));
}

static bool is_operator(content_token token, const char *name)
{
    return are_tokens_equal(token, (content_token){(const unsigned char *)name, strlen(name)});
}

// `operands` are the tokens before `token`, the nearest first.
static bool may_add_color(content_token token, const content_token operands[MAX_OPERAND_COUNT])
{
    if (is_operator(token, "rg") || is_operator(token, "RG"))
        return !are_tokens_equal(operands[0], operands[1]) ||
               !are_tokens_equal(operands[1], operands[2]);
    if (is_operator(token, "k") || is_operator(token, "K"))
        return !are_tokens_equal(operands[1], operands[2]) ||
               !are_tokens_equal(operands[2], operands[3]);
    static const char *const other_operators[] = {"Do", "BI", "sh",  "cs", "CS",
                                                  "sc", "SC", "scn", "SCN"};
    for (size_t i = 0; i < sizeof other_operators / sizeof *other_operators; i++)
        if (is_operator(token, other_operators[i]))
            return true;
    return false;
}

static bool is_gray_content(const unsigned char *content, const unsigned char *end)
{
    content_token operands[MAX_OPERAND_COUNT] = {};
    for (const unsigned char *next; content < end; content = next) {
        next = skip_content_token(content, end);
        if (is_content_space(*content))
            continue;
        const content_token token = {content, (size_t)(next - content)};
        if (may_add_color(token, operands))
            return false;
        memmove(operands + 1, operands, sizeof operands - sizeof *operands);
        operands[0] = token;
    }
    return true;
}

bool is_gray_vector_page(const pdf_editor *editor, int page_number)
{
    const qpdf_oh page = editor->api.qpdf_get_page_n(editor->pdf, (size_t)page_number - 1);
    size_t size = 0;
    uint8_t *content =
        get_array_length(editor, get_dictionary_value(editor, page, "/Annots"))
            ? nullptr
            : read_short_stream(editor, get_dictionary_value(editor, page, "/Contents"),
                                MAX_ENCODED_BYTES, &size);
    const bool is_gray = content && is_gray_content(content, content + size);
    free(content);
    editor->api.qpdf_oh_release_all(editor->pdf);
    error_info ignored_error;
    return !editor_check_error(editor, &ignored_error) && is_gray;
}
