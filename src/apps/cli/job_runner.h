// Runs a command's job on each input and prints the results. It implements `reading_options` and
// the options below, reports unreadable inputs, and computes the exit status.
#ifndef NINE_APPS_CLI_JOB_RUNNER_H
#define NINE_APPS_CLI_JOB_RUNNER_H

#include "apps/cli/arguments.h"
#include "core/formats/text_writer.h"
#include "job/puzzle.h"
#include "job/request.h"

// Rows for the option table of a command that draws. `description` says what -o writes.
#define DRAWING_OPTIONS(description)                                                    \
    {"output", 'o', "FILE", "write " description " to FILE (.jpg, .png or .pdf)"},      \
        {"clean", 0, nullptr, "with -o, draw new grids; a PDF then becomes a booklet"}, \
        BOOKLET_OPTIONS

// A row for the option table of a command that prints boards.
#define FORMAT_OPTION {"format", 0, "FORMAT", "print as " TEXT_FORMAT_NAMES}

// The parsed command line, as the callbacks of a puzzle_handler receive it.
typedef struct {
    const arguments *args;
    const nine_request *request;
} command_context;

// What a command does with each puzzle. Only `print` is required.
typedef struct {
    // Prints the result. It is not called with --json, which prints the record.
    void (*print)(const command_context *context, const nine_puzzle *puzzle);

    // The command's test: false gives EXIT_TEST_FAILED.
    bool (*passes_test)(const command_context *context, const puzzle_state *state);

    // Omits headings and blank lines, and prints remarks on uncertain cells to standard error.
    bool is_machine_readable;

    // Prints "error" or "no-grid" in place of a missing result, so that lines match the inputs.
    bool prints_placeholders;

    const char *style; // the job's `style` option; nullptr for the command's default
} puzzle_handler;

// Processes every input of `args` with `handler`, and returns the program's exit status.
exit_status run_jobs(const arguments *args, const puzzle_handler *handler);

// A `passes_test` callback that ignores `context`.
bool has_unique_solution(const command_context *context, const puzzle_state *state);

#endif
