// A lenient JSON scanner that locates values without copying or allocating. It also accepts the
// single quotes and unquoted words of Python and JavaScript literals, and does not check commas or
// colons. A text is the range [start, end), and needs no terminating NUL.
#ifndef NINE_BASE_JSON_SCANNER_H
#define NINE_BASE_JSON_SCANNER_H

#include <stddef.h>
#include <stdint.h>

constexpr int JSON_MAX_DEPTH = 16;    // of nested arrays and objects
constexpr int JSON_WORDS_SIZE = 2048; // in bytes, for json_split_words()

// The source text of one value, including its quotes or brackets. It points into the scanned text.
// A value whose `start` is nullptr is "absent"; every function below accepts one.
typedef struct {
    const char *start, *end;
} json_value;

// Returns the value that begins at `start`. If it is malformed, truncated or nested too deeply, the
// result is absent and its `end` is the position of the error.
json_value json_scan(const char *start, const char *end);

// Returns whether `value` is an object, array or string, for a `delimiter` of '{', '[' or '"'.
static inline bool json_has_type(json_value value, char delimiter)
{
    return value.start && (*value.start == '\'' ? '"' : *value.start) == delimiter;
}

// Advances `item` to the next element of an array, or to the next key or value of an object. Zero
// `item` before the first call. Returns false after the last, or if `parent` is a scalar.
bool json_next_item(json_value parent, json_value *item);

// Advances `key` and `value` to the next member of `object`. Zero `value` before the first call.
// Returns false after the last member, or if `object` is not an object.
bool json_next_member(json_value object, json_value *key, json_value *value);

// Returns whether the brace at `start` is followed by a key and a colon.
bool json_starts_object(const char *start, const char *end);

// Returns the start of the value after `key`, or nullptr if no colon follows `key` on its line.
const char *json_skip_colon(json_value key, const char *end);

// Returns a string without its quotes, or any other value unchanged. Escapes are not decoded.
json_value json_unquote(json_value value);

// Returns whether json_unquote(value) equals `text`.
bool json_equals(json_value value, const char *text);

// Writes the words of a key or string to `words` in lower case, each between spaces, and truncates
// them to fit: "antiKnight" and "anti_knight" both give " anti knight ". A trailing + or - stays
// attached to its word.
void json_split_words(json_value value, char words[JSON_WORDS_SIZE]);

// Returns the first member of `object` with the key `name` whose value is not null or None. The
// result is absent if there is no such member.
json_value json_get_member(json_value object, const char *name);

// Parses an unquoted integer from 0 to 9999, with an optional suffix ".0". Returns -1 otherwise.
int json_parse_small_integer(json_value value);

// Consumes an escape such as \u00e9, or a surrogate pair of two, and returns its code point. An
// unpaired surrogate is returned unchanged. Returns 0, and consumes nothing, if `*cursor` is at no
// such escape or at \u0000.
uint32_t json_parse_unicode_escape(const char **cursor, const char *end);

// Decodes a string into `text`, which holds `capacity` bytes, and appends a NUL. Returns false if
// `value` is not a string, does not fit, or has an invalid escape or \u0000. The thread
// must be using a locale from utf8_create_locale().
[[nodiscard]] bool json_copy_string(json_value value, char *text, size_t capacity);

#endif
