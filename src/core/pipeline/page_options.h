// The inputs of the pipeline for one page, apart from its image.
#ifndef NINE_PIPELINE_PAGE_OPTIONS_H
#define NINE_PIPELINE_PAGE_OPTIONS_H

#include "core/pipeline/page_result.h"

// Evidence that only the host can supply. Either function may be nullptr.
typedef struct {
    // Fills the zeroed `form` with the values of the form fields in the cells of `result`.
    void (*read_form)(void *context, const grid_result *result, form_observation *form);
    // Stores the rule flags that the caption of each grid of `page` names in `rule_flags`.
    nine_error (*read_caption_rules)(void *context, const page_result *page,
                                     unsigned rule_flags[MAX_GRIDS], error_info *error);
    void *context;
} document_evidence;

typedef struct {
    const cell_classifier *classifier;
    const stage_observer *observer;
    bool is_damaged;           // part of the image file could not be decoded
    int rule_flags;            // the user's for every grid, or RULE_FLAGS_DETECTED
    unsigned added_rule_flags; // the user's, in addition to those
    document_evidence document;
} page_options;

static inline bool is_samurai_allowed(const page_options *options)
{
    return options->rule_flags == RULE_FLAGS_DETECTED || options->rule_flags & RULE_SAMURAI;
}

#endif
