// Draws QR codes in a terminal.
#ifndef NINE_APPS_CLI_QR_H
#define NINE_APPS_CLI_QR_H

#include "core/base/error.h"

#include <stdio.h>

// Prints the QR code of `text` to `stream` in block characters. `uses_color` selects white on
// black; without it, a light terminal shows the code inverted, which phones also read. Returns
// NINE_ERROR_MISSING if libqrencode is not installed.
[[nodiscard]] nine_error qr_draw(FILE *stream, const char *text, bool uses_color,
                                 error_info *error);

#endif
