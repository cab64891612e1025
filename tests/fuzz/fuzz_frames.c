// Fuzzes the video reader. The input is an array of frame_parameters, each of which positions a
// drawn puzzle in a frame and may change one of its cells. A trailing byte selects the rules.
#include "core/render/canvas.h"
#include "printed.h"

#include <math.h>
#include <stdlib.h>

constexpr int MAX_FRAMES = 12;

typedef struct {
    uint8_t width, height, inverse_scale, brightness;
    int8_t left, top, rotation, tilt;
    uint8_t cell, digit;
} frame_parameters;

static void render_frame(const frame_parameters *parameters, const image_buffer *sheet,
                         image_buffer *frame)
{
    error_info error;
    if (image_create(frame, 1 + 2 * parameters->width, 1 + 2 * parameters->height, 1, &error))
        abort();
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const int inverse_scale = 64 + parameters->inverse_scale + y * parameters->tilt / 1024;
            const int u =
                (x * inverse_scale + y * parameters->rotation) / 64 + 4 * parameters->left;
            const int v = (y * inverse_scale - x * parameters->rotation) / 64 + 4 * parameters->top;
            const bool is_inside = u >= 0 && v >= 0 && u < sheet->width && v < sheet->height;
            const int gray = is_inside ? image_get_row(sheet, v)[3 * u] : UINT8_MAX;
            image_get_row(frame, y)[x] = (uint8_t)(gray * parameters->brightness / UINT8_MAX);
        }
}

static void check_invariants(const nine_grid *grid)
{
    bool has_uncertain_cell = false;
    for (int cell = 0; cell < NINE_CELLS; cell++) {
        has_uncertain_cell |= grid->doubtful[cell];
        if (!(grid->confidence[cell] >= 0 && grid->confidence[cell] <= 1) ||
            !isfinite(grid->centres[cell].x + grid->centres[cell].y))
            abort();
    }
    if (grid->sure == has_uncertain_cell || grid->sure == (grid->advice != nullptr))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char GIVENS[] =
        "009000006005600370870009010003001000001467800000300600010900023034002100600000700";
    static nine_reader *reader;
    if (!reader)
        reader = nine_reader_new();
    constraint_set constraints;
    build_fuzz_constraints(&constraints,
                           size % sizeof(frame_parameters) ? data[size - 1] & ~3U : 0);
    puzzle_state state = {.constraints = &constraints};
    for (int cell = 0; cell < NINE_CELLS; cell++)
        state.givens.digit[cell] = (uint8_t)(GIVENS[cell] - '0');
    image_buffer sheet = {};
    for (size_t i = 0; i < MAX_FRAMES && (i + 1) * sizeof(frame_parameters) <= size; i++) {
        const frame_parameters *parameters = (const frame_parameters *)data + i;
        if (parameters->cell < NINE_CELLS) {
            state.givens.digit[parameters->cell] = parameters->digit % 10;
            image_free(&sheet);
        }
        if (!sheet.pixels)
            render_puzzle_sheet(&state, &sheet);
        image_buffer frame;
        render_frame(parameters, &sheet, &frame);
        const nine_pixels pixels = image_to_pixels(&frame);
        const nine_grid *grid;
        if (nine_open_frame(reader, &pixels) || nine_read_page(reader, 1))
            abort();
        if (nine_next_grid(reader, &grid) == NINE_OK)
            check_invariants(grid);
        image_free(&frame);
    }
    image_free(&sheet);
    nine_close(reader);
    return 0;
}
