// The options that affect the reading of a page, as the plan and the page cache store them.
#ifndef NINE_APPS_BATCH_READ_OPTIONS_H
#define NINE_APPS_BATCH_READ_OPTIONS_H

#include "apps/batch/batch_options.h"

constexpr int READ_OPTIONS_SIZE = 2048;

// Writes those of `options` to `text`, and returns it: "any-size " if
// that is set, then the rules, and then "+" and the added rules if there are any.
const char *format_read_options(const batch_options *options, char text[READ_OPTIONS_SIZE]);

// Sets those options in `request`.
[[nodiscard]] nine_error set_read_options(nine_request *request, const batch_options *options);

// These two parse such a string, which may be nullptr. The rules are "" if there are none.
bool read_options_have_any_size(const char *read_options);
const char *read_options_get_rules(const char *read_options);

#endif
