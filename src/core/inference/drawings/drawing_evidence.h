// Converts an observation to the costs of the variables of a labeling.
#ifndef NINE_INFERENCE_DRAWINGS_DRAWING_EVIDENCE_H
#define NINE_INFERENCE_DRAWINGS_DRAWING_EVIDENCE_H

#include "core/formats/overrides.h"
#include "core/inference/drawings/line_classes.h"
#include "core/inference/grid_model.h"
#include "core/inference/undrawn_rules.h"
#include "core/inference/unit_hypotheses.h"

// The rules whose constraints are drawn one by one.
constexpr unsigned LINE_RULES = RULE_WHISPER | RULE_RENBAN | RULE_PALINDROME;
constexpr unsigned DRAWN_RULES = RULE_THERMO | RULE_ARROW | RULE_KROPKI | RULE_CONSECUTIVE |
                                 RULE_XV | RULE_GREATER_THAN | RULE_ODD_EVEN | LINE_RULES |
                                 RULE_QUADRUPLE | RULE_SANDWICH | RULE_LITTLE_KILLER;

typedef struct {
    int size;
    const clue_texts *texts; // borrowed
    unsigned named_rules;    // by the user or by the text near the grid
    unsigned allowed_rules;  // those of DRAWN_RULES that the user has not excluded
    variable_costs costs;
    drawing_labeling labeling; // the most probable value of each variable
    line_classes classes;
    digit_board given_sets[ROLE_HYPOTHESIS_COUNT + 1]; // indexed by VARIABLE_ROLES
} drawing_evidence;

// The observation of `model` must have sites, of at most MAX_DRAWN_CONSTRAINT_SIZE unless
// `has_drawings` is false. The sites are then ignored.
void init_drawing_evidence(const grid_model *model, const grid_overrides *overrides,
                           const unit_hypotheses *units, bool has_drawings,
                           drawing_evidence *evidence);

// Returns the rule of an edge_mark, or 0 if it has none.
unsigned get_mark_rule(int mark);

static inline unsigned get_line_rule(int type)
{
    return type == LINE_WHISPER  ? RULE_WHISPER
           : type == LINE_RENBAN ? RULE_RENBAN
                                 : RULE_PALINDROME;
}

#endif
