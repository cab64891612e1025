// Saves and loads the plan of a finished run.
#include "apps/batch/plan_file.h"

#include "apps/batch/chunks.h"
#include "apps/batch/output_directory.h"
#include "host/pdf/book.h"

#include <stdlib.h>
#include <string.h>

constexpr int NUMBERS_SIZE = 32;

// An input is saved as a chunk "input" with its numbers, and then one chunk for each string.
static const char *const INPUT_CHUNK_NAMES[INPUT_STRING_COUNT] = {"name", "path", "solved", "stamp",
                                                                  "failure"};

static void add_numbers(output_file *file, const char *name, int first, int second)
{
    char text[NUMBERS_SIZE];
    chunks_add(file, name, text, (size_t)snprintf(text, sizeof text, "%d %d", first, second));
}

nine_error plan_save(const batch_plan *plan, const char *directory, error_info *error)
{
    path_buffer path;
    output_file file;
    nine_error error_code = chunks_create(&file, join_path(&path, directory, PLAN_FILE), error);
    if (error_code)
        return error_code;
    add_numbers(&file, "shard", plan->shard, plan->shard_count);
    chunks_add(&file, "all-sizes", nullptr, 0);
    chunks_add(&file, "pages", plan->pages, strlen(plan->pages));
    if (plan->read_options && *plan->read_options)
        chunks_add(&file, "reading", plan->read_options, strlen(plan->read_options));
    for (size_t i = 0; i < plan->count; i++) {
        batch_input *input = &plan->items[i];
        add_numbers(&file, "input", (int)input->type, input->page_count);
        if (input->skipped_file_count)
            add_numbers(&file, "unread", input->skipped_file_count, 0);
        for (int field = 0; field < INPUT_STRING_COUNT; field++)
            chunks_add(&file, INPUT_CHUNK_NAMES[field], *input_get_string(input, field),
                       strlen(*input_get_string(input, field)));
    }
    for (size_t i = 0; i < plan->skipped_files.count; i++)
        chunks_add(&file, "unrelated", plan->skipped_files.items[i],
                   strlen(plan->skipped_files.items[i]));
    return chunks_finish(&file, NINE_OK, error);
}

static bool load_chunk(batch_plan *plan, const chunk_reader *chunk)
{
    char *first_end;
    int first = (int)strtol(chunk->bytes, &first_end, 10),
        second = (int)strtol(first_end, nullptr, 10);
    if (chunk_has_name(chunk, "shard")) {
        plan->shard = first;
        plan->shard_count = second;
    } else if (chunk_has_name(chunk, "all-sizes")) {
        plan->has_all_sizes = true;
    } else if (chunk_has_name(chunk, "pages")) {
        return replace_string(&plan->pages, "%s", chunk->bytes);
    } else if (chunk_has_name(chunk, "reading")) {
        return replace_string(&plan->read_options, "%s", chunk->bytes);
    } else if (chunk_has_name(chunk, "unrelated")) {
        return plan_add_skipped_file(plan, chunk->bytes);
    } else if (chunk_has_name(chunk, "unread") && plan->count > 0) {
        plan->items[plan->count - 1].skipped_file_count = first;
    } else if (chunk_has_name(chunk, "input")) {
        batch_input *input = plan_add_input(plan);
        if (!input || first < 0 || first > NINE_INPUT_ARCHIVE || second < 1 || second > MAX_PAGES)
            return false;
        input->type = (nine_input)first;
        input->page_count = second;
    }
    for (int field = 0; field < INPUT_STRING_COUNT && plan->count > 0; field++)
        if (chunk_has_name(chunk, INPUT_CHUNK_NAMES[field]))
            return replace_string(input_get_string(&plan->items[plan->count - 1], field), "%s",
                                  chunk->bytes) &&
                   is_safe_relative_path(plan->items[plan->count - 1].copy_name);
    return true;
}

bool plan_load(batch_plan *plan, const char *directory)
{
    *plan = (batch_plan){};
    path_buffer path;
    chunk_reader chunk;
    chunks_open(&chunk, join_path(&path, directory, PLAN_FILE));
    while (chunks_next(&chunk) && load_chunk(plan, &chunk))
        continue;
    return chunks_close(&chunk) && plan->pages && plan->shard >= 1 &&
           plan->shard <= plan->shard_count;
}
