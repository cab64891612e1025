// Tests the placeholders of append_format().
#include "core/puzzle/explanation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

constexpr int TEXT_CAPACITY = 256;

#define ASSERT_FORMATS_AS(expected, ...)                                                 \
    do {                                                                                 \
        char text[TEXT_CAPACITY] = "";                                                   \
        explanation_text explanation = {                                                 \
            .constraints = &classic_constraints, .text = text, .capacity = sizeof text}; \
        append_format(&explanation, __VA_ARGS__);                                        \
        assert_string_equal(text, expected);                                             \
    } while (0)

static void test_every_placeholder_is_replaced(void **)
{
    const cell_set cells = cell_to_set(0) | cell_to_set(40) | cell_to_set(80);
    ASSERT_FORMATS_AS("r1c2; r1c1, r5c5 or r9c9; 7; 1 and 3; row 2; -4; end",
                      "{cell}; {cells|}; {digit}; {digits}; {unit}; {number}; {text}", 1, cells, 7,
                      digit_to_set(1) | digit_to_set(3), 1, -4, "end");
}

static void test_integer_width_does_not_matter(void **)
{
    ASSERT_FORMATS_AS("row 1 and row 2; 5; 6", "{units}; {number}; {digit}", 3, (uint64_t)5,
                      (uint8_t)6);
}

static void test_mistyped_or_missing_argument_leaves_its_placeholder(void **)
{
    ASSERT_FORMATS_AS("{cells} {text} {cell} 4 {digit} {unit}",
                      "{cells} {text} {cell} {number} {digit} {unit}", 1, 2, cell_to_set(3), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_placeholder_is_replaced),
        cmocka_unit_test(test_integer_width_does_not_matter),
        cmocka_unit_test(test_mistyped_or_missing_argument_leaves_its_placeholder),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
