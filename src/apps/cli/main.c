// The program's entry point: selects a command and runs it.
#include "apps/cli/arguments.h"
#include "apps/cli/help.h"
#include "apps/cli/password.h"
#include "apps/cli/suggestion.h"
#include "apps/cli/terminal.h"
#include "ninesight.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// The capacity of a Linux pipe. The output can have millions of lines.
constexpr int STDOUT_BUFFER_SIZE = 64 * 1024;

static exit_status report_unknown_command(const char *name)
{
    suggestion best = {};
    for (const command *const *cmd = commands; *cmd; cmd++)
        suggestion_update(&best, name, (*cmd)->name);
    if (best.name)
        print_diagnostic(nullptr, "unknown command '%s'; did you mean '%s'?", name, best.name);
    else if (access(name, F_OK) == 0 || strlen(name) == NINE_CELLS)
        print_diagnostic(nullptr, "a command must precede the input, as in: ninesight solve %s",
                         name);
    else
        print_diagnostic(nullptr, "unknown command '%s'", name);
    fputs("Try 'ninesight --help'.\n", stderr);
    return EXIT_USAGE;
}

static exit_status run_command(const char *name, int argc, char **argv)
{
    const command *const *cmd = commands;
    while (*cmd && strcmp((*cmd)->name, name) != 0)
        cmd++;
    if (!*cmd)
        return report_unknown_command(name);
    arguments args;
    exit_status status = arguments_parse(&args, *cmd, argc, argv);
    if (!status && args.is_help_requested)
        print_command_help(*cmd);
    else if (!status && !(status = resolve_password(&args)))
        status = (*cmd)->run(&args);
    arguments_free(&args);
    return status;
}

// `argv` excludes the program's name.
static exit_status dispatch_arguments(int argc, char **argv)
{
    if (argc == 0) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[0];
    if (!strcmp(name, "--version") || !strcmp(name, "-V")) {
        puts("ninesight " NINE_VERSION);
        return EXIT_OK;
    }
    if (strcmp(name, "help") != 0 && strcmp(name, "--help") != 0 && strcmp(name, "-h") != 0)
        return run_command(name, argc - 1, argv + 1);
    if (argc > 1)
        return run_command(argv[1], 1, (char *[]){"--help"});
    print_overview(stdout);
    return EXIT_OK;
}

// EPIPE gets no message, because programs such as `head` close the pipe on purpose.
static exit_status finish_output(void)
{
    const int write_errno = flush_stdout();
    if (write_errno && write_errno != EPIPE)
        print_diagnostic("standard output", "cannot write: %s", strerror(write_errno));
    return write_errno ? EXIT_IO_ERROR : EXIT_OK;
}

int main(int argc, char **argv)
{
    // A closed pipe or a file size limit must fail the write, so that no partial file remains.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, nullptr, _IOLBF, 0);
    static char buffer[STDOUT_BUFFER_SIZE];
    setvbuf(stdout, buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof buffer);
    const exit_status status = dispatch_arguments(argc - 1, argv + 1);
    return max_exit_status(status, finish_output());
}
