// Parses, checks, applies and formats the fixes of constraints.
#include "core/formats/constraint_fix.h"

#include "core/constraints/listed.h"
#include "core/formats/cell_names.h"
#include "core/formats/sumless_cages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_VALUE_LENGTH = MAX_VALUE_DIGITS;

unsigned find_used_rule_flags(const puzzle_spec *spec)
{
    unsigned rule_flags = has_any_cell(find_sum_cells(spec, ~(cell_set){})) ? RULE_KILLER : 0;
    for (int i = 0; i < spec->constraints.count; i++)
        rule_flags |= registry_get_rule_flag(spec->constraints.items[i].handler);
    return rule_flags;
}

static bool parse_points(const char **text, constraint_fix *fix)
{
    do {
        int row, column;
        if (fix->point_count == MAX_FIX_POINTS || !(*text = parse_cell_name(*text, &row, &column)))
            return false;
        fix->points[fix->point_count].row = row & 0xF;
        fix->points[fix->point_count++].column = column & 0xF;
    } while (skip_prefix(text, "-"));
    return true;
}

static bool parse_location(const char **text, constraint_fix *fix)
{
    int line;
    const char *line_end = parse_line_name(*text, &fix->is_column, &line);
    if (!line_end || *line_end != '=')
        return parse_points(text, fix);
    fix->line = (uint8_t)line;
    *text = line_end;
    return true;
}

// Parses the `length` decimal digits of `text` as the value of the fix's type.
static bool parse_value(const char *text, int length, constraint_fix *fix)
{
    const constraint_value_kind value_kind =
        fix->is_removal ? VALUE_NONE : fix->handler->value_kind;
    if (!length)
        return value_kind == VALUE_NONE || fix->handler == &cage_handler;
    if (length > MAX_VALUE_LENGTH)
        return false;
    int digits[MAX_VALUE_LENGTH];
    for (int i = 0; i < length; i++)
        digits[i] = text[i] - '0';
    fix->value = (uint16_t)(value_kind == VALUE_DIGITS ? pack_value_digits(digits, length)
                                                       : strtol(text, nullptr, 10));
    return value_kind != VALUE_NONE;
}

const char *constraint_fix_parse(const char *text, constraint_fix *fix)
{
    *fix = (constraint_fix){};
    if (!parse_location(&text, fix) || !skip_prefix(&text, "="))
        return nullptr;
    if ((fix->is_removal = skip_prefix(&text, "none")))
        return text;
    const char *value = text;
    const int value_length = (int)strspn(value, "0123456789");
    text += value_length;
    if (value_length && !skip_prefix(&text, ":"))
        return nullptr;
    fix->is_removal = skip_prefix(&text, "no-");
    const size_t name_length = strcspn(text, ",");
    fix->handler = registry_find_type(text, name_length);
    return fix->handler && parse_value(value, value_length, fix) ? text + name_length : nullptr;
}

// A fix with its cells listed, as they are in a particular grid.
typedef struct {
    constraint_view view; // borrows from `cells`
    cell_index cells[MAX_CONSTRAINT_LENGTH];
} expanded_fix;

static int get_sign(int value)
{
    return (value > 0) - (value < 0);
}

// Appends the cells after the last one up to `target`. Returns false if they are in no row, column
// or diagonal, or are too many.
static bool append_run(expanded_fix *expanded, int target, int size)
{
    int *count = &expanded->view.cell_count, cell = expanded->cells[*count - 1];
    const int row_distance = target / size - cell / size,
              column_distance = target % size - cell % size;
    const bool is_straight =
        !row_distance || !column_distance || abs(row_distance) == abs(column_distance);
    const int step =
        is_straight ? get_sign(row_distance) * size + get_sign(column_distance) : target - cell;
    while (cell != target && *count < MAX_CONSTRAINT_LENGTH)
        expanded->cells[(*count)++] = (cell_index)(cell += step);
    return cell == target && (is_straight || expanded->view.handler == &cage_handler);
}

// Replaces two opposite cells of a 2 x 2 block by all four.
static void complete_block(expanded_fix *expanded, int size)
{
    cell_index *cells = expanded->cells;
    cells[2] = (cell_index)(cells[0] / size * size + cells[1] % size);
    cells[3] = (cell_index)(cells[1] / size * size + cells[0] % size);
    const cell_set block =
        constraint_view_get_cells(&(constraint_view){.cell_count = 4, .cells = cells});
    expanded->view.cell_count = 0;
    FOR_CELLS (cell, block)
        cells[expanded->view.cell_count++] = (cell_index)cell;
}

// Replaces the one cell of `expanded` by those of the line through it. If it is an end of the line,
// it becomes the first cell. Returns false unless there is exactly one line.
static bool copy_line_cells(expanded_fix *expanded, const constraint_list *list)
{
    const int cell = expanded->cells[0];
    int match_count = 0;
    for (int i = 0; i < list->count; i++) {
        const constraint_view line = constraint_list_get(list, i);
        if (line.handler->site != SITE_PATH || !has_cell(constraint_view_get_cells(&line), cell))
            continue;
        const int last = line.cell_count - 1;
        for (int j = 0; j <= last; j++)
            expanded->cells[j] = line.cells[line.cells[last] == cell ? last - j : j];
        expanded->view.cell_count = line.cell_count;
        match_count++;
    }
    return match_count == 1;
}

// Returns nullptr, or a static description of why the cells cannot be listed.
static const char *expand_fix(const constraint_fix *fix, const puzzle_spec *spec,
                              expanded_fix *expanded)
{
    static constexpr char OUTSIDE[] = "lies outside the grid";
    const int size = spec->size;
    expanded->view = (constraint_view){fix->handler, fix->value, 0, expanded->cells};
    if (!fix->point_count && fix->line >= size)
        return OUTSIDE;
    if (!fix->point_count) {
        list_line_cells(size, fix->is_column, fix->line, expanded->cells);
        expanded->view.cell_count = size;
    }
    for (int i = 0; i < fix->point_count; i++) {
        const int cell = fix->points[i].row * size + fix->points[i].column;
        if (fix->points[i].row >= size || fix->points[i].column >= size)
            return OUTSIDE;
        if (i == 0)
            expanded->cells[expanded->view.cell_count++] = (cell_index)cell;
        else if (!append_run(expanded, cell, size))
            return "must go along a row, a column or a diagonal from each cell to the next";
    }
    const constraint_site site = fix->is_removal ? SITE_NONE : fix->handler->site;
    if (site == SITE_VERTEX && expanded->view.cell_count == 2)
        complete_block(expanded, size);
    if (site == SITE_PATH && expanded->view.cell_count == 1 &&
        !copy_line_cells(expanded, &spec->constraints))
        return "needs all its cells, as in r1c1-r1c4, unless exactly one line passes that cell";
    return nullptr;
}

const char *describe_constraint_form(const constraint_handler *handler)
{
    static const char *const FORMS[] = {
        [SITE_NONE] = "no cells",
        [SITE_CELL] = "one cell",
        [SITE_EDGE] = "two neighbouring cells",
        [SITE_VERTEX] = "a block of 2 x 2 cells, and 1 to 4 digits",
        [SITE_PATH] = "two or more cells, and no more than its digits allow",
        [SITE_LINE] = "a row or column such as r3 or c7, and a sum",
        [SITE_DIAGONAL] = "a diagonal from border to border, and a sum",
        [SITE_AREA] = "at most as many cells as a row has, and a sum up to 255 or none"};
    return FORMS[handler->site];
}

// Returns whether `fix` is like r1c1=cage, which removes the sum of the cell's cage.
static bool is_sum_removal(const constraint_fix *fix)
{
    return fix->handler == &cage_handler && fix->point_count == 1 && !fix->value;
}

bool constraint_fix_check(const constraint_fix *fix, const puzzle_spec *spec,
                          char message[FIX_ERROR_SIZE])
{
    expanded_fix expanded;
    const char *problem = expand_fix(fix, spec, &expanded), *form = "";
    if (!problem && !fix->is_removal) {
        puzzle_spec changed = *spec;
        if (!spec_replace_constraint(&changed, nullptr, &expanded.view)) {
            problem = "exceeds the limit on the constraints of a puzzle";
        } else {
            const constraint_view added =
                constraint_list_get(&changed.constraints, changed.constraints.count - 1);
            if (find_unsupported_rules(&changed)) {
                problem = "needs a single grid of at most 9 x 9 cells";
            } else if (!constraint_view_is_valid(&added, spec->size)) {
                problem = "needs ";
                form = describe_constraint_form(fix->handler);
            }
        }
    }
    if (!problem)
        return true;
    char location[sizeof "r16c16"];
    if (fix->point_count)
        sprintf(location, "r%dc%d", fix->points[0].row + 1, fix->points[0].column + 1);
    else
        sprintf(location, "%c%d", fix->is_column ? 'c' : 'r', fix->line + 1);
    snprintf(message, FIX_ERROR_SIZE, "the %s at %s %s%s",
             fix->handler ? fix->handler->type_name : "constraint", location, problem, form);
    return false;
}

// Removes the constraints of the type `handler`, or of any type, that have exactly `cells`. If
// there are none, removes those that contain them. Without a type, that spares cages and margin
// clues, which a drawing at those cells does not belong to.
static void remove_constraints(const constraint_handler *handler, cell_set cells, puzzle_spec *spec,
                               spec_uncertainty *uncertainty)
{
    const int initial_count = spec->constraints.count;
    for (int pass = 0; pass < 2 && spec->constraints.count == initial_count; pass++)
        for (int i = initial_count - 1; i >= 0; i--) {
            const constraint_view view = constraint_list_get(&spec->constraints, i);
            const cell_set other_cells = constraint_view_get_cells(&view);
            const bool has_type =
                handler ? view.handler == handler : pass == 0 || view.handler->site <= SITE_PATH;
            if (has_type && !has_any_cell(pass == 0 ? cells ^ other_cells : cells & ~other_cells))
                spec_remove_constraint(spec, uncertainty, i);
        }
}

// Removes the cage that the fix replaces, and adds its own. Returns false if the list is full.
static bool apply_cage_fix(const constraint_fix *fix, cell_set cells, puzzle_spec *spec,
                           spec_uncertainty *uncertainty)
{
    convert_cages_to_edges(spec, uncertainty,
                           fix->is_removal || is_sum_removal(fix) ? cells : (cell_set){});
    FOR_CELLS (cell, cells)
        remove_constraints(&cage_handler, cell_to_set(cell), spec, uncertainty);
    const cell_set area = find_cage_area(spec, get_first_cell(cells));
    if (fix->is_removal || (is_sum_removal(fix) && count_cells(area) <= spec->size))
        cells = area;
    FOR_CELLS (cell, cells)
        spec->sums[cell] = 0;
    uncertainty->sums &= ~cells;
    if (fix->is_removal)
        return true;
    spec_enclose_cells(spec, cells);
    for (int axis = 0; axis < 2; axis++)
        FOR_CELLS (cell, uncertainty->cage_edges.after[axis]) {
            const int neighbor = get_neighbor_cell(spec->size, cell, axis);
            if (has_cell(cells, cell) || (neighbor >= 0 && has_cell(cells, neighbor)))
                remove_cell(&uncertainty->cage_edges.after[axis], cell);
        }
    return spec_add_cage(spec, cells, fix->value);
}

void constraint_fix_apply(const constraint_fix *fix, puzzle_spec *spec,
                          spec_uncertainty *uncertainty)
{
    expanded_fix expanded;
    bool is_applied = !expand_fix(fix, spec, &expanded);
    const cell_set cells = constraint_view_get_cells(&expanded.view);
    const unsigned used_flags = find_used_rule_flags(spec);
    if (is_applied && fix->handler == &cage_handler)
        is_applied = apply_cage_fix(fix, cells, spec, uncertainty);
    else if (is_applied && fix->is_removal)
        remove_constraints(fix->handler, cells, spec, uncertainty);
    else if (is_applied)
        is_applied = spec_replace_constraint(spec, uncertainty, &expanded.view);
    spec->rule_flags &= ~used_flags | find_used_rule_flags(spec);
    uncertainty->missing_constraints &= ~cells;
    uncertainty->unknown_drawings =
        is_applied ? uncertainty->unknown_drawings & ~cells : uncertainty->unknown_drawings | cells;
}

const char *format_constraint_cells(const constraint_view *view, int size, char text[FIX_TEXT_SIZE])
{
    const cell_index *cells = view->cells;
    const int first_cell = get_first_cell(constraint_view_get_cells(view));
    *text = '\0';
    if (view->handler->site == SITE_LINE)
        sprintf(text, is_column_line(view) ? "c%d" : "r%d",
                1 + (is_column_line(view) ? cells[0] : cells[0] / size));
    else if (view->handler->site == SITE_VERTEX)
        sprintf(text, "%s-%s", get_sized_cell_name(size, first_cell),
                get_sized_cell_name(size, first_cell + size + 1));
    for (int i = 0, length = 0; i < view->cell_count && (length || !*text); i++) {
        const bool is_inside_run = i > 0 && i + 1 < view->cell_count &&
                                   cells[i] - cells[i - 1] == cells[i + 1] - cells[i] &&
                                   cells[i] % size * 2 == cells[i - 1] % size + cells[i + 1] % size;
        if (!is_inside_run && length + (int)sizeof "-r16c16=9999:little-killer" <= FIX_TEXT_SIZE)
            length += sprintf(text + length, i ? "-%s" : "%s", get_sized_cell_name(size, cells[i]));
    }
    return text;
}

const char *format_constraint_fix(const constraint_view *view, int size, char text[FIX_TEXT_SIZE])
{
    size_t length = strlen(format_constraint_cells(view, size, text));
    const bool has_value =
        view->handler == &cage_handler ? view->value : view->handler->value_kind != VALUE_NONE;
    length += (size_t)snprintf(text + length, FIX_TEXT_SIZE - length, has_value ? "=%d:" : "=",
                               view->value);
    snprintf(text + length, FIX_TEXT_SIZE - length, "%s", view->handler->type_name);
    return text;
}
