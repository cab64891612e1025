// Parses the caption that is printed beside a grid: its number and its difficulty label.
#ifndef NINE_PROOFREAD_CAPTION_H
#define NINE_PROOFREAD_CAPTION_H

#include <stddef.h>
#include <stdint.h>

constexpr int CAPTION_SIZE = 128;
constexpr int LABEL_SIZE = 32;
constexpr int SERIES_SIZE = 16;

// Both strings are UTF-8, and empty if absent.
typedef struct {
    char text[CAPTION_SIZE];
    char label[LABEL_SIZE]; // such as "Medium"; it may be printed apart from `text`
    bool is_exact;          // it comes from a text layer or the user, not from OCR
    bool is_clear;          // OCR recognized it with high confidence
    bool is_repaired;       // repair_caption_sequence() changed `text`
} grid_caption;

typedef struct {
    int number;               // 17 in "No. 17" and in "L-2-17"; 0 if there is none
    int start, end;           // the byte offsets of its digits in the text
    char series[SERIES_SIZE]; // "l2" in "L-2-17", and "3" in "Chapter 3, No. 17"
    bool is_answer;           // the text has a word such as "Solution"
    bool has_keyword;         // the number follows a word such as "Puzzle", "No." or "Solution"
} caption_numbering;

// Finds the puzzle number in `text`, ignoring page numbers, sizes, levels, decimals, dates and
// other counts.
caption_numbering caption_parse_numbering(const char *text);

// Copies a difficulty word, "Level 3", "L-3" or a row of stars from `text` to `label`. Returns
// false, and leaves `label` unchanged, if there is none.
bool caption_parse_label(const char *text, char label[LABEL_SIZE]);

// As caption_parse_label(), for the heading of a page. Running text has no label, and nor has a
// title with several, such as "Easy to Hard".
bool caption_parse_heading(const char *text, char label[LABEL_SIZE]);

// Labels of the same scale are ordered by `rank`, from the easiest. Synonyms have the same rank.
typedef struct {
    enum : uint8_t {
        LABEL_SCALE_NONE,
        LABEL_SCALE_WORDS,
        LABEL_SCALE_LEVELS,
        LABEL_SCALE_STARS
    } scale;
    int rank;
} label_order;

// `label` is a result of caption_parse_label().
label_order caption_get_label_order(const char *label);

// Returns whether `text` is worded like a caption, not like running text. It must be a short phrase
// with a word such as "Puzzle" or "Easy", a short name that may end in a number, or a list item.
bool caption_is_plausible(const char *text);

// Repairs misread or missing texts among `count` consecutive `captions` from their neighbors, as
// in "No. 11", "No. 72", "No. 13". Exact captions are not changed, nor is the number of a
// clear one.
void repair_caption_sequence(grid_caption *const captions[], size_t count);

#endif
