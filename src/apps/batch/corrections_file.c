// Loads, stores and merges corrections files.
#include "apps/batch/corrections_file.h"

#include "apps/batch/output_directory.h"
#include "apps/batch/plan.h"
#include "core/base/utf8.h"
#include "host/os/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Returns whether the line that starts at `line` is ALL_SIZES_LINE.
static bool is_all_sizes_line(const char *line)
{
    const size_t length = strlen(ALL_SIZES_LINE);
    return strncasecmp(line, ALL_SIZES_LINE, length) == 0 &&
           strspn(line + length, " \t") == strcspn(line + length, "\r\n");
}

// Returns the number of the first ALL_SIZES_LINE in `text`, from 1, or 0 if there is none.
static int find_all_sizes_line(const char *text)
{
    for (int number = 1; *text; number++) {
        text = utf8_skip_byte_order_mark(text);
        if (is_all_sizes_line(text))
            return number;
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
    }
    return 0;
}

// Sets `*text`, which the caller frees. Rejects a file with a zero byte, such as one in UTF-16.
[[nodiscard]] static nine_error read_text_file(const char *path, char **text, error_info *error)
{
    FILE *file = fopen(path, "rbe");
    size_t capacity = 0;
    *text = nullptr;
    const ssize_t size = file ? getdelim(text, &capacity, '\0', file) : -1;
    nine_error error_code = NINE_OK;
    if (!file || (size < 0 && !feof(file)))
        error_code =
            set_error(error, NINE_ERROR_USAGE, "%.150s cannot be read: %s", path, strerror(errno));
    else if (size > 0 && strlen(*text) < (size_t)size)
        error_code =
            set_error(error, NINE_ERROR_USAGE, "%.150s is not plain text: save it as UTF-8", path);
    else if (size <= 0 && !replace_string(text, "%s", ""))
        error_code = set_out_of_memory_error(error);
    if (file)
        fclose(file);
    return error_code;
}

// Writes `text` to `stored_path`. The previous content goes to OLD_CORRECTIONS_FILE unless `text`
// includes it, since the user may have written it by hand.
[[nodiscard]] static nine_error store_corrections(const batch_options *options,
                                                  const char *stored_path, const char *text,
                                                  error_info *error)
{
    char *old_text = nullptr;
    path_buffer old_path;
    nine_error error_code =
        access(stored_path, F_OK) == 0 ? read_text_file(stored_path, &old_text, error) : NINE_OK;
    if (!error_code && old_text && !strstr(text, old_text)) {
        error_code =
            output_write(join_path(&old_path, options->output_directory, OLD_CORRECTIONS_FILE),
                         old_text, strlen(old_text), error);
        report_message(options, old_path.text, "contains the previous corrections");
    }
    free(old_text);
    return error_code ? error_code : output_write(stored_path, text, strlen(text), error);
}

nine_error corrections_load(const batch_options *options, batch_corrections *corrections,
                            error_info *error)
{
    path_buffer stored_path;
    join_path(&stored_path, options->output_directory, CORRECTIONS_FILE);
    if (!options->corrections && access(stored_path.text, F_OK) != 0)
        return NINE_OK;
    char *text;
    nine_error error_code = read_text_file(
        options->corrections ? options->corrections : stored_path.text, &text, error);
    if (!error_code)
        error_code = corrections_parse(&corrections->list, text, error);
    if (!error_code)
        corrections->all_sizes_line = find_all_sizes_line(text);
    if (!error_code && options->corrections)
        error_code = store_corrections(options, stored_path.text, text, error);
    free(text);
    return error_code;
}

// Returns whether `text` has a line that equals the `length` bytes at `line`.
static bool has_line(const char *text, const char *line, size_t length)
{
    for (; text && *text; text += strspn(text, "\r\n")) {
        if (strcspn(text, "\r\n") == length && memcmp(text, line, length) == 0)
            return true;
        text += strcspn(text, "\r\n");
    }
    return false;
}

// Appends `text` to `*merged`, from which it first removes the lines that `text` repeats. Later
// lines override earlier ones, so the effect is that of concatenation. Returns false if out of
// memory.
static bool append_corrections(char **merged, const char *text)
{
    size_t length = 0;
    for (const char *line = *merged; *line;) {
        const size_t line_length = strcspn(line, "\r\n");
        const size_t full_length = line_length + strspn(line + line_length, "\r\n");
        if (is_all_sizes_line(line) || !has_line(text, line, line_length)) {
            memmove(*merged + length, line, full_length);
            length += full_length;
        }
        line += full_length;
    }
    const bool needs_newline = *text && text[strlen(text) - 1] != '\n';
    return replace_string(merged, "%.*s%s%s", (int)length, *merged, text,
                          needs_newline ? "\n" : "");
}

// Returns whether the last lines of `text` are `lines`, ignoring a missing final newline.
static bool ends_with_lines(const char *text, const char *lines)
{
    const size_t length = strlen(lines), text_length = strlen(text);
    const size_t end = text_length - (length && text_length && lines[length - 1] != '\n');
    return end >= length && (end == length || text[end - length - 1] == '\n') &&
           memcmp(text + end - length, lines, length) == 0;
}

// Appends the file of `directory`, if it has one and the presence of ALL_SIZES_LINE in it equals
// `is_renumbered`.
[[nodiscard]] static nine_error append_file(char **merged, const char *directory,
                                            bool is_renumbered, error_info *error)
{
    path_buffer path;
    if (access(join_path(&path, directory, CORRECTIONS_FILE), F_OK) != 0)
        return NINE_OK;
    char *text;
    nine_error error_code = read_text_file(path.text, &text, error);
    if (!error_code && (find_all_sizes_line(text) > 0) == is_renumbered &&
        !ends_with_lines(*merged, text) && !append_corrections(merged, text))
        error_code = set_out_of_memory_error(error);
    free(text);
    return error_code;
}

nine_error corrections_merge(const batch_options *options, const char *const directories[],
                             size_t count, error_info *error)
{
    path_buffer path;
    join_path(&path, options->output_directory, CORRECTIONS_FILE);
    if (options->corrections || access(path.text, F_OK) == 0)
        return NINE_OK;
    char *merged = strdup("");
    nine_error error_code = merged ? NINE_OK : set_out_of_memory_error(error);
    // Files without ALL_SIZES_LINE go first, so that another file's does not cover their lines.
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < count && !error_code; i++)
            error_code = append_file(&merged, directories[i], pass == 1, error);
    if (!error_code && *merged)
        error_code = output_write(path.text, merged, strlen(merged), error);
    free(merged);
    return error_code;
}
