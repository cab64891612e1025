// Nearest-neighbor matching of glyphs by correlation. An exemplar is a glyph that the network has
// confidently classified as print; each other glyph is compared with all the exemplars.
#include "core/recognition/template_matching.h"

#include <math.h>

// A match within GLYPH_DISTANCE_SCALE divided by this needs no comparison with other symbols.
constexpr int CLOSE_MATCH_DIVISOR = 4;
constexpr int MIN_UPRIGHT_DIGIT_VARIETY = 7; // 1, 6, 8 and 9 are also valid upside down

typedef struct {
    glyph_template template;
    float best_correlation;      // with any exemplar
    float runner_up_correlation; // with any exemplar of another symbol
    int symbol, exemplar_cell;   // the class index and the cell of the best exemplar
} glyph_match;

typedef struct {
    glyph_match matches[MAX_CELLS];
    cell_set pending_cells;
    bool has_exemplar[CLASS_COUNT];
    int missing_symbol_count; // of the grid's symbols that have no exemplar
} glyph_matcher;

// Returns the class of the printed symbol with at least MODERATE_CONFIDENCE, or 0 if none.
static int find_printed_class(const cell_images *images, const class_probabilities *probabilities)
{
    const bool is_large_grid = images->mesh.size > CLASSIC_SIZE;
    const int first_class = CLASS_PRINTED + !is_large_grid;
    const int last_class = is_large_grid ? CLASS_NOTES - 1 : CLASS_PRINTED + images->mesh.size;
    for (int i = first_class; i <= last_class; i++)
        if (probabilities->values[i] >= MODERATE_CONFIDENCE &&
            (i <= CLASS_PRINTED + MAX_SIZE || i >= CLASS_UPPERCASE))
            return i;
    return 0;
}

// If the classified cell qualifies as an exemplar, updates the matches of the pending cells.
static void add_exemplar(glyph_matcher *matcher, const cell_images *images,
                         const cascade_state *cascade, int exemplar_cell)
{
    const int symbol = find_printed_class(images, &cascade->classes[exemplar_cell]);
    if (!symbol)
        return;
    matcher->missing_symbol_count -= !matcher->has_exemplar[symbol];
    matcher->has_exemplar[symbol] = true;
    FOR_CELLS (cell, matcher->pending_cells) {
        glyph_match *match = &matcher->matches[cell];
        const float correlation =
            correlate_templates(&match->template, &matcher->matches[exemplar_cell].template);
        if (symbol != match->symbol)
            match->runner_up_correlation =
                fmaxf(match->runner_up_correlation, fminf(correlation, match->best_correlation));
        if (correlation > match->best_correlation) {
            match->best_correlation = correlation;
            match->symbol = symbol;
            match->exemplar_cell = exemplar_cell;
        }
    }
}

// Removes and returns the pending cell with the worst match, which is most probably a new symbol.
static int pop_worst_match(glyph_matcher *matcher)
{
    int worst_cell = get_first_cell(matcher->pending_cells);
    FOR_CELLS (cell, matcher->pending_cells)
        if (matcher->matches[cell].best_correlation < matcher->matches[worst_cell].best_correlation)
            worst_cell = cell;
    remove_cell(&matcher->pending_cells, worst_cell);
    return worst_cell;
}

// A blurred 6 resembles an 8: at a distance of 0.02, 2% of the matches in photos were wrong. A
// match must therefore be four times closer than usual, unless every symbol has an exemplar and all
// other symbols are twice as distant.
static bool is_match_accepted(const glyph_matcher *matcher, const glyph_match *match)
{
    const float distance = 1 - match->best_correlation;
    const bool passes_ratio_test =
        matcher->missing_symbol_count <= 0 && 1 - match->runner_up_correlation > 2 * distance;
    return distance <= GLYPH_DISTANCE_SCALE / (passes_ratio_test ? 1 : CLOSE_MATCH_DIVISOR);
}

static void init_matcher(glyph_matcher *matcher, const cell_images *images,
                         const cascade_state *cascade)
{
    cell_set classified_cells = {};
    matcher->missing_symbol_count = images->mesh.size;
    for (int cell = 0; cell < mesh_get_cell_count(&images->mesh); cell++) {
        if (is_cell_faint(images, cell))
            continue;
        const glyph_shape shape = measure_glyph_shape(&images->cells[cell]);
        matcher->matches[cell].template = shape.template;
        if (shape.height >= MIN_DIGIT_HEIGHT) // a smaller glyph has too little detail
            add_cell(cascade->stages[cell] == STAGE_UNCLASSIFIED ? &matcher->pending_cells
                                                                 : &classified_cells,
                     cell);
    }
    FOR_CELLS (cell, classified_cells)
        add_exemplar(matcher, images, cascade, cell);
}

nine_error classify_with_template_matching(const cell_classifier *classifier,
                                           const cell_images *images, cascade_state *cascade,
                                           error_info *error)
{
    glyph_matcher matcher = {};
    init_matcher(&matcher, images, cascade);
    while (has_any_cell(matcher.pending_cells)) {
        const int cell = pop_worst_match(&matcher);
        if (is_match_accepted(&matcher, &matcher.matches[cell])) {
            cascade->classes[cell] = cascade->classes[matcher.matches[cell].exemplar_cell];
            cascade->stages[cell] = STAGE_TEMPLATE_MATCH;
            continue;
        }
        nine_error error_code =
            classify_cell_to_stage(classifier, images, cell, STAGE_SMALL_MODEL, cascade, error);
        if (error_code)
            return error_code;
        add_exemplar(&matcher, images, cascade, cell);
    }
    return NINE_OK;
}

void add_page_exemplars(page_exemplars *exemplars, const cell_images *images,
                        const cascade_state *cascade)
{
    const int cell_count =
        images->mesh.size > CLASSIC_SIZE ? 0 : mesh_get_cell_count(&images->mesh);
    for (int cell = 0; cell < cell_count && exemplars->count < MAX_PAGE_EXEMPLARS; cell++) {
        if (cascade->stages[cell] < STAGE_SMALL_MODEL)
            continue;
        const class_probabilities *classes = &cascade->classes[cell];
        const int symbol = find_printed_class(images, classes);
        if (symbol && classes->values[symbol] >= HIGH_CONFIDENCE) {
            exemplars->templates[exemplars->count] =
                measure_glyph_shape(&images->cells[cell]).template;
            exemplars->classes[exemplars->count++] = *classes;
        }
    }
}

// Returns the index of the exemplar that `cell` matches closely, or -1 if there is none.
static int find_page_exemplar(const page_exemplars *exemplars, const cell_images *images, int cell)
{
    if (is_cell_faint(images, cell))
        return -1;
    const glyph_shape shape = measure_glyph_shape(&images->cells[cell]);
    float best_correlation = 1 - GLYPH_DISTANCE_SCALE / CLOSE_MATCH_DIVISOR;
    int best_index = -1;
    for (int i = 0; shape.height >= MIN_DIGIT_HEIGHT && i < exemplars->count; i++) {
        const float correlation = correlate_templates(&shape.template, &exemplars->templates[i]);
        if (correlation > best_correlation) {
            best_correlation = correlation;
            best_index = i;
        }
    }
    return best_index;
}

bool match_page_exemplars(const page_exemplars *exemplars, const cell_images *images,
                          cascade_state *cascade)
{
    if (!exemplars->count || images->mesh.size != CLASSIC_SIZE)
        return false;
    unsigned symbols = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        const int index = find_page_exemplar(exemplars, images, cell);
        if (index < 0)
            continue;
        cascade->classes[cell] = exemplars->classes[index];
        cascade->stages[cell] = STAGE_TEMPLATE_MATCH;
        symbols |= 1U << find_printed_class(images, &cascade->classes[cell]);
    }
    const bool is_upright = __builtin_popcount(symbols) >= MIN_UPRIGHT_DIGIT_VARIETY;
    if (!is_upright)
        cascade_init(cascade);
    return is_upright;
}
