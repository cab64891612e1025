// Detects the type and page count of each input, and names its annotated copy.
#include "apps/batch/input_probe.h"

#include "apps/batch/name_counter.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/read_options.h"
#include "apps/batch/worker_pool.h"
#include "job/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int PROBE_SIZE = 64 * 1024; // a text with no puzzle in this many bytes is unrelated
constexpr int MAX_STEM_LENGTH = NAME_MAX - 24; // leaves room for a number and an extension

#define LOSSLESS_EXTENSIONS ".png.gif.bmp.pbm.pgm.ppm.pnm.tif.tiff."
#define KNOWN_EXTENSIONS LOSSLESS_EXTENSIONS "jpg.jpeg.heic.heif.avif.webp.pdf.zip.cbz.sdm.sdk.ss."

typedef struct {
    const batch_options *options;
    batch_plan *plan;
} probe_context;

// Returns a pointer to the extension of `name` if `list` includes it, or else nullptr.
static const char *find_extension(const char *name, const char *list)
{
    const char *dot = strrchr(name, '.');
    char pattern[sizeof ".jpeg."];
    if (!dot || snprintf(pattern, sizeof pattern, "%s.", dot) >= (int)sizeof pattern)
        return nullptr;
    return strcasestr(list, pattern) ? dot : nullptr;
}

// JSON Lines files, such as logs and saved records, mention puzzles but are not collections.
static bool is_json_lines(const uint8_t *head, size_t size)
{
    return size > 0 && head[0] == '{' && memmem(head, size, "}\n{", strlen("}\n{"));
}

// Returns NINE_OK if the `size` bytes at `head` contain a puzzle.
[[nodiscard]] static nine_error find_puzzle(const uint8_t *head, size_t size,
                                            const batch_options *options)
{
    nine_reader *reader = nine_reader_new();
    nine_request *request = nine_request_new();
    nine_error error_code =
        reader && request ? nine_open_memory(reader, head, size) : NINE_ERROR_MEMORY;
    if (!error_code)
        error_code = set_read_options(request, options);
    if (!error_code)
        error_code = nine_job_start(reader, request);
    for (const nine_result *result; !error_code && !(error_code = nine_job_next(reader, &result));)
        if (result->puzzle)
            break;
    nine_reader_free(reader);
    nine_request_free(request);
    return error_code;
}

// The content determines the type. The extension only ensures that a corrupt scan gets an error
// instead of being skipped as unrelated.
[[nodiscard]] static nine_error detect_input_type(batch_input *input, const batch_options *options,
                                                  error_info *error)
{
    uint8_t head[PROBE_SIZE];
    FILE *file = fopen(input->path, "rbe");
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    input->type = nine_sniff(head, size);
    if (!file)
        return NINE_OK; // reading the page reports the cause
    fclose(file);
    if (input->type != NINE_INPUT_TEXT || !input->is_from_directory ||
        find_extension(input->name, KNOWN_EXTENSIONS))
        return NINE_OK;
    nine_error error_code = is_json_lines(head, size) ? NINE_END : find_puzzle(head, size, options);
    input->page_count = error_code ? 0 : 1;
    return error_code == NINE_ERROR_MEMORY ? set_out_of_memory_error(error) : NINE_OK;
}

[[nodiscard]] static nine_error count_pages(batch_input *input, const char *password,
                                            error_info *error)
{
    nine_reader *reader = nine_reader_new();
    bool has_memory = reader && !nine_set_password(reader, password);
    if (has_memory && nine_open_file(reader, input->path))
        has_memory = replace_string(&input->failure, "%s", nine_message(reader));
    else if (has_memory)
        input->page_count = nine_page_count(reader);
    input->skipped_file_count = reader ? reader_get_skipped_file_count(reader) : 0;
    nine_reader_free(reader);
    return has_memory ? NINE_OK : set_out_of_memory_error(error);
}

// The stamp includes the status change time, which unlike the modification time cannot be reset.
static bool set_stamp(batch_input *input)
{
    struct stat status;
    return *input->stamp || stat(input->path, &status) != 0 ||
           replace_string(&input->stamp, "%lld %lld.%09ld %lld.%09ld", (long long)status.st_size,
                          (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                          (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

[[nodiscard]] static nine_error probe_input(void *context, int, size_t index, error_info *error)
{
    const probe_context *probe = context;
    batch_input *input = &probe->plan->items[index];
    if (*input->failure)
        return NINE_OK;
    nine_error error_code = set_stamp(input) ? detect_input_type(input, probe->options, error)
                                             : set_out_of_memory_error(error);
    if (!error_code && input->type != NINE_INPUT_TEXT && input->type != NINE_INPUT_PICTURE)
        error_code = count_pages(input, probe->options->password, error);
    // The page numbers of a ZIP also depend on whether the password opens the PDFs in it.
    if (!error_code && input->type == NINE_INPUT_ARCHIVE &&
        !replace_string(&input->stamp, "%s" MEMBER_ORDER_TAG " %d", input->stamp,
                        input->page_count))
        error_code = set_out_of_memory_error(error);
    // An office document in a directory is detected as a ZIP, but is an unrelated file.
    if (input->type == NINE_INPUT_ARCHIVE && input->is_from_directory && *input->failure &&
        !find_extension(input->name, KNOWN_EXTENSIONS))
        input->page_count = 0;
    return error_code;
}

static bool remove_unrelated_inputs(batch_plan *plan)
{
    bool has_memory = true;
    size_t remaining_count = 0;
    for (size_t i = 0; i < plan->count; i++) {
        if (plan->items[i].page_count > 0) {
            plan->items[remaining_count++] = plan->items[i];
            continue;
        }
        has_memory = has_memory && plan_add_skipped_file(plan, plan->items[i].name);
        input_free(&plan->items[i]);
    }
    plan->count = remaining_count;
    return has_memory;
}

void make_stem(const char *name, path_buffer *stem)
{
    const char *extension = find_extension(name, KNOWN_EXTENSIONS);
    size_t length = 0, component_length = 0;
    for (; *name && name != extension && length + 1 < sizeof stem->text; name++) {
        if ((component_length == 0 && (*name == '.' || *name == '/')) ||
            (component_length >= MAX_STEM_LENGTH && !strchr(name, '/')))
            continue;
        stem->text[length++] = *name;
        component_length = *name == '/' ? 0 : component_length + 1;
    }
    snprintf(stem->text + length, sizeof stem->text - length, "%s",
             component_length ? "" : "unnamed");
}

// `used_names` holds lowercase names, because some file systems ignore case. A name's count is the
// numeric suffix to try next.
static bool assign_copy_name(batch_input *input, name_counter *used_names)
{
    if (input->type == NINE_INPUT_TEXT)
        return replace_string(&input->copy_name, "%s", "");
    const char *extension = is_book(input)                                          ? "pdf"
                            : find_extension(input->copy_name, LOSSLESS_EXTENSIONS) ? "png"
                                                                                    : "jpg";
    path_buffer stem, lowercase_name;
    make_stem(input->copy_name, &stem);
    for (bool has_memory = replace_string(&input->copy_name, "%s.%s", stem.text, extension);
         has_memory;) {
        snprintf(lowercase_name.text, sizeof lowercase_name.text, "%s", input->copy_name);
        for (char *character = lowercase_name.text; *character; character++)
            *character = (char)tolower((unsigned char)*character);
        const size_t use_count = name_counter_add(used_names, lowercase_name.text);
        if (use_count <= 1)
            return use_count == 1;
        has_memory =
            replace_string(&input->copy_name, "%s-%zu.%s", stem.text, use_count, extension);
    }
    return false;
}

nine_error probe_inputs(const batch_options *options, batch_plan *plan, error_info *error)
{
    nine_error error_code =
        run_tasks(options, plan->count, probe_input, &(probe_context){options, plan}, error);
    if (!remove_unrelated_inputs(plan) && !error_code)
        error_code = set_out_of_memory_error(error);
    name_counter used_names = {};
    for (size_t i = 0; i < plan->count && !error_code; i++)
        if (!assign_copy_name(&plan->items[i], &used_names))
            error_code = set_out_of_memory_error(error);
    name_counter_free(&used_names);
    return error_code;
}

nine_error reopen_input(const batch_options *options, const batch_input *input,
                        nine_reader **result, error_info *error)
{
    nine_reader *reader = *result = nine_reader_new();
    if (!reader)
        return set_out_of_memory_error(error);
    struct stat status;
    nine_error error_code = nine_set_password(reader, options->password);
    if (error_code || (error_code = nine_open_file(reader, input->path)))
        return set_error(error, error_code, "%s", nine_message(reader));
    if (stat(input->path, &status) != 0 || status.st_size != strtoll(input->stamp, nullptr, 10) ||
        nine_page_count(reader) != input->page_count)
        return set_error(error, NINE_ERROR_READ,
                         "it has changed since it was read: run batch again");
    return NINE_OK;
}
