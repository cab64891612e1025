// Prints error messages and styled text, and tracks write errors on standard output.
#include "apps/cli/terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_color_enabled(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(no_color && *no_color) &&
           !(terminal && !strcmp(terminal, "dumb"));
}

const char *get_escape_code(text_style style)
{
    static const char *const ESCAPE_CODES[] = {
        [TEXT_PLAIN] = "\033[0m",       [TEXT_BOLD] = "\033[1m",     [TEXT_FAINT] = "\033[2m",
        [TEXT_SOLUTION] = "\033[36m",   [TEXT_SUCCESS] = "\033[32m", [TEXT_ERROR] = "\033[1;31m",
        [TEXT_UNCERTAIN] = "\033[1;33m"};
    static int is_enabled = -1; // cached, because this is called for every cell of a board
    if (is_enabled < 0)
        is_enabled = is_color_enabled(stdout);
    return is_enabled ? ESCAPE_CODES[style] : "";
}

void print_styled_line(text_style style, const char *format, ...)
{
    fputs(get_escape_code(style), stdout);
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    puts(get_escape_code(TEXT_PLAIN));
}

int get_stdout_error(void)
{
    static int first_errno;
    if (!first_errno && ferror_unlocked(stdout))
        first_errno = errno ? errno : EIO;
    return first_errno;
}

int flush_stdout(void)
{
    fflush(stdout);
    return get_stdout_error();
}

void print_sanitized(FILE *stream, const char *text)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        putc(*byte < ' ' || *byte == '\177' ? '?' : *byte, stream);
}

exit_status print_diagnostic(const char *subject, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    flush_stdout(); // preserves the order of lines if both streams go to one destination
    flockfile(stderr);
    fputs("ninesight: ", stderr);
    if (subject) {
        print_sanitized(stderr, subject);
        fputs(": ", stderr);
    }
    print_sanitized(stderr, message);
    putc('\n', stderr);
    funlockfile(stderr);
    return EXIT_IO_ERROR;
}
