// The commands and their options as tables, from which parsing, --help, the man page and the shell
// completions are derived.
#ifndef NINE_APPS_CLI_COMMAND_H
#define NINE_APPS_CLI_COMMAND_H

#include <stdint.h>

// The program exits with the highest status that applies to any of its inputs.
typedef enum : uint8_t {
    EXIT_OK,          // success, and every puzzle passed the command's test
    EXIT_TEST_FAILED, // a puzzle failed the command's test
    EXIT_USAGE,       // invalid command line
    EXIT_UNCERTAIN,   // a reading is uncertain, or no grid was found
    EXIT_IO_ERROR     // an input could not be read, or an output could not be written
} exit_status;

typedef struct {
    const char *name;       // without the leading dashes; nullptr terminates a list
    char short_name;        // 0 if there is none
    const char *value_name; // a placeholder such as "FILE"; nullptr if the option takes no value
    const char *help;
} option;

// Rows that several option tables share.
// clang-format off
#define BOOKLET_OPTIONS                                                                 \
    {"per-page", 0, "N", "put N puzzles on a booklet page, from 1 to 12 (default: 4)"}, \
    {"paper", 0, "SIZE", "set the booklet's paper: a4 (default), letter, or like 6x9in"}
#define RULE_OPTIONS                                                          \
    {"rules", 0, "LIST", "use these rules instead of the detected ones"},     \
    {"add-rules", 0, "LIST", "use these rules as well as the detected ones"}, \
    {"any-size", 0, nullptr, "accept bare boards of other sizes than 9 x 9 in text"}
// clang-format on

typedef struct arguments arguments;

typedef struct {
    const char *name;
    const char *operands; // "INPUT..." requires one, "[INPUT...]" allows any, nullptr allows none
    const char *summary;  // one line
    const char *example;  // complete command lines, separated by newlines
    const option *options;
    bool reads_grids; // it calls run_jobs(), and also accepts `reading_options`
    exit_status (*run)(const arguments *args);
} command;

// In the order of --help, terminated by nullptr.
extern const command *const commands[];

// The options that every command with `reads_grids` accepts, such as --json and --fix.
extern const option reading_options[];

// Returns option `index` of `cmd`, counting its own options first; nullptr past the last one.
const option *command_get_option(const command *cmd, int index);

static inline exit_status max_exit_status(exit_status first, exit_status second)
{
    return first > second ? first : second;
}

#endif
