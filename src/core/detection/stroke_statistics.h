// Finds the polarity and the color channel in which a page's thin strokes should be searched for.
#ifndef NINE_DETECTION_STROKE_STATISTICS_H
#define NINE_DETECTION_STROKE_STATISTICS_H

#include "core/base/image.h"

// Returns whether the thin strokes of `gray` are mostly lighter than their background, as in a dark
// theme.
bool is_page_foreground_light(const image_buffer *gray);

// Returns the channel of `page` that shows the most strokes that its luminance hides, such as red
// lines on green, or -1 if there are too few for a grid.
int find_chromatic_channel(const image_buffer *page);

#endif
