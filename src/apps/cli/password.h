// Obtains secrets from the command line: the password of encrypted inputs, and the server's token.
#ifndef NINE_APPS_CLI_PASSWORD_H
#define NINE_APPS_CLI_PASSWORD_H

#include "apps/cli/arguments.h"

// Rows for a command's option table.
// clang-format off
#define PASSWORD_OPTIONS                                                                         \
    {"password", 0, "TEXT", "set the password for PDFs and ZIPs; other users can see it in ps"}, \
    {"password-file", 0, "FILE", "read the password from FILE; NINESIGHT_PASSWORD also works"}
// clang-format on

// Sets `*secret`, which the caller frees, to the value of the option `name`, or else to the first
// line of the file that `file_option` names, or else to `default_text` unless that is nullptr.
// Prints any error.
[[nodiscard]] exit_status resolve_secret(const arguments *args, const char *name,
                                         const char *file_option, const char *default_text,
                                         char **secret);

// Sets `args->password`, or prints an error. Either option overrides the environment.
[[nodiscard]] exit_status resolve_password(arguments *args);

#endif
