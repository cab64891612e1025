// Runs OCR on each phrase, corrects common OCR errors, and assesses the result.
#include "core/page_text/phrase_ocr.h"

#include "core/page_text/text_band.h"

#include <stdio.h>

#define PUNCTUATION " .,:#()/+-&'!?"

// On Tesseract's scale of 0 to 100.
constexpr int MIN_CONFIDENCE = 55;  // for text with a puzzle number or a difficulty label
constexpr int HIGH_CONFIDENCE = 85; // for any other text
constexpr int MIN_CONFIRMABLE_CONFIDENCE = 70; // for a number that a second reading makes clear

// Copies the first line of `input` to `text`, without the punctuation that specks produce at its
// ends. Replaces em dashes with hyphens, and restores the space that Tesseract omits in "No. 1".
// `text` is empty if the line does not fit.
static void sanitize_text(const char *input, char text[CAPTION_SIZE])
{
    static const char em_dash[] = "\xE2\x80\x94";
    size_t length = 0;
    for (input += strcspn(input, LETTERS DIGITS "#(+\n"); *input && *input != '\n'; input++) {
        if (length >= CAPTION_SIZE - 2) {
            length = 0;
            break;
        }
        const bool is_dash = !strncmp(input, em_dash, strlen(em_dash));
        text[length++] = is_dash ? '-' : *input;
        input += is_dash ? strlen(em_dash) - 1 : 0;
        if (*input == '.' && length > 2 && strchr(LETTERS, input[-1]) &&
            strchr(LETTERS, input[-2]) && strspn(input + 1, DIGITS))
            text[length++] = ' ';
    }
    while (length > 0 && strchr(" .,:;_-'`~", text[length - 1]))
        length--;
    text[length] = '\0';
}

// Replaces letters that resemble digits in a number at the end of `text`, as in "No. l7". The
// number must follow a separator, or have a real digit and be the whole text. If it has no real
// digit, it must have at most two characters and `text` no other digit. A leading O is kept.
static void correct_trailing_number(char text[CAPTION_SIZE])
{
    static const char lookalikes[] = "lI|O", replacements[] = "1110";
    const size_t length = strlen(text);
    size_t start = length;
    while (start > 0 && strchr(DIGITS "lI|O", text[start - 1]))
        start--;
    const bool has_digit = strpbrk(text + start, DIGITS) != nullptr;
    const bool has_separator = start > 0 && strchr(" -.#", text[start - 1]);
    if (has_digit ? start > 0 && !has_separator : !has_separator || strpbrk(text, DIGITS))
        return;
    for (char *character = text + start; *character && (has_digit || length - start <= 2);
         character++)
        if (strchr(lookalikes, *character) && (character > text + start || *character != 'O'))
            *character = replacements[strchr(lookalikes, *character) - lookalikes];
}

// Matches text such as "Puzzle 17" and "B-17". Noise does not produce this form, and Tesseract
// sometimes reports a low confidence for a clean instance of it.
static bool is_word_and_number(const char *text)
{
    int length = 0;
    sscanf(text, "%*[A-Za-z]%*2[-. ]%*[0-9]%n", &length);
    return length > 0 && !text[length] &&
           (count_characters(text, LETTERS) >= MIN_WORD_LETTERS || strpbrk(text, "-."));
}

static bool is_ocr_result_plausible(const char *text, int confidence)
{
    char label[LABEL_SIZE];
    for (const char *character = text; *character; character++)
        if ((unsigned char)*character < 0x80 && !strchr(LETTERS DIGITS PUNCTUATION, *character))
            return false;
    if (caption_parse_numbering(text).number || caption_parse_label(text, label))
        return confidence >= MIN_CONFIDENCE || is_word_and_number(text);
    return confidence >= HIGH_CONFIDENCE;
}

// Returns the confidence.
static int recognize_phrase(const text_recognizer *recognizer, const image_buffer *image,
                            text_layout layout, text_phrase *phrase)
{
    char text[2 * CAPTION_SIZE];
    const int confidence =
        recognizer->recognize(recognizer->context, image, layout, text, sizeof text);
    sanitize_text(text, phrase->text);
    correct_trailing_number(phrase->text);
    phrase->is_legible = phrase->text[0] && is_ocr_result_plausible(phrase->text, confidence);

    // A stain may be recognized as a bare number, and any vertical stroke as a confident 1.
    phrase->needs_confirmation = count_characters(phrase->text, LETTERS) < MIN_WORD_LETTERS &&
                                 !strpbrk(phrase->text, "-.#") &&
                                 (confidence < HIGH_CONFIDENCE || !strcmp(phrase->text, "1"));
    phrase->is_clear = confidence >= HIGH_CONFIDENCE && !phrase->needs_confirmation;
    return confidence;
}

// Tesseract's line finder often discards a short number, so a second reading does without it. It
// also scales the text differently, so the two rarely misread a number alike.
static void read_phrase(const text_recognizer *recognizer, const image_buffer *image,
                        text_phrase *phrase)
{
    const int confidence = recognize_phrase(recognizer, image, TEXT_LAYOUT_LINE, phrase);
    const int number = caption_parse_numbering(phrase->text).number;
    if (number ? phrase->is_clear || phrase->needs_confirmation ||
                     confidence < MIN_CONFIRMABLE_CONFIDENCE
               : image->width >= 2 * image->height)
        return;
    text_phrase retry = *phrase;
    recognize_phrase(recognizer, image, TEXT_LAYOUT_RAW_LINE, &retry);
    if (number)
        phrase->is_clear = caption_parse_numbering(retry.text).number == number;
    else if (retry.is_legible && strspn(retry.text, DIGITS) == strlen(retry.text))
        *phrase = retry;
}

nine_error recognize_margin(const text_recognizer *recognizer, const image_buffer *page,
                            grid_margin *margin, error_info *error)
{
    text_band band;
    nine_error error_code = text_band_extract(&band, page, margin, error);
    for (text_phrase *phrase = margin->phrases;
         phrase < margin->phrases + margin->count && !error_code; phrase++) {
        image_buffer cropped = {};
        error_code = text_band_crop_phrase(&band, &phrase->box, &cropped, error);
        if (!error_code)
            read_phrase(recognizer, &cropped, phrase);
        image_free(&cropped);
    }
    image_free(&band.gray);
    return error_code;
}
