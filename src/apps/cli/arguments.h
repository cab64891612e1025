// Parses a command's arguments. Options and operands may be mixed, and `--` ends the options.
#ifndef NINE_APPS_CLI_ARGUMENTS_H
#define NINE_APPS_CLI_ARGUMENTS_H

#include "apps/cli/command.h"

typedef struct {
    const option *option;
    const char *value; // "" if the option takes no value
} parsed_option;

// The strings, except `password`, point into argv.
struct arguments {
    const command *command;
    const char **inputs; // the operands
    int input_count;
    parsed_option *options; // in command-line order, including repetitions
    int option_count;
    char *password; // set by resolve_password(); nullptr if there is none
    bool is_help_requested;
};

// Parses the `argc` strings that follow the command's name. Prints an error and returns its status
// if they are invalid. Call arguments_free() in either case.
[[nodiscard]] exit_status arguments_parse(arguments *args, const command *cmd, int argc,
                                          char **argv);
void arguments_free(arguments *args);

// Returns the last value of the option `name`, or nullptr if the option is absent.
const char *get_option_value(const arguments *args, const char *name);
bool has_option(const arguments *args, const char *name);

// Parses the option `name` into `*value`, which is unchanged if the option is absent. Prints an
// error and returns false unless it is an integer from `min_value` to `max_value`.
[[nodiscard]] bool parse_integer_option(const arguments *args, const char *name, int64_t min_value,
                                        int64_t max_value, int64_t *value);

// Prints the message and a pointer to --help to standard error, and returns EXIT_USAGE.
[[gnu::format(printf, 2, 3)]] exit_status print_usage_error(const arguments *args,
                                                            const char *format, ...);

#endif
