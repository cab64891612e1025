// The commands `ninesight batch` and `ninesight merge`: their options and exit status.
#include "apps/batch/batch.h"

#include "apps/cli/batch_summary.h"
#include "apps/cli/operand_list.h"
#include "apps/cli/password.h"
#include "apps/cli/progress.h"
#include "apps/cli/terminal.h"
#include "core/proofread/page_range.h"
#include "host/os/cores.h"
#include "job/request.h"

#include <signal.h>
#include <stdlib.h>

constexpr int MAX_WORKERS = 1024;
constexpr int MAX_SHARDS = 1000 * 1000;

static atomic_int caught_signal;

static void record_signal(int number)
{
    caught_signal = number;
}

// The first signal lets the pages in progress be cached. The second terminates the program.
static void install_stop_handler(int number)
{
    struct sigaction old_action, action = {.sa_handler = record_signal, .sa_flags = SA_RESETHAND};
    if (sigaction(number, nullptr, &old_action) == 0 && old_action.sa_handler != SIG_IGN)
        sigaction(number, &action, nullptr);
}

static void show_progress(void *bar, const batch_progress *pages)
{
    progress_draw(bar, pages);
}

static void show_message(void *bar, const char *subject, const char *text)
{
    progress_clear(bar);
    print_diagnostic(subject, "%s", text);
}

static exit_status parse_booklet_options(const arguments *args, batch_options *options)
{
    static const char *const names[] = {"per-page", "paper"};
    nine_request request = default_request;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = get_option_value(args, names[i]);
        if (value && !options->has_booklet)
            return print_usage_error(args, "--%s needs --clean", names[i]);
        if (value && nine_request_set(&request, names[i], value))
            return print_usage_error(args, "--%s", nine_request_message(&request));
    }
    options->booklet = request.drawing.booklet;
    return EXIT_OK;
}

static exit_status parse_shared_options(const arguments *args, progress_bar *bar,
                                        batch_options *options)
{
    int64_t worker_count = count_cores();
    if (!parse_integer_option(args, "jobs", 1, MAX_WORKERS, &worker_count))
        return EXIT_USAGE;
    *options = (batch_options){.output_directory = get_option_value(args, "output"),
                               .password = args->password,
                               .pages = "",
                               .corrections = get_option_value(args, "corrections"),
                               .is_marking = has_option(args, "check"),
                               .has_booklet = has_option(args, "clean"),
                               .shard = 1,
                               .shard_count = 1,
                               .worker_count = (int)worker_count,
                               .listener = {show_progress, show_message, bar},
                               .stop_flag = &caught_signal};
    if (!options->output_directory || !*options->output_directory)
        return print_usage_error(args, "name a directory for the results with -o DIR");
    install_stop_handler(SIGINT);
    install_stop_handler(SIGTERM);
    return parse_booklet_options(args, options);
}

static exit_status parse_selection_options(const arguments *args, batch_options *options)
{
    const char *pages = get_option_value(args, "pages"), *shard = get_option_value(args, "shard");
    if (pages && (!*pages || !page_range_is_valid(pages)))
        return print_usage_error(args, "--pages takes a list such as 3-40 or 1,5,9-, not '%s'",
                                 pages);
    options->pages = pages ? pages : "";
    options->any_size = has_option(args, "any-size");
    options->rules = get_option_value(args, "rules");
    options->added_rules = get_option_value(args, "add-rules");
    nine_request request = default_request;
    if ((options->rules && nine_request_set(&request, "rules", options->rules)) ||
        (options->added_rules && nine_request_set(&request, "add-rules", options->added_rules)))
        return print_usage_error(args, "--%s", nine_request_message(&request));
    if (!shard)
        return EXIT_OK;
    char *number_end;
    long shard_number = strtol(shard, &number_end, 10),
         shard_count = *number_end == '/' ? strtol(number_end + 1, &number_end, 10) : 0;
    if (*number_end || shard_number < 1 || shard_number > shard_count || shard_count > MAX_SHARDS)
        return print_usage_error(
            args, "--shard takes K/N with K from 1 to N, such as 2/8, not '%s'", shard);
    options->shard = (int)shard_number;
    options->shard_count = (int)shard_count;
    return EXIT_OK;
}

static exit_status report_result(const arguments *args, const batch_options *options,
                                 nine_error error_code, const collection_summary *summary,
                                 error_info *error)
{
    progress_clear(options->listener.context);
    if (error_code == NINE_END) {
        print_diagnostic(nullptr, "stopped; run the same command again to resume");
        raise(caught_signal); // so that a calling script stops too
        return EXIT_IO_ERROR;
    }
    bool prints_records = has_option(args, "json");
    if (!error_code && prints_records)
        error_code = batch_print_records(options->output_directory, stdout, error);
    if (error_code == NINE_ERROR_USAGE)
        return print_usage_error(args, "%s", error->message);
    if (error_code)
        return print_diagnostic(options->output_directory, "%s", error->message);
    print_batch_summary(prints_records ? stderr : stdout, summary, options);
    bool is_empty = summary->grid_count == 0 && options->shard_count == 1;
    if (is_empty && !summary->error_count)
        print_diagnostic(nullptr,
                         summary->page_count
                             ? "no grid was found: try `ninesight read` on one page for advice"
                             : "there was nothing to read: check the inputs and --pages");
    return summary->error_count                      ? EXIT_IO_ERROR
           : summary->has_uncertain_grid || is_empty ? EXIT_UNCERTAIN
           : summary->has_fault                      ? EXIT_TEST_FAILED
                                                     : EXIT_OK;
}

static exit_status run_batch(const arguments *args)
{
    progress_bar bar = {};
    batch_options options;
    operand_list operands = {};
    exit_status status = parse_shared_options(args, &bar, &options);
    if (!status)
        status = parse_selection_options(args, &options);
    if (!status)
        status = operand_list_parse(&operands, args);
    if (!status) {
        collection_summary summary;
        error_info error;
        nine_error error_code =
            batch_run(&options, operands.items, operands.count, &summary, &error);
        status = report_result(args, &options, error_code, &summary, &error);
    }
    operand_list_free(&operands);
    return status;
}

static exit_status run_merge(const arguments *args)
{
    progress_bar bar = {};
    batch_options options;
    exit_status status = parse_shared_options(args, &bar, &options);
    if (status)
        return status;
    collection_summary summary;
    error_info error;
    nine_error error_code =
        batch_merge(&options, args->inputs, (size_t)args->input_count, &summary, &error);
    return report_result(args, &options, error_code, &summary, &error);
}

// clang-format off
#define SHARED_OPTIONS                                                                 \
    {"output", 'o', "DIR", "write the results to DIR"},                                \
    {"jobs", 'j', "N", "process N pages concurrently (default: one per core)"},        \
    PASSWORD_OPTIONS,                                                                  \
    {"corrections", 0, "FILE", "apply the corrections in FILE, and save them in DIR"}, \
    {"check", 0, nullptr, "grade filled-in sheets, without revealing solutions"},      \
    {"clean", 0, nullptr, "also reprint the puzzles as booklet.pdf"},                  \
    BOOKLET_OPTIONS,                                                                   \
    {"json", 0, nullptr, "also print the records"}
// clang-format on

const command batch_command = {
    .name = "batch",
    .operands = "[INPUT...]",
    .summary = "solve and proofread whole books and directories",
    .example = "ninesight batch book.pdf scans/ -o out/\n"
               "ninesight batch book.pdf --pages 3-40 -o out/\n"
               "ninesight batch --check class/ -o out/",
    .options =
        (const option[]){
            SHARED_OPTIONS,
            {"pages", 0, "LIST",
             "process only these pages of each PDF, TIFF or ZIP, as in 3-40,52"},
            RULE_OPTIONS,
            {"files-from", 0, "FILE",
             "read input paths from FILE, one per line; - is standard input"},
            {"shard", 0, "K/N", "process only shard K of N; merge joins the shards"},
            {},
        },
    .run = run_batch,
};

const command merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "merge the output directories of batch --shard into one",
    .example = "ninesight merge shards/* -o out/",
    .options = (const option[]){SHARED_OPTIONS, {}},
    .run = run_merge,
};
