// Finds the small marks in a cell, such as the digits of its notes, and classifies each one.
#ifndef NINE_RECOGNITION_SMALL_MARKS_H
#define NINE_RECOGNITION_SMALL_MARKS_H

#include "core/recognition/classifier.h"

constexpr int MAX_SMALL_MARKS = 20;

typedef struct {
    nine_point center;       // in cells, from the cell's top left corner
    float width, height;     // in cells
    float relative_contrast; // 1 for the grid's typical mark
    class_probabilities probabilities;
} small_mark;

typedef struct {
    int count;
    small_mark marks[MAX_SMALL_MARKS]; // in no particular order
    bool is_cluttered;                 // there is other foreground, which may hide a mark
} cell_marks;

typedef struct mark_recognizer mark_recognizer;

// Creates a recognizer for marks of the size that is typical in `sample_cells`. `classifier` and
// `images` must outlive it. The caller releases it with free(). Returns nullptr if out of memory.
[[nodiscard]] mark_recognizer *mark_recognizer_new(const cell_classifier *classifier,
                                                   const cell_images *images,
                                                   cell_set sample_cells);

// Sets `marks` to those of `cell`, except for a cage sum. If no typical size was found, or the cell
// has more than MAX_SMALL_MARKS blobs, the result is empty and cluttered. With `skips_clutter`, so
// is that of any cluttered cell. Returns any error of the classifier.
[[nodiscard]] nine_error recognize_small_marks(mark_recognizer *recognizer, int cell,
                                               bool skips_clutter, cell_marks *marks,
                                               error_info *error);

#endif
