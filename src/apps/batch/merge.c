// Copies the cached pages of all shards into one output directory, and writes its outputs.
#include "apps/batch/batch.h"
#include "apps/batch/corrections_file.h"
#include "apps/batch/manifest.h"
#include "apps/batch/output_directory.h"
#include "apps/batch/outputs.h"
#include "apps/batch/page_cache.h"
#include "apps/batch/page_reader.h"
#include "apps/batch/plan_file.h"
#include "apps/batch/read_options.h"
#include "apps/batch/renumbering.h"
#include "core/base/array.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *directory;
    batch_plan plan;
} shard_run;

// Of the stamps, only the leading size is compared: time stamps differ between machines.
[[nodiscard]] static nine_error compare_plans(const batch_plan *first, const batch_plan *other,
                                              const char *directory, error_info *error)
{
    if (first->shard_count != other->shard_count || first->count != other->count ||
        strcmp(first->pages, other->pages) != 0 ||
        strcmp(get_text_or_empty(first->read_options), get_text_or_empty(other->read_options)) != 0)
        return set_error(error, NINE_ERROR_USAGE,
                         "%s belongs to another run: give every shard the same inputs and options",
                         directory);
    for (size_t i = 0; i < first->count; i++) {
        const batch_input *left = &first->items[i], *right = &other->items[i];
        if (strcmp(left->name, right->name) != 0 || left->page_count != right->page_count ||
            left->type != right->type ||
            !strstr(left->stamp, MEMBER_ORDER_TAG) != !strstr(right->stamp, MEMBER_ORDER_TAG) ||
            strtoll(left->stamp, nullptr, 10) != strtoll(right->stamp, nullptr, 10))
            return set_error(error, NINE_ERROR_USAGE,
                             "the shards disagree about %s: run them again", left->name);
    }
    return NINE_OK;
}

static int compare_shards(const void *left, const void *right)
{
    return ((const shard_run *)left)->plan.shard - ((const shard_run *)right)->plan.shard;
}

[[nodiscard]] static nine_error load_shards(shard_run shards[], size_t count, error_info *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!plan_load(&shards[i].plan, shards[i].directory))
            return set_error(error, NINE_ERROR_READ,
                             "%s contains no finished batch: run that shard again",
                             shards[i].directory);
        nine_error error_code =
            compare_plans(&shards[0].plan, &shards[i].plan, shards[i].directory, error);
        if (error_code)
            return error_code;
    }
    qsort(shards, count, sizeof *shards, compare_shards);
    int shard_count = shards[0].plan.shard_count;
    for (int number = 1; number <= shard_count || (size_t)number <= count; number++) {
        int actual_number =
            (size_t)number <= count ? shards[number - 1].plan.shard : shard_count + 1;
        if (actual_number != number)
            return set_error(error, NINE_ERROR_USAGE,
                             "shard %d of %d is %s: name each shard's directory once",
                             actual_number < number ? actual_number : number, shard_count,
                             actual_number < number ? "named twice" : "missing");
    }
    return NINE_OK;
}

// Appends `target_page` to `stale_pages` if an earlier release skipped some of its grids.
[[nodiscard]] static nine_error copy_page(const char *source, page_id source_page,
                                          const char *target, page_id target_page,
                                          page_list *stale_pages, error_info *error)
{
    output_file copy;
    nine_error error_code = page_cache_create(&copy, target, target_page, error);
    if (error_code)
        return error_code;
    chunk_reader chunk;
    page_cache_open(&chunk, source, source_page);
    bool is_stale = false;
    while (chunks_next(&chunk)) {
        chunks_add(&copy, chunk.name, chunk.bytes, chunk.size);
        is_stale |= chunk_has_name(&chunk, CHUNK_SKIPPED_GRIDS);
    }
    page_id *stale_page = is_stale ? ARRAY_APPEND(stale_pages) : nullptr;
    if (stale_page)
        *stale_page = target_page;
    else if (is_stale)
        error_code = set_out_of_memory_error(error);
    return chunks_finish(&copy, page_cache_close(&chunk, error_code, error), error);
}

[[nodiscard]] static nine_error copy_pages(const batch_options *options, const shard_run *source,
                                           const batch_plan *merged_plan, page_list *stale_pages,
                                           error_info *error)
{
    page_list pages;
    nine_error error_code = plan_list_pages(&source->plan, &pages, error);
    for (size_t i = 0; i < pages.count && !error_code; i++) {
        page_id source_page = pages.items[i];
        page_id target_page = {merged_plan->items + (source_page.input - source->plan.items),
                               source_page.number};
        error_code = *options->stop_flag
                         ? NINE_END
                         : copy_page(source->directory, source_page, options->output_directory,
                                     target_page, stale_pages, error);
    }
    free(pages.items);
    return error_code;
}

// Fills the page cache from the shards. Stale pages are read again, with the shards' options.
[[nodiscard]] static nine_error collect_pages(const batch_options *options,
                                              const shard_run shards[], size_t count,
                                              const batch_plan *merged_plan, error_info *error)
{
    page_list stale_pages = {};
    nine_error error_code = NINE_OK;
    for (size_t i = 0; i < count && !error_code; i++)
        error_code = copy_pages(options, &shards[i], merged_plan, &stale_pages, error);
    const char *rules = read_options_get_rules(merged_plan->read_options);
    batch_options read_options = *options;
    read_options.rules = *rules ? rules : nullptr;
    if (!error_code && stale_pages.count > 0)
        error_code = read_pages(&read_options, &stale_pages, error);
    free(stale_pages.items);
    return error_code;
}

[[nodiscard]] static nine_error merge_shards(const batch_options *options, const shard_run shards[],
                                             const char *const directories[], size_t count,
                                             collection_summary *summary, error_info *error)
{
    int lock_fd;
    nine_error error_code = lock_output_directory(options->output_directory, &lock_fd, error);
    if (error_code)
        return error_code;
    batch_plan merged_plan = shards[0].plan; // borrows the inputs
    merged_plan.shard = merged_plan.shard_count = 1;
    page_list pages;
    batch_corrections corrections = {};
    error_code = plan_list_pages(&merged_plan, &pages, error);
    if (!error_code)
        error_code = corrections_merge(options, directories, count, error);
    if (!error_code)
        error_code = prepare_outputs(options, &corrections, error);
    for (size_t i = 0; i <= count && !error_code; i++)
        error_code = renumbering_detect(options->output_directory,
                                        i < count ? directories[i] : options->output_directory,
                                        &corrections, error);
    if (!error_code)
        error_code = manifest_remove_outputs(options, &merged_plan, error);
    if (!error_code)
        error_code = collect_pages(options, shards, count, &merged_plan, error);
    if (!error_code)
        error_code = write_outputs(options, &merged_plan, &pages, &corrections, summary, error);
    corrections_free(&corrections.list);
    free(pages.items);
    close(lock_fd);
    return error_code;
}

nine_error batch_merge(const batch_options *options, const char *const shard_directories[],
                       size_t count, collection_summary *summary, error_info *error)
{
    shard_run *shards = calloc(count, sizeof *shards);
    if (!shards)
        return set_out_of_memory_error(error);
    for (size_t i = 0; i < count; i++)
        shards[i].directory = shard_directories[i];
    nine_error error_code = load_shards(shards, count, error);
    if (!error_code)
        error_code = merge_shards(options, shards, shard_directories, count, summary, error);
    for (size_t i = 0; i < count; i++)
        plan_free(&shards[i].plan);
    free(shards);
    return error_code;
}
