// Draws one page or one puzzle as a raster image, and encodes it.
#include "job/page_image.h"

#include "core/constraints/puzzle_shapes.h"
#include "core/geometry/rectify.h"
#include "core/render/canvas.h"
#include "core/render/sheet.h"
#include "job/book.h"
#include "job/input.h"
#include "job/reader_state.h"
#include "job/styles.h"

constexpr int MAX_GRIDS_PER_IMAGE = 48;

// The crop of a puzzle. Cage sums are small, so a killer gets more pixels per cell.
constexpr int CROP_CELL_PIXELS = 36;
constexpr int KILLER_CROP_CELL_PIXELS = 54;
constexpr float CROP_MARGIN_CELLS = 0.25F;
constexpr int CROP_JPEG_QUALITY = 70;

// The puzzles to draw. A figure is one grid, or all parts of a puzzle.
typedef struct {
    const nine_puzzle *puzzles[PUZZLE_SLOTS];
    int puzzle_count;
    bool is_whole_page; // false if one grid was requested, which is then a figure by itself
    int figure_count;
    int max_figure_side; // in cells
} puzzle_selection;

// Returns the index of the grid at `index` within its figure.
static int get_figure_part(const puzzle_selection *selection, int index)
{
    return selection->is_whole_page
               ? spec_get_part(&selection->puzzles[index]->state.constraints->spec)
               : 0;
}

static bool starts_figure(const puzzle_selection *selection, int index)
{
    return index == 0 || get_figure_part(selection, index) == 0;
}

// Selects the puzzle with the number `grid_number`, or every puzzle if that is 0.
[[nodiscard]] static nine_error select_puzzles(nine_reader *reader, int grid_number,
                                               puzzle_selection *selection)
{
    *selection = (puzzle_selection){.is_whole_page = !grid_number};
    for (int slot = 0; slot < reader->used_slot_count; slot++) {
        const nine_puzzle *puzzle = &reader->puzzles[slot];
        if (grid_number && puzzle->number != grid_number)
            continue;
        const constraint_set *constraints = puzzle->state.constraints;
        const int part_count = selection->is_whole_page ? spec_count_parts(&constraints->spec) : 1;
        const int side = get_figure_side(constraints, part_count);
        selection->puzzles[selection->puzzle_count] = puzzle;
        selection->figure_count += starts_figure(selection, selection->puzzle_count++);
        if (side > selection->max_figure_side)
            selection->max_figure_side = side;
    }
    if (grid_number && !selection->puzzle_count)
        return set_error(&reader->error, NINE_ERROR_USAGE, "there is no grid %d to draw",
                         grid_number);
    if (selection->puzzle_count > MAX_GRIDS_PER_IMAGE)
        return set_error(&reader->error, NINE_ERROR_LIMIT,
                         "the page exceeds the limit of %d grids in one image: select one grid",
                         MAX_GRIDS_PER_IMAGE);
    return NINE_OK;
}

[[nodiscard]] static nine_error draw_clean_grids(nine_reader *reader,
                                                 const puzzle_selection *selection,
                                                 const drawing_options *options,
                                                 image_buffer *canvas)
{
    if (!selection->puzzle_count)
        return set_error(&reader->error, NINE_ERROR_USAGE, "there is no grid to draw");
    const bool shows_solution = options->style == STYLE_SOLUTION || options->style == STYLE_REVEAL;
    const int side = selection->max_figure_side;
    nine_error error_code = sheet_create(canvas, selection->figure_count, side, &reader->error);
    for (int i = 0, figure = -1; i < selection->puzzle_count && !error_code; i++) {
        const puzzle_state *state = &selection->puzzles[i]->state;
        const constraint_set *constraints = state->constraints;
        const int part = get_figure_part(selection, i);
        figure += starts_figure(selection, i);
        grid_mesh mesh;
        sheet_draw_grid(canvas, figure, side, get_part_offset(part), constraints, &mesh);
        annotation_list annotations;
        annotation_list_init(&annotations, constraints, 0);
        if (selection->is_whole_page)
            annotation_list_skip_shared_cells(&annotations);
        sheet_add_digits(&annotations, state, !shows_solution || state->status != NINE_SOLVED);
        sheet_add_rule_names(&annotations);
        annotate_in_style(&annotations, state, options);
        error_code = canvas_paint(canvas, &mesh, &annotations, &reader->error);
    }
    return error_code;
}

// Decodes a page at full size into the RGB image `canvas`. `*scale` receives loaded_page.scale.
[[nodiscard]] static nine_error decode_canvas(nine_reader *reader, int page_number,
                                              image_buffer *canvas, float *scale)
{
    loaded_page page = {};
    nine_error error_code = reader_decode_page(reader, page_number, LOAD_FOR_DRAWING, &page);
    if (error_code)
        return error_code;
    *scale = page.scale;
    if (page.image.channels == 3) {
        *canvas = page.image;
        return NINE_OK;
    }
    const nine_pixels pixels = image_to_pixels(&page.image);
    error_code = canvas_from_pixels(canvas, &pixels, &reader->error);
    image_free(&page.image);
    return error_code;
}

[[nodiscard]] static nine_error draw_on_page(nine_reader *reader, const puzzle_selection *selection,
                                             const drawing_options *options, image_buffer *canvas)
{
    const loaded_page *recognized = &reader->loaded;
    const nine_pixels pixels = image_to_pixels(&recognized->image);
    float canvas_scale = recognized->scale;
    nine_error error_code = recognized->is_reduced
                                ? decode_canvas(reader, reader->page.number, canvas, &canvas_scale)
                                : canvas_from_pixels(canvas, &pixels, &reader->error);
    for (int i = 0; i < selection->puzzle_count && !error_code; i++) {
        const nine_puzzle *puzzle = selection->puzzles[i];
        grid_mesh mesh = puzzle->result->mesh;
        mesh_scale(&mesh, recognized->scale / canvas_scale);
        annotation_list annotations;
        annotation_list_init(&annotations, puzzle->state.constraints, puzzle->result->given_height);
        if (selection->is_whole_page)
            annotation_list_skip_shared_cells(&annotations);
        annotate_in_style(&annotations, &puzzle->state, options);
        error_code = canvas_paint(canvas, &mesh, &annotations, &reader->error);
    }
    return error_code;
}

[[nodiscard]] static nine_error encode_image(nine_reader *reader, const image_buffer *image,
                                             nine_format format, byte_buffer *encoded)
{
    const host_output_functions *output = reader->host->output;
    nine_error error_code;
    if (format == NINE_FORMAT_PDF)
        error_code = encode_image_as_pdf(reader, image, encoded);
    else if (format == NINE_FORMAT_PNG)
        error_code = output->encode_png(image, encoded, &reader->error);
    else
        error_code = output->encode_jpeg(image, JPEG_PHOTO_QUALITY, encoded, &reader->error);
    notify_observer(&reader->observer, "encode", nullptr);
    return error_code;
}

nine_error encode_page_image(nine_reader *reader, const drawing_options *options,
                             byte_buffer *encoded)
{
    if (options->style == STYLE_PLAIN)
        return reader->loaded.image.pixels
                   ? encode_image(reader, &reader->loaded.image, options->format, encoded)
                   : set_error(&reader->error, NINE_ERROR_FORMAT,
                               "a text has no page image: the input must be an image or a PDF");
    if (!reader->page.number)
        return set_error(&reader->error, NINE_ERROR_USAGE, "no page has been read");
    puzzle_selection selection;
    image_buffer canvas = {};
    const bool is_clean = options->clean || !reader->page.is_picture;
    nine_error error_code = select_puzzles(reader, options->grid, &selection);
    if (!error_code)
        error_code = is_clean ? draw_clean_grids(reader, &selection, options, &canvas)
                              : draw_on_page(reader, &selection, options, &canvas);
    if (!error_code) {
        notify_observer(&reader->observer, "draw", &canvas);
        const nine_format format = is_clean && !options->format ? NINE_FORMAT_PNG : options->format;
        error_code = encode_image(reader, &canvas, format, encoded);
    }
    image_free(&canvas);
    return error_code;
}

nine_error encode_annotated_image(nine_reader *reader, page_records records,
                                  const drawing_options *options, byte_buffer *encoded)
{
    image_buffer canvas = {};
    float canvas_scale = 1;
    nine_error error_code = decode_canvas(reader, 1, &canvas, &canvas_scale);
    for (size_t i = 0; i < records.count && !error_code; i++) {
        const grid_record *record = &records.items[i];
        if (!record->appearance)
            continue;
        grid_mesh mesh = record->appearance->mesh;
        mesh_scale(&mesh, 1 / canvas_scale);
        annotation_list annotations;
        annotate_record(&annotations, record, options);
        error_code = canvas_paint(&canvas, &mesh, &annotations, &reader->error);
    }
    if (!error_code)
        error_code = encode_image(reader, &canvas, options->format, encoded);
    image_free(&canvas);
    return error_code;
}

nine_error create_puzzle_crop(nine_reader *reader, const nine_puzzle *puzzle, image_buffer *crop)
{
    const constraint_set *constraints = puzzle->state.constraints;
    const bool has_cages = constraints->spec.rule_flags & RULE_KILLER;
    const float start = -CROP_MARGIN_CELLS, end = (float)constraints->size + CROP_MARGIN_CELLS;
    const puzzle_margins margins = get_puzzle_margins(constraints);
    const rectify_area area = {start - (float)margins.left, start - (float)margins.top,
                               end + (float)margins.right, end + (float)margins.bottom,
                               has_cages ? KILLER_CROP_CELL_PIXELS : CROP_CELL_PIXELS};
    return rectify_image(&reader->loaded.image, &puzzle->result->mesh, &area, crop, &reader->error);
}

nine_error encode_puzzle_crop(nine_reader *reader, const nine_puzzle *puzzle, byte_buffer *jpeg)
{
    image_buffer crop;
    nine_error error_code = create_puzzle_crop(reader, puzzle, &crop);
    if (!error_code)
        error_code =
            reader->host->output->encode_jpeg(&crop, CROP_JPEG_QUALITY, jpeg, &reader->error);
    image_free(&crop);
    return error_code;
}
