// Expands operands into inputs.
#include "apps/batch/input_list.h"

#include "apps/batch/name_counter.h"
#include "apps/batch/output_directory.h"
#include "core/base/hidden_path.h"
#include "core/base/natural_order.h"
#include "host/os/output.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

typedef struct {
    const batch_options *options;
    batch_plan *plan;
    name_counter names; // of the inputs listed so far
    path_buffer working_directory;
} input_lister;

static int compare_entries(const FTSENT **left, const FTSENT **right)
{
    return natural_compare((*left)->fts_name, (*right)->fts_name);
}

static bool is_listed(const input_lister *lister, const char *name)
{
    return name_counter_contains(&lister->names, name);
}

// `copy_name` is the end of `name` from which probe_inputs() derives the copy's name. Returns
// nullptr if out of memory.
static batch_input *add_input(input_lister *lister, const char *name, const char *path,
                              const char *copy_name)
{
    batch_input *input = plan_add_input(lister->plan);
    const char *base = path[0] == '/' ? "" : lister->working_directory.text;
    bool is_added = input && name_counter_add(&lister->names, name) &&
                    replace_string(&input->name, "%s", name) &&
                    replace_string(&input->copy_name, "%s", copy_name) &&
                    replace_string(&input->path, "%s%s%s", base, *base ? "/" : "", path);
    return is_added ? input : nullptr;
}

// An unreadable entry is listed too, so that it gets an error record.
static bool add_tree_entry(input_lister *lister, const FTSENT *entry, size_t copy_name_offset)
{
    int info = entry->fts_info;
    bool is_unreadable = info == FTS_DNR || info == FTS_NS || info == FTS_ERR;
    if ((info != FTS_F && info != FTS_SLNONE && !is_unreadable) ||
        is_listed(lister, entry->fts_path))
        return true;
    batch_input *input =
        add_input(lister, entry->fts_path, entry->fts_path, entry->fts_path + copy_name_offset);
    if (!input)
        return false;
    input->is_from_directory = true;
    return !is_unreadable ||
           replace_string(&input->failure, "cannot be read: %s", strerror(entry->fts_errno));
}

[[nodiscard]] static nine_error add_directory(input_lister *lister, const char *directory,
                                              error_info *error)
{
    size_t copy_name_offset = strlen(directory);
    while (copy_name_offset > 0 && directory[copy_name_offset - 1] == '/')
        copy_name_offset--;
    while (copy_name_offset > 0 && directory[copy_name_offset - 1] != '/')
        copy_name_offset--;
    FTS *tree = fts_open((char *[]){(char *)directory, nullptr}, FTS_LOGICAL | FTS_NOCHDIR,
                         compare_entries);
    if (!tree)
        return set_out_of_memory_error(error);
    bool is_added = true;
    for (FTSENT *entry; is_added && (errno = 0, entry = fts_read(tree));) {
        if (entry->fts_level > 0 &&
            (is_hidden_path(entry->fts_name) || is_batch_output(entry->fts_path)))
            fts_set(tree, entry, FTS_SKIP);
        else
            is_added = add_tree_entry(lister, entry, copy_name_offset);
    }
    is_added = is_added && errno == 0;
    fts_close(tree);
    return is_added ? NINE_OK : set_out_of_memory_error(error);
}

// Copies `source` to `input->path`. Every run rewrites that file, so the stamp is a checksum.
[[nodiscard]] static nine_error copy_stream(FILE *source, batch_input *input, error_info *error)
{
    output_file copy;
    nine_error error_code = output_open(&copy, input->path, error);
    if (error_code)
        return error_code;
    uint8_t buffer[BUFSIZ];
    uLong checksum = 0;
    size_t size = 0;
    for (size_t count;
         !ferror(copy.stream) && (count = fread(buffer, 1, sizeof buffer, source)) > 0;
         size += count) {
        checksum = crc32_z(checksum, buffer, count);
        fwrite(buffer, 1, count, copy.stream);
    }
    bool has_memory = ferror(source)
                          ? replace_string(&input->failure, "cannot be read: %s", strerror(errno))
                          : replace_string(&input->stamp, "%zu %08lx", size, checksum);
    error_code = output_commit(&copy, error);
    return error_code || has_memory ? error_code : set_out_of_memory_error(error);
}

// Adds standard input, a pipe or a puzzle from the command line.
[[nodiscard]] static nine_error add_stream(input_lister *lister, const batch_operand *operand,
                                           error_info *error)
{
    const char *name = operand->text;
    bool is_stdin = strcmp(name, "-") == 0;
    path_buffer copy;
    join_path(&copy, lister->options->output_directory, STATE_DIRECTORY "/input-%zu",
              lister->plan->count + 1);
    batch_input *input = add_input(lister, name, copy.text, is_stdin ? "stdin" : basename(name));
    if (!input)
        return set_out_of_memory_error(error);
    FILE *source = is_stdin             ? stdin
                   : operand->is_puzzle ? fmemopen((char *)name, strlen(name), "r")
                                        : fopen(name, "rbe");
    if (!source)
        return replace_string(&input->failure, "cannot be read: %s", strerror(errno))
                   ? NINE_OK
                   : set_out_of_memory_error(error);
    nine_error error_code = copy_stream(source, input, error);
    if (!is_stdin)
        fclose(source);
    return error_code;
}

// Returns whether the path `name` is an output of this run, or inside one.
static bool is_output_of_run(const input_lister *lister, const char *name)
{
    path_buffer directory, file;
    if (!realpath(lister->options->output_directory, directory.text) || !realpath(name, file.text))
        return false;
    size_t length = strlen(directory.text);
    if (strncmp(file.text, directory.text, length) != 0 || file.text[length] != '/')
        return false;
    *strchrnul(file.text + length + 1, '/') = '\0';
    return is_batch_output(file.text);
}

[[nodiscard]] static nine_error add_operand(input_lister *lister, const batch_operand *operand,
                                            error_info *error)
{
    const char *name = operand->text;
    if (is_listed(lister, name))
        return NINE_OK;
    if (operand->is_puzzle || strcmp(name, "-") == 0)
        return add_stream(lister, operand, error);
    if (is_output_of_run(lister, name)) {
        report_message(lister->options, name, "skipped, because this run writes it");
        return NINE_OK;
    }
    struct stat status;
    bool exists = stat(name, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return add_directory(lister, name, error);
    if (exists && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return add_stream(lister, operand, error);
    return add_input(lister, name, name, basename(name)) ? NINE_OK : set_out_of_memory_error(error);
}

nine_error list_inputs(const batch_options *options, const batch_operand operands[], size_t count,
                       batch_plan *plan, error_info *error)
{
    input_lister lister = {.options = options, .plan = plan};
    if (!getcwd(lister.working_directory.text, sizeof lister.working_directory.text))
        lister.working_directory.text[0] = '\0';
    nine_error error_code = NINE_OK;
    for (size_t i = 0; i < count && !error_code; i++)
        error_code = add_operand(&lister, &operands[i], error);
    name_counter_free(&lister.names);
    return error_code;
}
