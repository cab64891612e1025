// Lists of page numbers, such as "3-40,52,60-". The empty list stands for every page.
#ifndef NINE_PROOFREAD_PAGE_RANGE_H
#define NINE_PROOFREAD_PAGE_RANGE_H

// Returns whether `list` is well formed: ranges N, N-M, N- or -M from 1, separated by commas.
bool page_range_is_valid(const char *list);

// Returns whether the valid `list` includes `page`, which counts from 1.
bool page_range_includes(const char *list, int page);

#endif
