// Parses the paper size of a booklet.
#ifndef NINE_JOB_PAPER_SIZE_H
#define NINE_JOB_PAPER_SIZE_H

#include "host/pdf/booklet.h"

// Parses "a4", "letter", or a trim size such as "6x9in", "5.5 x 8.5 in" or "152x229mm". On failure,
// returns NINE_ERROR_USAGE and leaves `paper` unchanged.
[[nodiscard]] nine_error parse_paper_size(const char *text, paper_size *paper, error_info *error);

#endif
