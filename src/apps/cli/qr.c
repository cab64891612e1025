// Draws QR codes in a terminal.
#include "apps/cli/qr.h"

#include "host/os/lazy.h"

#include <qrencode.h>

#define QR_FUNCTIONS(X) X(QRcode_encodeString8bit) X(QRcode_free)
typedef struct {
    QR_FUNCTIONS(LAZY_POINTER)
} qr_functions;

constexpr int QUIET_ZONE = 4; // the light margin that the standard requires, in modules

static bool is_light_module(const QRcode *code, int x, int y)
{
    bool is_inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return !is_inside || !(code->data[y * code->width + x] & 1);
}

// A character cell is twice as tall as it is wide, so it holds two modules.
static void draw_modules(FILE *stream, const QRcode *code, bool uses_color)
{
    static const char *const BLOCKS[2][2] = {{" ", "▄"}, {"▀", "█"}};
    for (int y = -QUIET_ZONE; y < code->width + QUIET_ZONE; y += 2) {
        fputs(uses_color ? "\033[97;40m" : "", stream);
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++)
            fputs(BLOCKS[is_light_module(code, x, y)][is_light_module(code, x, y + 1)], stream);
        fputs(uses_color ? "\033[0m\n" : "\n", stream);
    }
}

nine_error qr_draw(FILE *stream, const char *text, bool uses_color, error_info *error)
{
    static const char *const SYMBOL_NAMES[] = {QR_FUNCTIONS(LAZY_NAME) nullptr};
    qr_functions qr;
    nine_error error_code = lazy_load(SONAME_QRENCODE, SYMBOL_NAMES, &qr, error);
    if (error_code)
        return error_code;
    QRcode *code = qr.QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return set_out_of_memory_error(error);
    draw_modules(stream, code, uses_color);
    qr.QRcode_free(code);
    return NINE_OK;
}
