// A labeling gives a value to each variable that decides a grid's drawn constraints: what is drawn
// at each site, how the drawings are interpreted, and the digits that they are solved with.
#ifndef NINE_INFERENCE_DRAWINGS_LABELING_H
#define NINE_INFERENCE_DRAWINGS_LABELING_H

#include "core/recognition/clue_text.h"

constexpr int MAX_DRAWN_CELLS = MAX_DRAWN_CONSTRAINT_SIZE * MAX_DRAWN_CONSTRAINT_SIZE;
constexpr int LAYER_LINK_COUNT = LINK_DIRECTION_COUNT * MAX_DRAWN_CELLS;
constexpr int DIRECTION_PAIR_COUNT = DIRECTION_COUNT * (DIRECTION_COUNT - 1) / 2;
constexpr int MARGIN_SIDE = MAX_DRAWN_CONSTRAINT_SIZE + 2;
constexpr int RULE_FLAG_COUNT = 32;
constexpr int MAX_LINE_CLASSES = 4;

// The links of one layer are those with the link_label of the same value. The first two layers have
// sources: the cells with the cell_label of the same value.
typedef enum : uint8_t {
    LAYER_THERMO = LINK_LABEL_THERMO,
    LAYER_ARROW = LINK_LABEL_ARROW,
    LAYER_LINE = LINK_LABEL_LINE,
    LAYER_SECOND_LINE = LINK_LABEL_SECOND_LINE,
    LAYER_COUNT
} link_layer;

typedef enum : uint8_t { LINE_WHISPER, LINE_RENBAN, LINE_PALINDROME, LINE_TYPE_COUNT } line_type;
typedef enum : uint8_t { PARITY_NONE, PARITY_ODD, PARITY_EVEN } cell_parity;

// A little killer's value is MARGIN_LITTLE_KILLER plus its diagonal direction divided by 2.
typedef enum : uint8_t { MARGIN_NONE, MARGIN_SANDWICH, MARGIN_LITTLE_KILLER } margin_clue;

// The first index of each group of variables. A comment gives the offset within the group.
typedef enum : int16_t {
    // Binary variables.
    VARIABLE_LINK,                                                      // see get_link_variable()
    VARIABLE_SOURCE = VARIABLE_LINK + LAYER_COUNT * LAYER_LINK_COUNT,   // see get_source_variable()
    VARIABLE_HEAD = VARIABLE_SOURCE + 2 * MAX_DRAWN_CELLS,              // see get_head_variable()
    VARIABLE_JOINT = VARIABLE_HEAD + DIRECTION_COUNT * MAX_DRAWN_CELLS, // see get_joint_variable()
    // The lower cell of two bulbs on one thermometer: it is read in the less probable direction.
    VARIABLE_REVERSAL = VARIABLE_JOINT + DIRECTION_PAIR_COUNT * MAX_DRAWN_CELLS,
    VARIABLE_RULE = VARIABLE_REVERSAL + MAX_DRAWN_CELLS, // the bit of a rule that is not drawn
    VARIABLE_SWAPPED_DOTS = VARIABLE_RULE + RULE_FLAG_COUNT,
    VARIABLE_SWAPPED_PARITY,

    // Categorical variables.
    VARIABLE_CLASS_TYPE,                                           // the line class: a line_type
    VARIABLE_LINE_TYPE = VARIABLE_CLASS_TYPE + MAX_LINE_CLASSES,   // a line's first cell: 0 for the
                                                                   // class's type, or 1 + line_type
    VARIABLE_UNITS = VARIABLE_LINE_TYPE + MAX_DRAWN_CELLS,         // the index of a unit_hypothesis
    VARIABLE_ROLES,                                                // the index of a set of givens
    VARIABLE_GIVEN,                                                // the cell: 0 for its digit in
                                                                   // that set, or 1 + the digit
    VARIABLE_PARITY = VARIABLE_GIVEN + MAX_DRAWN_CELLS,            // the cell: a cell_parity
    VARIABLE_EDGE_MARK = VARIABLE_PARITY + MAX_DRAWN_CELLS,        // see get_edge_variable()
    VARIABLE_QUADRUPLE = VARIABLE_EDGE_MARK + 2 * MAX_DRAWN_CELLS, // its top left cell: 0 for none,
                                                                   // or 1 + the index of a reading
    VARIABLE_MARGIN_CLUE = VARIABLE_QUADRUPLE + MAX_DRAWN_CELLS, // the margin index: a margin_clue
    VARIABLE_MARGIN_NUMBER = VARIABLE_MARGIN_CLUE + MARGIN_SIDE * MARGIN_SIDE, // a reading's index
    VARIABLE_COUNT = VARIABLE_MARGIN_NUMBER + MARGIN_SIDE * MARGIN_SIDE
} variable_group;

constexpr int BINARY_VARIABLE_COUNT = VARIABLE_CLASS_TYPE;
constexpr int MAX_VALUE_COUNT = MAX_DRAWN_CONSTRAINT_SIZE + 2;

// Costs are negative log-probabilities, relative to the most probable value of each variable.
typedef struct {
    float log_odds[BINARY_VARIABLE_COUNT]; // -INFINITY for a variable that does not exist
    float costs[VARIABLE_COUNT - BINARY_VARIABLE_COUNT][MAX_VALUE_COUNT]; // INFINITY if impossible
} variable_costs;

typedef struct {
    uint8_t values[VARIABLE_COUNT];
    float site_cost;           // of the values that state what is in the image
    float interpretation_cost; // of the values that state what it means
} drawing_labeling;

// Makes every variable impossible to change from 0.
void init_variable_costs(variable_costs *costs);

// Returns the costs of the values of the categorical `variable`, for the caller to set.
static inline float *get_value_costs(variable_costs *costs, int variable)
{
    return costs->costs[variable - BINARY_VARIABLE_COUNT];
}

// Subtracts from the costs of each categorical variable the lowest of them, and sets `labeling` to
// the most probable value of every variable.
void init_labeling(variable_costs *costs, drawing_labeling *labeling);

float get_value_cost(const variable_costs *costs, int variable, int value);

// Sets one variable, and updates the costs of `labeling`.
void set_variable(const variable_costs *costs, drawing_labeling *labeling, int variable, int value);

// Returns the neighbor of `cell` in `direction`, or -1 outside a grid of `size` x `size`.
int get_cell_in_direction(int size, int cell, int direction);

// Returns the variable of the link from `cell` in any of the eight directions, or -1 if there is
// no cell in that direction.
int get_link_variable(int size, link_layer layer, int cell, int direction);

// Returns a bit for each direction in which `cell` has a link of `layer`.
unsigned get_link_directions(const drawing_labeling *labeling, int size, link_layer layer,
                             int cell);

static inline int get_opposite_direction(int direction)
{
    return (direction + DIRECTION_COUNT / 2) % DIRECTION_COUNT;
}

// The cell has a bulb (LAYER_THERMO) or a circle (LAYER_ARROW).
static inline int get_source_variable(link_layer layer, int cell)
{
    return VARIABLE_SOURCE + layer * MAX_DRAWN_CELLS + cell;
}

// An arrow ends in `cell`, and its last link is the one in `direction`.
static inline int get_head_variable(int cell, int direction)
{
    return VARIABLE_HEAD + cell * DIRECTION_COUNT + direction;
}

// The links of `cell` in two different directions are consecutive parts of one path.
static inline int get_joint_variable(int cell, int direction, int other_direction)
{
    const int high = direction > other_direction ? direction : other_direction;
    return VARIABLE_JOINT + cell * DIRECTION_PAIR_COUNT + high * (high - 1) / 2 +
           (direction + other_direction - high);
}

// Its value is the edge_mark to the right of `cell` (`axis` 0) or below it (1).
static inline int get_edge_variable(int axis, int cell)
{
    return VARIABLE_EDGE_MARK + axis * MAX_DRAWN_CELLS + cell;
}

// `row` or `column` is -1 or the size of the grid.
static inline int get_margin_index(int row, int column)
{
    return (row + 1) * MARGIN_SIDE + column + 1;
}

// Returns the variable of one bit of the rule flags.
static inline int get_rule_variable(unsigned rule_flag)
{
    return VARIABLE_RULE + __builtin_ctz(rule_flag);
}

// A loop header that declares `direction` and visits each bit of `directions`.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define FOR_DIRECTIONS(direction, directions)                         \
    for (int direction##_remaining = (int)(directions), direction;    \
         (direction = __builtin_ffs(direction##_remaining) - 1) >= 0; \
         direction##_remaining &= direction##_remaining - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
