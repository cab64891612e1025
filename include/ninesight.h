// ninesight: reads, checks and solves Sudoku from images, books and text.
//
//     nine_reader *reader = nine_reader_new();
//     const nine_result *result;
//     if (!nine_open_file(reader, "photo.jpg") && !nine_job_start(reader, NULL))
//         while (nine_job_next(reader, &result) == NINE_OK)
//             fputs(result->record, stdout);
//     nine_reader_free(reader);
//
// Create a reader, open an input, and then use one of two interfaces:
//
//   - A job (the last section of this file) does everything that the ninesight program does, for
//     puzzles of any size, and returns JSON records.
//   - nine_read_page() and nine_next_grid() return 9 x 9 puzzles as plain structs.
//
// Conventions
//
//   - A function that returns nine_error returns NINE_OK, which is 0, on success. After a failure,
//     nine_message() describes the cause. The library never prints and never exits.
//   - Pointer arguments must not be NULL unless a function says otherwise. Strings are UTF-8.
//   - The reader owns the structs and strings that it returns. Later releases may append members to
//     these structs and values to the enums, so keep pointers to them instead of copies.
//   - A reader may be used by one thread at a time. Different readers share no state.
//   - Cells are indexed from 0, row by row, with the puzzle upright. Pages and grids are numbered
//     from 1. The digit 0 means an empty cell.
//   - A given is a digit that is printed as part of the puzzle. An entry is one that the player
//     added.
//
// This header is valid C11 and C++.
#ifndef NINESIGHT_H
#define NINESIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The version of this header. nine_version() returns that of the library.
#define NINE_VERSION "1.1.0"

// The number of cells in a nine_grid.
#define NINE_CELLS 81

// ---- Types ----

// The outcome of a call.
typedef enum nine_error {
    NINE_OK = 0,
    NINE_END,            // an iteration has no more items; this is not a failure
    NINE_ERROR_USAGE,    // an argument is invalid, or the call is out of order
    NINE_ERROR_READ,     // the input could not be opened or read
    NINE_ERROR_FORMAT,   // the input is corrupt, or its type is not supported
    NINE_ERROR_PASSWORD, // the password of a PDF or ZIP is missing or wrong
    NINE_ERROR_LIMIT,    // the input exceeds a size limit
    NINE_ERROR_MEMORY,   // an allocation failed
    NINE_ERROR_WRITE,    // the output could not be written
    NINE_ERROR_MISSING,  // a library or program that this input requires is not installed
    NINE_ERROR_NO_GRID   // the input has grids, but not the requested one
} nine_error;

// The result of solving a puzzle's givens. Entries do not affect it.
typedef enum nine_status {
    NINE_SOLVED = 0,     // there is exactly one solution
    NINE_CONFLICT,       // the givens violate a rule, as when a digit repeats in a unit
    NINE_NO_SOLUTION,    // no rule is violated, but the grid cannot be completed
    NINE_MANY_SOLUTIONS, // there are at least two solutions
    NINE_TOO_HARD        // since 1.1: the search reached its limit; never for classic rules
} nine_status;

// Bit flags for the rules that a puzzle has in addition to the classic ones. They can be combined.
typedef enum nine_rule {
    NINE_RULE_DIAGONAL = 1, // the digits on each main diagonal are distinct
    NINE_RULE_HYPER = 2,    // the digits in each of four additional boxes are distinct
    NINE_RULE_JIGSAW = 4,   // irregular regions replace the boxes
    NINE_RULE_KILLER = 8,   // the digits in a cage are distinct, and add up to its sum
    NINE_RULE_SAMURAI = 16, // the grid is one of five that overlap in their corner boxes
    NINE_RULE_OTHER = 128   // since 1.2: rules that only a job's record states, such as thermo
} nine_rule;

// The class of a cell's content.
typedef enum nine_kind {
    NINE_EMPTY = 0,
    NINE_GIVEN, // a digit that is part of the puzzle
    NINE_ENTRY, // a digit that the player wrote or typed
    NINE_NOTES  // only pencilled candidates
} nine_kind;

// The result of checking the player's entries.
typedef enum nine_verdict {
    NINE_BLANK = 0,  // there are no entries
    NINE_UNFINISHED, // no entry is wrong, but some cells are empty
    NINE_CORRECT,    // the grid is full, and no entry is wrong
    NINE_MISTAKES    // at least one entry is wrong
} nine_verdict;

// A position on a page, from its top left corner. The unit is a pixel of the image in the
// orientation in which a viewer shows it, or for a PDF a point (1/72 inch).
typedef struct nine_point {
    float x, y;
} nine_point;

// One 9 x 9 puzzle, with its solution and the check of its entries. Arrays of NINE_CELLS items are
// indexed by cell.
typedef struct nine_grid {
    int64_t number; // its position in reading order on its page, from 1
    int64_t line;   // the line on which it starts in a text, from 1; 0 for an image
    nine_status status;
    nine_verdict verdict;
    uint8_t givens[NINE_CELLS];
    uint8_t entries[NINE_CELLS];
    uint8_t solution[NINE_CELLS]; // all 0 unless `status` is NINE_SOLVED
    bool conflicting[NINE_CELLS]; // the cell's given or entry violates a rule
    bool mistaken[NINE_CELLS];    // the cell's entry is wrong; never set where `doubtful` is
    bool sure;                    // no cell is `doubtful`
    uint8_t rules;                // since 1.1: nine_rule flags; 0 for classic rules
    const char *symbols[9];       // the printed symbols of digits 1 to 9; all NULL for numerals

    // For a text, this group is zero, except that `advice` may describe a problem with the rules.
    bool minor;         // under half as wide as the largest grid, or a printed answer beside it
    bool kinds_unknown; // entries could not be told from givens, so every digit counts as a given
    const char *advice; // a suggestion for the user, such as to retake the photo; may be NULL
    bool doubtful[NINE_CELLS];     // the cell's reading is uncertain
    bool repaired[NINE_CELLS];     // the rules selected another digit than the most likely one
    bool notes[NINE_CELLS];        // the cell holds only pencilled candidates
    uint8_t runner_up[NINE_CELLS]; // the second most likely digit
    float confidence[NINE_CELLS];  // the digit's probability from the image alone, from 0 to 1
    nine_point centres[NINE_CELLS];
    nine_point corners[4]; // the outer corners of r1c1, r1c9, r9c9 and r9c1

    // Since 1.1. A text can set these, and then also sets `notes`.
    uint16_t candidates[NINE_CELLS]; // the notes, with bit 0 for the digit 1; 0 if unreadable
    bool doubtful_notes[NINE_CELLS]; // the cell's `candidates` are uncertain

    // Since 1.1. These are zero if `rules` is 0.
    uint8_t regions[NINE_CELLS];        // the number of the cell's box or jigsaw region, from 1
    uint8_t cages[NINE_CELLS];          // the number of the cell's cage, from 1; 0 for none
    uint8_t sums[NINE_CELLS];           // the sum of the cell's cage; 0 if it has none
    int part;                           // the grid's position in a samurai, 1 to 5 in reading order
    uint8_t part_givens[5][NINE_CELLS]; // the givens of all five grids of a samurai
} nine_grid;

// The page that was read last. A text counts as one page.
typedef struct nine_page {
    int number;          // from 1
    bool is_picture;     // false for a text
    int grid_count;      // 0 for a text, which is parsed incrementally
    int largest_grid;    // the number of the largest grid, preferring puzzles to answers; text: 1
    float width, height; // in the unit of nine_point; 0 for a text
    const char *warning; // for example, that the file is truncated; may be NULL
    const char *advice;  // a suggestion if no grid was found, or one was skipped; may be NULL
    const char *member;  // the name of the page's file in a ZIP; otherwise NULL
} nine_page;

// An image in memory, with 8 bits per channel and the top row first.
typedef struct nine_pixels {
    const uint8_t *data;
    int width, height; // in pixels
    int channels;      // 1 for gray, 3 for RGB, 4 for RGB followed by an ignored byte
    size_t stride;     // bytes from one row to the next; 0 means `width` * `channels`
} nine_pixels;

// ---- Readers ----

// Holds the models, the open input and the results.
typedef struct nine_reader nine_reader;

// Returns the version of the library as a constant string, in the format of NINE_VERSION.
const char *nine_version(void);

// Creates a reader, or returns NULL if out of memory. Reuse a reader for many inputs, because it
// loads the models for its first image.
nine_reader *nine_reader_new(void);

// Closes the input, and frees `reader` and everything that it returned. `reader` may be NULL.
void nine_reader_free(nine_reader *reader);

// Returns the cause of the reader's latest failure, in English and without the input's name. The
// next failure overwrites the string.
const char *nine_message(const nine_reader *reader);

// Sets the password for each PDF or ZIP that is opened later. `password` is copied, and NULL clears
// it. Fails only with NINE_ERROR_MEMORY.
nine_error nine_set_password(nine_reader *reader, const char *password);

// Called on the reader's thread when a processing stage ends.
//   context  the pointer that was passed to nine_set_stage_callback()
//   stage    the stage's name; the names may change between releases
//   image    the stage's image, valid during the call; NULL if it has none, or none is requested
typedef void nine_stage_callback(void *context, const char *stage, const nine_pixels *image);

// Sets the reader's callback, or removes it if `callback` is NULL. `needs_images` requests the
// stages' images, which take time to produce.
void nine_set_stage_callback(nine_reader *reader, nine_stage_callback *callback, void *context,
                             bool needs_images);

// ---- Inputs ----
//
// Each nine_open_ function first closes the previous input. The type of an input is detected from
// its content, not from its name. After a failure, no input is open.

// Opens the file at `path`.
nine_error nine_open_file(nine_reader *reader, const char *path);

// Opens a file descriptor, which may be a pipe. The caller closes it, after the input is closed.
nine_error nine_open_descriptor(nine_reader *reader, int descriptor);

// Opens the `size` bytes of a file at `bytes`. They are not copied, and must remain valid until the
// input is closed.
nine_error nine_open_memory(nine_reader *reader, const void *bytes, size_t size);

// Opens a copy of `pixels` as an input of one page.
nine_error nine_open_pixels(nine_reader *reader, const nine_pixels *pixels);

// Opens a copy of `pixels` as the next frame of a video. Its page has at most one grid: the one
// nearest to the centre, which is then tracked from frame to frame. Tracking is much faster than
// reading a still image, and the evidence of the frames is accumulated.
//
// The grid becomes `sure` once three frames agree. Until then its `advice`, or that of the page,
// says how to adjust the camera. The evidence is reset by a different puzzle, by nine_close(), and
// by any other nine_open_ function.
nine_error nine_open_frame(nine_reader *reader, const nine_pixels *pixels);

// Closes the input, ends its job, and frees its pixels, results and drawing. The password, the
// callback and the models remain. Does nothing if no input is open.
void nine_close(nine_reader *reader);

// Returns the number of pages of the open input, or 0 if none is open.
int nine_page_count(const nine_reader *reader);

// The type of an input.
typedef enum nine_input {
    NINE_INPUT_TEXT = 0, // none of the types below; reading it fails if it is not text either
    NINE_INPUT_PICTURE,  // a single image
    NINE_INPUT_TIFF,
    NINE_INPUT_PDF,
    NINE_INPUT_ARCHIVE // a ZIP or CBZ, whose images and documents supply its pages
} nine_input;

// Returns the type of the open input.
nine_input nine_input_kind(const nine_reader *reader);

// Returns the type of a file whose first `size` bytes are at `head`. 1,024 bytes are enough.
nine_input nine_sniff(const void *head, size_t size);

// ---- 9 x 9 grids ----

// Reads page `number`, from 1 to nine_page_count(), and makes it the current page. After a failure,
// the other pages can still be read. A text can be read only once each time that it is opened.
nine_error nine_read_page(nine_reader *reader, int number);

// Returns the page that nine_read_page() or a job read last, or NULL if that failed or none was
// read.
const nine_page *nine_current_page(const nine_reader *reader);

// Sets `*grid` to the next 9 x 9 grid of the current page in reading order, or returns NINE_END.
//
// Grids of other sizes are skipped, and the page's `advice` says so; use a job to read them. In an
// image they have no number, and in a text each uses up one. A malformed puzzle in a text returns
// an error and also uses up a number; the next call continues after it.
//
// A grid of an image is valid until another page is read. A grid of a text is valid until the next
// call.
nine_error nine_next_grid(nine_reader *reader, const nine_grid **grid);

// Overrides one cell, and updates `grid` in place: its other uncertain cells, its solution and its
// verdict. In a samurai, the other four grids are updated too; for a text, those returned so far.
//   grid   from nine_next_grid() on the current page
//   cell   from 0 to 80
//   digit  from 1 to 9, or 0 to clear the cell
//   kind   NINE_GIVEN or NINE_ENTRY. NINE_EMPTY keeps the cell's class, or selects NINE_GIVEN if
//          the cell was empty.
// Returns NINE_ERROR_USAGE for any other argument.
nine_error nine_fix(nine_reader *reader, const nine_grid *grid, int cell, int digit,
                    nine_kind kind);

// ---- Hints and ratings ----

// A digit in a cell.
typedef struct nine_candidate {
    uint8_t cell, digit;
} nine_candidate;

// One step towards the solution. `where`, `technique` and `text` reveal increasingly more of it.
typedef struct nine_step {
    const char *where;     // a sentence that says where to look
    const char *technique; // such as "hidden single"; or "mistake", "missing candidate" or "guess"
    const char *text;      // the reasoning and the move, in sentences
    double rating;         // Sudoku Explainer scale; 0 for "mistake" and "missing candidate"
    int place_count, eliminate_count, pattern_count; // the lengths of the three arrays below
    const nine_candidate *place;                     // the digits that the step places
    const nine_candidate *eliminate; // the candidates that it removes; for a mistake, the entry
    const nine_candidate *pattern;   // the candidates on which the reasoning depends
    bool region[NINE_CELLS];         // the cells to which `where` refers
    const char *lines;               // since 1.1: `text`, with one line for each link of a chain
    const char *eureka;              // since 1.1: the chain in Eureka notation; may be NULL
} nine_step;

// An iterator over the steps from a position to the solution.
typedef struct nine_steps nine_steps;

// Creates an iterator that starts at the entries and notes of `grid`, which it copies. Returns NULL
// if out of memory. A `grid` with NINE_RULE_OTHER must be the pointer that nine_next_grid() set.
nine_steps *nine_steps_new(const nine_grid *grid);

// Returns the next step, which is valid until the next call. Mistakes come first, and then always
// the easiest deduction, so the first step is the hint. Returns NULL once the grid is full, and
// immediately if its status is not NINE_SOLVED.
const nine_step *nine_steps_next(nine_steps *steps);

// Frees `steps`, which may be NULL.
void nine_steps_free(nine_steps *steps);

// Returns the rating of the hardest step that the givens of `grid` require, on the Sudoku Explainer
// scale: from 1.0 to 10.0, which means that no technique suffices. Returns 0 if the status is not
// NINE_SOLVED, the givens fill the grid, or the rules are not classic.
double nine_rate(const nine_grid *grid);

// Returns the name of a rating's difficulty, from "easy" to "extreme", as a constant string.
const char *nine_rating_word(double rating);

// ---- Drawing ----

// The annotations to draw. Every style marks uncertain and conflicting cells.
typedef enum nine_style {
    NINE_DRAW_SOLUTION = 0, // the missing digits, and the correct digit beside each wrong entry
    NINE_DRAW_CHECK,        // marks on correct and wrong entries, without digits
    NINE_DRAW_REVEAL,       // both of the above
    NINE_DRAW_CONFLICTS     // no further annotations
} nine_style;

// The file format of a drawing.
typedef enum nine_format {
    NINE_FORMAT_AUTO = 0, // from the file's name; otherwise JPEG for a photo, PNG for clean grids
    NINE_FORMAT_JPEG,
    NINE_FORMAT_PNG,
    NINE_FORMAT_PDF // all pages of a PDF, TIFF or ZIP, annotated; one page for any other input
} nine_format;

// Returns the format for a `path` that ends in .jpg, .jpeg, .png or .pdf, in either letter case.
// Returns NINE_FORMAT_AUTO for any other.
nine_format nine_format_of_name(const char *path);

// Zero is the default of every member.
typedef struct nine_draw_options {
    nine_style style;
    nine_format format;
    int grid;         // the number of the only grid to draw; 0 for all grids
    bool clean;       // draw new, straight grids instead of the page; always done for a text
    int reserved[12]; // for later releases; must be zero
} nine_draw_options;

// Draws the current page to the file at `path`. For a text, it draws the grids returned so far. One
// image holds at most 48 grids. `options` may be NULL for the defaults. The file is written
// atomically and has no metadata. Returns NINE_ERROR_USAGE if `path` is the input.
nine_error nine_draw_file(nine_reader *reader, const nine_draw_options *options, const char *path);

// Draws the same to memory, and sets `*bytes` and `*size`. The reader owns the bytes, which are
// valid until its next drawing or input. After a failure, they are NULL and 0.
nine_error nine_draw_memory(nine_reader *reader, const nine_draw_options *options,
                            const void **bytes, size_t *size);

// Returns a constant warning about the latest drawing, including a job's, or NULL if there is none.
// It says that the input was digitally signed and that the copy is not.
const char *nine_draw_warning(const nine_reader *reader);

// ---- Jobs ----

// The options of a job. A request belongs to no reader, and several jobs may use it at once. Values
// are strings, as on the command line. A boolean is true or false, and false by default.
//
//   command      solve (the default), check, read, validate, hint, explain or rate
//   source       the input's name in the records
//   page         process only this page
//   grid         process only this grid of each page
//   any-size     boolean: a bare board in a text may have another size than 9 x 9, instead of being
//                malformed; auto equals false. Images, records and game ids never need it.
//   rules        classic, or a list such as jigsaw,diagonal; replaces the detected rules
//   add-rules    a list such as anti-knight; adds to the detected rules; cumulative
//   fix          overrides, such as r3c4=7,r3c5=2:entry,r1c1=15:sum,r1c1-r1c4=thermo; cumulative
//   corrections  lines of a corrections file, such as "page 7, grid 2: r3c4=7"; cumulative
//   count        count the solutions, up to this number
//   level        how much a hint reveals, from 1 to 3 (the default)
//   skip         the number of steps to skip before the hint
//   candidates   boolean: add each cell's candidates
//   captions     boolean: add each grid's printed caption
//   shapes       boolean: add "geometry", the shapes that draw the rules
//   format       add "text", the solution for solve and otherwise the puzzle, as line, grid, sdk,
//                json, link, marks, 729, s9b, fpuzzles or sudokupad
//   givens       boolean: omit the entries and notes from "text"
//   findings     boolean: proofread the whole input after its last page
//   records      boolean, true by default: false omits the JSON, which is faster
//   style        solution, check, reveal, conflicts, hint, or plain for the page without
//                annotations; by default, the style of the command
//   clean        boolean: draw new, straight grids; as a PDF, a booklet of all puzzles
//   per-page     puzzles on a booklet's page, from 1 to 12; 4 by default
//   paper        the booklet's paper size: a4 (the default), letter, or a size such as 6x9in
//   output       jpeg, png or pdf; pdf must be set before the job reads a page
typedef struct nine_request nine_request;

// Creates a request with the default options, or returns NULL if out of memory.
nine_request *nine_request_new(void);

// Frees `request`, which may be NULL. No running job may be using it.
void nine_request_free(nine_request *request);

// Sets `option` to a copy of `value`. Returns NINE_ERROR_USAGE for an unknown option or an invalid
// value. After a failure, the options are unchanged.
nine_error nine_request_set(nine_request *request, const char *option, const char *value);

// Returns the cause of the latest failure of nine_request_set().
const char *nine_request_message(const nine_request *request);

// A puzzle of any size and rules. The functions below return its basic properties, and the JSON
// record of its result has all of them.
typedef struct nine_puzzle nine_puzzle;

// Selects one of a puzzle's three boards.
typedef enum nine_layer {
    NINE_LAYER_GIVENS = 0,
    NINE_LAYER_ENTRIES,
    NINE_LAYER_SOLUTION
} nine_layer;

// Returns the number of cells in a row.
int nine_puzzle_size(const nine_puzzle *puzzle);

// These return the same as the members `status`, `verdict` and `sure` of a nine_grid.
nine_status nine_puzzle_status(const nine_puzzle *puzzle);
nine_verdict nine_puzzle_verdict(const nine_puzzle *puzzle);
bool nine_puzzle_is_sure(const nine_puzzle *puzzle);

// Returns the digit of `cell` in `layer`, from 1 to the puzzle's size. Returns 0 if the cell is
// empty in that layer, or is out of range.
int nine_puzzle_digit(const nine_puzzle *puzzle, nine_layer layer, int cell);

// The type of a job's result.
typedef enum nine_result_kind {
    NINE_RESULT_PUZZLE = 0,
    NINE_RESULT_NO_GRID,  // the page has no grid
    NINE_RESULT_ERROR,    // an unreadable page or a malformed puzzle; the job continues after it
    NINE_RESULT_PAGE_END, // follows the results of each page, which can then be drawn
    NINE_RESULT_FINDING,  // a finding of proofreading; these follow the last page
    NINE_RESULT_UNCHECKED // a check that proofreading had to skip; these follow the findings
} nine_result_kind;

// One result of a job. It and everything to which it points are valid until the next result.
typedef struct nine_result {
    nine_result_kind kind;
    int page;                  // from 1
    int64_t grid;              // the grid's number on its page, from 1; 0 if none applies
    const char *record;        // a line of JSON with its newline; "" for NINE_RESULT_PAGE_END
    const nine_puzzle *puzzle; // for NINE_RESULT_PUZZLE; otherwise NULL
    nine_error error;          // for NINE_RESULT_ERROR, whose cause nine_message() returns
    bool last;                 // for NINE_RESULT_PAGE_END: no further page follows
} nine_result;

// Ends any previous job and starts one on the open input. `request` may be NULL for the defaults.
// It must remain valid and unchanged until the job ends, which closing the input also causes.
nine_error nine_job_start(nine_reader *reader, const nine_request *request);

// Sets `*result` to the next result, or returns NINE_END after the last one. Any error ends the
// job:
//   NINE_ERROR_NO_GRID  no page has the grid that the `grid` option selects
//   NINE_ERROR_USAGE    a fix names a cell or digit that its grid does not have
//   NINE_ERROR_MEMORY   an allocation failed
nine_error nine_job_next(nine_reader *reader, const nine_result **result);

// These draw like nine_draw_file() and nine_draw_memory(), with the options of the job. An image
// shows the page of the latest result, or the first page if there is no result yet. A PDF shows
// every page.
//
// Both first advance the job to the end of what they draw, and discard those results. They fail if
// one of the results is an error, except that a solved book keeps a damaged page unchanged.
nine_error nine_job_draw_file(nine_reader *reader, const char *path);
nine_error nine_job_draw_memory(nine_reader *reader, const void **bytes, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
