// Prints the summary of a batch or merge run.
#include "apps/cli/batch_summary.h"

#include "apps/batch/output_directory.h"
#include "apps/cli/terminal.h"
#include "core/proofread/messages.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static void print_count(FILE *stream, size_t count, const char *noun, const char *suffix)
{
    fprintf(stream, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", suffix);
}

static void print_path(FILE *stream, const char *label, const char *directory, const char *name)
{
    fprintf(stream, "%s: ", label);
    print_sanitized(stream, directory);
    fprintf(stream, "%s%s\n", directory[strlen(directory) - 1] == '/' ? "" : "/", name);
}

static void print_verdict_counts(FILE *stream, const collection_summary *summary)
{
    print_count(stream, summary->sheet_count, "sheet", "");
    for (sheet_verdict verdict = 0; verdict < SHEET_VERDICT_COUNT; verdict++) {
        const char *label = get_sheet_verdict_label(verdict);
        if (summary->verdict_counts[verdict])
            fprintf(stream, ", %zu %c%s", summary->verdict_counts[verdict],
                    tolower((unsigned char)label[0]), label + 1);
    }
}

static void print_finding_counts(FILE *stream, const collection_summary *summary)
{
    int printed_count = 0;
    for (int type = 0; type < FINDING_TYPE_COUNT; type++)
        if (summary->finding_counts[type])
            fprintf(stream, "%s%zu %s",
                    printed_count++ ? ", " : "Findings: ", summary->finding_counts[type],
                    get_finding_name((finding_type)type));
    fputs(printed_count          ? "\n"
          : !summary->grid_count ? "Nothing was checked\n"
          : summary->skipped_checks.length || summary->error_count
              ? "The checks that ran found nothing\n"
              : "No findings\n",
          stream);
}

void print_batch_summary(FILE *stream, const collection_summary *summary,
                         const batch_options *options)
{
    if (summary->skipped_checks.length)
        fprintf(stream, "%s\n", summary->skipped_checks.text);
    print_count(stream, summary->page_count, "page", " of ");
    print_count(stream, summary->input_count, "file", ": ");
    if (options->is_marking) {
        print_verdict_counts(stream, summary);
    } else {
        print_count(stream, summary->puzzle_count, "puzzle", ", ");
        fprintf(stream, "%zu solved, ", summary->solved_count);
        print_count(stream, summary->answer_count, "printed answer", "");
    }
    fputs(summary->error_count ? ", " : "\n", stream);
    if (summary->error_count)
        print_count(stream, summary->error_count, "error", "\n");
    if (summary->skipped_file_count)
        print_count(stream, summary->skipped_file_count, "file",
                    " skipped: not an image or a puzzle\n");
    if (summary->corrected_count)
        print_count(stream, summary->corrected_count, "grid", " corrected\n");
    print_finding_counts(stream, summary);
    if (options->is_marking)
        print_path(stream, "Marks", options->output_directory, MARKS_FILE);
    path_buffer booklet_path;
    if (options->has_booklet &&
        !access(join_path(&booklet_path, options->output_directory, BOOKLET_FILE), F_OK))
        print_path(stream, "Booklet", options->output_directory, BOOKLET_FILE);
    print_path(stream, "Report", options->output_directory, REPORT_FILE);
}
