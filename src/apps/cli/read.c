// The read command: prints each board as it was recognized.
#include "apps/cli/job_runner.h"
#include "apps/cli/print_puzzle.h"

static void print_reading(const command_context *context, const nine_puzzle *puzzle)
{
    const nine_request *request = context->request;
    print_in_format(&puzzle->state, request->only_givens ? EXPORT_GIVENS : EXPORT_POSITION,
                    request->format);
}

static exit_status run_read(const arguments *args)
{
    return run_jobs(args, &(puzzle_handler){.print = print_reading, .is_machine_readable = true});
}

const command read_command = {
    .name = "read",
    .operands = "INPUT...",
    .summary = "print each board as it was recognized, by default on one line",
    .example = "ninesight read photo.jpg\n"
               "ninesight read --givens --format grid photo.jpg\n"
               "ninesight read --format marks screenshot.png\n"
               "ninesight read --format sudokupad photo.jpg",
    .options =
        (const option[]){
            {"givens", 0, nullptr, "print only the givens, without the player's entries"},
            FORMAT_OPTION,
            {},
        },
    .reads_grids = true,
    .run = run_read,
};
