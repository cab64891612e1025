// Passes the outlines of a page's puzzles to the readers of captions and rules.
#include "job/captions.h"

#include "core/page_text/page_captions.h"
#include "core/page_text/rules_text.h"
#include "job/input.h"
#include "job/reader_state.h"

#include <stdlib.h>

// The puzzles of a page, each with one mesh.
typedef struct {
    caption_page page;
    const grid_mesh *meshes[MAX_GRIDS];
    puzzle_margins clue_margins[MAX_GRIDS];
    int puzzle_indexes[MAX_GRIDS]; // of each grid
    grid_mesh samurai_outlines[MAX_GRIDS / SAMURAI_PART_COUNT];
} puzzle_outlines;

// Returns false if out of memory.
static bool open_text_recognizer(nine_reader *reader)
{
    return reader->text_recognizer.has_model || !reader->host->captions ||
           reader->host->captions->open_recognizer(&reader->text_recognizer);
}

bool reader_has_captions(nine_reader *reader)
{
    return open_text_recognizer(reader) && text_recognizer_is_available(&reader->text_recognizer);
}

// A samurai has one caption, beside the square that encloses its five parts.
static grid_mesh build_samurai_outline(page_grid *const parts[SAMURAI_PART_COUNT])
{
    const grid_mesh corners = {1,
                               {{mesh_get_corner(&parts[SAMURAI_TOP_LEFT]->result.mesh, 0),
                                 mesh_get_corner(&parts[SAMURAI_TOP_RIGHT]->result.mesh, 1)},
                                {mesh_get_corner(&parts[SAMURAI_BOTTOM_LEFT]->result.mesh, 3),
                                 mesh_get_corner(&parts[SAMURAI_BOTTOM_RIGHT]->result.mesh, 2)}}};
    grid_mesh outline = {.size = MAX_SIZE};
    for (int row = 0; row <= MAX_SIZE; row++)
        for (int column = 0; column <= MAX_SIZE; column++)
            outline.points[row][column] =
                mesh_get_point(&corners, (float)column / MAX_SIZE, (float)row / MAX_SIZE);
    return outline;
}

// The caller frees `*result`, even after a failure.
[[nodiscard]] static nine_error create_outlines(nine_reader *reader, int page_number,
                                                const page_result *grids, puzzle_outlines **result)
{
    puzzle_outlines *outlines = *result = calloc(1, sizeof *outlines);
    if (!outlines || !open_text_recognizer(reader))
        return set_allocation_error(&reader->error, 0, "the caption reader");
    outlines->page.grids = outlines->meshes;
    outlines->page.clue_margins = outlines->clue_margins;
    grid_mesh *samurai_outline = outlines->samurai_outlines;
    for (int i = 0; i < grids->count; outlines->page.count++) {
        int first_index;
        const int part_count = page_find_puzzle(grids, i, &first_index);
        if (part_count > 1)
            *samurai_outline = build_samurai_outline(&grids->grids[i]);
        outlines->meshes[outlines->page.count] =
            part_count > 1 ? samurai_outline++ : &grids->grids[i]->result.mesh;
        outlines->clue_margins[outlines->page.count] =
            get_puzzle_margins(&grids->grids[i]->result.constraints);
        for (const int end = i + part_count; i < end; i++)
            outlines->puzzle_indexes[i] = outlines->page.count;
    }
    return reader_get_text_page(reader, page_number, &outlines->page.text);
}

nine_error page_read_captions(nine_reader *reader, grid_caption captions[MAX_GRIDS])
{
    const page_result *grids = &reader->page_grids;
    puzzle_outlines *outlines;
    nine_error error_code = create_outlines(reader, reader->page.number, grids, &outlines);
    if (!error_code)
        error_code =
            read_captions(&reader->text_recognizer, &outlines->page, captions, &reader->error);
    for (int i = grids->count - 1; i > 0 && !error_code; i--)
        captions[i] = captions[outlines->puzzle_indexes[i]];
    free(outlines);
    return error_code;
}

nine_error read_grid_rules_text(nine_reader *reader, int page_number, const page_result *grids,
                                int grid_index, char *text, size_t size)
{
    puzzle_outlines *outlines;
    nine_error error_code = create_outlines(reader, page_number, grids, &outlines);
    if (!error_code)
        error_code =
            read_rules_text(&reader->text_recognizer, &outlines->page,
                            outlines->puzzle_indexes[grid_index], text, size, &reader->error);
    free(outlines);
    return error_code;
}
