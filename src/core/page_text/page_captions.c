// Determines on which side of its grids a page has captions, and selects one phrase for each grid.
#include "core/page_text/page_captions.h"

#include "core/page_text/page_heading.h"
#include "core/page_text/phrase_ocr.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These are distances from the grid, in text heights.
//
// A bare number has no word beside it, and is the page number if it is too far away. Its limit
// applies below the grid, and is doubled on the other sides.
constexpr float MAX_BARE_NUMBER_GAP = 2;
constexpr float MAX_UNNUMBERED_GAP = 3;
constexpr float HALF_VOTE_GAP = 4; // see find_caption_side()

// The four margins of one grid.
typedef struct {
    grid_margin sides[SIDE_COUNT];
} margin_set;

// Returns the distance of `phrase` from the grid, in text heights.
static float get_relative_gap(const grid_margin *margin, const text_phrase *phrase)
{
    return fmaxf(margin_get_gap(margin, &phrase->box), 0) / get_grid_box_height(&phrase->box);
}

static bool may_be_caption(const text_phrase *phrase)
{
    return phrase->is_legible && caption_is_plausible(phrase->text);
}

// Returns the nearest phrase with a puzzle number, or nullptr. One with a keyword such as "Puzzle"
// is preferred to all others, and one with any word to a bare number on the same line.
static const text_phrase *find_numbered_phrase(const grid_margin *margin)
{
    for (int i = 0; i < margin->count; i++)
        if (may_be_caption(&margin->phrases[i]) &&
            caption_parse_numbering(margin->phrases[i].text).has_keyword)
            return &margin->phrases[i];
    const text_phrase *bare_number = nullptr;
    for (const text_phrase *phrase = margin->phrases; phrase < margin->phrases + margin->count;
         phrase++) {
        if (!may_be_caption(phrase) || !caption_parse_numbering(phrase->text).number)
            continue;
        if (count_characters(phrase->text, LETTERS "#") > 0 &&
            (!bare_number ||
             margin_get_gap(margin, &phrase->box) < margin_get_gap(margin, &bare_number->box) +
                                                        get_grid_box_height(&bare_number->box)))
            return phrase;
        if (!bare_number && get_relative_gap(margin, phrase) <=
                                MAX_BARE_NUMBER_GAP * (margin->side == SIDE_BELOW ? 1 : 2))
            bare_number = phrase;
    }
    return bare_number;
}

// Returns the side with the most votes, or SIDE_COUNT if no phrase has a number. Each grid with a
// number on a side votes for it, with more weight if the number is near or has a word. Sets
// `numbered_count` to the number of grids that voted for the result.
static margin_side find_caption_side(const margin_set margins[], int grid_count,
                                     int *numbered_count)
{
    margin_side best_side = SIDE_COUNT;
    float best_votes = 0;
    *numbered_count = 0;
    for (margin_side side = 0; side < SIDE_COUNT; side++) {
        float votes = 0;
        int voter_count = 0;
        for (int i = 0; i < grid_count; i++) {
            const grid_margin *margin = &margins[i].sides[side];
            const text_phrase *phrase = find_numbered_phrase(margin);
            voter_count += phrase != nullptr;
            if (phrase)
                votes += (count_characters(phrase->text, LETTERS "#") ? 1.5F : 1) /
                         (1 + get_relative_gap(margin, phrase) / HALF_VOTE_GAP);
        }
        if (votes > best_votes) {
            best_votes = votes;
            best_side = side;
            *numbered_count = voter_count;
        }
    }
    return best_side;
}

// Except on `caption_side`, a phrase must be less than half as far from this grid as from the next.
static bool belongs_to_grid(const grid_margin *margin, const text_phrase *phrase,
                            margin_side caption_side)
{
    return margin->side == caption_side ||
           2 * margin_get_gap(margin, &phrase->box) < margin_get_neighbor_gap(margin, &phrase->box);
}

// In order of preference: a numbered phrase on `caption_side`, one on another side, the nearest
// phrase on `caption_side`, and a nearby phrase with a word above or below. Returns nullptr if
// there is none.
static const text_phrase *select_phrase(const margin_set *margins, margin_side caption_side)
{
    const grid_margin *preferred =
        &margins->sides[caption_side == SIDE_COUNT ? SIDE_ABOVE : caption_side];
    const text_phrase *numbered = find_numbered_phrase(preferred);
    if (numbered)
        return numbered;
    for (const grid_margin *margin = margins->sides; margin < margins->sides + SIDE_COUNT; margin++)
        if ((numbered = find_numbered_phrase(margin)) &&
            belongs_to_grid(margin, numbered, caption_side))
            return numbered;
    if (caption_side != SIDE_COUNT && preferred->count > 0)
        return preferred->phrases;
    for (const grid_margin *margin = margins->sides; margin < margins->sides + SIDE_LEFT; margin++)
        for (const text_phrase *phrase = margin->phrases; phrase < margin->phrases + margin->count;
             phrase++)
            if (may_be_caption(phrase) &&
                count_characters(phrase->text, LETTERS) >= MIN_WORD_LETTERS &&
                get_relative_gap(margin, phrase) <= MAX_UNNUMBERED_GAP &&
                belongs_to_grid(margin, phrase, SIDE_COUNT))
                return phrase;
    return nullptr;
}

// Sets caption->label, searching `caption_side` first. A numeric level, as in "L-2-17", is replaced
// if another phrase has a difficulty word.
static void find_label(const margin_set *margins, margin_side caption_side, grid_caption *caption)
{
    for (int pass = 0; pass <= SIDE_COUNT; pass++) {
        const margin_side side = pass ? (margin_side)(pass - 1) : caption_side;
        for (int i = 0; side < SIDE_COUNT && i < margins->sides[side].count; i++) {
            const text_phrase *phrase = &margins->sides[side].phrases[i];
            if (may_be_caption(phrase) &&
                belongs_to_grid(&margins->sides[side], phrase, caption_side) &&
                caption_parse_label(phrase->text, caption->label) &&
                !strpbrk(caption->label, DIGITS))
                return;
        }
    }
}

// Returns whether the number of captions[index] is consecutive with that of an adjacent caption.
static bool is_in_sequence(const grid_caption captions[], int grid_count, int index)
{
    const int number = caption_parse_numbering(captions[index].text).number;
    return number &&
           ((index > 0 && caption_parse_numbering(captions[index - 1].text).number == number - 1) ||
            (index + 1 < grid_count &&
             caption_parse_numbering(captions[index + 1].text).number == number + 1));
}

// An uncertain phrase is kept only if the sequence of numbers confirms it.
[[nodiscard]] static nine_error select_captions(const margin_set margins[], int grid_count,
                                                bool is_exact, grid_caption captions[],
                                                error_info *error)
{
    grid_caption **sequence = calloc((size_t)grid_count, sizeof(grid_caption *));
    if (!sequence)
        return set_allocation_error(error, 0, "the captions of %d grids", grid_count);
    int numbered_count;
    const margin_side caption_side = find_caption_side(margins, grid_count, &numbered_count);
    for (int i = 0; i < grid_count; i++) {
        const text_phrase *phrase = select_phrase(&margins[i], caption_side);
        *(sequence[i] = &captions[i]) =
            (grid_caption){.is_exact = is_exact && (phrase || numbered_count),
                           .is_clear = phrase && phrase->is_clear && may_be_caption(phrase)};
        snprintf(captions[i].text, sizeof captions[i].text, "%s", phrase ? phrase->text : "");
        find_label(&margins[i], caption_side, &captions[i]);
    }
    repair_caption_sequence(sequence, (size_t)grid_count);
    for (int i = 0; i < grid_count; i++) {
        const text_phrase *phrase = select_phrase(&margins[i], caption_side);
        if (phrase && (!may_be_caption(phrase) || phrase->needs_confirmation) &&
            !captions[i].is_repaired && !is_in_sequence(captions, grid_count, i))
            captions[i].text[0] = '\0';
        if (!captions[i].text[0])
            memcpy(captions[i].text, captions[i].label, sizeof captions[i].label);
    }
    free(sequence);
    return NINE_OK;
}

[[nodiscard]] static nine_error recognize_sides(const text_recognizer *recognizer,
                                                const caption_page *page, margin_set margins[],
                                                margin_side first_side, margin_side last_side,
                                                error_info *error)
{
    nine_error error_code = NINE_OK;
    for (int i = 0; i < page->count; i++)
        for (margin_side side = first_side; side <= last_side && !error_code; side++)
            error_code =
                recognize_margin(recognizer, page->text.image, &margins[i].sides[side], error);
    return error_code;
}

// Skips the left and right margins if over three quarters of the grids have a number above or
// below.
[[nodiscard]] static nine_error recognize_margins(const text_recognizer *recognizer,
                                                  const caption_page *page, margin_set margins[],
                                                  error_info *error)
{
    int numbered_count;
    nine_error error_code =
        recognize_sides(recognizer, page, margins, SIDE_ABOVE, SIDE_BELOW, error);
    find_caption_side(margins, page->count, &numbered_count);
    return error_code || 4 * numbered_count > 3 * page->count
               ? error_code
               : recognize_sides(recognizer, page, margins, SIDE_LEFT, SIDE_RIGHT, error);
}

[[nodiscard]] static nine_error read_text_layer(const caption_page *page, margin_set margins[],
                                                error_info *error)
{
    for (int i = 0; i < page->count; i++) {
        measure_margins(page, i, margins[i].sides);
        for (margin_side side = 0; side < SIDE_COUNT; side++)
            if (!margin_add_words(&margins[i].sides[side], &page->text))
                return set_allocation_error(error, 0, "the words beside %d grids", page->count);
    }
    return NINE_OK;
}

// Uses the text layer first, and OCR if that leaves too many grids without a number, since captions
// may be vector outlines or images. The text layer of a scan is another program's OCR, so it is not
// treated as exact, and must have a number for every grid, not just for half of them.
[[nodiscard]] static nine_error find_captions(const text_recognizer *recognizer,
                                              const caption_page *page, margin_set margins[],
                                              grid_caption captions[], error_info *error)
{
    const bool is_scan = page->text.is_scan;
    nine_error error_code = read_text_layer(page, margins, error);
    if (error_code ||
        (error_code = select_captions(margins, page->count, !is_scan, captions, error)))
        return error_code;
    int numbered_count, ocr_numbered_count;
    find_caption_side(margins, page->count, &numbered_count);
    const bool has_words = page->text.words->count > 0;
    const bool uses_ocr = (is_scan ? 1 : 2) * numbered_count < page->count &&
                          text_recognizer_is_available(recognizer);
    if (uses_ocr && (error_code = recognize_margins(recognizer, page, margins, error)))
        return error_code;
    find_caption_side(margins, page->count, &ocr_numbered_count);
    if (uses_ocr && (ocr_numbered_count > numbered_count || !has_words) &&
        (error_code = select_captions(margins, page->count, false, captions, error)))
        return error_code;
    const text_phrase *first_caption = find_numbered_phrase(&margins->sides[SIDE_ABOVE]);
    return apply_page_heading(uses_ocr ? recognizer : nullptr, page,
                              first_caption ? first_caption->box.top : 0, captions, error);
}

nine_error read_captions(const text_recognizer *recognizer, const caption_page *page,
                         grid_caption captions[], error_info *error)
{
    margin_set *margins = calloc((size_t)page->count, sizeof *margins);
    nine_error error_code =
        margins ? find_captions(recognizer, page, margins, captions, error)
                : set_allocation_error(error, 0, "the margins of %d grids", page->count);
    free(margins);
    return error_code;
}
