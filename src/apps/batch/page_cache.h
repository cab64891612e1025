// The page cache: one chunk file in PAGES_DIRECTORY for each page that was read.
#ifndef NINE_APPS_BATCH_PAGE_CACHE_H
#define NINE_APPS_BATCH_PAGE_CACHE_H

#include "apps/batch/chunks.h"
#include "apps/batch/plan.h"

// The chunk names are part of the stored format.
constexpr char CHUNK_ORIGIN[] = "origin";        // the first chunk: identifies the input and page
constexpr char CHUNK_RECORD[] = "record";        // one line of RESULTS_FILE, without its newline
constexpr char CHUNK_CROP[] = "crop";            // a JPEG of the preceding record's grid
constexpr char CHUNK_APPEARANCE[] = "print";     // of that grid; see encode_appearance()
constexpr char CHUNK_SOLVED_IMAGE[] = "picture"; // the solved copy of an image
constexpr char CHUNK_MARKED_IMAGE[] = "checked"; // its marked copy, under --check
constexpr char CHUNK_SCAN[] = "scan";            // book_page.scan
constexpr char CHUNK_READ_OPTIONS[] = "reading"; // format_read_options(), unless that is empty
constexpr char CHUNK_FAILED[] = "failed";        // the next run reads the page again
constexpr char CHUNK_NO_CAPTIONS[] = "uncaptioned"; // so does a run that has the OCR model
// The page was checked for cut-off grids and invalid symbols, and against its text layer.
constexpr char CHUNK_PRINT_CHECKS[] = "print-checks";

// Only earlier releases wrote these.
constexpr char CHUNK_ANNOTATIONS[] = "marks";      // 1.0: book_page.annotations
constexpr char CHUNK_SKIPPED_GRIDS[] = "left-out"; // 1.1: the count of skipped grids of other sizes

// Starts the cache file of `page` in the output `directory`. End it with chunks_finish().
[[nodiscard]] nine_error page_cache_create(output_file *file, const char *directory, page_id page,
                                           error_info *error);

// Opens the cache file of `page`, and reads past its CHUNK_ORIGIN. It has no chunks if the input
// has changed. A page that another release cached is valid.
void page_cache_open(chunk_reader *reader, const char *directory, page_id page);

// Closes `reader`. Returns `error_code` if it is set, or NINE_ERROR_READ if the file was
// incomplete.
[[nodiscard]] nine_error page_cache_close(chunk_reader *reader, nine_error error_code,
                                          error_info *error);

// Returns a pointer to the input's name within `origin`, the text of a CHUNK_ORIGIN.
const char *get_origin_input_name(const char *origin);

#endif
