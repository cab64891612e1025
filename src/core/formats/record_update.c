// Merges a stored record with newly written fields.
#include "core/formats/record_update.h"

#include "core/formats/record_lists.h"
#include "core/formats/record_result.h"
#include "core/formats/record_steps.h"

#include <stdlib.h>
#include <string.h>

// The fields that an update replaces, adds in this order, or removes if they no longer apply.
static const char *const UPDATED_KEYS[] = {"caption",
                                           "number",
                                           "label",
                                           "status",
                                           "givens",
                                           "entries",
                                           "solution",
                                           "sure",
                                           "doubtful",
                                           "conflicts",
                                           "verdict",
                                           "mistakes",
                                           "notes",
                                           "rating",
                                           "difficulty",
                                           "corrected",
                                           "regions",
                                           "borders",
                                           "doubtful_borders",
                                           "cages",
                                           "walls",
                                           "sums",
                                           "doubtful_walls",
                                           "doubtful_sums",
                                           "flaw",
                                           "rules",
                                           "constraints",
                                           "doubtful_constraints",
                                           "doubtful_drawings",
                                           "cells",
                                           "invalid",
                                           "advice"};
constexpr size_t CAPTION_KEY_COUNT = 3;
constexpr size_t UPDATED_KEY_COUNT = sizeof UPDATED_KEYS / sizeof *UPDATED_KEYS;

static void write_new_fields(json_writer *writer, json_value record, record_caption caption,
                             const puzzle_state *corrected_state, cell_set invalid_cells)
{
    json_begin(writer, nullptr, '{');
    record_write_caption(writer, caption);
    if (corrected_state) {
        record_cell cells[MAX_CELLS];
        record_write_state(writer, corrected_state, (cell_set){});
        record_write_rating(writer, corrected_state);
        json_write_boolean(writer, "corrected", true);
        if (has_any_cell(invalid_cells))
            record_write_cell_names(writer, "invalid", corrected_state->constraints, invalid_cells);
        if (parse_record_cells(record, cells))
            record_write_cells(writer, corrected_state, cells);
    }
    record_end(writer);
}

// Unlike json_get_member(), this also returns a null value.
static json_value find_field(json_value object, const char *name)
{
    for (json_value key, value = {}; json_next_member(object, &key, &value);)
        if (json_equals(key, name))
            return value;
    return (json_value){};
}

// `key` includes no quotes. Writes nothing if `value` is absent.
static void copy_field(FILE *stream, const char **separator, json_value key, json_value value)
{
    if (!value.start)
        return;
    fprintf(stream, "%s\"%.*s\": %.*s", *separator, (int)(key.end - key.start), key.start,
            (int)(value.end - value.start), value.start);
    *separator = ", ";
}

// Writes `record` with the first `key_count` of UPDATED_KEYS taken from `new_fields`.
static void merge_fields(FILE *stream, json_value record, json_value new_fields, size_t key_count)
{
    const char *separator = "";
    fputc('{', stream);
    for (json_value key, value = {}; json_next_member(record, &key, &value);) {
        size_t index = 0;
        while (index < key_count && !json_equals(key, UPDATED_KEYS[index]))
            index++;
        copy_field(stream, &separator, json_unquote(key),
                   index < key_count ? find_field(new_fields, UPDATED_KEYS[index]) : value);
    }
    for (size_t i = 0; i < key_count; i++) {
        const char *name = UPDATED_KEYS[i];
        if (!find_field(record, name).start)
            copy_field(stream, &separator, (json_value){name, name + strlen(name)},
                       find_field(new_fields, name));
    }
    fputs("}\n", stream);
}

bool write_updated_record(FILE *stream, json_value record, record_caption caption,
                          const puzzle_state *corrected_state, cell_set invalid_cells)
{
    char *text = nullptr;
    size_t size = 0;
    json_writer writer = {.stream = open_memstream(&text, &size)};
    if (!writer.stream)
        return false;
    write_new_fields(&writer, record, caption, corrected_state, invalid_cells);
    const bool has_failed = writer.failed || ferror(writer.stream);
    const bool is_complete = fclose(writer.stream) == 0 && !has_failed && text;
    // The last key, "advice", is never written anew: it stays while the puzzle is uncertain.
    const size_t key_count = !corrected_state                      ? CAPTION_KEY_COUNT
                             : state_is_confident(corrected_state) ? UPDATED_KEY_COUNT
                                                                   : UPDATED_KEY_COUNT - 1;
    if (is_complete)
        merge_fields(stream, record, json_scan(text, text + size), key_count);
    free(text);
    return is_complete;
}
