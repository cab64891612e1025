// Reads the captions of the current page.
#ifndef NINE_JOB_CAPTIONS_H
#define NINE_JOB_CAPTIONS_H

#include "core/pipeline/page_result.h"
#include "core/proofread/caption.h"

// Returns false without Tesseract's English model. Captions then come only from a PDF's text layer.
bool reader_has_captions(nine_reader *reader);

// Stores the caption of each grid of a job's current page, which must be an image, in `captions`.
[[nodiscard]] nine_error page_read_captions(nine_reader *reader, grid_caption captions[MAX_GRIDS]);

// Stores the running text around the grid at `grid_index` of `grids` in `text`, which has `size`
// bytes. It may be truncated within a character. The image of page `page_number` must be loaded.
[[nodiscard]] nine_error read_grid_rules_text(nine_reader *reader, int page_number,
                                              const page_result *grids, int grid_index, char *text,
                                              size_t size);

#endif
