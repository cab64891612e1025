// The tables of f-puzzles names.
#include "core/formats/fpuzzles_keys.h"

#include "core/constraints/registry.h"

const fpuzzles_switch FPUZZLES_SWITCHES[] = {{"diagonal+", RULE_RISING_DIAGONAL},
                                             {"diagonal-", RULE_FALLING_DIAGONAL},
                                             {"antiknight", RULE_ANTI_KNIGHT},
                                             {"antiking", RULE_ANTI_KING},
                                             {"disjointgroups", RULE_DISJOINT_GROUPS},
                                             {"nonconsecutive", RULE_NON_CONSECUTIVE},
                                             {}};

const fpuzzles_type FPUZZLES_TYPES[] = {
    {"killercage", .handler = &cage_handler},
    {"thermometer", .handler = &thermo_handler},
    {"arrow", .handler = &arrow_handler},
    {"palindrome", .handler = &palindrome_handler},
    {"renban", &renban_handler, .line_name = "Renban", .line_color = "#F067F0"},
    {"whispers", &whisper_handler, .line_name = "German Whispers", .line_color = "#67F067"},
    {"difference", .handler = &white_dot_handler},
    {"ratio", .handler = &black_dot_handler},
    {"xv", &x_handler, .value = "X"},
    {"xv", &v_handler, .value = "V"},
    {"odd", .handler = &odd_handler},
    {"even", .handler = &even_handler},
    {"quadruple", .handler = &quadruple_handler},
    {"sandwichsum", .handler = &sandwich_handler},
    {"littlekillersum", .handler = &little_killer_handler},
    {}};

const char *const FPUZZLES_SIGNS[SIGN_DIRECTION_COUNT] = {"<", "\\u2227", ">", "\\u2228"};

int get_default_region(int size, int cell)
{
    return get_box_index(size, get_default_box_width(size), cell);
}
