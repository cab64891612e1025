// The sandwich: in a row or column, the digits between the lowest and the highest one, which are
// the crusts, add up to the constraint's value.
#include "core/constraints/drawing.h"
#include "core/constraints/sum.h"
#include "core/puzzle/explanation.h"

// In cell units.
constexpr float CLUE_HEIGHT = 0.36F;
constexpr float CLUE_DISTANCE = 0.95F; // from the center of the first cell

static const char *get_name(const constraint_view * /*view*/)
{
    return "a sandwich";
}

// A sum that the cells cannot reach is well formed; the puzzle then has no solution.
static bool is_valid(const constraint_view *view, int /*size*/)
{
    return view->value >= 0 && view->value <= UINT8_MAX;
}

// Returns the crusts and the digits between them, if those cannot have the sum.
static cell_set find_violating_cells(const constraint_view *view, int size, const uint8_t *digits)
{
    cell_set cells = {};
    sum_range range = {};
    int crust_count = 0;
    for (int i = 0; i < size && crust_count < 2; i++) {
        const int digit = digits[view->cells[i]];
        const bool is_crust = digit == 1 || digit == size;
        crust_count += is_crust;
        if (crust_count && digit)
            add_cell(&cells, view->cells[i]);
        if (crust_count && !is_crust) {
            range.min += digit ? digit : 2;
            range.max += digit ? digit : size - 1;
        }
    }
    return crust_count == 2 && (view->value < range.min || view->value > range.max) ? cells
                                                                                    : (cell_set){};
}

constexpr int MAX_FILLINGS = 5; // the most sets of the digits 2 to 8 with one length and one sum
constexpr int MAX_LISTED_FILLINGS = 6; // in a hint

// The sets of digits that can lie between the crusts, by their length.
typedef struct {
    uint8_t counts[MAX_VARIANT_SIZE];
    digit_set sets[MAX_VARIANT_SIZE][MAX_FILLINGS];
} filling_table;

// Adds each union of the `length` digits of `chosen` with digits from 2 to `max_digit` that add up
// to `sum`.
static void add_fillings(filling_table *table, int sum, int max_digit, digit_set chosen, int length)
{
    if (!sum)
        table->sets[length][table->counts[length]++] = chosen;
    for (int digit = sum < max_digit ? sum : max_digit; digit >= 2 && sum < digit * (digit + 1) / 2;
         digit--)
        add_fillings(table, sum - digit, digit - 1, chosen | digit_to_set(digit), length + 1);
}

// Adds to `support` the candidates that are possible with the crusts at the indexes `first` and
// `last`.
static void add_support(const filling_table *table, int size, const digit_set *candidates,
                        int first, int last, digit_set *support)
{
    const unsigned crusts = digit_to_set(1) | digit_to_set(size),
                   others = get_digit_range(2, size - 1);
    unsigned allowed[2] = {}; // outside and inside
    for (int k = 0, length = last - first - 1; k < table->counts[length]; k++) {
        const unsigned digits[] = {others & ~table->sets[length][k], table->sets[length][k]};
        unsigned covered = 0;
        bool is_possible = true;
        for (int i = 0; i < size; i++) {
            const unsigned remaining = candidates[i] & digits[i > first && i < last];
            is_possible &= remaining || i == first || i == last;
            covered |= i == first || i == last ? 0 : remaining;
        }
        for (int side = 0; side < 2 && is_possible && covered == others; side++)
            allowed[side] |= digits[side];
    }
    if (!(allowed[0] | allowed[1]) && others)
        return;
    const unsigned ends[] = {candidates[first] & crusts, candidates[last] & crusts};
    support[first] |= ends[1] == crusts ? crusts : crusts ^ ends[1];
    support[last] |= ends[0] == crusts ? crusts : crusts ^ ends[0];
    for (int i = 0; i < size; i++)
        support[i] |= i == first || i == last ? 0 : allowed[i > first && i < last];
}

// It uses that the line has every digit once.
static bool propagate(const constraint_view *view, int size, digit_set *candidates)
{
    filling_table table = {};
    add_fillings(&table, view->value, size - 1, 0, 0);
    const digit_set crusts = digit_to_set(1) | digit_to_set(size);
    digit_set support[MAX_SIZE] = {};
    for (int first = 0; first < size; first++)
        for (int last = first + 1; last < size && candidates[first] & crusts; last++)
            if (candidates[last] & crusts &&
                ((candidates[first] | candidates[last]) & crusts) == crusts &&
                table.counts[last - first - 1])
                add_support(&table, size, candidates, first, last, support);
    for (int i = 0; i < size; i++)
        candidates[i] &= support[i];
    return support[0] != 0;
}

static void emit_shapes(const constraint_view *view, const constraint_set *constraints,
                        const shape_sink *sink)
{
    const int size = constraints->size;
    const nine_point direction =
        get_direction(get_cell_center(view, size, 0), get_cell_center(view, size, 1));
    emit_number(sink, move_point(get_cell_center(view, size, 0), direction, -CLUE_DISTANCE, 0),
                CLUE_HEIGHT, view->value);
}

// Appends the sets of `table` if they are few, and otherwise the range of their lengths.
static void append_fillings(const filling_table *table, int size, explanation_text *text)
{
    int min_length = size, max_length = 0, set_count = 0;
    for (int length = 0; length < size; length++)
        if (table->counts[length]) {
            min_length = length < min_length ? length : min_length;
            max_length = length;
            set_count += table->counts[length];
        }
    if (!max_length || set_count > MAX_LISTED_FILLINGS) {
        append_format(text,
                      max_length ? " That takes {number} to {number} cells."
                                 : " They are side by side.",
                      min_length, max_length);
        return;
    }
    const char *separator = " Those are ";
    for (int length = min_length; length <= max_length; length++)
        for (int i = 0; i < table->counts[length]; i++, separator = "; or ")
            append_format(text, "{text}{digits}", separator, table->sets[length][i]);
    append_format(text, ".");
}

static void explain(const constraint_view *view, int size, const digit_set *candidates,
                    explanation_text *text)
{
    const bool is_column = is_column_line(view);
    append_format(text,
                  "The sandwich clue of {text} {number} says that the digits between {digit} and "
                  "{digit} add up to {number}.",
                  is_column ? "column" : "row",
                  (is_column ? view->cells[0] : view->cells[0] / size) + 1, 1, size, view->value);
    filling_table table = {};
    add_fillings(&table, view->value, size - 1, 0, 0);
    append_fillings(&table, size, text);
    digit_set support[MAX_SIZE];
    memcpy(support, candidates, (size_t)size * sizeof *support);
    propagate(view, size, support);
    cell_set crust_cells = {};
    for (int i = 0; i < size; i++)
        if (support[i] & (digit_to_set(1) | digit_to_set(size)))
            add_cell(&crust_cells, view->cells[i]);
    if (count_cells(crust_cells) < size)
        append_format(text, " {digit} and {digit} can only be in {cells}.", 1, size, crust_cells);
}

const constraint_handler sandwich_handler = {
    .type_name = "sandwich",
    .description =
        "The digits between the lowest and the highest of a row or column add up to its clue.",
    .site = SITE_LINE,
    .value_kind = VALUE_SUM,
    .is_valid = is_valid,
    .find_violating_cells = find_violating_cells,
    .propagate = propagate,
    .get_name = get_name,
    .explain = explain,
    .emit_shapes = emit_shapes,
};
