// The grammar of a corrections file, and the effect of one of its lines.
#include "core/proofread/corrections.h"

#include "core/base/array.h"
#include "core/base/utf8.h"
#include "core/formats/overrides.h"
#include "core/proofread/page_range.h"
#include "core/solver/solver.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>

// Macros, so that they can be concatenated with other string literals.
#define BLANKS " \t"
#define SEPARATORS BLANKS ",;"

constexpr char EN_DASH[] = "\xE2\x80\x93";
constexpr int TOKEN_SIZE = FIX_TEXT_SIZE + 1; // a token that fills it is too long for a fix

// Parses a `label`, a positive number and any separators, as in "page 7, ".
static bool parse_labeled_number(const char **text, const char *label, int *number)
{
    if (!skip_prefix(text, label))
        return false;
    char *end;
    const long long value = strtoll(*text, &end, 10);
    *number = value >= 1 && value <= INT_MAX ? (int)value : 0;
    *text = end + strspn(end, SEPARATORS);
    return *number > 0;
}

// Finds and parses "page N, grid N:". Returns its start, or nullptr; `*end` receives its end.
static const char *parse_location(const char *line, grid_correction *correction, const char **end)
{
    for (const char *start = line; *start; start++) {
        int grid;
        *end = start;
        if ((start == line || strchr(SEPARATORS, start[-1])) &&
            parse_labeled_number(end, "page", &correction->page) &&
            parse_labeled_number(end, "grid", &grid) && skip_prefix(end, ":")) {
            correction->grid = grid;
            return start;
        }
    }
    return nullptr;
}

static char *copy_trimmed(const char *start, const char *end, const char *padding)
{
    start += start < end ? strspn(start, padding) : 0;
    while (end > start && strchr(padding, end[-1]))
        end--;
    return strndup(start, end > start ? (size_t)(end - start) : 0);
}

// Copies the first token of `text` without any blanks around its "=". Returns the next token's
// start.
static const char *read_token(const char *text, char token[TOKEN_SIZE])
{
    size_t length = 0;
    for (; *text && length < TOKEN_SIZE - 1; text++) {
        const char *nonblank = text + strspn(text, BLANKS);
        if (*nonblank && (*nonblank == '=' || (length && token[length - 1] == '=')))
            text = nonblank;
        if (strchr(SEPARATORS, *text))
            break;
        token[length++] = *text;
    }
    token[length] = '\0';
    return text + strspn(text, SEPARATORS);
}

[[nodiscard]] static nine_error parse_token(grid_correction *correction, const char *token,
                                            error_info *error)
{
    if (!strcasecmp(token, "ok")) {
        correction->is_confirmation = true;
    } else if (!strcasecmp(token, "ignore")) {
        correction->is_ignored = true;
    } else {
        puzzle_fix *fix = ARRAY_APPEND(&correction->fixes);
        if (!fix)
            return set_out_of_memory_error(error);
        if (strlen(token) == TOKEN_SIZE - 1 || !fix_parse(token, fix) || fix->grid)
            return set_error(
                error, NINE_ERROR_USAGE,
                "corrections, line %d: '%.60s' is none of r3c4=7, r3c4=., r3c4=15:sum, "
                "r3c4-r3c5=wall, r1c1-r1c4=thermo, ok, ignore and caption TEXT",
                correction->line, token);
    }
    return NINE_OK;
}

// Copies a list such as "3 - 7, 9" to `range` without its blanks. Returns the end of the list.
static const char *read_page_range(const char *text, char range[TOKEN_SIZE])
{
    size_t length = 0;
    for (; length < TOKEN_SIZE - 1; text += strspn(text, BLANKS)) {
        if (skip_prefix(&text, EN_DASH))
            range[length++] = '-';
        else if (*text && strchr("0123456789,-", *text))
            range[length++] = *text++;
        else if (!*text || !strchr(BLANKS, *text))
            break;
        if (length > 0 && isdigit((unsigned char)range[length - 1]) && strspn(text, BLANKS) &&
            isdigit((unsigned char)text[strspn(text, BLANKS)]))
            break; // "3 4" is not page 34
    }
    range[length] = '\0';
    return text;
}

// Finds and parses "pages LIST: ignore" at the end of `line`. Returns its start, or nullptr.
static const char *parse_ignored_pages(const char *line, char range[TOKEN_SIZE])
{
    for (const char *start = line; *start; start++) {
        const char *cursor = start;
        if ((start > line && !strchr(SEPARATORS, start[-1])) ||
            !(skip_prefix(&cursor, "pages") || skip_prefix(&cursor, "page")))
            continue;
        cursor = read_page_range(cursor, range);
        if (!*range || !page_range_is_valid(range) || !skip_prefix(&cursor, ":"))
            continue;
        cursor += strspn(cursor, BLANKS);
        if (skip_prefix(&cursor, "ignore") && strchr("#", cursor[strspn(cursor, SEPARATORS)]))
            return start;
    }
    return nullptr;
}

[[nodiscard]] static nine_error parse_line(grid_correction *correction, const char *line,
                                           error_info *error)
{
    const char *cursor;
    char range[TOKEN_SIZE];
    const char *location = parse_location(line, correction, &cursor);
    if (!location && (location = parse_ignored_pages(line, range))) {
        *correction = (grid_correction){
            .line = correction->line, .page_range = strdup(range), .is_ignored = true};
        cursor = "";
        if (!correction->page_range)
            return set_out_of_memory_error(error);
    } else if (!location || !*(cursor += strspn(cursor, SEPARATORS))) {
        return set_error(error, NINE_ERROR_USAGE,
                         "corrections, line %d: write it like 'page 7, grid 2: r3c4=7' or "
                         "'pages 1-4: ignore', not '%.40s'",
                         correction->line, line);
    }
    if (location > line && !(correction->file = copy_trimmed(line, location, SEPARATORS "\"")))
        return set_out_of_memory_error(error);
    nine_error error_code = NINE_OK;
    while (*cursor && *cursor != '#' && !error_code) {
        if (skip_prefix(&cursor, "caption")) {
            correction->caption =
                copy_trimmed(cursor + strspn(cursor, ":="), cursor + strlen(cursor), BLANKS "\"");
            return correction->caption ? NINE_OK : set_out_of_memory_error(error);
        }
        char token[TOKEN_SIZE];
        cursor = read_token(cursor, token);
        error_code = parse_token(correction, token, error);
    }
    return error_code;
}

static void truncate_list(correction_list *list, size_t count)
{
    while (list->count > count) {
        grid_correction *correction = &list->items[--list->count];
        free(correction->file);
        free(correction->page_range);
        free(correction->fixes.items);
        free(correction->caption);
    }
}

[[nodiscard]] static nine_error append_line(correction_list *list, const char *start, size_t length,
                                            int line_number, error_info *error)
{
    char *line = strndup(start, length);
    grid_correction *correction = line ? ARRAY_APPEND(list) : nullptr;
    if (correction)
        correction->line = line_number;
    const nine_error error_code =
        correction ? parse_line(correction, line, error) : set_out_of_memory_error(error);
    free(line);
    return error_code;
}

nine_error corrections_parse(correction_list *list, const char *text, error_info *error)
{
    const size_t initial_count = list->count;
    nine_error error_code = NINE_OK;
    for (int line_number = 1; *text && !error_code; line_number++) {
        text = utf8_skip_byte_order_mark(text);
        text += strspn(text, BLANKS);
        const size_t length = strcspn(text, "\r\n");
        if (length > 0 && *text != '#')
            error_code = append_line(list, text, length, line_number, error);
        text += length;
        skip_prefix(&text, "\r");
        skip_prefix(&text, "\n");
    }
    if (error_code)
        truncate_list(list, initial_count);
    return error_code;
}

void corrections_free(correction_list *list)
{
    truncate_list(list, 0);
    free(list->items);
    *list = (correction_list){};
}

bool correction_matches_source(const grid_correction *correction, const char *source)
{
    if (!correction->file)
        return true;
    if (!source)
        return false;
    const size_t source_length = strlen(source), file_length = strlen(correction->file);
    if (file_length > source_length)
        return false;
    const char *suffix = source + source_length - file_length;
    return !strcmp(suffix, correction->file) &&
           (suffix == source || suffix[0] == '/' || suffix[-1] == '/');
}

nine_error set_unmatched_correction_error(const grid_correction *correction, error_info *error)
{
    return set_error(error, NINE_ERROR_USAGE,
                     "corrections, line %d: there is no grid %" PRId64 " on page %d",
                     correction->line, correction->grid, correction->page);
}

nine_error correction_check_page_range(const grid_correction *correction, int page_count,
                                       error_info *error)
{
    for (int page = 1; page <= page_count; page++)
        if (page_range_includes(correction->page_range, page))
            return NINE_OK;
    return set_error(error, NINE_ERROR_USAGE, "corrections, line %d: there is no page %.40s",
                     correction->line, correction->page_range);
}

// Applies `fix`, which has been resolved to `cell`, and notes its effect in `review`.
static void apply_fix(const puzzle_fix *fix, int cell, int part_index, const whole_puzzle *puzzle,
                      grid_review *review)
{
    const puzzle_state *state = puzzle->parts[part_index].state;
    const bool was_uncertain = has_cell(state->uncertain & ~review->invalid_cells, cell);
    const digit_board old_givens = state->givens, old_entries = state->entries;
    puzzle_spec old_spec;
    memcpy(&old_spec, &state->constraints->spec, sizeof old_spec);
    fix_apply_to_puzzle(fix, part_index, puzzle);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the copy has the same padding
    const int spec_order = memcmp(&old_spec, &state->constraints->spec, sizeof old_spec);
    const bool has_changed =
        fix->target == FIX_TARGET_CELL
            ? has_cell(review->invalid_cells | board_find_differences(&old_givens, &state->givens) |
                           board_find_differences(&old_entries, &state->entries),
                       cell)
            : spec_order != 0;
    if (has_changed)
        add_cell(&review->corrected_cells, cell);
    review->is_overruled |= has_changed && !was_uncertain;
    if (fix->target == FIX_TARGET_CELL)
        remove_cell(&review->invalid_cells, cell);
}

nine_error correction_apply(const grid_correction *correction, int part_index,
                            const whole_puzzle *puzzle, grid_review *review, error_info *error)
{
    puzzle_state *state = puzzle->parts[part_index].state;
    for (size_t i = 0; i < correction->fixes.count; i++) {
        puzzle_fix fix = correction->fixes.items[i];
        char message[FIX_ERROR_SIZE];
        if (fix_resolve(state->constraints, &fix) < 0)
            return set_error(error, NINE_ERROR_USAGE, "corrections, line %d: %s", correction->line,
                             fix_format_error(state->constraints, &fix, message));
    }
    for (size_t i = 0; i < correction->fixes.count; i++) {
        puzzle_fix fix = correction->fixes.items[i];
        const int cell = fix_resolve(state->constraints, &fix);
        if (cell >= 0) // an earlier fix may have removed the constraint that it names
            apply_fix(&fix, cell, part_index, puzzle, review);
    }
    if (correction->is_confirmation) {
        state->uncertain = review->invalid_cells;
        state->spec_uncertainty = (spec_uncertainty){};
    }
    whole_puzzle_evaluate(puzzle);
    return NINE_OK;
}

void correction_apply_caption(const grid_correction *correction, grid_caption *caption)
{
    if (!correction->caption)
        return;
    snprintf(caption->text, sizeof caption->text, "%s", correction->caption);
    caption_parse_label(caption->text, caption->label);
    caption->is_exact = true;
}
