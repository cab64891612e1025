// Calls every function that release 1.1.0 added. Never adapt it to a later header.
// It runs in inputs/, and argv[1] is the path of a PNG to write. Standard input holds the gray
// pixels of inputs/picture.png, which serve as every video frame.
#include "caller.h"

enum { FRAME_SIDE = 420, FRAME_COUNT = 5 };

static uint8_t frame[FRAME_SIDE * FRAME_SIDE];
static int frame_index, sure_frame_count;

static void check_input_types(nine_reader *reader)
{
    EXPECT(nine_sniff("%PDF-1.4\n", 9) == NINE_INPUT_PDF);
    EXPECT(nine_sniff(PUZZLE, NINE_CELLS) == NINE_INPUT_TEXT);
    EXPECT(nine_format_of_name("a.pdf") == NINE_FORMAT_PDF);
    EXPECT(nine_open_file(reader, "pages.zip") == NINE_OK);
    EXPECT(nine_input_kind(reader) == NINE_INPUT_ARCHIVE && nine_read_page(reader, 1) == NINE_OK);
    EXPECT(strcmp(nine_current_page(reader)->member, "chapter/book.pdf") == 0);
}

static const nine_grid *read_first_grid(nine_reader *reader, const char *path)
{
    const nine_grid *grid = NULL;
    EXPECT(nine_open_file(reader, path) == NINE_OK && nine_read_page(reader, 1) == NINE_OK);
    EXPECT(nine_next_grid(reader, &grid) == NINE_OK && grid->status == NINE_SOLVED);
    return grid;
}

static void check_variant_members(nine_reader *reader)
{
    const nine_grid *grid = read_first_grid(reader, "killer.json");
    EXPECT(grid->rules == NINE_RULE_KILLER && grid->sums[0] == 8);
    EXPECT(grid->cages[0] == grid->cages[9] && grid->cages[0] != grid->cages[1]);
    grid = read_first_grid(reader, "jigsaw.json");
    EXPECT(grid->rules == NINE_RULE_JIGSAW && grid->regions[1] == 1 && grid->regions[2] == 2);
    grid = read_first_grid(reader, "samurai.json");
    EXPECT(grid->rules == NINE_RULE_SAMURAI && grid->part == 1 && grid->part_givens[2][4] == 8);
}

static void check_job(nine_reader *reader, const char *output_path)
{
    nine_request *request = nine_request_new();
    EXPECT(request != NULL);
    EXPECT(nine_request_set(request, "page", "0") == NINE_ERROR_USAGE);
    EXPECT(*nine_request_message(request));
    EXPECT(nine_request_set(request, "fix", "r1c1=6:entry") == NINE_OK);
    EXPECT(nine_open_file(reader, "six.json") == NINE_OK);
    EXPECT(nine_job_start(reader, request) == NINE_OK);

    const nine_result *result = NULL;
    EXPECT(nine_job_next(reader, &result) == NINE_OK && result->kind == NINE_RESULT_PUZZLE);
    EXPECT(result->page == 1 && result->grid == 1 && result->record[0] == '{');
    const nine_puzzle *puzzle = result->puzzle;
    EXPECT(nine_puzzle_size(puzzle) == 6 && nine_puzzle_status(puzzle) == NINE_SOLVED);
    EXPECT(nine_puzzle_is_sure(puzzle) && nine_puzzle_verdict(puzzle) == NINE_UNFINISHED);
    EXPECT(nine_puzzle_digit(puzzle, NINE_LAYER_ENTRIES, 0) == 6);
    EXPECT(nine_puzzle_digit(puzzle, NINE_LAYER_SOLUTION, 1) == 3);
    EXPECT(nine_puzzle_digit(puzzle, NINE_LAYER_GIVENS, 2) == 5);
    EXPECT(nine_job_next(reader, &result) == NINE_OK);
    EXPECT(result->kind == NINE_RESULT_PAGE_END && result->last);

    const void *bytes = NULL;
    size_t size = 0;
    EXPECT(nine_job_draw_memory(reader, &bytes, &size) == NINE_OK);
    EXPECT(size > 4 && memcmp(bytes, "\x89PNG", 4) == 0);
    EXPECT(nine_job_draw_file(reader, output_path) == NINE_OK);
    EXPECT(nine_job_next(reader, &result) == NINE_END);
    nine_close(reader);
    nine_request_free(request);
}

// The documented video example names next_frame() and show().
static bool next_frame(nine_pixels *pixels)
{
    *pixels = (nine_pixels){frame, FRAME_SIDE, FRAME_SIDE, 1, 0};
    return frame_index++ < FRAME_COUNT;
}

static void show(const uint8_t solution[NINE_CELLS], const nine_point centres[NINE_CELLS])
{
    EXPECT(is_board_equal(solution, SOLUTION) && centres[0].x < centres[NINE_CELLS - 1].x);
    sure_frame_count++;
}

static void check_video_example(nine_reader *reader)
{
    EXPECT(fread(frame, sizeof frame, 1, stdin) == 1);
    nine_pixels pixels;
    const nine_grid *grid = NULL;
#include "1.1.0/examples/video.inc"
    // A grid is sure from the third frame that agrees.
    EXPECT(sure_frame_count == FRAME_COUNT - 2);
}

int main(int argc, char **argv)
{
    nine_reader *reader = nine_reader_new();
    EXPECT(argc == 2 && reader != NULL);
    check_input_types(reader);
    check_variant_members(reader);
    check_job(reader, argv[1]);
    check_video_example(reader);
    nine_reader_free(reader);
    return 0;
}
