// A generative model of notes. It combines a small mark's classification, position and size with
// the note style of its grid. models/stages/notes.py fits its parameters.
#ifndef NINE_RECOGNITION_NOTE_MODEL_H
#define NINE_RECOGNITION_NOTE_MODEL_H

#include "core/puzzle/constraint_set.h"
#include "core/recognition/small_marks.h"

// The contents of notes.f32. Every parameter is positive.
typedef struct {
    float layout_span;     // the fraction of a cell that the digit positions cover
    float min_size_spread; // of the log of the size
    float contrast_spread; // of the log of the contrast
    // The networks are overconfident on unfamiliar marks, so their probabilities are tempered.
    float classifier_exponent, probability_floor;
    // The prior odds of a note for a digit that a given or an entry has already eliminated.
    float eliminated_digit_factor;
    // The likelihood of a spurious mark, by its classification. A fragment of a line, circle or
    // arrow often resembles a 1 or a 7.
    float spurious_one_weight, spurious_seven_weight, spurious_non_digit_weight;
    float spurious_base_weight;
    float clutter_factor;  // multiplies it in a cluttered cell
    float border_factor;   // multiplies it beyond `border_distance`
    float border_distance; // in cells, from the center
} note_parameters;

// How the notes of one grid are laid out. In a positional layout, each digit has a fixed position
// in the cell, arranged like the cells of a box.
typedef struct {
    const note_parameters *parameters;
    const constraint_set *constraints;
    bool is_bottom_up;                 // 1 is in the bottom row, as on a numeric keypad
    float positional_fraction;         // of the marks that are at their digit's position
    float height;                      // the median, in cells; 0 if it is not known
    float aspect_ratios[MAX_SIZE + 1]; // width / height for each digit; 0 if it is not known
    float size_spread; // of the log of the height: small for print, large for handwriting
} note_style;

// Estimates the style from the `marks` of `noted_cells`. The result borrows `parameters` and
// `constraints`.
note_style estimate_note_style(const note_parameters *parameters, const constraint_set *constraints,
                               const cell_marks marks[], cell_set noted_cells);

// Sets the probability that `mark` is a note of each digit, and at index 0 that it is no note. The
// cell's `candidates` affect which digit it is, but not whether it is a digit.
void compute_note_probabilities(const note_style *style, const small_mark *mark,
                                digit_set candidates, bool is_cluttered,
                                float probabilities[MAX_SIZE + 1]);

#endif
