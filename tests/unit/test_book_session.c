// Tests the interface through which the browser reads and proofreads a book.
#include "core/report/stored_records.h"
#include "host/host.h"
#include "job/book_session.h"
#include "job/job.h"
#include "job/puzzle.h"
#include "job/reader.h"
#include "job/supplied_page.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

constexpr float POINTS_PER_PIXEL = 0.5F;
constexpr int PAGE_NUMBER = 2;

// The record and appearance of the sample screenshot, as the second page of a book.
static char *record;
static char appearance[MAX_APPEARANCE_SIZE];
static size_t appearance_size;

static const nine_result *read_page(nine_reader *reader, const nine_request *request)
{
    const nine_result *result;
    assert_int_equal(job_start(reader, request), NINE_OK);
    assert_int_equal(job_next(reader, &result), NINE_OK);
    assert_non_null(result->puzzle);
    return result;
}

// Adds a word for each given of `puzzle`, with another digit in `altered_cell`.
static void add_givens_as_text(nine_reader *reader, const nine_puzzle *puzzle, int altered_cell)
{
    const float cell_size = mesh_get_cell_size(&puzzle->result->mesh) * POINTS_PER_PIXEL;
    FOR_CELLS (cell, board_get_filled_cells(&puzzle->state.givens)) {
        const int digit = puzzle->state.givens.digit[cell];
        const char text[] = {(char)('0' + (cell == altered_cell ? digit % 9 + 1 : digit)), '\0'};
        const nine_point center = puzzle_get_cell_center(puzzle, cell);
        const float baseline = center.y + cell_size / 5;
        assert_int_equal(reader_add_text(reader, text, center.x - cell_size / 5, baseline,
                                         center.x + cell_size / 5, baseline, 0.6F * cell_size),
                         NINE_OK);
    }
}

static void test_a_supplied_page_is_checked_against_its_text(void **)
{
    input_source *input;
    loaded_page page;
    error_info error;
    assert_int_equal(source_open_file("samples/screenshot.png", nullptr, &input, &error), NINE_OK);
    assert_int_equal(source_load_page(input, 1, LOAD_FOR_READING, &page, &error), NINE_OK);
    host_functions host = native_host;
    host.decoders = nullptr;
    host.output = nullptr;
    nine_reader *reader = reader_new(&host);
    nine_request *request = request_new();
    request->command = COMMAND_RATE;
    request->page = PAGE_NUMBER;
    const nine_pixels pixels = {page.image.pixels, page.image.width, page.image.height,
                                .channels = page.image.channels};
    assert_int_equal(reader_describe_page(reader, 1, 1, false, false), NINE_ERROR_USAGE);
    assert_int_equal(reader_open_pixels(reader, &pixels), NINE_OK);
    assert_int_equal(reader_describe_page(reader, PAGE_NUMBER, POINTS_PER_PIXEL, false, false),
                     NINE_OK);
    assert_int_equal(reader_resample_page(reader, -1, 1), NINE_ERROR_USAGE);
    const float page_height = (float)page.image.height * POINTS_PER_PIXEL;
    assert_int_equal(reader_resample_page(reader, POINTS_PER_PIXEL, page_height), NINE_OK);

    const nine_puzzle *puzzle = read_page(reader, request)->puzzle;
    assert_true(state_is_confident(&puzzle->state));
    const int altered_cell = get_first_cell(board_get_filled_cells(&puzzle->state.givens));
    add_givens_as_text(reader, puzzle, altered_cell);
    const nine_result *result = read_page(reader, request);
    assert_int_equal(count_cells(result->puzzle->state.uncertain), 1);
    assert_true(has_cell(result->puzzle->state.uncertain, altered_cell));

    image_buffer crop;
    record = strdup(result->record);
    assert_int_equal(job_encode_appearance(reader, appearance, &appearance_size), NINE_OK);
    assert_int_equal(job_create_crop(reader, &crop), NINE_OK);
    assert_int_equal(crop.width, crop.height);
    image_free(&crop);
    reader_free(reader);
    request_free(request);
    image_free(&page.image);
    source_close(input);
}

static book_session *create_session(bool is_marking, const char *corrections)
{
    book_session *session = book_session_new(is_marking);
    assert_int_equal(book_session_add_input(session, "<b>.pdf", 3, true), NINE_OK);
    assert_int_equal(
        book_session_add_record(session, 0, PAGE_NUMBER, record, appearance, appearance_size),
        NINE_OK);
    assert_int_equal(book_session_add_record(session, 0, 1, record, nullptr, 0), NINE_ERROR_USAGE);
    assert_int_equal(
        book_session_add_record(session, 0, 3, "{\"status\": \"no-grid\"}", nullptr, 0), NINE_OK);
    assert_null(book_session_write_file(session, "report.html"));
    assert_int_equal(book_session_finish(session, corrections), NINE_OK);
    return session;
}

static void assert_file_contains(book_session *session, const char *name, const char *text)
{
    assert_non_null(strstr(book_session_write_file(session, name), text));
}

static void test_a_session_writes_the_outputs_of_batch(void **)
{
    book_session *session = create_session(false, "");
    assert_file_contains(session, "findings.jsonl", "\"finding\": \"unsure\"");
    assert_file_contains(session, "report.html", "Sudoku report: &#60;b&#62;.pdf");
    assert_file_contains(session, "report.html", "src=\"crop:0/2/1\"");
    assert_null(strstr(book_session_write_file(session, "report.html"), "href=\"results.csv"));
    assert_file_contains(session, "summary.json", "Not checked: 1 page outside the selection");
    assert_non_null(strstr(book_session_write_marks(session, 0, PAGE_NUMBER), "S Q\n"));
    assert_string_equal(book_session_write_marks(session, 0, 3), "");
    assert_null(book_session_write_file(session, "booklet.pdf"));
    book_session_free(session);
}

static void test_a_session_applies_corrections_and_marks_sheets(void **)
{
    book_session *session = create_session(true, "page 2, grid 1: ok\npage 2, grid 7: ok");
    assert_null(strstr(book_session_write_file(session, "findings.jsonl"), "unsure"));
    assert_file_contains(session, "summary.json", "line 2: there is no grid 7 on page 2");
    assert_file_contains(session, "summary.json",
                         "\"page\": 3, \"grid\": 1, \"verdict\": \"No grid\"");
    assert_non_null(
        strstr(book_session_write_record(session, 0, PAGE_NUMBER, record), "\"corrected\": true"));
    book_session_free(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_supplied_page_is_checked_against_its_text),
        cmocka_unit_test(test_a_session_writes_the_outputs_of_batch),
        cmocka_unit_test(test_a_session_applies_corrections_and_marks_sheets),
    };
    const int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    free(record);
    return failure_count;
}
