// The plan of a run: its inputs, and which of their pages it processes.
#ifndef NINE_APPS_BATCH_PLAN_H
#define NINE_APPS_BATCH_PLAN_H

#include "apps/batch/batch_options.h"

// Part of a ZIP's stamp. Without it, the cached page numbers follow another order of the members.
#define MEMBER_ORDER_TAG " member-order-2"

// It owns its strings, which are never nullptr.
typedef struct {
    char *name;      // the "source" of its records
    char *path;      // absolute
    char *copy_name; // of its solved or marked copy, relative to the copies; "" if it gets none
    char *stamp;     // its size, a space, and time stamps or a checksum
    char *failure;   // why it cannot be opened, or ""
    nine_input type;
    int page_count;         // 1 after a failure; 0 for an unrelated file, which probing removes
    int skipped_file_count; // unrelated members of an archive
    bool is_from_directory; // found in a directory, not named by the user
} batch_input;

constexpr int INPUT_STRING_COUNT = 5;

typedef struct {
    batch_input *items;
    size_t count, capacity;
    struct {
        char **items; // the names of unrelated files in directories
        size_t count, capacity;
    } skipped_files;
    char *pages;        // as in batch_options
    char *read_options; // from format_read_options(); may be nullptr instead of ""
    int shard, shard_count;
    bool has_all_sizes; // set by plan_load(); false for a plan of release 1.1 or earlier
} batch_plan;

typedef struct {
    const batch_input *input;
    int number; // from 1
} page_id;

typedef struct {
    page_id *items;
    size_t count, capacity;
} page_list;

// Appends an input with one page and empty strings. Returns nullptr if out of memory.
batch_input *plan_add_input(batch_plan *plan);

// Appends a copy of `name` to `plan->skipped_files`. Returns false if out of memory.
[[nodiscard]] bool plan_add_skipped_file(batch_plan *plan, const char *name);

// Returns whether `page` is in the plan's shard and page range.
bool plan_includes(const batch_plan *plan, page_id page);

// Lists the included pages in output order. The caller frees `pages->items`, even after a failure.
[[nodiscard]] nine_error plan_list_pages(const batch_plan *plan, page_list *pages,
                                         error_info *error);

void plan_free(batch_plan *plan);
void input_free(batch_input *input);

// Returns the address of a string field; `index` is below INPUT_STRING_COUNT.
char **input_get_string(batch_input *input, int index);

// Returns whether `input` is a PDF, a ZIP or a multi-page TIFF.
bool is_book(const batch_input *input);

// Frees `*text` and sets it to the formatted string. Returns false, and leaves it, if out of
// memory.
[[nodiscard, gnu::format(printf, 2, 3)]] bool replace_string(char **text, const char *format, ...);

#endif
