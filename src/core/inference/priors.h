// The prior probabilities of all hypotheses about a puzzle's rules and validity. A cost is the
// negative natural log of a hypothesis's odds against the default, a valid classic puzzle. Odds of
// N mean N to 1 against. Only the frequencies of the rules are counts; the odds are estimates.
#ifndef NINE_INFERENCE_PRIORS_H
#define NINE_INFERENCE_PRIORS_H

#include "core/puzzle/spec.h"

#include <math.h>

// The givens have no unique solution. A given that was recognized at better odds than this, about
// 1,100 to 1, is therefore never overruled, and a misprint is reported as one.
constexpr float INVALID_PUZZLE_COST = 7;

constexpr float MISTAKE_RATE = 0.02F;        // the fraction of all entries that are wrong
constexpr float MAX_MISTAKE_RATE = 0.2F;     // among the entries of a player who asks for a check
constexpr float OCCLUDED_DIGIT_RATE = 0.35F; // the fraction of occluded cells that hold a digit
// The fraction of cells that hold a given without which the solution is not unique.
constexpr float NECESSARY_GIVEN_RATE = 0.3F;

// All digits of a killer or another such variant are entries, although one style of them looks like
// givens. It is relative to the most probable role hypothesis.
constexpr float KILLER_WITHOUT_GIVENS_COST = 4;

typedef enum : int16_t {
    // Of the grids in images.
    DRAWN_VARIANT_ODDS = 10, // it has thermometers, arrows, dots or the like
    JIGSAW_ODDS = 50,
    NO_BOX_LINES_ODDS = 3000,
    OTHER_LATTICE_ODDS = 10,    // a lattice with the size and scale of the page's puzzles is none
    COLORED_BOXES_ODDS = 10,    // irregular colors in a grid without box lines are no regions
    FURTHER_CONFLICT_ODDS = 10, // the givens of an invalid puzzle repeat in one more unit

    // Of the drawings.
    DECORATION_ODDS = 50,          // diagonals, windows or borders are drawn, but are no rule
    MALFORMED_DRAWING_ODDS = 3000, // it fits no type, as a thermometer without a bulb
    SPURIOUS_LINK_ODDS = 5,        // such a drawing is one link longer
    UNUSUAL_DRAWING_ODDS = 50,  // two types coincide or look alike, or a thermometer has two bulbs
    OTHER_CONVENTION_ODDS = 25, // the two kinds of dot or of parity are swapped
    NEGATIVE_CONSTRAINT_ODDS = 3, // every possible dot or letter is drawn
    NEGATIVE_BARS_ODDS =
        4,                // every possible bar is drawn, or every white dot but not every black one
    TEXT_ERROR_ODDS = 10, // the text names a rule that does not apply, or omits one
    UNSATISFIABLE_ODDS = 20, // a variant without a unique solution has none, and not too few rules

    // Of the killers.
    UNCAGED_CELLS_ODDS = 150, // some cells are in no cage, in a puzzle without other drawings
    WRONG_GIVENS_ODDS = 50,   // the cages need other givens than the observed ones
    SPURIOUS_SUM_ODDS = 20,   // a number in a corner is a candidate, and not a sum
    SUM_OF_ONE_ODDS = 150,    // a cage's sum is 1
} prior_odds;

static inline float get_odds_cost(int odds)
{
    return logf((float)odds);
}

// Returns the cost that a variant has the drawn rule of `rule_flag`, from the number of puzzles
// with it among the 6,357 of github.com/sigh/iss-sudoku-index. Any other rule counts as the rarest.
static inline float get_rule_cost(unsigned rule_flag)
{
    constexpr int PUBLISHED_COUNT = 6357;
    static const struct {
        unsigned rule_flag;
        int count;
    } FREQUENCIES[] = {{RULE_KROPKI, 1074},       {RULE_ARROW, 774},        {RULE_THERMO, 696},
                       {RULE_WHISPER, 663},       {RULE_RENBAN, 514},       {RULE_XV, 350},
                       {RULE_LITTLE_KILLER, 285}, {RULE_GREATER_THAN, 200}, {RULE_PALINDROME, 199},
                       {RULE_QUADRUPLE, 189},     {RULE_SANDWICH, 159}};
    size_t index = 0;
    while (index + 1 < sizeof FREQUENCIES / sizeof *FREQUENCIES &&
           FREQUENCIES[index].rule_flag != rule_flag)
        index++;
    return logf((float)PUBLISHED_COUNT / (float)FREQUENCIES[index].count);
}

// The percentage of the whispers, renbans and palindromes (rows) that are green, purple, gray and
// of another color (columns). Print is often gray, whatever the type.
constexpr int LINE_HUE_PERCENTAGES[3][4] = {{55, 10, 25, 10}, {7, 55, 25, 13}, {5, 5, 75, 15}};

#endif
