// Formats, parses and applies the options that affect the reading of a page.
#include "apps/batch/read_options.h"

#include <stdio.h>
#include <string.h>

constexpr char ANY_SIZE_PREFIX[] = "any-size ";

const char *format_read_options(const batch_options *options, char text[READ_OPTIONS_SIZE])
{
    snprintf(text, READ_OPTIONS_SIZE, "%s%s%s%s", options->any_size ? ANY_SIZE_PREFIX : "",
             options->rules ? options->rules : "", options->added_rules ? "+" : "",
             options->added_rules ? options->added_rules : "");
    return text;
}

nine_error set_read_options(nine_request *request, const batch_options *options)
{
    nine_error error_code =
        options->any_size ? nine_request_set(request, "any-size", "true") : NINE_OK;
    if (!error_code && options->rules)
        error_code = nine_request_set(request, "rules", options->rules);
    if (!error_code && options->added_rules)
        error_code = nine_request_set(request, "add-rules", options->added_rules);
    return error_code;
}

bool read_options_have_any_size(const char *read_options)
{
    return read_options && strncmp(read_options, ANY_SIZE_PREFIX, strlen(ANY_SIZE_PREFIX)) == 0;
}

const char *read_options_get_rules(const char *read_options)
{
    if (read_options_have_any_size(read_options))
        return read_options + strlen(ANY_SIZE_PREFIX);
    return read_options ? read_options : "";
}
