// Converts text on a badge, which is a dark bar, box or disc, to dark text on white.
#ifndef NINE_PAGE_TEXT_BADGE_REMOVAL_H
#define NINE_PAGE_TEXT_BADGE_REMOVAL_H

#include "core/page_text/components.h"

// Makes each badge among the `components` of `gray` white, and each pixel of it dark in proportion
// to its difference from the badge's median. Then updates `components`. Returns false if out of
// memory.
[[nodiscard]] bool remove_badges(image_buffer *gray, component_list *components);

#endif
