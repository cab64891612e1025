// The table of commands, and the options that they share.
#include "apps/cli/command.h"
#include "apps/cli/password.h"

#include <stddef.h>

// Each is defined in the file of its name; merge is in batch.c.
extern const command solve_command;
extern const command check_command;
extern const command read_command;
extern const command validate_command;
extern const command hint_command;
extern const command explain_command;
extern const command rate_command;
extern const command batch_command;
extern const command merge_command;
extern const command serve_command;

const command *const commands[] = {
    &solve_command, &check_command,   &read_command, &validate_command,
    &hint_command,  &explain_command, &rate_command, &batch_command,
    &merge_command, &serve_command,   nullptr,
};

const option reading_options[] = {
    {"json", 0, nullptr, "print one JSON record per grid"},
    {"page", 0, "N", "process only page N of each input"},
    {"grid", 0, "N", "process only grid N of each page"},
    {"fix", 0, "CELL=DIGIT", "correct the reading: r3c4=7, r3c4=., r3c4=15:sum, r1c1-r1c4=thermo"},
    RULE_OPTIONS,
    PASSWORD_OPTIONS,
    {"debug", 0, "DIR", "write an image of each processing stage to DIR"},
    {"timings", 0, nullptr, "print the time spent in each processing stage"},
    {},
};

const option *command_get_option(const command *cmd, int index)
{
    const option *lists[] = {cmd->options, cmd->reads_grids ? reading_options : nullptr};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        for (const option *opt = lists[i]; opt && opt->name; opt++)
            if (index-- == 0)
                return opt;
    return nullptr;
}
