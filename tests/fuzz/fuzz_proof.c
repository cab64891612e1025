// Fuzzes the parsers of proofreading. The input is used as corrections, as the content of a PDF
// page, as the output of pdftotext, and as captions with one on each line.
#include "core/proofread/corrections.h"
#include "core/render/pdf_nesting.h"
#include "host/pdf/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_CAPTIONS = 16;

static void fuzz_corrections(const char *text)
{
    correction_list list = {};
    error_info error;
    if (corrections_parse(&list, text, &error) && list.count > 0)
        abort();
    for (size_t i = 0; i < list.count; i++) {
        correction_matches_source(&list.items[i], "/a//b.pdf");
        puzzle_state state = {.constraints = &classic_constraints};
        if (!correction_apply(&list.items[i], 0, &(whole_puzzle){1, {{&state, nullptr}}},
                              &(grid_review){}, &error))
            correction_apply_caption(&list.items[i], &(grid_caption){});
    }
    corrections_free(&list);
}

static void fuzz_captions(char *text)
{
    grid_caption captions[MAX_CAPTIONS] = {}, *sequence[MAX_CAPTIONS];
    size_t count = 0;
    for (; text && count < MAX_CAPTIONS; count++) {
        sequence[count] = &captions[count];
        snprintf(captions[count].text, CAPTION_SIZE, "%s", strsep(&text, "\n"));
        caption_parse_label(captions[count].text, captions[count].label);
    }
    repair_caption_sequence(sequence, count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    measure_state_nesting(data, size);
    char *text = strndup((const char *)data, size);
    if (!text)
        return 0;
    word_list words = {};
    [[maybe_unused]] const bool is_parsed = pdf_parse_words(text, &words);
    free(words.items);
    fuzz_corrections(text);
    fuzz_captions(text);
    free(text);
    return 0;
}
