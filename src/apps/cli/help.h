// Prints the text of --help.
#ifndef NINE_APPS_CLI_HELP_H
#define NINE_APPS_CLI_HELP_H

#include "apps/cli/command.h"

#include <stdio.h>

// Prints the list of commands and the exit statuses to `stream`.
void print_overview(FILE *stream);

// Prints the usage, options and examples of `cmd` to standard output.
void print_command_help(const command *cmd);

// Prints a sentence that lists the values of --rules to standard output.
void print_rule_names(void);

#endif
