// Assertions and expected values for the callers of each release.
#ifndef NINE_TESTS_RELEASE_CALLER_H
#define NINE_TESTS_RELEASE_CALLER_H

#include <ninesight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) check_condition(condition, #condition, __FILE__, __LINE__)

// The puzzle in inputs/one.txt and inputs/picture.png.
#define PUZZLE ".7.8.2......16..7.8.6.7..529...1..2.2674.8513.1..2...468..4.7.5.2..36......7.9.6."
#define SOLUTION "174852396592163478836974152948315627267498513315627984689241735721536849453789261"

static inline void check_condition(bool is_true, const char *condition, const char *file, int line)
{
    if (is_true)
        return;
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    exit(1);
}

static inline bool is_board_equal(const uint8_t digits[NINE_CELLS], const char *expected)
{
    for (int cell = 0; cell < NINE_CELLS; cell++)
        if (digits[cell] != (expected[cell] == '.' ? 0 : expected[cell] - '0'))
            return false;
    return true;
}

#endif
