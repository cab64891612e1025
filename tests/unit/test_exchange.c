// Tests the parts of records and links that no text input can reach.
#include "core/constraints/listed.h"
#include "core/formats/fpuzzles_keys.h"
#include "core/formats/overrides.h"
#include "core/formats/record_result.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// A type without a key would be omitted from links. Bars and signs are written as drawings.
static void test_every_listed_type_has_an_fpuzzles_key(void **)
{
    const registry_entry *entry;
    for (int i = 0; (entry = registry_get_entry(i)) && entry->handler; i++) {
        const constraint_handler *handler = entry->handler;
        const fpuzzles_type *type = FPUZZLES_TYPES;
        while (type->key && type->handler != handler)
            type++;
        if (handler->site != SITE_NONE && handler != &bar_handler && handler != &greater_handler)
            assert_non_null(type->key);
    }
}

// Returns the record of a puzzle whose second dot is uncertain. The caller frees it.
static char *write_uncertain_record(void)
{
    puzzle_spec spec = classic_constraints.spec;
    for (cell_index cell = 0; cell < 4; cell += 2)
        assert_true(spec_add_constraint(
            &spec, &(constraint_view){&white_dot_handler, 0, 2, (cell_index[]){cell, cell + 1}}));
    constraint_set constraints;
    assert_true(constraint_set_build(&constraints, &spec));
    puzzle_state state = {&constraints, .status = NINE_MANY_SOLUTIONS};
    spec_set_constraint_uncertainty(&spec, &state.spec_uncertainty, 1, true);
    add_cell(&state.spec_uncertainty.unknown_drawings, NINE_CELLS - 1);
    state.uncertain = get_uncertain_spec_cells(spec.size, &state.spec_uncertainty);
    char *text;
    size_t length;
    json_writer writer = {.stream = open_memstream(&text, &length)};
    record_begin(&writer, nullptr, 1, 1);
    record_write_state(&writer, &state, (cell_set){});
    record_end(&writer);
    fclose(writer.stream);
    return text;
}

static void test_an_uncertain_constraint_is_stored_until_it_is_fixed(void **)
{
    char *text = write_uncertain_record();
    assert_non_null(strstr(text, "\"doubtful\": [\"r1c3\", \"r1c4\", \"r9c9\"]"));
    assert_non_null(strstr(
        text,
        "\"doubtful_constraints\": [{\"type\": \"white-dot\", \"cells\": [\"r1c3\", \"r1c4\"]}]"));
    puzzle_state state;
    constraint_set constraints;
    assert_null(parse_record_state(json_scan(text, text + strlen(text)), &state, &constraints));
    free(text);
    const whole_puzzle puzzle = {.part_count = 1,
                                 .parts = {{.state = &state, .storage = &constraints}}};
    const struct {
        const char *text;
        int uncertain_count;
    } steps[] = {{"r1c1-r1c2=none", 3}, {"r1c3-r1c4=black-dot", 1}, {"r9c9=none", 0}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        puzzle_fix fix;
        assert_non_null(fix_parse(steps[i].text, &fix));
        assert_true(fix_resolve(state.constraints, &fix) >= 0);
        fix_apply_to_puzzle(&fix, 0, &puzzle);
        assert_int_equal(count_cells(state.uncertain), steps[i].uncertain_count);
    }
}

static void test_a_stored_record_keeps_its_box_width(void **)
{
    char text[2 * NINE_CELLS];
    const int length = snprintf(text, sizeof text,
                                "{\"givens\": \"%0*d\", \"box\": {\"width\": 9}}", NINE_CELLS, 0);
    puzzle_state state;
    constraint_set constraints;
    assert_null(parse_record_state(json_scan(text, text + length), &state, &constraints));
    assert_int_equal(state.constraints->box_width, 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_listed_type_has_an_fpuzzles_key),
        cmocka_unit_test(test_an_uncertain_constraint_is_stored_until_it_is_fixed),
        cmocka_unit_test(test_a_stored_record_keeps_its_box_width),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
