// Parses the options of a job.
#include "job/request.h"

#include "core/formats/rule_names.h"
#include "job/paper_size.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

constexpr int MAX_QUOTED_LENGTH = 40; // bytes of a value in an error message

const nine_request default_request = {.records = true,
                                      .rule_flags = RULE_FLAGS_DETECTED,
                                      .drawing = {.style = STYLE_COMMAND_DEFAULT,
                                                  .hint.level = HINT_MOVE,
                                                  .booklet.per_page = DEFAULT_PUZZLES_PER_PAGE}};

nine_request *request_new(void)
{
    nine_request *request = malloc(sizeof *request);
    if (request)
        *request = default_request;
    return request;
}

void request_free(nine_request *request)
{
    if (!request)
        return;
    free(request->source);
    corrections_free(&request->corrections);
    free(request);
}

// The options whose value is an integer or a keyword.
typedef enum : uint8_t {
    OPTION_COMMAND,
    OPTION_STYLE,
    OPTION_OUTPUT,
    OPTION_PAGE,
    OPTION_GRID,
    OPTION_MAX_SOLUTIONS,
    OPTION_LEVEL,
    OPTION_SKIP,
    OPTION_CANDIDATES,
    OPTION_CAPTIONS,
    OPTION_FINDINGS,
    OPTION_RECORDS,
    OPTION_SHAPES,
    OPTION_CLEAN,
    OPTION_PER_PAGE,
    OPTION_ANY_SIZE,
    OPTION_FORMAT,
    OPTION_GIVENS,
    OPTION_ID_COUNT
} option_id;

typedef struct {
    const char *name;
    int64_t min_value, max_value;
    // nullptr for an integer. Otherwise a list in the form that the error message prints, such as
    // "a, b or c", whose keywords have consecutive values from `min_value`.
    const char *keywords;
} option_spec;

static constexpr char BOOLEAN_KEYWORDS[] = "false or true";

static const option_spec OPTION_SPECS[OPTION_ID_COUNT] = {
    [OPTION_COMMAND] = {"command",
                        .keywords = "solve, check, read, validate, hint, explain or rate"},
    [OPTION_STYLE] = {"style", .keywords = "solution, check, reveal, conflicts, hint or plain"},
    [OPTION_OUTPUT] = {"output", NINE_FORMAT_JPEG, .keywords = "jpeg, png or pdf"},
    [OPTION_PAGE] = {"page", 1, .max_value = INT_MAX},
    [OPTION_GRID] = {"grid", 1, .max_value = INT_MAX},
    [OPTION_MAX_SOLUTIONS] = {"count", 1, .max_value = INT64_MAX},
    [OPTION_LEVEL] = {"level", HINT_WHERE, .max_value = HINT_MOVE},
    [OPTION_SKIP] = {"skip", 0, .max_value = MAX_CELLS * MAX_SIZE},
    [OPTION_CANDIDATES] = {"candidates", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_CAPTIONS] = {"captions", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_FINDINGS] = {"findings", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_RECORDS] = {"records", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_SHAPES] = {"shapes", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_CLEAN] = {"clean", .keywords = BOOLEAN_KEYWORDS},
    [OPTION_PER_PAGE] = {"per-page", 1, .max_value = MAX_PUZZLES_PER_PAGE},
    [OPTION_ANY_SIZE] = {"any-size", .keywords = "false, true or auto"}, // auto equals false
    [OPTION_FORMAT] = {"format", .keywords = TEXT_FORMAT_NAMES},
    [OPTION_GIVENS] = {"givens", .keywords = BOOLEAN_KEYWORDS},
};

[[nodiscard]] static nine_error parse_keyword(const option_spec *spec, const char *text,
                                              int64_t *value, error_info *error)
{
    const char *keyword = spec->keywords;
    // An HTML checkbox without a value attribute submits "on".
    if (!strncmp(keyword, "false", strlen("false")) && !strcasecmp(text, "on"))
        text = "true";
    for (*value = spec->min_value; *keyword; ++*value) {
        const size_t length = strcspn(keyword, ", ");
        if (length == strlen(text) && !strncasecmp(keyword, text, length))
            return NINE_OK;
        keyword += length;
        keyword +=
            strncmp(keyword, " or ", strlen(" or ")) ? strspn(keyword, ", ") : strlen(" or ");
    }
    return set_error(error, NINE_ERROR_USAGE, "%s must be %s, not '%.40s'", spec->name,
                     spec->keywords, text);
}

[[nodiscard]] static nine_error parse_integer(const option_spec *spec, const char *text,
                                              int64_t *value, error_info *error)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (!errno && end != text && !*end && *value >= spec->min_value && *value <= spec->max_value)
        return NINE_OK;
    return set_error(error, NINE_ERROR_USAGE,
                     "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'",
                     spec->name, spec->min_value, spec->max_value, text);
}

static void store_option(nine_request *request, option_id option, int64_t value)
{
    drawing_options *drawing = &request->drawing;
    // clang-format off
    switch (option) {
    case OPTION_COMMAND:       request->command = (job_command)value; break;
    case OPTION_STYLE:         drawing->style = (drawing_style)value; break;
    case OPTION_OUTPUT:        drawing->format = (nine_format)value; break;
    case OPTION_PAGE:          request->page = (int)value; break;
    case OPTION_GRID:          drawing->grid = (int)value; break;
    case OPTION_MAX_SOLUTIONS: request->count = value; break;
    case OPTION_LEVEL:         drawing->hint.level = (hint_level)value; break;
    case OPTION_SKIP:          drawing->hint.skip_count = (int)value; break;
    case OPTION_CANDIDATES:    drawing->hint.shows_candidates = value; break;
    case OPTION_CAPTIONS:      request->captions = value; break;
    case OPTION_FINDINGS:      request->findings = value; break;
    case OPTION_RECORDS:       request->records = value; break;
    case OPTION_SHAPES:        request->shapes = value; break;
    case OPTION_CLEAN:         drawing->clean = value; break;
    case OPTION_PER_PAGE:      drawing->booklet.per_page = (int)value; break;
    case OPTION_ANY_SIZE:      request->any_size = value == 1; break;
    case OPTION_FORMAT:        request->format = (text_format)value; request->has_format = true; break;
    case OPTION_GIVENS:        request->only_givens = value; break;
    case OPTION_ID_COUNT:      break;
    }
    // clang-format on
}

[[nodiscard]] static nine_error add_fixes(nine_request *request, const char *list)
{
    int count = request->fix_count;
    const char *unparsed = list;
    do {
        if (count == MAX_FIXES)
            return set_error(&request->error, NINE_ERROR_USAGE, "fix takes at most %d cells",
                             MAX_FIXES);
        const char *item = unparsed;
        if (!(unparsed = fix_parse(item, &request->fixes[count++])))
            return set_error(&request->error, NINE_ERROR_USAGE,
                             "fix needs a cell and a digit, as in r3c4=7, r3c4=., r3c4=7:clue, "
                             "r3c4=7:entry or r3c4=124:notes; or a form like r3c4=15:sum, "
                             "r3c4-r3c5=wall, r1c1-r1c4=thermo or r3=15:sandwich; not '%.60s'",
                             item);
    } while (*unparsed);
    request->fix_count = count;
    return NINE_OK;
}

[[nodiscard]] static nine_error set_source(nine_request *request, const char *source)
{
    char *copy = strdup(source);
    if (!copy)
        return set_out_of_memory_error(&request->error);
    free(request->source);
    request->source = copy;
    return NINE_OK;
}

[[nodiscard]] static nine_error parse_rules(const char *name, const char *list, int *rule_flags,
                                            error_info *error)
{
    if (parse_rule_list(list, rule_flags))
        return NINE_OK;
    const char *unknown = find_unknown_rule(list);
    const size_t length = strcspn(unknown, ", ");
    return set_error(error, NINE_ERROR_USAGE,
                     "%s must be classic, or a list of rules such as diagonal,anti-knight; "
                     "'%.*s' is not a supported rule",
                     name, length < MAX_QUOTED_LENGTH ? (int)length : MAX_QUOTED_LENGTH, unknown);
}

[[nodiscard]] static nine_error add_rules(nine_request *request, const char *list)
{
    int rule_flags = 0;
    const nine_error error_code = parse_rules("add-rules", list, &rule_flags, &request->error);
    request->added_rule_flags |= (unsigned)rule_flags;
    return error_code;
}

nine_error request_set_option(nine_request *request, const char *name, const char *value)
{
    if (!strcmp(name, "fix"))
        return add_fixes(request, value);
    if (!strcmp(name, "corrections"))
        return corrections_parse(&request->corrections, value, &request->error);
    if (!strcmp(name, "paper"))
        return parse_paper_size(value, &request->drawing.booklet.paper, &request->error);
    if (!strcmp(name, "source"))
        return set_source(request, value);
    if (!strcmp(name, "rules"))
        return parse_rules(name, value, &request->rule_flags, &request->error);
    if (!strcmp(name, "add-rules") || !strcmp(name, "add_rules"))
        return add_rules(request, value);
    if (!strcmp(name, "any_size")) // the spelling of the HTTP parameter
        name = "any-size";
    for (option_id id = 0; id < OPTION_ID_COUNT; id++) {
        const option_spec *spec = &OPTION_SPECS[id];
        if (strcmp(name, spec->name) != 0)
            continue;
        int64_t parsed;
        const nine_error error_code = spec->keywords
                                          ? parse_keyword(spec, value, &parsed, &request->error)
                                          : parse_integer(spec, value, &parsed, &request->error);
        if (!error_code)
            store_option(request, id, parsed);
        return error_code;
    }
    return set_error(&request->error, NINE_ERROR_USAGE, "there is no option '%.40s'", name);
}

drawing_options request_get_drawing_options(const nine_request *request)
{
    static constexpr drawing_style COMMAND_STYLES[COMMAND_RATE + 1] = {
        [COMMAND_CHECK] = STYLE_CHECK,
        [COMMAND_VALIDATE] = STYLE_CONFLICTS,
        [COMMAND_HINT] = STYLE_HINT}; // the others draw the solution
    drawing_options drawing = request->drawing;
    if (drawing.style == STYLE_COMMAND_DEFAULT)
        drawing.style = COMMAND_STYLES[request->command];
    return drawing;
}
