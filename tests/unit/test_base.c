// Tests allocation error messages and the decoding of JSON strings and numbers.
#include "core/base/error.h"
#include "core/base/json_scanner.h"
#include "core/base/utf8.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

constexpr int TEXT_CAPACITY = 32;

static void test_allocation_error_names_size_and_purpose(void **)
{
    const struct {
        size_t byte_count;
        const char *expected_message;
    } cases[] = {
        {36'000'000, "out of memory: cannot allocate 36 MB for 7 rows"},
        {9'999'999, "out of memory: cannot allocate 9999 kB for 7 rows"},
        {512, "out of memory: cannot allocate 512 bytes for 7 rows"},
        {0, "out of memory: cannot allocate memory for 7 rows"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        error_info error;
        assert_int_equal(set_allocation_error(&error, cases[i].byte_count, "%d rows", 7),
                         NINE_ERROR_MEMORY);
        assert_string_equal(error.message, cases[i].expected_message);
    }
}

static bool decode_json_string(const char *json, char text[TEXT_CAPACITY])
{
    locale_t utf8_locale = utf8_create_locale(), caller_locale = uselocale(utf8_locale);
    const bool is_valid =
        json_copy_string(json_scan(json, json + strlen(json)), text, TEXT_CAPACITY);
    uselocale(caller_locale);
    freelocale(utf8_locale);
    return is_valid;
}

static void test_json_escapes_are_decoded(void **)
{
    char text[TEXT_CAPACITY];
    assert_true(decode_json_string("\"a\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\ud83d\\ude00\"", text));
    assert_string_equal(text, "a\"\\/\b\f\n\r\t\u00e9\U0001F600");
}

static void test_invalid_json_escapes_are_rejected(void **)
{
    const char *const strings[] = {"\"\\x\"",     "\"\\u0000\"",        "\"\\ud83d\"",
                                   "\"\\ude00\"", "\"\\ud83d\\u0041\"", "\"\\u41zz\""};
    char text[TEXT_CAPACITY];
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
        assert_false(decode_json_string(strings[i], text));
}

static int parse_quoted_integer(const char *json)
{
    return json_parse_small_integer(json_unquote(json_scan(json, json + strlen(json))));
}

static void test_empty_string_is_not_an_integer(void **)
{
    assert_int_equal(parse_quoted_integer("\"0\""), 0);
    assert_int_equal(parse_quoted_integer("\"\""), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_allocation_error_names_size_and_purpose),
        cmocka_unit_test(test_json_escapes_are_decoded),
        cmocka_unit_test(test_invalid_json_escapes_are_rejected),
        cmocka_unit_test(test_empty_string_is_not_an_integer),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
