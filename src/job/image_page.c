// Runs the pipeline on the reader's image, and converts its grids to puzzles.
#include "job/image_page.h"

#include "core/inference/rule_wordings.h"
#include "job/captions.h"
#include "job/form_entries.h"
#include "job/input.h"
#include "job/puzzle_parts.h"
#include "job/reader_state.h"
#include "job/request.h"
#include "job/text_layer_check.h"

#include <stdlib.h>

// A page with smaller cells is decoded again at a higher resolution, if it has one.
constexpr int MIN_CELL_PIXELS = 24;
constexpr int RULES_TEXT_SIZE = 2048; // bytes

typedef struct {
    nine_reader *reader;
    int page_number;
} document_context;

static void read_form(void *context, const grid_result *result, form_observation *form)
{
    const document_context *document = context;
    collect_form_values(&document->reader->loaded, result, form);
}

// An error goes to the reader's error_info, which is also the pipeline's.
[[nodiscard]] static nine_error read_caption_rules(void *context, const page_result *page,
                                                   unsigned rule_flags[MAX_GRIDS],
                                                   error_info * /*error*/)
{
    const document_context *document = context;
    nine_error error_code = NINE_OK;
    for (int i = 0; i < page->count && !error_code; i++) {
        char text[RULES_TEXT_SIZE] = "";
        if (page->grids[i]->result.request.caption_rule_flags)
            error_code = read_grid_rules_text(document->reader, document->page_number, page, i,
                                              text, sizeof text);
        rule_flags[i] = find_rules_in_text(text);
    }
    return error_code;
}

[[nodiscard]] static nine_error run_pipeline(nine_reader *reader, int number,
                                             const nine_request *request)
{
    const image_buffer *image = &reader->loaded.image;
    document_context document = {reader, number};
    const page_options options = {.classifier = &reader->classifier,
                                  .observer = &reader->observer,
                                  .is_damaged = reader->loaded.warning != nullptr,
                                  .rule_flags = request->rule_flags,
                                  .added_rule_flags = request->added_rule_flags,
                                  .document = {read_form, read_caption_rules, &document}};
    notify_observer(&reader->observer, "load", image);
    return reader->video
               ? process_frame(reader->video, image, &options, &reader->page_grids, &reader->error)
               : process_page(image, &options, &reader->page_grids, &reader->error);
}

bool reader_has_small_cells(const nine_reader *reader)
{
    const page_result *page = &reader->page_grids;
    for (int i = 0; i < page->count; i++)
        if (mesh_get_cell_size(&page->grids[i]->result.mesh) < MIN_CELL_PIXELS)
            return true;
    return false;
}

// If the page cannot be decoded at the higher resolution, the first result is kept.
[[nodiscard]] static nine_error recognize_page(nine_reader *reader, int number,
                                               const nine_request *request)
{
    const nine_error error_code = run_pipeline(reader, number, request);
    loaded_page finer_page;
    if (error_code || !reader->loaded.has_higher_resolution || !reader_has_small_cells(reader) ||
        reader_decode_page(reader, number, LOAD_FOR_SMALL_PRINT, &finer_page))
        return error_code;
    image_free(&reader->loaded.image);
    reader->loaded = finer_page;
    return run_pipeline(reader, number, request);
}

// Fills the slots. Returns the advice about the grids that `only_9x9` excludes, or nullptr.
static const char *create_puzzles(nine_reader *reader, bool only_9x9)
{
    const page_result *page = &reader->page_grids;
    const constraint_set *first_skipped = nullptr;
    int count = 0;
    for (int i = 0; i < page->count; i++) {
        const constraint_set *constraints = &page->grids[i]->result.constraints;
        if (!only_9x9 || constraints->size == 9) {
            int first_index;
            const int part_count = page_find_puzzle(page, i, &first_index);
            reader->puzzles[count] = (nine_puzzle){.part_index = i - first_index,
                                                   .part_count = part_count,
                                                   .number = count + 1,
                                                   .grid_index = i,
                                                   .scale = reader->loaded.scale};
            count++;
        } else if (!first_skipped) {
            first_skipped = constraints;
        }
    }
    const char *advice =
        first_skipped
            ? format_skipped_grids_advice(first_skipped, page->count - count, reader->page_advice)
            : nullptr;
    for (int slot = 0; slot < count; slot++)
        reader->puzzles[slot].page_advice = advice;
    for (int slot = 0; slot < count; slot += reader->puzzles[slot].part_count)
        puzzle_load_results(reader, &reader->puzzles[slot]);
    reader->used_slot_count = count;
    return advice;
}

// In pixels, with all parts of the puzzle.
static float get_puzzle_width(const grid_result *grid)
{
    return mesh_get_cell_size(&grid->mesh) *
           (float)get_layout_side(spec_count_parts(&grid->rules.spec), grid->mesh.size);
}

// The first part of a puzzle represents all.
static const grid_result *get_representative(const nine_reader *reader, int slot)
{
    return reader->puzzles[slot - reader->puzzles[slot].part_index].result;
}

// Returns the slot of the player's grid: the largest, with any puzzle before a printed answer.
static int find_main_slot(const nine_reader *reader)
{
    int best_slot = 0;
    for (int slot = 1; slot < reader->used_slot_count; slot++) {
        const grid_result *grid = get_representative(reader, slot);
        const grid_result *best = get_representative(reader, best_slot);
        if (grid->is_printed_answer == best->is_printed_answer
                ? get_puzzle_width(grid) > get_puzzle_width(best)
                : best->is_printed_answer)
            best_slot = slot;
    }
    return best_slot;
}

static void mark_minor_puzzles(nine_reader *reader, int main_slot)
{
    for (int slot = 0; slot < reader->used_slot_count; slot++) {
        const grid_result *grid = get_representative(reader, slot);
        const grid_result *main_grid = get_representative(reader, main_slot);
        reader->puzzles[slot].is_minor = 2 * get_puzzle_width(grid) < get_puzzle_width(main_grid) ||
                                         (grid->is_printed_answer && !main_grid->is_printed_answer);
    }
}

// Replaces the advice of a video frame, or that of its puzzle.
static void set_camera_advice(nine_reader *reader)
{
    static const char *const ADVICE[] = {
        [CAMERA_NEEDS_GRID] = "point the camera at a puzzle, with all four corners in view",
        [CAMERA_NEEDS_LIGHT] = "it is too dark: find more light",
        [CAMERA_TOO_CLOSE] = "move back, to get all four corners in view",
        [CAMERA_TOO_FAR] = "move closer",
        [CAMERA_UNSTEADY] = "hold the camera steadier",
    };
    const char *text = ADVICE[video_reader_get_advice(reader->video)];
    if (!reader->page.grid_count)
        reader->page.advice = text;
    else
        reader->puzzles[0].advice = state_is_confident(&reader->puzzles[0].state) ? nullptr : text;
}

nine_error read_image_page(nine_reader *reader, int number, const nine_request *request,
                           bool only_9x9)
{
    if (!reader->classifier.context && !reader->host->open_classifier(&reader->classifier))
        return set_allocation_error(&reader->error, 0, "the classifier");
    nine_error error_code = recognize_page(reader, number, request);
    if (error_code)
        return error_code;
    const char *advice = create_puzzles(reader, only_9x9);
    if ((error_code = check_text_layer(reader, number)))
        return error_code;
    const int count = reader->used_slot_count;
    const int main_slot = find_main_slot(reader);
    mark_minor_puzzles(reader, main_slot);
    const loaded_page *loaded = &reader->loaded;
    reader->page = (nine_page){
        .number = number,
        .is_picture = true,
        .grid_count = count,
        .largest_grid = count ? main_slot + 1 : 0,
        .width = (float)loaded->image.width * loaded->scale,
        .height = (float)loaded->image.height * loaded->scale,
        .warning = loaded->warning,
        .member = loaded->member,
        .advice = count || advice ? advice : get_no_grid_advice(reader->page_grids.defect)};
    if (reader->video && count == reader->page_grids.count)
        set_camera_advice(reader);
    notify_observer(&reader->observer, "judge", nullptr);
    return NINE_OK;
}
