// Reads the phrases above a page's grids, and passes their label on to the captions.
#include "core/page_text/page_heading.h"

#include "core/page_text/phrase_ocr.h"

#include <strings.h>

static bool is_numbered_caption(const char *text, const grid_caption captions[], int count)
{
    for (int i = 0; i < count; i++)
        if (!strcmp(text, captions[i].text))
            return caption_parse_numbering(text).number > 0;
    return false;
}

// Returns whether `label` is empty or equals `heading_label`. An empty `heading_label` is set.
static bool merge_label(char heading_label[LABEL_SIZE], const char label[LABEL_SIZE])
{
    if (!heading_label[0])
        memcpy(heading_label, label, LABEL_SIZE);
    return !label[0] || !strcasecmp(heading_label, label);
}

nine_error apply_page_heading(const text_recognizer *recognizer, const caption_page *page,
                              float bottom, grid_caption captions[], error_info *error)
{
    char label[LABEL_SIZE] = "";
    bool lacks_label = false;
    for (int i = 0; i < page->count; i++) {
        if (!merge_label(label, captions[i].label))
            return NINE_OK;
        lacks_label |= !captions[i].label[0];
    }
    if (!lacks_label)
        return NINE_OK;
    grid_margin heading = measure_heading(page, bottom);
    if (!margin_add_words(&heading, &page->text))
        return set_allocation_error(error, 0, "the words of a heading");
    if (heading.count == 0 && recognizer &&
        recognize_margin(recognizer, page->text.image, &heading, error))
        return NINE_ERROR_MEMORY;
    bool has_label = false;
    for (const text_phrase *phrase = heading.phrases; phrase < heading.phrases + heading.count;
         phrase++) {
        char phrase_label[LABEL_SIZE] = "";
        if (phrase->is_legible && !is_numbered_caption(phrase->text, captions, page->count))
            has_label |= caption_parse_heading(phrase->text, phrase_label);
        if (!merge_label(label, phrase_label))
            return NINE_OK;
    }
    for (int i = 0; i < page->count && has_label; i++)
        merge_label(captions[i].label, label);
    return NINE_OK;
}
