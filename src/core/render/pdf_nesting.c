// Counts the q and Q operators of a content stream.
#include "core/render/pdf_nesting.h"

#include "core/render/pdf_tokens.h"

state_nesting measure_state_nesting(const unsigned char *content, size_t size)
{
    state_nesting counts = {};
    for (size_t offset = 0, next_offset; offset < size; offset = next_offset) {
        next_offset = (size_t)(skip_content_token(content + offset, content + size) - content);
        if (next_offset - offset != 1)
            continue;
        if (content[offset] == 'q')
            counts.unmatched_save_count++;
        else if (content[offset] == 'Q' && counts.unmatched_save_count > 0)
            counts.unmatched_save_count--;
        else if (content[offset] == 'Q')
            counts.unmatched_restore_count++;
    }
    return counts;
}
