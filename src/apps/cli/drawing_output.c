// Implements -o FILE.
#include "apps/cli/drawing_output.h"

#include "apps/cli/terminal.h"
#include "host/os/output.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static bool is_pipe_or_device(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool is_pdf(const drawing_output *output)
{
    return output->path && nine_format_of_name(output->path) == NINE_FORMAT_PDF;
}

exit_status drawing_output_init(drawing_output *output, const arguments *args,
                                nine_request *request)
{
    *output = (drawing_output){.args = args, .path = get_option_value(args, "output")};
    const bool is_clean = has_option(args, "clean");
    if ((has_option(args, "per-page") || has_option(args, "paper")) &&
        !(is_pdf(output) && is_clean))
        return print_usage_error(args, "--per-page and --paper need --clean -o FILE.pdf");
    if (!output->path)
        return is_clean ? print_usage_error(args, "--clean needs -o FILE") : EXIT_OK;
    if (args->input_count > 1)
        return print_usage_error(
            args, "-o takes one input; for several, use: ninesight batch INPUT... -o DIR");
    if (!nine_format_of_name(output->path) && !is_pipe_or_device(output->path))
        return print_usage_error(args, "%s: the output name must end in .jpg or .png, or in .pdf",
                                 output->path);
    if (is_pdf(output))
        nine_request_set(request, "output", "pdf");
    return EXIT_OK;
}

exit_status drawing_output_check_input(const drawing_output *output, const nine_reader *reader,
                                       const char *source)
{
    if (!output->path)
        return EXIT_OK;
    struct stat input;
    if ((strcmp(source, "-") ? stat(source, &input) : fstat(STDIN_FILENO, &input)) == 0 &&
        output_is_file(output->path, &input))
        return print_usage_error(output->args, "%s is the input: give -o another name",
                                 output->path);
    const nine_input type = nine_input_kind(reader);
    if (is_pdf(output) && (type == NINE_INPUT_TEXT || type == NINE_INPUT_PICTURE) &&
        !has_option(output->args, "clean"))
        return print_usage_error(
            output->args,
            "%s: PDF output requires a PDF, TIFF or ZIP as input; use a name that "
            "ends in .jpg or .png, or add --clean for a booklet",
            output->path);
    return EXIT_OK;
}

exit_status drawing_output_end_page(drawing_output *output, nine_reader *reader,
                                    const nine_result *page_end)
{
    if (!output->path || !output->has_undrawn_puzzle || (is_pdf(output) && !page_end->last))
        return EXIT_OK;
    output->has_undrawn_puzzle = false;
    const char *path = output->path;
    char numbered_path[PATH_MAX];
    if (output->drawn_page_count++ > 0 && nine_format_of_name(path)) {
        const char *extension = strrchr(path, '.');
        snprintf(numbered_path, sizeof numbered_path, "%.*s-p%d%s", (int)(extension - path), path,
                 page_end->page, extension);
        path = numbered_path;
    }
    if (nine_job_draw_file(reader, path)) {
        output->path = nullptr; // later pages would repeat the same error
        return print_diagnostic(path, "%s", nine_message(reader));
    }
    if (nine_draw_warning(reader))
        print_diagnostic(path, "warning: %s", nine_draw_warning(reader));
    if (nine_page_count(reader) > 1 && !is_pdf(output))
        print_diagnostic(path, "shows page %d", page_end->page);
    return EXIT_OK;
}
