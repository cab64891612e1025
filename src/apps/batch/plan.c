// Builds a plan, and selects the pages of a shard.
#include "apps/batch/plan.h"

#include "core/base/array.h"
#include "core/proofread/page_range.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

char **input_get_string(batch_input *input, int index)
{
    return (char **[INPUT_STRING_COUNT]){&input->name, &input->path, &input->copy_name,
                                         &input->stamp, &input->failure}[index];
}

bool replace_string(char **text, const char *format, ...)
{
    char *formatted;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    if (length < 0)
        return false;
    free(*text);
    *text = formatted;
    return true;
}

batch_input *plan_add_input(batch_plan *plan)
{
    batch_input *input = ARRAY_APPEND(plan);
    for (int i = 0; input && i < INPUT_STRING_COUNT; i++)
        if (!replace_string(input_get_string(input, i), "%s", ""))
            return nullptr;
    if (input)
        input->page_count = 1;
    return input;
}

bool plan_add_skipped_file(batch_plan *plan, const char *name)
{
    char **item = ARRAY_APPEND(&plan->skipped_files);
    return item && replace_string(item, "%s", name);
}

void input_free(batch_input *input)
{
    for (int i = 0; i < INPUT_STRING_COUNT; i++)
        free(*input_get_string(input, i));
}

void plan_free(batch_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        input_free(&plan->items[i]);
    free(plan->items);
    for (size_t i = 0; i < plan->skipped_files.count; i++)
        free(plan->skipped_files.items[i]);
    free(plan->skipped_files.items);
    free(plan->pages);
    free(plan->read_options);
    *plan = (batch_plan){};
}

bool is_book(const batch_input *input)
{
    return input->type == NINE_INPUT_PDF || input->type == NINE_INPUT_ARCHIVE ||
           (input->type == NINE_INPUT_TIFF && input->page_count > 1);
}

// A page's shard does not depend on other inputs' page counts, so a failed input moves no page.
bool plan_includes(const batch_plan *plan, page_id page)
{
    size_t sequence_number = (size_t)(page.input - plan->items) + (size_t)page.number - 1;
    return (int)(sequence_number % (size_t)plan->shard_count) + 1 == plan->shard &&
           (!is_book(page.input) || *page.input->failure ||
            page_range_includes(plan->pages, page.number));
}

nine_error plan_list_pages(const batch_plan *plan, page_list *pages, error_info *error)
{
    *pages = (page_list){};
    for (size_t i = 0; i < plan->count; i++)
        for (page_id page = {&plan->items[i], 1}; page.number <= page.input->page_count;
             page.number++) {
            if (!plan_includes(plan, page))
                continue;
            page_id *item = ARRAY_APPEND(pages);
            if (!item)
                return set_out_of_memory_error(error);
            *item = page;
        }
    return NINE_OK;
}
