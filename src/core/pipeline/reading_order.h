// Sorts the grids of a page in reading order.
#ifndef NINE_PIPELINE_READING_ORDER_H
#define NINE_PIPELINE_READING_ORDER_H

#include "core/pipeline/page_result.h"

// The order is row by row, with the page rotated so that its grids are upright. In a two-page
// spread, the left page precedes the right one.
void sort_in_reading_order(page_result *page, const image_buffer *image);

#endif
