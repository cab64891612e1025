// Classifies the glyphs of each plausible layout of a clue, and keeps the best combinations.
#include "core/recognition/clue_text.h"

#include "core/base/order_statistics.h"
#include "core/recognition/glyph_classifier.h"
#include "core/recognition/text_segmentation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int MIN_CLUE_LOG_ODDS = -5; // a less probable clue is not read
constexpr int LAYOUT_MARGIN_COST = 5; // a layout is skipped if it costs this much over the best
// Bounds the cost of any digit, since the networks are overconfident on badly cut glyphs.
constexpr int MAX_DIGIT_COST = 9;

// The numbers of glyphs in the two rows. A number uses only the first two layouts.
static const uint8_t LAYOUTS[][2] = {{1, 0}, {2, 0}, {3, 0}, {4, 0},
                                     {1, 1}, {2, 1}, {1, 2}, {2, 2}};
constexpr int NUMBER_LAYOUT_COUNT = 2;
constexpr int LAYOUT_COUNT = sizeof LAYOUTS / sizeof *LAYOUTS;

typedef struct {
    const cell_images *images;
    glyph_classifier glyphs;
    text_patch patch;
} clue_reader;

// Inserts `value` by its `cost`, unless `text` has it at a lower cost or is full of cheaper ones.
static void add_choice(clue_text *text, int value, float cost)
{
    int index = 0;
    while (index < text->count && text->values[index] != value)
        index++;
    if (index == text->count && text->count < CLUE_CHOICE_COUNT)
        text->count++;
    else if (cost >= text->costs[index = min_int(index, CLUE_CHOICE_COUNT - 1)])
        return;
    for (; index > 0 && text->costs[index - 1] > cost; index--) {
        text->values[index] = text->values[index - 1];
        text->costs[index] = text->costs[index - 1];
    }
    text->values[index] = (uint16_t)value;
    text->costs[index] = cost;
}

// Inserts `digit` into the ascending decimal places of `value`.
static int insert_sorted_digit(int value, int digit)
{
    return value % 10 <= digit ? 10 * value + digit
                               : 10 * insert_sorted_digit(value / 10, digit) + value % 10;
}

// One step of a beam search: returns the best extensions of `prefixes` by the glyph at `index`.
static clue_text append_glyph(const clue_text *prefixes, const class_probabilities *probabilities,
                              int index, int max_quadruple_digit)
{
    clue_text text = {};
    for (int i = 0; i < prefixes->count; i++)
        for (int digit = 0; digit <= 9; digit++) {
            const int prefix = prefixes->values[i];
            if (max_quadruple_digit ? !digit || digit > max_quadruple_digit : index && !prefix)
                continue;
            add_choice(
                &text,
                max_quadruple_digit ? insert_sorted_digit(prefix, digit) : 10 * prefix + digit,
                prefixes->costs[i] -
                    logf(get_number_probability(probabilities, digit) + expf(-MAX_DIGIT_COST)));
        }
    return text;
}

[[nodiscard]] static nine_error read_layout(clue_reader *reader, const glyph_layout *layout,
                                            int max_quadruple_digit, clue_text *text,
                                            error_info *error)
{
    clue_text prefixes = {.count = 1, .costs = {layout->cost}};
    for (int i = 0; i < layout->count; i++) {
        cell_tile tile;
        class_probabilities probabilities;
        magnify_box_to_tile(&reader->patch.gray, layout->boxes[i], &tile);
        const nine_error error_code = classify_glyph(&reader->glyphs, &tile, &probabilities, error);
        if (error_code)
            return error_code;
        prefixes = append_glyph(&prefixes, &probabilities, i, max_quadruple_digit);
    }
    for (int i = 0; i < prefixes.count; i++)
        add_choice(text, prefixes.values[i], prefixes.costs[i]);
    return NINE_OK;
}

// Adds the readings of the current patch, at an `extra_cost`. `quadruple` is nullptr for a number.
[[nodiscard]] static nine_error read_patch(clue_reader *reader, float extra_cost,
                                           const vertex_site *quadruple, clue_text *text,
                                           error_info *error)
{
    const grid_mesh *mesh = &reader->images->mesh;
    const int layout_count = quadruple ? LAYOUT_COUNT : NUMBER_LAYOUT_COUNT;
    glyph_layout layouts[LAYOUT_COUNT];
    float costs[LAYOUT_COUNT];
    int order[LAYOUT_COUNT];
    for (int i = 0; i < layout_count; i++) {
        layouts[i] = segment_text(&reader->patch, LAYOUTS[i][0], LAYOUTS[i][1]);
        layouts[i].cost += extra_cost;
        const int glyph_count = LAYOUTS[i][0] + LAYOUTS[i][1];
        // The network sees the digits at too low a resolution to be sure of their number.
        if (quadruple)
            layouts[i].cost += clamp(-quadruple->digit_count_log_odds[glyph_count - 1] - 1, 0, 3);
        costs[i] = layouts[i].cost;
    }
    sort_indexes_by_key(costs, layout_count, order);
    nine_error error_code = NINE_OK;
    for (int i = 0; i < layout_count && !error_code; i++)
        if (costs[order[i]] < (text->count ? text->costs[0] + LAYOUT_MARGIN_COST : INFINITY))
            error_code =
                read_layout(reader, &layouts[order[i]], quadruple ? mesh->size : 0, text, error);
    return error_code;
}

[[nodiscard]] static nine_error read_clue(clue_reader *reader, text_bounds bounds,
                                          const vertex_site *quadruple, clue_text *text,
                                          error_info *error)
{
    const cell_images *images = reader->images;
    if (!extract_text_patch(images->pyramid, &images->mesh, bounds, quadruple, &reader->patch))
        return NINE_OK;
    const nine_error error_code = read_patch(reader, 0, quadruple, text, error);
    // In some fonts, the digits 0, 1 and 2 are as short as an arrow.
    return !error_code && !quadruple && trim_short_glyph(&reader->patch)
               ? read_patch(reader, 1, nullptr, text, error)
               : error_code;
}

static bool may_be_margin_clue(const margin_site *site)
{
    float log_odds = site->sandwich_log_odds;
    for (int i = 0; i < DIAGONAL_DIRECTION_COUNT; i++)
        log_odds = fmaxf(log_odds, site->little_killer_log_odds[i]);
    return log_odds > MIN_CLUE_LOG_ODDS;
}

nine_error recognize_clue_texts(const cell_classifier *classifier, const cell_images *images,
                                const structure_sites *sites, clue_texts *texts, error_info *error)
{
    const int size = sites->size;
    memset(texts, 0, sizeof *texts);
    if (size > MAX_DRAWN_CONSTRAINT_SIZE)
        return NINE_OK;
    clue_reader *reader = malloc(sizeof *reader);
    if (!reader)
        return set_allocation_error(error, sizeof *reader, "the reader of clues");
    reader->images = images;
    reader->glyphs.classifier = classifier;
    reader->glyphs.cache_count = 0;
    nine_error error_code = NINE_OK;
    for (int row = -1; row <= size; row++)
        for (int column = -1; column <= size && !error_code; column++) {
            const int cell = row * size + column;
            if (is_in_margin(size, row, column)) {
                const margin_site *site = &sites->margins[row + 1][column + 1];
                if (may_be_margin_clue(site))
                    error_code = read_clue(reader, site->number_bounds, nullptr,
                                           &texts->margins[row + 1][column + 1], error);
            } else if (max_int(row, column) < size - 1 &&
                       sites->vertices[cell].log_odds[VERTEX_LABEL_QUADRUPLE] > MIN_CLUE_LOG_ODDS) {
                error_code = read_clue(reader, sites->vertices[cell].digit_bounds,
                                       &sites->vertices[cell], &texts->quadruples[cell], error);
            }
        }
    free(reader);
    return error_code;
}
