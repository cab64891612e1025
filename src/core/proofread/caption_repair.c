// Repairs misread captions from the numbers of their neighbors.
#include "core/proofread/caption.h"

#include <stdio.h>
#include <string.h>

constexpr int MAX_MISREAD_CHARACTERS = 2; // in one caption
constexpr int MAX_SKIPPED_NUMBERS = 3;    // in one step of a sequence

// The Levenshtein distance, in bytes.
static int compute_edit_distance(const char *source, const char *target)
{
    int row[CAPTION_SIZE];
    const int length = (int)strlen(target);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *source; source++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int substitution = diagonal + (*source != target[j - 1]);
            const int insertion_or_deletion = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = substitution < insertion_or_deletion ? substitution : insertion_or_deletion;
        }
    }
    return row[length];
}

// Writes `text` to `result` with `step` added to its number, or "" if it has no number.
static void shift_number(const char *text, int step, char result[CAPTION_SIZE])
{
    const caption_numbering numbering = caption_parse_numbering(text);
    result[0] = '\0';
    if (numbering.number && numbering.number + step > 0)
        snprintf(result, CAPTION_SIZE, "%.*s%0*d%s", numbering.start, text,
                 text[numbering.start] == '0' ? numbering.end - numbering.start : 1,
                 numbering.number + step, text + numbering.end);
}

// Predicts the `text` of the caption at `index` from two neighbors. Returns whether they agree.
static bool predict_caption(grid_caption *const captions[], size_t count, size_t index,
                            int first_offset, int second_offset, char text[CAPTION_SIZE])
{
    char other[CAPTION_SIZE];
    if (index + (size_t)first_offset >= count || index + (size_t)second_offset >= count)
        return false;
    shift_number(captions[index + (size_t)first_offset]->text, -first_offset, text);
    shift_number(captions[index + (size_t)second_offset]->text, -second_offset, other);
    return text[0] && !strcmp(text, other);
}

static int get_number_at(grid_caption *const captions[], size_t count, size_t index)
{
    return index < count ? caption_parse_numbering(captions[index]->text).number : 0;
}

// Returns whether the book itself has swapped the caption at `index` with another.
static bool is_swapped(grid_caption *const captions[], size_t count, size_t index,
                       int expected_number)
{
    const int actual_number = get_number_at(captions, count, index);
    return actual_number && actual_number != expected_number &&
           get_number_at(captions, count, index + (size_t)(actual_number - expected_number)) ==
               expected_number;
}

// For neighbors on one `side` only (-1 or 1). The sequence may then also end, skip numbers or
// restart.
static bool is_out_of_sequence(grid_caption *const captions[], size_t count, size_t index, int side,
                               int expected_number)
{
    const int actual_number = get_number_at(captions, count, index),
              opposite_number = get_number_at(captions, count, index - (size_t)side);
    const int skipped_count = side * (expected_number - actual_number);
    return !actual_number ||
           (actual_number != 1 && (skipped_count < 0 || skipped_count > MAX_SKIPPED_NUMBERS) &&
            opposite_number != actual_number - side);
}

static void repair_caption(grid_caption *const captions[], size_t count, size_t index)
{
    static const int neighbor_offsets[][2] = {{-1, 1}, {-1, 2}, {-2, 1}, {-1, -2}, {1, 2}};
    grid_caption *caption = captions[index];
    for (size_t i = 0; i < sizeof neighbor_offsets / sizeof *neighbor_offsets; i++) {
        const int first_offset = neighbor_offsets[i][0], second_offset = neighbor_offsets[i][1];
        char text[CAPTION_SIZE];
        if (!predict_caption(captions, count, index, first_offset, second_offset, text))
            continue;
        const int expected_number = caption_parse_numbering(text).number,
                  actual_number = get_number_at(captions, count, index);
        const int edit_distance = compute_edit_distance(caption->text, text);
        const bool is_wrong =
            first_offset * second_offset < 0
                ? edit_distance <= MAX_MISREAD_CHARACTERS || actual_number != expected_number
                : (caption->text[0] || expected_number == 1) && edit_distance == 1 &&
                      is_out_of_sequence(captions, count, index, first_offset, expected_number);
        const bool is_misprint =
            caption->is_clear && actual_number && actual_number != expected_number;
        if (is_wrong && !is_misprint && edit_distance > 0 &&
            !is_swapped(captions, count, index, expected_number)) {
            memcpy(caption->text, text, strlen(text) + 1);
            caption->is_repaired = true;
        }
        return;
    }
}

void repair_caption_sequence(grid_caption *const captions[], size_t count)
{
    for (size_t index = 0; index < count; index++)
        if (!captions[index]->is_exact)
            repair_caption(captions, count, index);
}
