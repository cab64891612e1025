// Calls every function of release 1.0.0. Never adapt it to a later header.
// It runs in inputs/, and argv[1] is the path of a PNG to write.
#include "caller.h"

#include <fcntl.h>
#include <unistd.h>

enum { IMAGE_SIDE = 420 };

static const nine_grid *read_expected_grid(nine_reader *reader)
{
    const nine_grid *grid = NULL;
    EXPECT(nine_page_count(reader) == 1);
    EXPECT(nine_read_page(reader, 1) == NINE_OK);
    EXPECT(nine_next_grid(reader, &grid) == NINE_OK);
    EXPECT(grid->number == 1 && grid->status == NINE_SOLVED && grid->verdict == NINE_BLANK);
    EXPECT(is_board_equal(grid->givens, PUZZLE) && is_board_equal(grid->solution, SOLUTION));
    EXPECT(grid->sure && !grid->symbols[0]);
    return grid;
}

static void check_steps(const nine_grid *grid)
{
    int empty_count = 0;
    for (int cell = 0; cell < NINE_CELLS; cell++)
        empty_count += !grid->givens[cell];
    nine_steps *steps = nine_steps_new(grid);
    EXPECT(steps != NULL);
    for (const nine_step *step; (step = nine_steps_next(steps));) {
        EXPECT(*step->where && *step->technique && *step->text && step->rating >= 1);
        for (int i = 0; i < step->place_count; i++, empty_count--)
            EXPECT(grid->solution[step->place[i].cell] == step->place[i].digit);
    }
    EXPECT(empty_count == 0);
    nine_steps_free(steps);
    EXPECT(nine_rate(grid) >= 1 && strcmp(nine_rating_word(nine_rate(grid)), "easy") == 0);
}

static void check_text_input(nine_reader *reader)
{
    EXPECT(nine_open_memory(reader, PUZZLE, strlen(PUZZLE)) == NINE_OK);
    const nine_grid *grid = read_expected_grid(reader);
    EXPECT(grid->line == 1 && !nine_current_page(reader)->is_picture);
    check_steps(grid);
    EXPECT(nine_fix(reader, grid, 0, 7, NINE_ENTRY) == NINE_OK);
    EXPECT(grid->entries[0] == 7 && grid->verdict == NINE_MISTAKES);
    EXPECT(grid->mistaken[0] && grid->conflicting[0] && grid->conflicting[1]);
    EXPECT(nine_fix(reader, grid, 0, 7, NINE_GIVEN) == NINE_OK && grid->status == NINE_CONFLICT);
    EXPECT(nine_next_grid(reader, &grid) == NINE_END);

    int descriptor = open("one.txt", O_RDONLY);
    EXPECT(nine_open_descriptor(reader, descriptor) == NINE_OK);
    read_expected_grid(reader);
    nine_close(reader);
    EXPECT(nine_page_count(reader) == 0 && close(descriptor) == 0);
}

static void count_stage_images(void *context, const char *stage, const nine_pixels *image)
{
    *(int *)context += *stage && image && image->data && image->width > 0;
}

static void check_image_input(nine_reader *reader, const char *output_path)
{
    int image_count = 0;
    nine_set_stage_callback(reader, count_stage_images, &image_count, true);
    EXPECT(nine_open_file(reader, "picture.png") == NINE_OK);
    const nine_grid *grid = read_expected_grid(reader);
    nine_set_stage_callback(reader, NULL, NULL, false);
    EXPECT(image_count > 0);
    const nine_page *page = nine_current_page(reader);
    EXPECT(page->is_picture && page->grid_count == 1 && page->largest_grid == 1);
    EXPECT(page->width == IMAGE_SIDE && page->height == IMAGE_SIDE && !page->warning);
    EXPECT(grid->confidence[1] > 0.5F && !grid->doubtful[1] && !grid->minor);
    EXPECT(grid->corners[0].x < grid->centres[0].x && grid->centres[80].y < grid->corners[2].y);

    const void *bytes = NULL;
    size_t size = 0;
    EXPECT(nine_draw_memory(reader, NULL, &bytes, &size) == NINE_OK);
    EXPECT(size > 2 && memcmp(bytes, "\xFF\xD8", 2) == 0);
    nine_draw_options options = {.style = NINE_DRAW_CONFLICTS, .grid = 1, .clean = true};
    EXPECT(nine_draw_file(reader, &options, output_path) == NINE_OK);
    EXPECT(nine_open_file(reader, output_path) == NINE_OK);
    read_expected_grid(reader);
}

static void check_pixel_input(nine_reader *reader)
{
    static uint8_t blank[IMAGE_SIDE * IMAGE_SIDE];
    const nine_grid *grid = NULL;
    nine_pixels pixels = {blank, IMAGE_SIDE, IMAGE_SIDE, 1, 0};
    EXPECT(nine_open_pixels(reader, &pixels) == NINE_OK && nine_read_page(reader, 1) == NINE_OK);
    EXPECT(nine_next_grid(reader, &grid) == NINE_END && nine_current_page(reader)->advice);
}

static void check_pdf_input(nine_reader *reader)
{
    EXPECT(nine_open_file(reader, "absent.pdf") == NINE_ERROR_READ && *nine_message(reader));
    EXPECT(nine_open_file(reader, "locked.pdf") == NINE_ERROR_PASSWORD);
    EXPECT(nine_set_password(reader, "secret") == NINE_OK);
    EXPECT(nine_open_file(reader, "locked.pdf") == NINE_OK && nine_page_count(reader) == 2);
    EXPECT(nine_read_page(reader, 3) == NINE_ERROR_USAGE);
    EXPECT(nine_read_page(reader, 2) == NINE_OK);
    EXPECT(nine_current_page(reader)->number == 2 && nine_current_page(reader)->grid_count == 2);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2 && strncmp(nine_version(), NINE_VERSION, strlen("1.")) == 0);
    nine_reader *reader = nine_reader_new();
    EXPECT(reader != NULL);
    check_text_input(reader);
    check_image_input(reader, argv[1]);
    check_pixel_input(reader);
    check_pdf_input(reader);
    nine_reader_free(reader);
    return 0;
}
