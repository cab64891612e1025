// Passes the plan and the chunks of each cached page to a collection.
#include "apps/batch/collection_loader.h"

#include "apps/batch/page_cache.h"
#include "core/report/stored_records.h"

static bool add_inputs(grid_collection *collection, const batch_plan *plan)
{
    collection->page_range = plan->pages;
    collection->shard = plan->shard;
    collection->shard_count = plan->shard_count;
    collection->has_sibling_files = true;
    collection->skipped_files.items = plan->skipped_files.items;
    collection->skipped_files.count = plan->skipped_files.count;
    for (size_t i = 0; i < plan->count; i++) {
        const batch_input *input = &plan->items[i];
        const bool has_copy =
            *input->copy_name && !*input->failure && !(is_book(input) && plan->shard_count > 1);
        if (!collection_add_input(
                collection, (collection_input){.name = input->name,
                                               .copy_name = has_copy ? input->copy_name : nullptr,
                                               .page_count = input->page_count,
                                               .skipped_file_count = input->skipped_file_count,
                                               .is_book = is_book(input),
                                               .is_text = input->type == NINE_INPUT_TEXT,
                                               .has_failed = *input->failure != '\0'}))
            return false;
    }
    return true;
}

[[nodiscard]] static nine_error load_page(run_result *run, page_id page, error_info *error)
{
    grid_collection *collection = &run->collection;
    bool has_memory =
        collection_add_page(collection, (size_t)(page.input - run->plan->items), page.number);
    bool is_outdated = page.input->type != NINE_INPUT_TEXT;
    chunk_reader chunk;
    page_cache_open(&chunk, run->output_directory, page);
    while (has_memory && chunks_next(&chunk)) {
        is_outdated &= !chunk_has_name(&chunk, CHUNK_PRINT_CHECKS);
        if (chunk_has_name(&chunk, CHUNK_APPEARANCE))
            collection_add_appearance(collection, chunk.bytes, chunk.size);
        if (chunk_has_name(&chunk, CHUNK_RECORD))
            has_memory =
                collection_add_record(collection, json_scan(chunk.bytes, chunk.bytes + chunk.size));
    }
    collection->grids.outdated_page_count += is_outdated && !collection->grids.is_marking;
    return page_cache_close(&chunk, has_memory ? NINE_OK : set_out_of_memory_error(error), error);
}

nine_error load_collection(run_result *run, error_info *error)
{
    nine_error error_code =
        add_inputs(&run->collection, run->plan) ? NINE_OK : set_out_of_memory_error(error);
    for (size_t i = 0; i < run->pages->count && !error_code; i++)
        error_code = load_page(run, run->pages->items[i], error);
    return error_code;
}
