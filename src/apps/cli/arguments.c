// Parses a command's arguments.
#include "apps/cli/arguments.h"

#include "apps/cli/suggestion.h"
#include "apps/cli/terminal.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

exit_status print_usage_error(const arguments *args, const char *format, ...)
{
    char message[512];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    print_diagnostic(nullptr, "%s", message);
    fprintf(stderr, "Try 'ninesight %s --help'.\n", args->command->name);
    return EXIT_USAGE;
}

// A letter must follow the dashes, because a puzzle can use dashes for its empty cells.
static bool is_option(const char *argument)
{
    return argument[0] == '-' && isalpha((unsigned char)argument[argument[1] == '-' ? 2 : 1]);
}

// Returns nullptr for an unknown option. Sets `*attached_value` for --grid=2 or -j4.
static const option *find_option(const command *cmd, const char *argument,
                                 const char **attached_value)
{
    const char *name = argument + 2;
    const size_t length = strcspn(name, "=");
    const option *opt = nullptr;
    for (int i = 0; (opt = command_get_option(cmd, i)); i++) {
        if (argument[1] == opt->short_name) {
            *attached_value = argument[2] ? argument + 2 : nullptr;
            break;
        }
        if (argument[1] == '-' && strlen(opt->name) == length &&
            !strncmp(name, opt->name, length)) {
            *attached_value = name[length] ? name + length + 1 : nullptr;
            break;
        }
    }
    return opt;
}

static exit_status report_unknown_option(const arguments *args, const char *argument)
{
    suggestion best = {};
    const option *opt = nullptr;
    for (int i = 0; (opt = command_get_option(args->command, i)); i++)
        suggestion_update(&best, argument + strspn(argument, "-"), opt->name);
    if (best.name)
        return print_usage_error(args, "unknown option %s; did you mean --%s?", argument,
                                 best.name);
    return print_usage_error(args, "%s has no option %s", args->command->name, argument);
}

// Parses `argv[*index]`, and increments `*index` if the option's value is the next argument.
[[nodiscard]] static exit_status parse_option(arguments *args, int argc, char **argv, int *index)
{
    const char *argument = argv[*index];
    const char *value = nullptr;
    const option *opt = find_option(args->command, argument, &value);
    if (!opt)
        return report_unknown_option(args, argument);
    if (!opt->value_name && value)
        return print_usage_error(args, "--%s takes no value", opt->name);
    if (opt->value_name && !value) {
        if (++*index == argc)
            return print_usage_error(args, "%s must be followed by %s", argument, opt->value_name);
        value = argv[*index];
    }
    args->options[args->option_count++] = (parsed_option){opt, value ? value : ""};
    return EXIT_OK;
}

[[nodiscard]] static exit_status check_operands(const arguments *args)
{
    const command *cmd = args->command;
    if (!cmd->operands && args->input_count)
        return print_usage_error(args, "%s takes no input, but was given '%s'", cmd->name,
                                 args->inputs[0]);
    const bool requires_operand = cmd->operands && cmd->operands[0] != '[';
    if (requires_operand && !args->input_count)
        return print_usage_error(args, "%s needs an input, as in: %.*s", cmd->name,
                                 (int)strcspn(cmd->example, "\n"), cmd->example);
    return EXIT_OK;
}

exit_status arguments_parse(arguments *args, const command *cmd, int argc, char **argv)
{
    *args = (arguments){.command = cmd};
    args->inputs = calloc((size_t)argc + 1, sizeof *args->inputs);
    args->options = calloc((size_t)argc + 1, sizeof *args->options);
    if (!args->inputs || !args->options)
        return print_diagnostic(nullptr, "out of memory");
    bool has_options_ended = false;
    exit_status status = EXIT_OK;
    for (int i = 0; i < argc && !status && !args->is_help_requested; i++) {
        if (!has_options_ended && !strcmp(argv[i], "--"))
            has_options_ended = true;
        else if (has_options_ended || !is_option(argv[i]))
            args->inputs[args->input_count++] = argv[i];
        else if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h"))
            args->is_help_requested = true;
        else
            status = parse_option(args, argc, argv, &i);
    }
    return status || args->is_help_requested ? status : check_operands(args);
}

void arguments_free(arguments *args)
{
    free(args->inputs);
    free(args->options);
    free(args->password);
}

const char *get_option_value(const arguments *args, const char *name)
{
    for (int i = args->option_count - 1; i >= 0; i--)
        if (!strcmp(args->options[i].option->name, name))
            return args->options[i].value;
    return nullptr;
}

bool has_option(const arguments *args, const char *name)
{
    return get_option_value(args, name) != nullptr;
}

bool parse_integer_option(const arguments *args, const char *name, int64_t min_value,
                          int64_t max_value, int64_t *value)
{
    const char *text = get_option_value(args, name);
    if (!text)
        return true;
    char *end = nullptr;
    errno = 0;
    const int64_t number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < min_value || number > max_value) {
        print_usage_error(args,
                          "--%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                          name, min_value, max_value, text);
        return false;
    }
    *value = number;
    return true;
}
