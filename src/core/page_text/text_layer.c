// Splits runs of text into words, and tests whether a word is visible.
#include "core/page_text/text_layer.h"

#include "core/base/array.h"
#include "core/base/clamp.h"
#include "core/geometry/point.h"

constexpr int MIN_VISIBLE_CONTRAST = 48; // gray levels

// The extent of a typical font's box from the baseline, in font sizes.
constexpr float ASCENT = 0.85F;
constexpr float DESCENT = 0.2F;

int get_character_length(const char *text)
{
    int length = 1;
    while (((unsigned char)text[length] & 0xC0) == 0x80)
        length++;
    return length;
}

int count_text_characters(const char *text)
{
    int count = 0;
    for (; *text; text += get_character_length(text))
        count++;
    return count;
}

// `start` and `end` are fractions of the length of `run`.
static void set_word_box(page_word *word, const text_run *run, float start, float end)
{
    const nine_point baseline = point_sub(run->end, run->start);
    const nine_point up =
        point_scale((nine_point){baseline.y, -baseline.x}, run->font_size / point_length(baseline));
    const nine_point first = point_add_scaled(point_lerp(run->start, run->end, start), up, ASCENT);
    const nine_point second = point_add_scaled(point_lerp(run->start, run->end, end), up, -DESCENT);
    word->top_left = (nine_point){fminf(first.x, second.x), fminf(first.y, second.y)};
    word->bottom_right = (nine_point){fmaxf(first.x, second.x), fmaxf(first.y, second.y)};
}

bool word_list_append_run(word_list *words, const text_run *run)
{
    const float run_length = point_length(point_sub(run->end, run->start));
    if (!isnormal(run_length) || !isnormal(run->font_size))
        return true;
    const float character_count = (float)count_text_characters(run->text);
    int index = 0; // of the character at `cursor`
    for (const char *cursor = run->text; *cursor;) {
        const size_t length = strcspn(cursor, " ");
        const int first_index = index;
        const char *start = cursor;
        do {
            cursor += get_character_length(cursor);
            index++;
        } while (cursor < start + length);
        if (length == 0 || length >= sizeof words->items->text)
            continue;
        page_word *word = ARRAY_APPEND(words);
        if (!word)
            return false;
        memcpy(word->text, start, length);
        set_word_box(word, run, (float)first_index / character_count,
                     (float)index / character_count);
    }
    return true;
}

bool has_visible_contrast(const image_buffer *image, nine_point first_corner,
                          nine_point second_corner)
{
    const float width = (float)image->width, height = (float)image->height;
    const int left = (int)clamp(fminf(first_corner.x, second_corner.x), 0, width);
    const int right = (int)clamp(fmaxf(first_corner.x, second_corner.x), 0, width);
    const int top = (int)clamp(fminf(first_corner.y, second_corner.y), 0, height);
    const int bottom = (int)clamp(fmaxf(first_corner.y, second_corner.y), 0, height);
    for (int channel = 0; channel < image->channels; channel++) {
        int minimum = UINT8_MAX, maximum = 0;
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++) {
                const int level = image_get_row(image, y)[x * image->channels + channel];
                minimum = min_int(minimum, level);
                maximum = max_int(maximum, level);
            }
        if (maximum - minimum >= MIN_VISIBLE_CONTRAST)
            return true;
    }
    return false;
}
