// Lists the alternatives for the units of a grid: its boxes or regions, diagonals and windows.
#ifndef NINE_INFERENCE_UNIT_HYPOTHESES_H
#define NINE_INFERENCE_UNIT_HYPOTHESES_H

#include "core/formats/overrides.h"
#include "core/inference/regions.h"
#include "core/recognition/grid_observation.h"

constexpr int MAX_UNIT_HYPOTHESES = 9;

typedef struct {
    unsigned rule_flags; // also those of the cages, and those that the user has stated
    int box_width;
    float prior_cost;
} unit_hypothesis;

// The first item is the one that the image suggests. An earlier item wins a tie.
typedef struct {
    unit_hypothesis items[MAX_UNIT_HYPOTHESES];
    int count;
} unit_hypotheses;

// Returns the rules that the user has stated, in place of the detected ones or in addition to them.
static inline unsigned get_stated_rules(const grid_overrides *overrides)
{
    return (overrides->has_rule_flags ? overrides->rule_flags : 0) | overrides->added_rule_flags;
}

// If `overrides` has rule flags, every hypothesis has those, less RULE_SAMURAI.
unit_hypotheses list_unit_hypotheses(const grid_observation *observation,
                                     const grid_overrides *overrides,
                                     const region_estimate *regions);

#endif
