// Fuzzes the whole pipeline, from pixels to a drawing. Random pixels would never contain a grid, so
// the input is a page_parameters that positions a drawn puzzle, followed by rectangles to paint
// over it. With IS_RAW, the input is used as pixels instead.
#include "core/render/canvas.h"
#include "printed.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_RECTANGLES = 256;

typedef struct {
    uint8_t width, height, inverse_scale;
    uint8_t flags;
    int8_t left, top, shear_x, shear_y, bend;
    uint8_t digits[NINE_CELLS];
    uint8_t rules;
} page_parameters;

constexpr int IS_GRAY = 1;
constexpr int IS_INVERTED = 2;
constexpr int IS_RAW = 4;

typedef struct {
    uint8_t x, y, width, height, rgb[3];
} filled_rectangle;

static void draw_puzzle(const page_parameters *parameters, image_buffer *sheet)
{
    constraint_set constraints;
    build_fuzz_constraints(&constraints, parameters->rules);
    puzzle_state state = {.constraints = &constraints};
    for (int cell = 0; cell < constraints.cell_count; cell++) {
        const int byte = parameters->digits[cell % NINE_CELLS];
        (byte & 0x80 ? &state.entries : &state.givens)->digit[cell] =
            (uint8_t)(byte % (constraints.size + 1));
    }
    render_puzzle_sheet(&state, sheet);
}

static void project_puzzle(const page_parameters *parameters, image_buffer *page)
{
    image_buffer sheet;
    draw_puzzle(parameters, &sheet);
    int inverse_scale = 64 + parameters->inverse_scale;
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            int u = (x * inverse_scale + y * parameters->shear_x) / 64 + 2 * parameters->left;
            int v =
                (y * inverse_scale + x * parameters->shear_y + x * x * parameters->bend / 1024) /
                    64 +
                2 * parameters->top;
            bool is_inside = u >= 0 && v >= 0 && u < sheet.width && v < sheet.height;
            int level = is_inside ? image_get_row(&sheet, v)[3 * u] : UINT8_MAX;
            memset(image_get_row(page, y) + x * page->channels,
                   parameters->flags & IS_INVERTED ? ~level : level, (size_t)page->channels);
        }
    }
    image_free(&sheet);
}

static void paint_rectangle(const filled_rectangle *rectangle, image_buffer *page)
{
    int left = rectangle->x * page->width / 256, top = rectangle->y * page->height / 256;
    for (int y = top; y <= top + rectangle->height / 4 && y < page->height; y++)
        for (int x = left; x <= left + rectangle->width / 4 && x < page->width; x++)
            memcpy(image_get_row(page, y) + x * page->channels, rectangle->rgb,
                   (size_t)page->channels);
}

static void generate_page(const uint8_t *data, size_t size, image_buffer *page)
{
    page_parameters parameters = {};
    size_t offset = size < sizeof parameters ? size : sizeof parameters;
    memcpy(&parameters, data, offset);
    error_info error;
    if (image_create(page, 1 + 2 * parameters.width, 1 + 2 * parameters.height,
                     parameters.flags & IS_GRAY ? 1 : 3, &error))
        abort();
    if (parameters.flags & IS_RAW) {
        for (int i = 0; i < page->width * page->height * page->channels; i++)
            page->pixels[i] = data[(size_t)i % size];
        return;
    }
    project_puzzle(&parameters, page);
    for (int i = 0; i < MAX_RECTANGLES && offset + sizeof(filled_rectangle) <= size;
         i++, offset += sizeof(filled_rectangle))
        paint_rectangle((const filled_rectangle *)(data + offset), page);
}

static void check_invariants(const nine_grid *grid)
{
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        bool contradicts_solution = grid->status == NINE_SOLVED && grid->givens[cell] &&
                                    grid->givens[cell] != grid->solution[cell];
        bool is_valid_probability = grid->confidence[cell] >= 0 && grid->confidence[cell] <= 1;
        if (contradicts_solution || !is_valid_probability ||
            grid->givens[cell] + grid->entries[cell] > 9 ||
            (grid->doubtful[cell] && (grid->sure || grid->mistaken[cell])))
            abort();
    }
}

static void read_and_fix(nine_reader *reader, const uint8_t *data, size_t size)
{
    if (nine_read_page(reader, 1))
        abort();
    const nine_grid *grid = nullptr;
    while (nine_next_grid(reader, &grid) == NINE_OK) {
        check_invariants(grid);
        nine_fix(reader, grid, data[size - 1] % NINE_CELLS, data[size / 2] % 10, NINE_EMPTY);
        check_invariants(grid);
    }
}

static void run_job(nine_reader *reader)
{
    const nine_result *result;
    nine_error error_code = nine_job_start(reader, nullptr);
    while (!error_code)
        error_code = nine_job_next(reader, &result);
    if (error_code != NINE_END)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static nine_reader *reader;
    if (!reader)
        reader = nine_reader_new();
    image_buffer page;
    generate_page(data, size, &page);
    nine_pixels pixels = image_to_pixels(&page);
    if (nine_open_pixels(reader, &pixels))
        abort();
    if (size >= sizeof(page_parameters) && data[offsetof(page_parameters, rules)] % 4)
        run_job(reader);
    else
        read_and_fix(reader, data, size);
    const void *bytes = nullptr;
    if (nine_draw_memory(reader, &(nine_draw_options){.style = NINE_DRAW_REVEAL}, &bytes, &size))
        abort();
    image_free(&page);
    return 0;
}
