// The texts of the advice, and their order of precedence.
#include "job/advice.h"

#include "core/formats/rule_names.h"

#include <stdio.h>

static const char *get_defect_advice(image_defect defect)
{
    switch (defect) {
    case DEFECT_BLURRED:
        return "the picture is blurred: hold the camera still, in good light, and let it focus";
    case DEFECT_TOO_SMALL:
        return "the grid is too small in the picture: move closer, or use a larger copy";
    case DEFECT_CUT_OFF:
        return "part of the grid is cut off: get all four corners in the frame";
    case DEFECT_DAMAGED:
        return "part of the file is lost: get a whole copy";
    default:
        return nullptr;
    }
}

const char *get_no_grid_advice(image_defect defect)
{
    return defect ? get_defect_advice(defect)
                  : "get all four corners of a 9 x 9 grid in the frame, sharp and well lit";
}

const char *format_skipped_grids_advice(const constraint_set *constraints, int count,
                                        char buffer[ADVICE_SIZE])
{
    char name[VARIANT_NAME_SIZE];
    char others[sizeof " and 2147483647 more of other sizes"] = "";
    if (count > 1)
        snprintf(others, sizeof others, " and %d more of other sizes", count - 1);
    snprintf(buffer, ADVICE_SIZE, "skipped %s %s puzzle%s: read %s with a job (nine_job_start)",
             constraints->size == 8 || constraints->size == 11 ? "an" : "a",
             format_variant_name(constraints, name), others, count > 1 ? "them" : "it");
    return buffer;
}

static const char *format_spec_error_advice(const constraint_set *constraints,
                                            char buffer[ADVICE_SIZE])
{
    const char *cell_name = get_cell_name(constraints, constraints->spec_error_cell);
    const spec_error error = constraints->spec_error;
    const int size = constraints->size;
    if (error == SPEC_ERROR_REGIONS)
        snprintf(buffer, ADVICE_SIZE,
                 "the borders do not make %d regions of %d cells, as at %s: correct them, like "
                 "--fix r1c1-r1c2=border or no-border",
                 size, size, cell_name);
    else if (error == SPEC_ERROR_CAGE_SIZE || error == SPEC_ERROR_CAGE_SUMS)
        snprintf(buffer, ADVICE_SIZE,
                 "the cage at %s has %s: put in its missing wall, like --fix r1c1-r1c2=wall, or "
                 "take out a sum, like --fix %s=.:sum",
                 cell_name,
                 error == SPEC_ERROR_CAGE_SIZE ? "more cells than there are digits" : "two sums",
                 cell_name);
    else
        snprintf(buffer, ADVICE_SIZE,
                 "a grid of %d x %d has no room for those rules: change --rules", size, size);
    return buffer;
}

static const char *format_undrawn_rule_advice(unsigned rule_flags, unsigned undrawn_flag,
                                              char buffer[ADVICE_SIZE])
{
    const char *name = get_rule_name(undrawn_flag);
    snprintf(buffer, ADVICE_SIZE,
             "it has one solution as %s %s Sudoku, though the picture shows no sign of that: if it "
             "is one, give %s %s",
             *name == 'a' ? "an" : "a", name, rule_flags ? "--add-rules" : "--rules", name);
    return buffer;
}

const char *format_puzzle_advice(const puzzle_state *state, const grid_result *result,
                                 char buffer[ADVICE_SIZE])
{
    const constraint_set *constraints = state->constraints;
    const unsigned rule_flags = constraints->spec.rule_flags;
    const image_defect defect = result ? result->defect : DEFECT_NONE;
    const rule_estimate *detected = result && !result->are_rules_known ? &result->rules : nullptr;
    if (state->status == NINE_SOLVED && state_is_confident(state))
        return nullptr;
    if (state->status == NINE_SOLVED)
        return !defect && detected && detected->is_ambiguous
                   ? "its drawings can be read in more than one way: compare the constraints with "
                     "the picture, and give --rules to confirm them"
                   : get_defect_advice(defect);
    const unsigned undrawn_flags = detected ? detected->undrawn_rule_flags & ~rule_flags : 0;
    if (is_single_bit(undrawn_flags))
        return format_undrawn_rule_advice(rule_flags, undrawn_flags, buffer);
    if (detected && detected->has_unknown_drawings)
        return "it has marks of rules that ninesight does not know, so the puzzle may well be "
               "sound";
    if (constraints->spec_error)
        return format_spec_error_advice(constraints, buffer);
    if (detected && detected->boxes_assumed && !rule_flags && !defect)
        return "no lines of boxes were seen, so it may be a jigsaw: if it is not, give --rules "
               "classic";
    if (rule_flags & RULE_KILLER && constraints->group_count == constraints->unit_count &&
        !constraints->listed_count)
        return "this killer has no cages: give them in a record, a game id or a clearer picture";
    if (state->status == NINE_TOO_HARD)
        return "the search reached its bound: see whether a clue, a border or a sum is missing";
    if (result && result->may_be_samurai_part && !defect)
        return "it may be part of a samurai: get all five grids in the frame, or if it is not, "
               "give --rules classic";
    if (detected && detected->may_be_incomplete && !defect)
        return "a rule may be missing or misread: give any that is not drawn with --add-rules, and "
               "correct a constraint with --fix";
    return get_defect_advice(defect);
}
