// Prints error messages and styled text, and tracks write errors on standard output.
#ifndef NINE_APPS_CLI_TERMINAL_H
#define NINE_APPS_CLI_TERMINAL_H

#include "apps/cli/command.h"

#include <stdio.h>

typedef enum : uint8_t {
    TEXT_PLAIN,
    TEXT_BOLD,
    TEXT_FAINT,
    TEXT_SOLUTION,
    TEXT_SUCCESS,
    TEXT_ERROR,
    TEXT_UNCERTAIN
} text_style;

// Returns false if `stream` is not a terminal, TERM is "dumb", or NO_COLOR is set.
bool is_color_enabled(FILE *stream);

// Returns the ANSI escape code that selects `style`, or "" if standard output has no color.
const char *get_escape_code(text_style style);

// Prints a line in `style` to standard output, and appends the newline.
[[gnu::format(printf, 2, 3)]] void print_styled_line(text_style style, const char *format, ...);

// Returns the errno of the first failed write to standard output, or 0. It reads errno, so call it
// directly after writing.
int get_stdout_error(void);

// Flushes standard output, and returns get_stdout_error().
int flush_stdout(void);

// Prints untrusted `text` with each control character replaced by '?'.
void print_sanitized(FILE *stream, const char *text);

// Prints "ninesight: SUBJECT: MESSAGE" to standard error; `subject` may be nullptr. Returns
// EXIT_IO_ERROR, which a caller that prints only a warning ignores.
[[gnu::format(printf, 2, 3)]] exit_status print_diagnostic(const char *subject, const char *format,
                                                           ...);

#endif
