// Obtains a password or a token from an option, a file or the environment.
#include "apps/cli/password.h"

#include "apps/cli/terminal.h"
#include "core/base/utf8.h"
#include "host/os/environment.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_SECRET_LENGTH = 1024;

static bool is_stdin_an_input(const arguments *args)
{
    for (int i = 0; i < args->input_count; i++)
        if (!strcmp(args->inputs[i], "-"))
            return true;
    const char *list_path = get_option_value(args, "files-from");
    return list_path && !strcmp(list_path, "-");
}

static exit_status store_secret(const char *text, char **secret)
{
    return !text || (*secret = strdup(text)) ? EXIT_OK : print_diagnostic(nullptr, "out of memory");
}

// The secret is the first line, without a byte order mark or terminator. Spaces are kept.
static exit_status read_secret_line(const char *name, FILE *file, const char *path, char **secret)
{
    char line[MAX_SECRET_LENGTH + 1] = "";
    size_t length = 0;
    for (int byte; (byte = getc(file)) != EOF && byte != '\n' && byte != '\r';) {
        if (byte == '\0')
            return print_diagnostic(path, "the %s file has a NUL byte: save it as UTF-8 text",
                                    name);
        if (length == MAX_SECRET_LENGTH)
            return print_diagnostic(path, "the first line of the %s file exceeds %d bytes", name,
                                    MAX_SECRET_LENGTH);
        line[length++] = (char)byte;
    }
    if (ferror(file))
        return print_diagnostic(path, "cannot read the %s file: %s", name, strerror(errno));
    const char *text = utf8_skip_byte_order_mark(line);
    return *text ? store_secret(text, secret)
                 : print_diagnostic(path, "the first line of the %s file is empty", name);
}

exit_status resolve_secret(const arguments *args, const char *name, const char *file_option,
                           const char *default_text, char **secret)
{
    const char *text = get_option_value(args, name), *path = get_option_value(args, file_option);
    if (!path)
        return store_secret(text ? text : default_text, secret);
    if (text)
        return print_usage_error(args, "--%s and --%s cannot be combined", name, file_option);
    if (!strcmp(path, "-"))
        return is_stdin_an_input(args)
                   ? print_usage_error(args, "standard input cannot be both --%s and an input",
                                       file_option)
                   : read_secret_line(name, stdin, "standard input", secret);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return print_diagnostic(path, "cannot open the %s file: %s", name, strerror(errno));
    const exit_status status = read_secret_line(name, file, path, secret);
    fclose(file);
    return status;
}

exit_status resolve_password(arguments *args)
{
    return resolve_secret(args, "password", "password-file", getenv(PASSWORD_VARIABLE),
                          &args->password);
}
