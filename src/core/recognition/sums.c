// Classifies magnified cell corners with the symbols network.
#include "core/recognition/sums.h"

#include "core/base/clamp.h"
#include "core/base/order_statistics.h"
#include "core/recognition/cage_removal.h"

#include <math.h>

// A cell is read if the log-odds that it has a sum, or that it starts a cage, exceed this.
constexpr int MIN_SUM_LOG_ODDS = -5;
// The structure network sees a sum at a lower resolution than the classifier, and its evidence is
// not independent. It changes the log-odds of a sum by at most this much.
constexpr int MAX_SITE_LOG_ODDS = 2;

// The first framing is that of the training data. The others, at a higher and a lower zoom, are
// blended in until the best sum has CONFIDENT_PROBABILITY.
static const tile_framing CORNER_FRAMINGS[] = {
    {{-0.25F, -0.25F}, 2}, {{-0.27F, -0.3F}, 2.4F}, {{-0.23F, -0.22F}, 1.8F}};
constexpr float CONFIDENT_PROBABILITY = 0.995F;

typedef struct {
    const cell_classifier *classifier;
    const cell_images *images;
    const structure_sites *sites;
    float contrast; // of a typical sum
} sum_recognizer;

static float get_sum_log_odds(const structure_sites *sites, int cell)
{
    return sites->cells[cell].sum_log_odds[DIRECTION_UP_LEFT / 2];
}

// Index 0 is for no sum. The probability of an illegible corner is divided equally among all sums.
static void compute_sum_probabilities(const class_probabilities *probabilities,
                                      float sum_probabilities[MAX_CLASS_NUMBER + 1])
{
    const float illegible_probability =
        (probabilities->values[CLASS_OUT_OF_CLASS] + probabilities->values[CLASS_OCCLUDED]) /
        MAX_CLASS_NUMBER;
    sum_probabilities[0] = probabilities->values[CLASS_EMPTY] + probabilities->values[CLASS_NOTES] +
                           illegible_probability;
    for (int sum = 1; sum <= MAX_CLASS_NUMBER; sum++)
        sum_probabilities[sum] =
            probabilities->values[CLASS_PRINTED + sum] +
            (sum <= MAX_SIZE ? probabilities->values[CLASS_HANDWRITTEN + sum] : 0) +
            illegible_probability;
}

// Fills `evidence`, and returns the probability of its first choice.
static float rank_sums(const class_probabilities *probabilities, float site_log_odds,
                       sum_evidence *evidence)
{
    float sum_probabilities[MAX_CLASS_NUMBER + 1], costs[MAX_CLASS_NUMBER + 1];
    int order[MAX_CLASS_NUMBER + 1];
    compute_sum_probabilities(probabilities, sum_probabilities);
    for (int sum = 0; sum <= MAX_CLASS_NUMBER; sum++)
        costs[sum] = -logf(sum_probabilities[sum]);
    costs[0] += clamp(site_log_odds, -MAX_SITE_LOG_ODDS, MAX_SITE_LOG_ODDS);
    sort_indexes_by_key(costs, MAX_CLASS_NUMBER + 1, order);
    for (int i = 0; i < SUM_CHOICE_COUNT; i++) {
        evidence->sums[i] = (uint8_t)order[i];
        evidence->costs[i] = costs[order[i]] - costs[order[0]];
    }
    return sum_probabilities[order[0]];
}

[[nodiscard]] static nine_error recognize_sum(const sum_recognizer *recognizer, int cell,
                                              sum_evidence *evidence, float *confidence,
                                              error_info *error)
{
    class_probabilities probabilities, other;
    *confidence = 0;
    for (size_t i = 0; i < sizeof CORNER_FRAMINGS / sizeof *CORNER_FRAMINGS &&
                       *confidence < CONFIDENT_PROBABILITY;
         i++) {
        cell_tile normalized;
        normalize_reframed_tile(recognizer->images, cell, CORNER_FRAMINGS[i], recognizer->contrast,
                                &normalized);
        nine_error error_code =
            classify_normalized_tile(recognizer->classifier, NETWORK_SYMBOLS, &normalized,
                                     i ? &other : &probabilities, error);
        if (error_code)
            return error_code;
        if (i)
            blend_class_probabilities(&probabilities, &other, 1 / (float)(i + 1), 0,
                                      CLASS_COUNT - 1);
        *confidence =
            rank_sums(&probabilities, get_sum_log_odds(recognizer->sites, cell), evidence);
    }
    return NINE_OK;
}

// The first cell of a cage has a boundary above it and on its left.
static bool may_have_sum(const structure_sites *sites, edge_label boundary_label, int cell)
{
    const int size = sites->size;
    const float start_log_odds =
        fminf(cell % size ? sites->edges[0][cell - 1].log_odds[boundary_label] : INFINITY,
              cell >= size ? sites->edges[1][cell - size].log_odds[boundary_label] : INFINITY);
    return get_sum_log_odds(sites, cell) > 0 ||
           (start_log_odds > MIN_SUM_LOG_ODDS &&
            (get_sum_log_odds(sites, cell) > MIN_SUM_LOG_ODDS ||
             sites->cells[cell].log_odds[CELL_LABEL_CAGED] > 0));
}

nine_error recognize_sums(const cell_classifier *classifier, const cell_images *images,
                          const structure_sites *sites, edge_label boundary_label,
                          sum_evidence sums[], int *legible_count, error_info *error)
{
    const int cell_count = mesh_get_cell_count(&images->mesh);
    cell_set sum_cells = {};
    for (int cell = 0; cell < cell_count; cell++)
        if (get_sum_log_odds(sites, cell) > 0)
            add_cell(&sum_cells, cell);
    const sum_recognizer recognizer = {classifier, images, sites,
                                       measure_sum_contrast(images, sum_cells)};
    nine_error error_code = NINE_OK;
    *legible_count = 0;
    for (int cell = 0; cell < cell_count && !error_code; cell++) {
        float confidence = 0;
        sums[cell] = (sum_evidence){.costs = {0, INFINITY, INFINITY, INFINITY, INFINITY}};
        if (may_have_sum(sites, boundary_label, cell))
            error_code = recognize_sum(&recognizer, cell, &sums[cell], &confidence, error);
        *legible_count += has_cell(sum_cells, cell) && sums[cell].sums[0] > 2 && confidence > 0.5F;
    }
    return error_code;
}
