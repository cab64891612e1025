// The marks of labeled 9 x 9 grids and the loss of the note model, for models/stages/notes.py.
#include "library.h"

#include "core/puzzle/board.h"
#include "core/recognition/note_model.h"
#include "core/recognition/small_digits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    digit_set notes[NINE_CELLS], candidates[NINE_CELLS];
    cell_marks marks[NINE_CELLS]; // none in a cell with a digit
} note_sample;

static cell_set get_noted_cells(const note_sample *sample)
{
    cell_set cells = {};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (sample->notes[cell])
            add_cell(&cells, cell);
    return cells;
}

size_t get_note_sample_size(void)
{
    return sizeof(note_sample);
}

// `has_note` is indexed by cell and by digit minus 1. `sample` must be zero-initialized.
void measure_note_sample(const image_buffer *page, const grid_mesh *mesh, const uint8_t digits[],
                         const bool has_note[][CLASSIC_SIZE], note_sample *sample)
{
    static cell_images images;
    digit_board board = {};
    digit_set candidates[MAX_CELLS];
    memcpy(board.digit, digits, NINE_CELLS);
    board_compute_candidates(&classic_constraints, &board, candidates);
    memcpy(sample->candidates, candidates, sizeof sample->candidates);
    for (int cell = 0; cell < NINE_CELLS; cell++)
        for (int digit = 1; digit <= CLASSIC_SIZE; digit++)
            sample->notes[cell] |= digit_to_set(has_note[cell][digit - 1] ? digit : 0);

    image_pyramid pyramid = build_pyramid(page);
    extract_cell_images(&images, &pyramid, mesh);
    magnify_small_digits(&images);
    mark_recognizer *recognizer =
        mark_recognizer_new(get_classifier(), &images, get_noted_cells(sample));
    error_info error;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (!recognizer ||
            (!digits[cell] && recognize_small_marks(recognizer, cell, !sample->notes[cell],
                                                    &sample->marks[cell], &error)))
            abort();
    free(recognizer);
    pyramid_free(&pyramid);
}

// Returns the cross-entropy of the cell's notes. A digit is noted if any mark is a note of it.
static double compute_cell_loss(const note_style *style, const note_sample *sample, int cell)
{
    constexpr double MIN_LIKELIHOOD = 1e-3; // bounds the loss from a mark that was not found
    const cell_marks *marks = &sample->marks[cell];
    float probabilities[MAX_SMALL_MARKS][MAX_SIZE + 1];
    for (int i = 0; i < marks->count; i++)
        compute_note_probabilities(style, &marks->marks[i], sample->candidates[cell],
                                   marks->is_cluttered, probabilities[i]);
    double likelihood = 1;
    for (int digit = 1; marks->count && digit <= CLASSIC_SIZE; digit++) {
        double absent = 1;
        for (int i = 0; i < marks->count; i++)
            absent *= 1 - probabilities[i][digit];
        likelihood *=
            MIN_LIKELIHOOD + (sample->notes[cell] & digit_to_set(digit) ? 1 - absent : absent);
    }
    return -log(likelihood);
}

// Sets the mean loss of the cells of each of `count` samples.
void compute_note_losses(const note_parameters *parameters, const note_sample samples[], int count,
                         double losses[])
{
    for (int i = 0; i < count; i++) {
        const note_style style = estimate_note_style(
            parameters, &classic_constraints, samples[i].marks, get_noted_cells(&samples[i]));
        losses[i] = 0;
        for (int cell = 0; cell < NINE_CELLS; cell++)
            losses[i] += compute_cell_loss(&style, &samples[i], cell) / NINE_CELLS;
    }
}
