// Runs a command's job on each input and prints the results.
#include "apps/cli/job_runner.h"

#include "apps/cli/drawing_output.h"
#include "apps/cli/operand.h"
#include "apps/cli/print_puzzle.h"
#include "apps/cli/stage_log.h"
#include "apps/cli/terminal.h"
#include "core/formats/record_writer.h"
#include "job/input.h"

#include <inttypes.h>
#include <malloc.h>
#include <string.h>

constexpr int MALLOC_MMAP_THRESHOLD = 16 << 20;
constexpr int MALLOC_TRIM_THRESHOLD = 32 << 20;

typedef struct {
    command_context context;
    const puzzle_handler *handler;
    nine_request *request;
    nine_reader *reader;
    drawing_output drawing;
    stage_log stages;
    bool needs_separator; // a grid was printed, so a blank line precedes the next
    exit_status status;

    // The current input.
    const char *source;
    int64_t reported_count; // puzzles and errors
    int last_warned_page;
    const char *no_grid_advice; // of the latest page without a grid
} job_runner;

static void raise_status(job_runner *runner, exit_status status)
{
    runner->status = max_exit_status(runner->status, status);
}

static bool page_has_several_grids(const job_runner *runner, const nine_result *result)
{
    return nine_current_page(runner->reader)->grid_count > 1 || result->grid > 1;
}

// Prints the input's name, and the page and grid numbers if there is more than one.
static void print_location(FILE *stream, const job_runner *runner, const nine_result *result)
{
    print_sanitized(stream, runner->source);
    if (nine_page_count(runner->reader) > 1)
        fprintf(stream, ", page %d", result->page);
    if (page_has_several_grids(runner, result))
        fprintf(stream, ", grid %" PRId64, result->grid);
}

static void print_human_readable(job_runner *runner, const nine_result *result)
{
    if (runner->needs_separator)
        putchar('\n');
    runner->needs_separator = true;
    if (runner->context.args->input_count > 1 || nine_page_count(runner->reader) > 1 ||
        page_has_several_grids(runner, result)) {
        fputs(get_escape_code(TEXT_BOLD), stdout);
        print_location(stdout, runner, result);
        printf("%s%s\n", get_escape_code(TEXT_PLAIN),
               result->puzzle->is_minor ? " (a small grid)" : "");
    }
    print_variant_name(result->puzzle->state.constraints);
    runner->handler->print(&runner->context, result->puzzle);
    print_remarks(stdout, result->puzzle);
}

static void print_machine_readable(job_runner *runner, const nine_result *result)
{
    runner->handler->print(&runner->context, result->puzzle);
    if (!state_is_confident(&result->puzzle->state) || result->puzzle->advice) {
        flush_stdout();
        fputs("ninesight: ", stderr);
        print_location(stderr, runner, result);
        fputs(": ", stderr);
        print_remarks(stderr, result->puzzle);
    }
}

static void print_placeholder(const job_runner *runner, const char *text)
{
    if (runner->handler->prints_placeholders && !runner->request->records)
        puts(text);
}

static void report_puzzle(job_runner *runner, const nine_result *result)
{
    const puzzle_handler *handler = runner->handler;
    const puzzle_state *state = &result->puzzle->state;
    if (!runner->request->records && handler->is_machine_readable)
        print_machine_readable(runner, result);
    else if (!runner->request->records)
        print_human_readable(runner, result);
    runner->reported_count++;
    runner->drawing.has_undrawn_puzzle = true;
    const bool has_passed = !handler->passes_test || handler->passes_test(&runner->context, state);
    const bool is_uncertain = !state_is_confident(state) || result->puzzle->is_count_stopped;
    if (!result->puzzle->is_minor || runner->request->drawing.grid)
        raise_status(runner, is_uncertain ? EXIT_UNCERTAIN
                             : has_passed ? EXIT_OK
                                          : EXIT_TEST_FAILED);
}

static void report_error(job_runner *runner, int page_number)
{
    if (nine_page_count(runner->reader) > 1)
        print_diagnostic(runner->source, "page %d: %s", page_number, nine_message(runner->reader));
    else
        print_diagnostic(runner->source, "%s", nine_message(runner->reader));
    print_placeholder(runner, "error");
    runner->reported_count++;
    raise_status(runner, EXIT_IO_ERROR);
}

static void report_result(job_runner *runner, const nine_result *result)
{
    const nine_page *page = nine_current_page(runner->reader);
    if (page && page->warning && runner->last_warned_page != page->number) {
        print_diagnostic(runner->source, "warning: %s", page->warning);
        runner->last_warned_page = page->number;
    }
    if (result->kind == NINE_RESULT_PUZZLE) {
        report_puzzle(runner, result);
    } else if (result->kind == NINE_RESULT_ERROR) {
        report_error(runner, result->page);
    } else if (page && result->kind == NINE_RESULT_NO_GRID) {
        runner->no_grid_advice = page->advice; // reported only if no other page has a grid
    } else {
        stage_log *stages = &runner->stages;
        flush_stdout();
        stage_log_end_stage(stages, page && !page->is_picture ? "text" : "print");
        raise_status(runner, drawing_output_end_page(&runner->drawing, runner->reader, result));
        stage_log_begin_page(stages, stages->input_number, runner->source, result->page + 1);
    }
    if (*result->record)
        fputs(result->record, stdout);
}

static void report_no_grid(job_runner *runner)
{
    print_diagnostic(runner->source, "no grid found: %s",
                     runner->no_grid_advice
                         ? runner->no_grid_advice
                         : "a puzzle in text needs 81 cells, with . or 0 for empty ones");
    print_placeholder(runner, "no-grid");
    raise_status(runner, EXIT_UNCERTAIN);
}

static void run_job(job_runner *runner)
{
    const nine_result *result;
    nine_error error_code = nine_job_start(runner->reader, runner->request);
    // After standard output has failed, the job continues only if it also writes a drawing.
    while (!error_code && (!get_stdout_error() || runner->drawing.path) &&
           !(error_code = nine_job_next(runner->reader, &result)))
        report_result(runner, result);
    if (error_code && error_code != NINE_END) {
        print_diagnostic(runner->source, "%s", nine_message(runner->reader));
        const bool is_usage = error_code == NINE_ERROR_USAGE || error_code == NINE_ERROR_NO_GRID;
        raise_status(runner, is_usage ? EXIT_USAGE : EXIT_IO_ERROR);
    } else if (!runner->reported_count) {
        report_no_grid(runner);
    }
}

static void process_input(job_runner *runner, int input_index)
{
    const char *source = runner->source = runner->context.args->inputs[input_index];
    nine_request *request = runner->request;
    runner->reported_count = runner->last_warned_page = 0;
    runner->no_grid_advice = nullptr;
    if (nine_request_set(request, "source", source)) {
        raise_status(runner, print_diagnostic(source, "%s", nine_request_message(request)));
        return;
    }
    if (open_input(runner->reader, source)) {
        report_error(runner, 1);
        if (request->records)
            write_error_record(&(json_writer){.stream = stdout}, source, 1, 1,
                               nine_message(runner->reader));
        return;
    }
    const int skipped_count = reader_get_skipped_file_count(runner->reader);
    if (skipped_count)
        print_diagnostic(source, "skipped %d of its files that are neither an image nor a PDF",
                         skipped_count);
    const exit_status status = drawing_output_check_input(&runner->drawing, runner->reader, source);
    raise_status(runner, status);
    stage_log_begin_page(&runner->stages, input_index + 1, source,
                         request->page ? request->page : 1);
    if (!status)
        run_job(runner);
}

// Returns whether the flag `name` is a job option of the same name.
static bool is_job_option(const char *name)
{
    static const char *const NAMES[] = {"page",  "grid",       "fix",      "count",    "level",
                                        "skip",  "candidates", "clean",    "per-page", "paper",
                                        "rules", "add-rules",  "any-size", "format",   "givens"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (!strcmp(name, NAMES[i]))
            return true;
    return false;
}

[[nodiscard]] static exit_status apply_options(job_runner *runner)
{
    const arguments *args = runner->context.args;
    nine_request *request = runner->request;
    nine_request_set(request, "command", args->command->name);
    nine_request_set(request, "records", has_option(args, "json") ? "true" : "false");
    if (runner->handler->style)
        nine_request_set(request, "style", runner->handler->style);
    for (int i = 0; i < args->option_count; i++) {
        const option *opt = args->options[i].option;
        const char *value = opt->value_name ? args->options[i].value : "true";
        if (is_job_option(opt->name) && nine_request_set(request, opt->name, value))
            return print_usage_error(args, "--%s", nine_request_message(request));
    }
    return drawing_output_init(&runner->drawing, args, request);
}

static void process_inputs(job_runner *runner)
{
    const arguments *args = runner->context.args;
    stage_log_start(&runner->stages, runner->reader, get_option_value(args, "debug"));
    for (int i = 0; i < args->input_count && !runner->stages.status && !get_stdout_error(); i++)
        process_input(runner, i);
    if (has_option(args, "timings"))
        stage_log_print_times(&runner->stages);
    raise_status(runner, runner->stages.status);
}

// Makes glibc reuse the buffers of the previous image: new ones cost a page fault per 4 kB.
static void retain_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, MALLOC_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, MALLOC_TRIM_THRESHOLD);
#endif
}

exit_status run_jobs(const arguments *args, const puzzle_handler *handler)
{
    retain_freed_memory();
    nine_request *request = nine_request_new();
    job_runner runner = {.context = {args, request},
                         .handler = handler,
                         .request = request,
                         .reader = nine_reader_new()};
    if (!request || !runner.reader || nine_set_password(runner.reader, args->password))
        runner.status = print_diagnostic(nullptr, "out of memory");
    else
        runner.status = apply_options(&runner);
    if (!runner.status)
        process_inputs(&runner);
    nine_reader_free(runner.reader);
    nine_request_free(request);
    return runner.status;
}

bool has_unique_solution(const command_context *, const puzzle_state *state)
{
    return state->status == NINE_SOLVED;
}
