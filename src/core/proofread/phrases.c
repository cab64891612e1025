// Formats lists of grids, cells and changes, and the status of a puzzle.
#include "core/proofread/phrases.h"

#include "core/proofread/sums.h"
#include "core/puzzle/validator.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

constexpr int MAX_MESSAGE_GRIDS = 3;

void message_append(message_buffer *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + message->length, sizeof message->text - message->length, format,
              arguments);
    va_end(arguments);
    message->length += strlen(message->text + message->length);
}

void message_append_grid(message_buffer *message, const grid_record *other,
                         const grid_record *origin)
{
    const char *caption = other->numbering.number ? grid_record_get_caption(other) : nullptr;
    if (caption)
        message_append(message, "\xE2\x80\x9C%s\xE2\x80\x9D", caption);
    if (!caption || (origin->caption && !strcmp(caption, origin->caption->text) &&
                     grid_records_share_page(other, origin)))
        message_append(message, caption ? " (grid %" PRId64 ")" : "grid %" PRId64,
                       other->location.grid);
    if (other->caption &&
        (other->location.page > 1 || other->location.input == origin->location.input))
        message_append(message, " on page %d", other->location.page);
    if (other->location.input != origin->location.input)
        message_append(message, " of %s", other->location.source);
}

// Returns the separator before item `index` of a list of `count` items.
static const char *get_list_separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 == count ? " and " : ", ";
}

void message_append_other_grids(message_buffer *message, const book_finding *finding, size_t index)
{
    const size_t count = finding->count - 1;
    for (size_t i = 0; i < count && i < MAX_MESSAGE_GRIDS; i++) {
        message_append(message, "%s", get_list_separator(i, count));
        message_append_grid(message, finding->grids[i + (i >= index)], finding->grids[index]);
    }
    if (count > MAX_MESSAGE_GRIDS)
        message_append(message, " and %zu more", count - MAX_MESSAGE_GRIDS);
}

void message_append_cells(message_buffer *message, const constraint_set *constraints,
                          cell_set cells)
{
    const size_t count = (size_t)count_cells(cells);
    for (size_t i = 0; i < count && i < MAX_MESSAGE_CELLS; i++)
        message_append(message, "%s%s", get_list_separator(i, count),
                       get_cell_name(constraints, pop_first_cell(&cells)));
    if (has_any_cell(cells))
        message_append(message, " and %d more", count_cells(cells));
}

void message_append_changes(message_buffer *message, const puzzle_state *state, cell_set cells,
                            const digit_board *expected)
{
    const digit_board printed = state_get_board(state);
    const size_t count = (size_t)count_cells(cells);
    for (size_t i = 0; i < count; i++) {
        const int cell = pop_first_cell(&cells);
        const char *name = get_cell_name(state->constraints, cell);
        const char *digit = get_symbol_text(state->constraints, expected->digit[cell]);
        if (printed.digit[cell])
            message_append(message, "%schange %s from %s to %s", get_list_separator(i, count), name,
                           get_symbol_text(state->constraints, printed.digit[cell]), digit);
        else if (has_cell(state->uncertain, cell)) // it holds an invalid symbol
            message_append(message, "%schange %s to %s", get_list_separator(i, count), name, digit);
        else
            message_append(message, "%sadd %s at %s", get_list_separator(i, count), digit, name);
    }
}

static void append_spec_error(message_buffer *message, const constraint_set *constraints)
{
    static const char *const descriptions[] = {
        [SPEC_ERROR_SIZE] = "a size that no puzzle has",
        [SPEC_ERROR_REGIONS] = "a region of the wrong size",
        [SPEC_ERROR_WINDOWS] = "no room for its windows",
        [SPEC_ERROR_CAGE_SIZE] = "a cage with too many cells",
        [SPEC_ERROR_CAGE_SUMS] = "a cage with two sums",
        [SPEC_ERROR_CONSTRAINT] = "a constraint that is not well formed"};
    message_append(message, "has %s", descriptions[constraints->spec_error]);
    if (constraints->spec_error != SPEC_ERROR_SIZE && constraints->spec_error != SPEC_ERROR_WINDOWS)
        message_append(message, " at %s", get_cell_name(constraints, constraints->spec_error_cell));
}

static void append_constraint(message_buffer *message, const constraint_set *constraints,
                              const constraint_view *view)
{
    message_append(message, "%s at ", view->handler->get_name(view));
    message_append_cells(message, constraints, constraint_view_get_cells(view));
}

void message_append_constraints(message_buffer *message, const constraint_set *constraints,
                                const suspect_list *suspects, const char *conjunction)
{
    for (int i = 0; i < suspects->count && i < MAX_SUSPECT_CONSTRAINTS; i++) {
        const constraint_view view = constraint_set_get(constraints, suspects->indexes[i]);
        if (i > 0)
            message_append(message, "; %s ", conjunction);
        append_constraint(message, constraints, &view);
    }
    if (suspects->count > MAX_SUSPECT_CONSTRAINTS)
        message_append(message, ", among others");
}

static void append_violation(message_buffer *message, const constraint_set *constraints,
                             const constraint_violation *violation)
{
    if (violation->index >= constraints->group_count) {
        message_append(message, "has clues that break ");
        append_constraint(message, constraints, &violation->view);
    } else if (violation->digit) {
        message_append(message, "has %s more than once in %s",
                       get_symbol_text(constraints, violation->digit), violation->name);
    } else {
        message_append(message, "has a cage at %s whose clues miss its sum",
                       get_cell_name(constraints, violation->view.cells[0]));
    }
}

void message_append_status(message_buffer *message, const puzzle_state *state)
{
    const constraint_set *constraints = state->constraints;
    const cell_group *impossible_cage =
        find_cage_at(constraints, get_first_cell(find_impossible_cages(constraints)));
    constraint_violation violation = {};
    if (state->status == NINE_MANY_SOLUTIONS)
        message_append(message, "has more than one solution");
    else if (constraints->spec_error)
        append_spec_error(message, constraints);
    else if (find_next_violation(constraints, &state->givens, &violation))
        append_violation(message, constraints, &violation);
    else if (impossible_cage)
        message_append(message, "has a cage at %s whose cells cannot add up to %d",
                       get_cell_name(constraints, impossible_cage->cells[0]), impossible_cage->sum);
    else if (compute_sum_excess(constraints))
        message_append(message, "has sums that add up to %d instead of %d",
                       compute_board_total(constraints) + compute_sum_excess(constraints),
                       compute_board_total(constraints));
    else
        message_append(message, "has no solution");
}

void message_append_sums(message_buffer *message, const constraint_set *constraints, cell_set cages,
                         const digit_board *answer)
{
    const size_t count = (size_t)count_cells(cages);
    for (size_t i = 0; i < count && i < MAX_MESSAGE_CELLS; i++) {
        const cell_group *cage = find_cage_at(constraints, pop_first_cell(&cages));
        message_append(message, "%sthe sum at %s from %d to %d",
                       i && !answer ? ", or " : get_list_separator(i, count),
                       get_cell_name(constraints, cage->cells[0]), cage->sum,
                       answer ? compute_cage_total(cage, answer)
                              : cage->sum - compute_sum_excess(constraints));
    }
    if (has_any_cell(cages))
        message_append(message, ", among others");
}

void message_append_part(message_buffer *message, const grid_record *record)
{
    if (record->other_part_count > 0)
        message_append(message, " in the %s grid", get_part_name(record->part_index));
}
