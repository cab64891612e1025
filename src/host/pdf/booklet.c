// Lays out the pages of a booklet. All lengths are integers in tenths of a point.
#include "host/pdf/booklet.h"

#include "core/base/clamp.h"
#include "core/constraints/puzzle_shapes.h"
#include "core/formats/rule_names.h"
#include "host/image/loaded_page.h"
#include "host/pdf/booklet_grid.h"
#include "host/pdf/font.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

// The objects of one page, as offsets from its first.
constexpr int PAGE_OBJECT = 0;
constexpr int CONTENT_OBJECT = 1;
constexpr int OBJECTS_PER_PAGE = 2;

constexpr int ANSWERS_PER_PAGE = 12;
constexpr int LARGE_ANSWERS_PER_PAGE = 4;
constexpr int MARGIN = 450;
constexpr int COLUMN_GAP = 280;
// The margins of a bound page. Print-on-demand services require an inner one that grows with the
// thickness of the book, from 0.375 to 0.875 inches; this is at least a quarter of an inch more.
constexpr int OUTER_MARGIN = 300;
constexpr int MIN_INNER_MARGIN = 540;
constexpr int PAGES_PER_INNER_MARGIN_STEP = 150;
constexpr int INNER_MARGIN_STEP = 90;
constexpr int MAX_INNER_MARGIN_STEPS = 3;
constexpr int RULES_FONT_SIZE = 80;
constexpr int FOOTER_BASELINE = 260;
constexpr int FOOTER_FONT_SIZE = 90;
constexpr int MIN_TITLE_FONT_SIZE = 95;
constexpr int SIDE_TO_TITLE_RATIO = 24;

constexpr int TITLE_HEIGHT_PERCENT = 180; // of the title's font size

// The rules that are named below a puzzle: those without a drawing, and lines that look alike in
// gray.
constexpr unsigned NAMED_RULE_FLAGS =
    TEXT_ONLY_RULES | RULE_WHISPER | RULE_RENBAN | RULE_PALINDROME;

typedef struct {
    const grid_record *puzzle;
    char title[CAPTION_SIZE]; // in Windows-1252
    char label[LABEL_SIZE];
} booklet_item;

// The puzzles or the answers, and their page layout.
typedef struct {
    booklet_item *items;
    int count;
    bool is_answer_section;
    paper_size paper;
    int inner_margin, text_width; // the width between the inner and the outer margin
    int per_page, column_count, row_count;
    int figure_side, title_font_size;
    const cancellation_token *cancellation;
} booklet_section;

// Converts `text` from UTF-8 to the font's encoding. Leaves `encoded` empty if it has a character
// that the encoding lacks.
static void encode_cp1252(const char *text, char *encoded, size_t size)
{
    iconv_t converter = iconv_open("CP1252", "UTF-8");
    char *input = (char *)text, *output = encoded;
    size_t input_size = strlen(text), output_size = size - 1;
    const bool is_open = (intptr_t)converter != -1;
    const bool is_converted =
        is_open && iconv(converter, &input, &input_size, &output, &output_size) == 0;
    *(is_converted ? output : encoded) = '\0';
    if (is_open)
        iconv_close(converter);
}

// Every title gets a number, so that the reader can find its answer.
static void init_item(booklet_item *item, const grid_record *record, const char *unnumbered_prefix,
                      int *unnumbered_count)
{
    char caption[CAPTION_SIZE], label_in_title[LABEL_SIZE];
    const int number = record->numbering.number;
    item->puzzle = record;
    encode_cp1252(grid_record_get_caption(record) ? grid_record_get_caption(record) : "", caption,
                  sizeof caption);
    if (number && caption[0])
        memcpy(item->title, caption, sizeof caption);
    else
        snprintf(item->title, sizeof item->title, "%s %d%s%.100s",
                 number ? "Puzzle" : unnumbered_prefix, number ? number : ++*unnumbered_count,
                 caption[0] ? ": " : "", caption);
    if (grid_record_get_label(record) && !(caption_parse_label(item->title, label_in_title) &&
                                           !strcmp(label_in_title, grid_record_get_label(record))))
        encode_cp1252(grid_record_get_label(record), item->label, sizeof item->label);
}

static void collect_items(const grid_index *grids, booklet_section *puzzles,
                          booklet_section *answers)
{
    const char *unnumbered_prefix = "Puzzle";
    for (const grid_record *record = grids->items; record < grids->items + grids->count; record++)
        unnumbered_prefix = grid_record_is_checked(record, ROLE_PUZZLE) && record->numbering.number
                                ? "Extra"
                                : unnumbered_prefix;
    int unnumbered_count = 0;
    for (const grid_record *record = grids->items; record < grids->items + grids->count; record++) {
        if (!grid_record_is_checked(record, ROLE_PUZZLE))
            continue;
        booklet_item *item = &puzzles->items[puzzles->count++];
        init_item(item, record, unnumbered_prefix, &unnumbered_count);
        if (grid_record_is_solved(record))
            answers->items[answers->count++] = *item;
    }
}

// Sets the margins for a booklet of `page_count` pages, and chooses the number of columns that
// makes the grids largest.
static void compute_layout(booklet_section *section, paper_size paper, int page_count)
{
    const int per_page = section->per_page;
    const int step_count =
        min_int((page_count - 1) / PAGES_PER_INNER_MARGIN_STEP, MAX_INNER_MARGIN_STEPS);
    section->paper = paper;
    section->inner_margin =
        !paper.is_bound ? MARGIN : MIN_INNER_MARGIN + INNER_MARGIN_STEP * step_count;
    section->text_width =
        paper.width - section->inner_margin - (paper.is_bound ? OUTER_MARGIN : MARGIN);
    for (int column_count = 1; column_count <= per_page; column_count++) {
        const int row_count = (per_page + column_count - 1) / column_count;
        const int slot_width = (section->text_width + COLUMN_GAP) / column_count - COLUMN_GAP;
        const int slot_height = (section->paper.height - 2 * MARGIN) / row_count - COLUMN_GAP / 2;
        const int max_side = min_int(slot_width, slot_height);
        const int title_font_size = max_int(max_side / SIDE_TO_TITLE_RATIO, MIN_TITLE_FONT_SIZE);
        const int height_below_title = slot_height - title_font_size * TITLE_HEIGHT_PERCENT / 100;
        const int side = min_int(slot_width, height_below_title);
        if (side > section->figure_side) {
            section->figure_side = side;
            section->column_count = column_count;
            section->row_count = row_count;
            section->title_font_size = title_font_size;
        }
    }
}

static int count_pages(const booklet_section *section)
{
    return (section->count + section->per_page - 1) / section->per_page;
}

// Writes the names of the NAMED_RULE_FLAGS of `item` at the baseline `y`.
static void write_rules(FILE *stream, const booklet_item *item, int left, int y, int side)
{
    constexpr int font_size = RULES_FONT_SIZE;
    char names[RULE_LIST_SIZE];
    format_rule_list(item->puzzle->state.constraints->spec.rule_flags & NAMED_RULE_FLAGS, ", ",
                     ", ", names);
    const int width = booklet_estimate_text_width(names, font_size);
    if (width > 0)
        booklet_write_text(stream, left, y, width > side ? font_size * side / width : font_size,
                           names);
}

// Reduces the font size of a title that is wider than its grid.
static void write_title(FILE *stream, const booklet_section *section, const booklet_item *item,
                        int left, int top, int side)
{
    char title[CAPTION_SIZE + sizeof "Answer: "];
    snprintf(title, sizeof title, "%s%s", section->is_answer_section ? "Answer: " : "",
             item->title);
    const char *label = section->is_answer_section ? "" : item->label;
    const int required_width =
        booklet_estimate_text_width(title, section->title_font_size) +
        (*label ? booklet_estimate_text_width(label, section->title_font_size) +
                      3 * section->title_font_size
                : 0);
    const int size = required_width > side ? section->title_font_size * side / required_width
                                           : section->title_font_size;
    booklet_write_text(stream, left, top + size * 2 / 3, size, title);
    if (*label)
        booklet_write_text(stream, left + side - booklet_estimate_text_width(label, size),
                           top + size * 2 / 3, size, label);
}

static void write_item(FILE *stream, const booklet_section *section, int index)
{
    const booklet_item *item = &section->items[index];
    const int part_count = grid_record_count_parts(item->puzzle);
    const puzzle_margins margins = get_puzzle_margins(item->puzzle->state.constraints);
    const int cells_per_side = get_figure_side(item->puzzle->state.constraints, part_count);
    const int slot = index % section->per_page, cell_side = section->figure_side / cells_per_side;
    const int column_pitch = (section->text_width + COLUMN_GAP) / section->column_count;
    const int row_pitch = (section->paper.height - 2 * MARGIN) / section->row_count;
    const int title_height = section->title_font_size * TITLE_HEIGHT_PERCENT / 100;
    const int left = slot % section->column_count * column_pitch +
                     (column_pitch - COLUMN_GAP - section->figure_side) / 2;
    const int top = section->paper.height - MARGIN - slot / section->column_count * row_pitch -
                    (row_pitch - section->figure_side + title_height) / 2;
    write_title(stream, section, item, left, top, cells_per_side * cell_side);
    if (!section->is_answer_section)
        write_rules(stream, item, left, top - cells_per_side * cell_side - 5 * RULES_FONT_SIZE / 4,
                    cells_per_side * cell_side);
    for (int part = 0; part < part_count; part++) {
        const puzzle_state *state = &item->puzzle[part].state;
        const nine_point origin = get_part_offset(part);
        const booklet_grid target = {stream, left + ((int)origin.x + margins.left) * cell_side,
                                     top - ((int)origin.y + margins.top) * cell_side, cell_side};
        booklet_write_grid(&target, state->constraints,
                           section->is_answer_section ? &state->solution : &state->givens,
                           get_secondary_cells(part));
    }
}

[[nodiscard]] static nine_error build_page_content(const booklet_section *section, int page,
                                                   int page_number, byte_buffer *content,
                                                   error_info *error)
{
    byte_buffer uncompressed;
    FILE *stream = byte_buffer_open(&uncompressed);
    if (!stream)
        return set_allocation_error(error, 0, "page %d of a booklet", page_number);
    const int outer_margin = section->paper.width - section->inner_margin - section->text_width;
    fprintf(stream, "0.1 0 0 0.1 0 0 cm 1 0 0 1 %d 0 cm 2 J\n",
            page_number % 2 ? section->inner_margin : outer_margin);
    for (int i = page * section->per_page; i < (page + 1) * section->per_page && i < section->count;
         i++)
        write_item(stream, section, i);
    char footer[sizeof "Page -2147483648"];
    snprintf(footer, sizeof footer, "Page %d", page_number);
    booklet_write_text(
        stream, (section->text_width - booklet_estimate_text_width(footer, FOOTER_FONT_SIZE)) / 2,
        FOOTER_BASELINE, FOOTER_FONT_SIZE, footer);
    nine_error error_code = byte_buffer_close(&uncompressed, stream, NINE_OK, error);
    if (!error_code)
        error_code = encode_deflated(uncompressed.bytes, uncompressed.size, content, error);
    free(uncompressed.bytes);
    return error_code;
}

[[nodiscard]] static nine_error write_section(const pdf_writer *writer,
                                              const booklet_section *section, int first_page,
                                              error_info *error)
{
    for (int page = 0; page < count_pages(section); page++) {
        if (check_cancellation(section->cancellation, error))
            return NINE_ERROR_LIMIT;
        byte_buffer content = {};
        nine_error error_code =
            build_page_content(section, page, first_page + page + 1, &content, error);
        if (error_code)
            return error_code;
        const int first_object = pdf_get_page_object_number(writer, first_page + page);
        pdf_begin_object(writer, first_object + PAGE_OBJECT);
        const paper_size paper = section->paper;
        char box[sizeof "[0 0 2147483647.0 2147483647.0]" + 4];
        snprintf(box, sizeof box, "[0 0 %d.%d %d.%d]", paper.width / 10, paper.width % 10,
                 paper.height / 10, paper.height % 10);
        fprintf(writer->stream,
                "<< /Type /Page /Parent %d 0 R /MediaBox %s /TrimBox %s /Contents %d 0 R "
                "/Resources << /Font << /F %d 0 R >> >> >>",
                PDF_PAGE_TREE, box, box, first_object + CONTENT_OBJECT,
                pdf_get_page_object_number(writer, writer->page_count));
        pdf_begin_object(writer, first_object + CONTENT_OBJECT);
        fputs("<< ", writer->stream);
        pdf_write_stream(writer->stream, "/FlateDecode", &content);
        free(content.bytes);
    }
    return NINE_OK;
}

[[nodiscard]] static nine_error write_sections(const booklet_section *puzzles,
                                               const booklet_section *answers, FILE *stream,
                                               error_info *error)
{
    const int page_count = count_pages(puzzles) + count_pages(answers);
    if (puzzles->count == 0)
        return set_error(error, NINE_ERROR_USAGE, "there is no puzzle to put in a booklet");
    if (page_count > MAX_PAGES)
        return set_error(error, NINE_ERROR_LIMIT,
                         "over the limit of 10,000 pages for a booklet: take fewer puzzles");
    pdf_writer writer;
    nine_error error_code =
        pdf_begin(&writer, stream, page_count, OBJECTS_PER_PAGE, FONT_OBJECT_COUNT, error);
    if (!error_code)
        error_code = write_section(&writer, puzzles, 0, error);
    if (!error_code)
        error_code = write_section(&writer, answers, count_pages(puzzles), error);
    if (!error_code)
        error_code =
            pdf_write_font(&writer, pdf_get_page_object_number(&writer, page_count), error);
    pdf_end(&writer);
    return error_code;
}

// Returns whether the grids of `section` would be illegible at ANSWERS_PER_PAGE.
static bool has_small_details(const booklet_section *section)
{
    for (const booklet_item *item = section->items; item < section->items + section->count;
         item++) {
        const constraint_set *constraints = item->puzzle->state.constraints;
        if (constraints->size > 9 || constraints->has_corner_labels ||
            constraints->listed_count > 0 || grid_record_count_parts(item->puzzle) > 1)
            return true;
    }
    return false;
}

nine_error pdf_write_booklet(const grid_index *grids, const booklet_options *options, FILE *stream,
                             error_info *error)
{
    booklet_item *items = calloc(2 * grids->count + 1, sizeof *items);
    if (!items)
        return set_allocation_error(error, (2 * grids->count + 1) * sizeof *items,
                                    "the puzzle list of a booklet");
    booklet_section puzzles = {.items = items},
                    answers = {items + grids->count, .is_answer_section = true};
    puzzles.cancellation = answers.cancellation = grids->cancellation;
    if (grids->count > 0)
        collect_items(grids, &puzzles, &answers);
    const paper_size paper = options->paper.width ? options->paper : A4_PAPER;
    const bool is_large = options->per_page == 1 || has_small_details(&answers);
    puzzles.per_page = options->per_page;
    answers.per_page = is_large ? LARGE_ANSWERS_PER_PAGE : ANSWERS_PER_PAGE;
    compute_layout(&puzzles, paper, count_pages(&puzzles) + count_pages(&answers));
    compute_layout(&answers, paper, count_pages(&puzzles) + count_pages(&answers));
    nine_error error_code = write_sections(&puzzles, &answers, stream, error);
    free(items);
    return error_code;
}
