// Finds the grids of a page, and adds the evidence that needs all of them.
#include "core/pipeline/page.h"

#include "core/pipeline/grid_search.h"
#include "core/pipeline/reading_order.h"
#include "core/pipeline/samurai_assembly.h"

constexpr int MIN_IMAGE_SIDE = 45; // pixels, or five per cell

static void fetch_form_values(const document_evidence *document, page_result *page)
{
    for (int i = 0, first_index; document->read_form && i < page->count;) {
        bool has_values = false;
        for (const int end = i + page_find_puzzle(page, i, &first_index); i < end; i++) {
            form_observation *form = &page->grids[i]->observation.form;
            document->read_form(document->context, &page->grids[i]->result, form);
            has_values |= has_any_cell(form->filled_cells);
        }
        if (has_values)
            page_infer_puzzle(page, first_index);
    }
}

// Captions are slow to recognize, so they are read only if a grid requests them.
[[nodiscard]] static nine_error fetch_caption_rules(const document_evidence *document,
                                                    page_result *page, error_info *error)
{
    unsigned requested_flags = 0;
    for (int i = 0; i < page->count; i++)
        requested_flags |= page->grids[i]->result.request.caption_rule_flags;
    if (!requested_flags || !document->read_caption_rules)
        return NINE_OK;
    unsigned named_flags[MAX_GRIDS];
    const nine_error error_code =
        document->read_caption_rules(document->context, page, named_flags, error);
    for (int i = 0; i < page->count && !error_code; i++) {
        context_observation *context = &page->grids[i]->observation.context;
        context->caption_rule_flags =
            named_flags[i] & page->grids[i]->result.request.caption_rule_flags;
        if (context->caption_rule_flags)
            page_infer_puzzle(page, i);
    }
    return error_code;
}

nine_error process_page(const image_buffer *image, const page_options *options, page_result *page,
                        error_info *error)
{
    page_result_free(page);
    page->defect = DEFECT_TOO_SMALL;
    page->cut_off_count = 0;
    if (image->width < MIN_IMAGE_SIDE || image->height < MIN_IMAGE_SIDE)
        return NINE_OK;
    image_pyramid pyramid;
    nine_error error_code = pyramid_build(&pyramid, image, error);
    if (error_code)
        return error_code;
    notify_observer(options->observer, "gray",
                    options->observer->needs_images ? &pyramid.levels[0] : nullptr);
    error_code = find_grids(&pyramid, options, page, error);
    pyramid_free(&pyramid);
    if (error_code)
        return error_code;

    sort_in_reading_order(page, image);
    if (is_samurai_allowed(options)) {
        join_samurais(page);
        observe_samurai_neighbors(page);
    }
    notify_observer(options->observer, "find", nullptr);
    fetch_form_values(&options->document, page);
    return fetch_caption_rules(&options->document, page, error);
}
