/* ninesight: reads, checks and solves Sudoku from pictures, books and text.
 *
 *     nine_reader *reader = nine_reader_new();
 *     const nine_result *result;
 *     if (!nine_open_file(reader, "photo.jpg") && !nine_job_start(reader, NULL))
 *         while (nine_job_next(reader, &result) == NINE_OK)
 *             fputs(result->record, stdout);
 *     nine_reader_free(reader);
 *
 * There are two ways through an open input. A job, at the end of this file, does all that the
 * program can, for puzzles of any size. nine_read_page() and nine_next_grid() give 9 x 9 puzzles
 * as plain structs.
 *
 * The library never prints or exits. A reader belongs to one thread at a time; readers share
 * nothing. Results are structs that the reader owns: later releases may add fields at their ends
 * and values to the enums, so keep pointers to them rather than copies.
 *
 * Cells are numbered from 0, row by row as the puzzle reads upright. Digit 0 is an empty cell.
 */
#ifndef NINESIGHT_H
#define NINESIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NINE_VERSION "1.1.0"
#define NINE_CELLS 81

/* What a call returns. After a failure, nine_message() gives the cause. */
typedef enum nine_error {
    NINE_OK = 0,
    NINE_END,            /* the page has no more grids; not a failure */
    NINE_ERROR_USAGE,    /* a bad argument, or a call out of order */
    NINE_ERROR_READ,     /* the input could not be opened or read */
    NINE_ERROR_FORMAT,   /* the input is of no known type, or damaged */
    NINE_ERROR_PASSWORD, /* a PDF needs a password, or another one */
    NINE_ERROR_LIMIT,    /* the input is too large */
    NINE_ERROR_MEMORY,
    NINE_ERROR_WRITE,
    NINE_ERROR_MISSING, /* a library or program that this input needs is not installed */
    NINE_ERROR_NO_GRID  /* the input has grids, but not the one asked for */
} nine_error;

/* What the clues amount to. */
typedef enum nine_status {
    NINE_SOLVED = 0, /* exactly one solution */
    NINE_CONFLICT,   /* a digit stands twice in a unit or cage, or a full cage misses its sum */
    NINE_NO_SOLUTION,
    NINE_MANY_SOLUTIONS,
    NINE_TOO_HARD /* since 1.1: the search reached its bound, which no classic puzzle does */
} nine_status;

/* What a puzzle has beyond the classic rules. Kinds combine. */
typedef enum nine_rule {
    NINE_RULE_DIAGONAL = 1, /* both long diagonals are units */
    NINE_RULE_HYPER = 2,    /* so are four more boxes */
    NINE_RULE_JIGSAW = 4,   /* regions replace the boxes */
    NINE_RULE_KILLER = 8,   /* a cage's digits differ, and add up to its sum */
    NINE_RULE_SAMURAI = 16  /* it is one of five grids that share their corner boxes */
} nine_rule;

/* What a cell holds. */
typedef enum nine_kind {
    NINE_EMPTY = 0,
    NINE_GIVEN, /* a clue */
    NINE_ENTRY, /* a digit that the player wrote or typed */
    NINE_NOTES  /* pencilled candidates only */
} nine_kind;

/* How the player's entries stand. */
typedef enum nine_verdict {
    NINE_BLANK = 0,  /* there are none */
    NINE_UNFINISHED, /* no mistake so far */
    NINE_CORRECT,
    NINE_MISTAKES
} nine_verdict;

/* In pixels of the picture as a viewer shows it; for a PDF, in points from the top left. */
typedef struct nine_point {
    float x, y;
} nine_point;

/* One 9 x 9 puzzle: read, solved and judged. */
typedef struct nine_grid {
    int64_t number; /* on its page, from 1 */
    int64_t line;   /* where it starts in a text; 0 in a picture */
    nine_status status;
    nine_verdict verdict;
    uint8_t givens[NINE_CELLS];
    uint8_t entries[NINE_CELLS];
    uint8_t solution[NINE_CELLS]; /* all 0 unless the status is NINE_SOLVED */
    bool conflicting[NINE_CELLS]; /* a clue or entry that breaks a rule */
    bool mistaken[NINE_CELLS];    /* a wrong entry; never a doubtful one */
    bool sure;                    /* no cell is doubtful */
    uint8_t rules;                /* since 1.1: the bits of nine_rule; 0 for classic rules */
    const char *symbols[9];       /* the UTF-8 behind digits 1 to 9; all NULL for plain digits */

    /* The rest is zero for a text, but for advice on its rules. */
    bool minor;         /* under half as wide as the largest, or a printed solution beside it */
    bool kinds_unknown; /* entries could not be told from clues, so all stand as clues */
    const char *advice; /* what to try, such as a better picture; else NULL */
    bool doubtful[NINE_CELLS];
    bool repaired[NINE_CELLS];     /* the rules overruled the first reading */
    bool notes[NINE_CELLS];        /* holds only pencilled candidates */
    uint8_t runner_up[NINE_CELLS]; /* the next most likely digit */
    float confidence[NINE_CELLS];  /* the probability of the digit, by sight alone */
    nine_point centres[NINE_CELLS];
    nine_point corners[4]; /* the outer corners of r1c1, r1c9, r9c9 and r9c1 */

    /* Since 1.1, from a text too, which also sets `notes`. */
    uint16_t candidates[NINE_CELLS]; /* the notes, with bit 0 for the digit 1; 0 if unreadable */
    bool doubtful_notes[NINE_CELLS]; /* they may be misread */

    /* Since 1.1, and zero unless `rules` is set. */
    uint8_t regions[NINE_CELLS];        /* a cell's box or jigsaw region, from 1 */
    uint8_t cages[NINE_CELLS];          /* its cage, from 1; 0 for none */
    uint8_t sums[NINE_CELLS];           /* the sum of that cage */
    int part;                           /* which grid of a samurai it is, from 1 in reading order */
    uint8_t part_givens[5][NINE_CELLS]; /* the clues of all five */
} nine_grid;

/* The page that was read last. A text is one page. */
typedef struct nine_page {
    int number; /* from 1 */
    bool is_picture;
    int grid_count;      /* 0 for a text, whose grids are not known in advance */
    int largest_grid;    /* its number, but a puzzle's before a solution's; 1 for a text */
    float width, height; /* in the units of nine_point; 0 for a text */
    const char *warning; /* such as that the file is cut short; else NULL */
    const char *advice;  /* what to try if it has no grid, or one was passed over; else NULL */
    const char *member;  /* in a ZIP, the file that it comes from; else NULL */
} nine_page;

/* Pixels of 8 bits a channel, rows from the top. */
typedef struct nine_pixels {
    const uint8_t *data;
    int width, height;
    int channels;  /* 1 for gray, 3 for RGB, 4 for RGB and an ignored byte */
    size_t stride; /* bytes from one row to the next; 0 if the rows have no padding */
} nine_pixels;

typedef struct nine_reader nine_reader;

/* The version of the library in use, to compare with NINE_VERSION. */
const char *nine_version(void);

/* Returns NULL if memory is short. Reuse a reader: its first picture loads the models. */
nine_reader *nine_reader_new(void);

/* Frees the reader and every result that it gave. Accepts NULL. */
void nine_reader_free(nine_reader *reader);

/* The cause of the last failure, in English and without the input's name. */
const char *nine_message(const nine_reader *reader);

/* Sets the password for the PDFs opened from now on, or with NULL clears it. It is copied. */
nine_error nine_set_password(nine_reader *reader, const char *password);

/* Called as each stage of the work ends. The names of stages may change between releases.
 * `picture` lasts for the call; it is NULL unless pictures are wanted and the stage has one. */
typedef void nine_stage_callback(void *context, const char *stage, const nine_pixels *picture);

void nine_set_stage_callback(nine_reader *reader, nine_stage_callback *callback, void *context,
                             bool wants_pictures);

/* Each of these opens an input and closes the one before. The type is told from the bytes.
 * A descriptor, which may be a pipe, stays the caller's to close. It and `bytes` must last until
 * the input is closed. Pixels are copied. */
nine_error nine_open_file(nine_reader *reader, const char *path);
nine_error nine_open_descriptor(nine_reader *reader, int descriptor);
nine_error nine_open_memory(nine_reader *reader, const void *bytes, size_t size);
nine_error nine_open_pixels(nine_reader *reader, const nine_pixels *pixels);

/* Opens the next frame of a video. Its page has one grid or none: the one nearest the middle, which
 * is then followed from frame to frame, in a fraction of the time that reading takes. What the
 * frames show is added up. A grid is sure once three agree, and until then its `advice`, or the
 * page's, says what to do with the camera. Another puzzle starts afresh, and so does a frame after
 * nine_close() or an input of another kind. */
nine_error nine_open_frame(nine_reader *reader, const nine_pixels *pixels);

/* Closes the input and frees its pixels, results and drawing. Settings and models stay. */
void nine_close(nine_reader *reader);

/* 0 if no input is open. */
int nine_page_count(const nine_reader *reader);

typedef enum nine_input {
    NINE_INPUT_TEXT = 0, /* of no picture format; reading it shows whether it is text at all */
    NINE_INPUT_PICTURE,
    NINE_INPUT_TIFF,
    NINE_INPUT_PDF,
    NINE_INPUT_ARCHIVE /* a ZIP or CBZ, whose pictures and documents are its pages */
} nine_input;

/* What the open input is; and what a file is that begins with these bytes, of which 1,024 do. */
nine_input nine_input_kind(const nine_reader *reader);
nine_input nine_sniff(const void *head, size_t size);

/* Reads a page, counted from 1. A failure leaves the other pages readable. A text can be read only
 * once. */
nine_error nine_read_page(nine_reader *reader, int number);

/* NULL unless the last nine_read_page() succeeded. */
const nine_page *nine_current_page(const nine_reader *reader);

/* Gives the page's next 9 x 9 grid in reading order, or NINE_END. Other sizes are passed over, as
 * the page's `advice` then says. The grids of a picture last until another page is read; a text is
 * streamed, so its grid lasts until the next call. A malformed puzzle gives an error and takes up a
 * number, and the next call goes on after it. */
nine_error nine_next_grid(nine_reader *reader, const nine_grid **grid);

/* Overrides a cell of a grid that the reader gave, which is then decided, solved and judged anew.
 * Digit 0 empties the cell. `kind` is NINE_GIVEN or NINE_ENTRY, or NINE_EMPTY to keep the kind
 * that the cell was read as, in which case an empty cell becomes a clue. In a samurai, the other
 * four grids change with it; in a text, those given so far. */
nine_error nine_fix(nine_reader *reader, const nine_grid *grid, int cell, int digit,
                    nine_kind kind);

/* A digit in a cell. */
typedef struct nine_candidate {
    uint8_t cell, digit;
} nine_candidate;

/* One step towards the solution. `where`, `technique` and `text` give away more and more. */
typedef struct nine_step {
    const char *where; /* a sentence: where to look */
    const char
        *technique;   /* such as "hidden single"; also "mistake", "missing candidate" and "guess" */
    const char *text; /* the reasoning and the move, in sentences */
    double rating;    /* on the Sudoku Explainer scale; 0 for the first two of those */
    int place_count, eliminate_count, pattern_count;
    const nine_candidate *place;
    const nine_candidate *eliminate; /* candidates ruled out; for a mistake, the wrong entry */
    const nine_candidate *pattern;   /* candidates that the reasoning rests on */
    bool region[NINE_CELLS];         /* the cells that `where` speaks of */
    const char *lines;               /* since 1.1: `text`, with a line for each link of a chain */
    const char *eureka;              /* the chain in Eureka notation; else NULL */
} nine_step;

typedef struct nine_steps nine_steps;

/* Starts from the player's entries and notes. It copies what it needs of the grid. Returns NULL if
 * memory is short. */
nine_steps *nine_steps_new(const nine_grid *grid);

/* Gives the mistakes first, and then always the easiest step, so the first is the hint. Returns
 * NULL when the grid is full, and at once unless its status is NINE_SOLVED. A step lasts until the
 * next call. */
const nine_step *nine_steps_next(nine_steps *steps);

/* Accepts NULL. */
void nine_steps_free(nine_steps *steps);

/* The hardest step that the clues need, on the Sudoku Explainer scale: from 1.0, to 10.0 where no
 * technique is enough. 0 if the status is not NINE_SOLVED, the clues fill the grid, or its rules
 * are not classic. */
double nine_rate(const nine_grid *grid);

/* A word for a rating, from "easy" to "extreme". The string is a constant. */
const char *nine_rating_word(double rating);

/* What to draw. Doubtful and conflicting cells are marked in every style. */
typedef enum nine_style {
    NINE_DRAW_SOLUTION = 0, /* the missing digits, and a correction beside each wrong entry */
    NINE_DRAW_CHECK,        /* marks on right and wrong entries, and no digits */
    NINE_DRAW_REVEAL,       /* both of those */
    NINE_DRAW_CONFLICTS     /* nothing more */
} nine_style;

typedef enum nine_format {
    NINE_FORMAT_AUTO = 0, /* by the file's name; in memory, JPEG for a photo and PNG if clean */
    NINE_FORMAT_JPEG,
    NINE_FORMAT_PNG,
    NINE_FORMAT_PDF /* a PDF or TIFF whole, with the marks on its pages; anything else as one page
                     */
} nine_format;

/* NINE_FORMAT_AUTO if the name ends in none of .jpg, .jpeg, .png and .pdf. */
nine_format nine_format_of_name(const char *path);

/* Zero, or a NULL pointer, means the defaults. */
typedef struct nine_draw_options {
    nine_style style;
    nine_format format;
    int grid;         /* the number of the one grid to draw; 0 for all */
    bool clean;       /* fresh, straight grids instead of the picture; a text always gets those */
    int reserved[12]; /* for later releases: leave it zero */
} nine_draw_options;

/* Draws the current page; for a text, the grids given so far, which may be at most 48. The file
 * appears whole or not at all, holds no metadata, and is refused if it is the input. */
nine_error nine_draw_file(nine_reader *reader, const nine_draw_options *options, const char *path);

/* The same into a buffer of the reader's, which lasts until the next drawing or input. */
nine_error nine_draw_memory(nine_reader *reader, const nine_draw_options *options,
                            const void **bytes, size_t *size);

/* What a job is to do. Its options have the names and values of the program's:
 *
 *     command     solve (the default), check, read, validate, hint, explain or rate
 *     source      the input's name, for the records
 *     page, grid  only that page; only that grid of each page
 *     any-size    true by default; false passes over all but 9 x 9 puzzles, and auto does so only
 *                 if grid, fix or corrections is given
 *     rules       classic, or a list such as jigsaw,diagonal, in the place of what is seen
 *     fix         such as r3c4=7,r3c5=2:entry,r1c1=15:sum,r1c1-r1c2=wall; each use adds to the list
 *     corrections lines such as "page 7, grid 2: r3c4=7", as in batch's file; each use adds
 *     count       count the solutions, up to so many
 *     level, skip, candidates    as for hint
 *     captions    add each grid's printed title
 *     findings    proof-read the input as a whole, after its last page
 *     records     false leaves them out, which is quicker
 *     style       solution, check, reveal, conflicts, hint, or plain for the page as it was read;
 *                 by default, the command's own
 *     clean       draw fresh, straight grids; as a pdf, a booklet of all the puzzles
 *     per-page, paper    for a booklet: from 1 to 12 puzzles a page; a4 or letter
 *     output      jpeg, png or pdf; a pdf must be asked for before the job reads a page
 *
 * A switch takes true or false. A request belongs to no reader, and may serve many at once. */
typedef struct nine_request nine_request;

/* Returns NULL if memory is short. */
nine_request *nine_request_new(void);
void nine_request_free(nine_request *request); /* accepts NULL */

/* The value is copied. After a failure the request is as before, and the message names the cause.
 */
nine_error nine_request_set(nine_request *request, const char *option, const char *value);
const char *nine_request_message(const nine_request *request);

/* One puzzle of any size and rules. Its record has all that is known of it. */
typedef struct nine_puzzle nine_puzzle;

typedef enum nine_layer {
    NINE_LAYER_GIVENS = 0,
    NINE_LAYER_ENTRIES,
    NINE_LAYER_SOLUTION
} nine_layer;

int nine_puzzle_size(const nine_puzzle *puzzle); /* cells in a row */
nine_status nine_puzzle_status(const nine_puzzle *puzzle);
nine_verdict nine_puzzle_verdict(const nine_puzzle *puzzle);
bool nine_puzzle_is_sure(const nine_puzzle *puzzle);

/* From 1 to the size; 0 if the cell is empty in that layer, or there is no such cell. */
int nine_puzzle_digit(const nine_puzzle *puzzle, nine_layer layer, int cell);

typedef enum nine_result_kind {
    NINE_RESULT_PUZZLE = 0,
    NINE_RESULT_NO_GRID,  /* the page has none; or in a text, one of an unwanted size */
    NINE_RESULT_ERROR,    /* an unreadable page or a malformed puzzle; the job goes on after it */
    NINE_RESULT_PAGE_END, /* follows the results of each page, which can then be drawn */
    NINE_RESULT_FINDING,
    NINE_RESULT_UNCHECKED /* after the findings: something that could not be checked */
} nine_result_kind;

/* It lasts, with all that it points to, until the next. */
typedef struct nine_result {
    nine_result_kind kind;
    int page;
    int64_t grid;
    const char *record;        /* a line of JSON with its newline; "" at a page's end */
    const nine_puzzle *puzzle; /* NULL but for NINE_RESULT_PUZZLE */
    nine_error error;          /* for NINE_RESULT_ERROR, whose cause nine_message() gives */
    bool last;                 /* for NINE_RESULT_PAGE_END: no page follows */
} nine_result;

/* Starts a job on the open input, and ends any before it. NULL asks for the defaults. The request
 * must stay as it is until the job ends, which closing the input also does. */
nine_error nine_job_start(nine_reader *reader, const nine_request *request);

/* Gives the next result, or NINE_END. A failure here ends the job: NINE_ERROR_NO_GRID, a fix of a
 * cell or digit that its grid lacks, or a lack of memory. */
nine_error nine_job_next(nine_reader *reader, const nine_result **result);

/* These draw as nine_draw_file() and nine_draw_memory() do. A picture shows the page of the latest
 * result, or else the first, and a PDF every page. Either first passes over the results that it
 * needs, and fails at an error among them; but a solved book keeps a damaged page as it is. */
nine_error nine_job_draw_file(nine_reader *reader, const char *path);
nine_error nine_job_draw_memory(nine_reader *reader, const void **bytes, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
