// Classifies links by their host and prefix, and decompresses their f-puzzles JSON.
#include "core/formats/text/puzzle_link.h"

#include "core/formats/lz_string.h"
#include "core/formats/text/fpuzzles.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Every compressed JSON object starts with this, which encodes {".
static constexpr char PAYLOAD_START[] = "N4I";
constexpr int MIN_BARE_PAYLOAD_LENGTH = 40;

static constexpr char SHORT_LINK[] = "a short link, whose puzzle is stored on its server";
static constexpr char OTHER_EDITOR[] = "a link to an editor whose format is not supported";

// A prefix that follows a host. The first match is used.
typedef struct {
    const char *text;
    const char *refusal; // describes a link that cannot be read; nullptr if a payload follows
} link_prefix;

static const link_prefix SUDOKUPAD_PREFIXES[] = {
    {"fpuzzles", nullptr},
    {"fpuz", nullptr},
    {"scl", "a SudokuPad \"scl\" payload, which describes drawings and not rules"},
    {"ctc", "a SudokuPad \"ctc\" payload, which describes drawings and not rules"},
    {"scf", "a SudokuPad \"scf\" payload, which is not supported"},
    {"", SHORT_LINK}};
static const link_prefix FPUZZLES_PREFIXES[] = {{"load=", nullptr}, {"", SHORT_LINK}};

static const struct {
    const char *name;
    const link_prefix *prefixes;
} HOSTS[] = {{"f-puzzles.com", FPUZZLES_PREFIXES},
             {"sudokupad.app", SUDOKUPAD_PREFIXES},
             {"sudokupad.svencodes.com", SUDOKUPAD_PREFIXES},
             {"crackingthecryptic.com", SUDOKUPAD_PREFIXES},
             {"tinyurl.com", (const link_prefix[]){{"", SHORT_LINK}}},
             {"bit.ly", (const link_prefix[]){{"", SHORT_LINK}}},
             {"sudokumaker.app", (const link_prefix[]){{"", OTHER_EDITOR}}},
             {"swaroopg92.github.io", (const link_prefix[]){{"", OTHER_EDITOR}}}};

typedef struct {
    const char *start;   // of the host, or of a bare payload; nullptr if there is no link
    const char *payload; // the text after the prefix
    const char *refusal;
} puzzle_link;

// Advances `*cursor` past `prefix` if the text before `end` starts with it, ignoring case.
static bool skip_text(const char **cursor, const char *end, const char *prefix)
{
    if (!text_starts_with((text_span){*cursor, end}, prefix))
        return false;
    *cursor += strlen(prefix);
    return true;
}

static const link_prefix *skip_link_prefix(const char **cursor, const char *end,
                                           const link_prefix *prefixes)
{
    while (!skip_text(cursor, end, prefixes->text))
        prefixes++;
    return prefixes;
}

static puzzle_link match_url(const char *start, const char *end)
{
    static const char *const OPTIONAL_PARTS[] = {"\\", "/", "sudoku/", "sudoku?", "?", "puzzleid="};
    for (size_t host = 0; host < sizeof HOSTS / sizeof *HOSTS; host++) {
        const char *cursor = start;
        if ((*start | ' ') != *HOSTS[host].name || !skip_text(&cursor, end, HOSTS[host].name))
            continue;
        const char *host_end = cursor;
        for (size_t i = 0; i < sizeof OPTIONAL_PARTS / sizeof *OPTIONAL_PARTS; i++)
            skip_text(&cursor, end, OPTIONAL_PARTS[i]);
        if (cursor == host_end || cursor == end || !isalnum((unsigned char)*cursor))
            break; // a site's home page
        const link_prefix *prefix = skip_link_prefix(&cursor, end, HOSTS[host].prefixes);
        return (puzzle_link){start, cursor, prefix->refusal};
    }
    return (puzzle_link){};
}

static bool is_base64_character(char character)
{
    return isalnum((unsigned char)character) || character == '+' || character == '/';
}

static puzzle_link match_bare_payload(const char *start, const char *end)
{
    if (end - start < MIN_BARE_PAYLOAD_LENGTH || !isalpha((unsigned char)*start))
        return (puzzle_link){};
    const char *cursor = start;
    const link_prefix *prefix = skip_link_prefix(&cursor, end, SUDOKUPAD_PREFIXES);
    if (memcmp(cursor, PAYLOAD_START, strlen(PAYLOAD_START)) != 0)
        return (puzzle_link){};
    return (puzzle_link){start, cursor, *prefix->text ? prefix->refusal : nullptr};
}

static puzzle_link find_link(text_span text)
{
    puzzle_link link = {};
    for (const char *cursor = text.start; cursor < text.end && !link.start; cursor++) {
        const bool is_first = cursor == text.start;
        if (!isalpha((unsigned char)*cursor) || (!is_first && isalnum((unsigned char)cursor[-1])))
            continue;
        link = match_url(cursor, text.end);
        if (!link.start && (is_first || !is_base64_character(cursor[-1])))
            link = match_bare_payload(cursor, text.end);
    }
    return link;
}

bool has_puzzle_link(text_span text)
{
    return find_link(text).start;
}

// Returns whether `line` has no spaces but those at its ends.
static bool is_single_word(text_span line)
{
    while (line.start < line.end && isspace((unsigned char)*line.start))
        line.start++;
    while (line.start < line.end && isspace((unsigned char)line.end[-1]))
        line.end--;
    while (line.start < line.end && !strchr(" \t,;", *line.start))
        line.start++;
    return line.start == line.end;
}

[[nodiscard]] static nine_error parse_payload(const char **cursor, const char *end,
                                              unsigned stated_rule_flags, text_puzzle *puzzle,
                                              error_info *error)
{
    char *text;
    nine_error error_code = lz_string_decompress(cursor, end, &text);
    if (error_code == NINE_ERROR_MEMORY)
        return set_out_of_memory_error(error);
    if (error_code == NINE_ERROR_LIMIT)
        return set_error(error, NINE_ERROR_LIMIT,
                         "line %" PRIu64 ": this f-puzzles payload decompresses to more than the "
                         "limit of 1 MB",
                         puzzle->line);
    const json_value object = text ? json_scan(text, text + strlen(text)) : (json_value){};
    error_code = is_fpuzzles_object(object)
                     ? parse_fpuzzles_object(object, stated_rule_flags, puzzle, error)
                     : set_error(error, NINE_ERROR_FORMAT,
                                 "line %" PRIu64 ": this f-puzzles payload is damaged or "
                                 "truncated%s; copy the whole link, on one line",
                                 puzzle->line, text ? ", and holds no \"grid\"" : "");
    free(text);
    return error_code;
}

nine_error read_puzzle_link(line_reader *lines, text_span line, unsigned stated_rule_flags,
                            text_puzzle *puzzle, error_info *error, error_info *citation_error)
{
    puzzle_link link = find_link(line);
    for (; link.refusal; link = find_link((text_span){link.payload, line.end})) {
        const bool is_alone = is_single_word(line);
        format_error(is_alone ? error : citation_error,
                     "line %" PRIu64 ": this is %s; give a screenshot of the puzzle, or its full "
                     "f-puzzles link",
                     lines->line_number, link.refusal);
        if (is_alone)
            return NINE_ERROR_FORMAT;
        while (link.payload < line.end && isalnum((unsigned char)*link.payload))
            link.payload++;
    }
    if (!link.start)
        return NINE_END;
    *puzzle = (text_puzzle){.line = lines->line_number, .has_spec = true};
    // The decoder reads a space as "+", so a truncated payload may consume the next link.
    const char *payload_end = link.payload;
    while (payload_end < line.end && is_base64_character(*payload_end))
        payload_end++;
    const nine_error error_code =
        parse_payload(&link.payload, line.end, stated_rule_flags, puzzle, error);
    const puzzle_link next =
        find_link((text_span){error_code ? payload_end : link.payload, line.end});
    if (next.start)
        line_reader_unread(lines, next.start);
    return error_code;
}
