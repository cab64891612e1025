// Composes the message of each type of finding.
#include "core/proofread/messages.h"

#include "core/proofread/phrases.h"
#include "core/proofread/sums.h"
#include "core/solver/techniques/technique_table.h"

#include <inttypes.h>
#include <strings.h>

static const struct {
    const char *name, *heading;
} FINDING_TEXTS[FINDING_TYPE_COUNT] = {
    [FINDING_CONFLICT] = {"conflict", "Clues break a rule"},
    [FINDING_NO_SOLUTION] = {"no-solution", "No solution"},
    [FINDING_MANY_SOLUTIONS] = {"many-solutions", "Many solutions"},
    [FINDING_INVALID_SYMBOL] = {"invalid-symbol", "Invalid symbol"},
    [FINDING_CUT_OFF] = {"cut-off", "Cut off"},
    [FINDING_REPEAT] = {"repeat", "Repeat"},
    [FINDING_DISGUISED_REPEAT] = {"disguised-repeat", "Disguised repeat"},
    [FINDING_WRONG_ANSWER] = {"wrong-answer", "Wrong answer"},
    [FINDING_MISPLACED_ANSWER] = {"misplaced-answer", "Misplaced answer"},
    [FINDING_MISSING_ANSWER] = {"missing-answer", "Missing answer"},
    [FINDING_MISSING_PUZZLE] = {"missing-puzzle", "Missing puzzle"},
    [FINDING_DUPLICATE_NUMBER] = {"duplicate-number", "Duplicate number"},
    [FINDING_MISTAKES] = {"mistakes", "Mistakes"},
    [FINDING_UNSURE] = {"unsure", "Unsure reading"},
    [FINDING_SAME_SOLUTION] = {"same-solution", "Same solution"},
    [FINDING_DIFFICULTY] = {"difficulty", "Difficulty"},
};

const char *get_finding_name(finding_type type)
{
    return FINDING_TEXTS[type].name;
}

const char *get_finding_heading(finding_type type)
{
    return FINDING_TEXTS[type].heading;
}

const char *get_finding_severity(finding_type type)
{
    return type < FINDING_UNSURE ? "fault" : type == FINDING_UNSURE ? "doubt" : "advice";
}

const char *format_grid_name(message_buffer *message, const grid_record *record)
{
    message->length = 0;
    if (record->numbering.number)
        message_append(message, "%s", grid_record_get_caption(record));
    else if (record->role == ROLE_PAGE)
        message_append(message, "Page %d", record->location.page);
    else if (record->caption)
        message_append(message, "Page %d, grid %" PRId64, record->location.page,
                       record->location.grid);
    else
        message_append(message, "Grid %" PRId64, record->location.grid);
    return message->text;
}

static bool has_wrong_sums(const constraint_set *constraints)
{
    return compute_sum_excess(constraints) || has_any_cell(find_impossible_cages(constraints));
}

static void describe_repair(message_buffer *message, const book_finding *finding)
{
    const grid_record *record = finding->grids[0];
    const digit_board answer = grid_record_get_answer(record->digit_match);
    message_append(message, ". To repair it, %s",
                   has_any_cell(finding->repair_cages) ? "change " : "");
    message_append_sums(message, record->state.constraints, finding->repair_cages, &answer);
    message_append(
        message, "%s",
        has_any_cell(finding->repair_cages) && has_any_cell(finding->repair_cells) ? ", and " : "");
    message_append_changes(message, &record->state, finding->repair_cells, &answer);
    message_append_part(message, record);
    message_append(message, ". Then its printed answer is the only solution.");
}

static void describe_faulty_puzzle(message_buffer *message, const book_finding *finding)
{
    const grid_record *record = finding->grids[0];
    const constraint_set *constraints = record->state.constraints;
    message_append(message, "The puzzle ");
    message_append_status(message, &record->state);
    if (finding_has_repair(finding)) {
        describe_repair(message, finding);
    } else if (has_any_cell(finding->suspect_cages)) {
        message_append(message, ". It has one solution if you change ");
        message_append_sums(message, constraints, finding->suspect_cages, nullptr);
        message_append(message, ". Compare that with the original.");
    } else if (finding->suspect_constraints.count > 0) {
        message_append(message, finding->does_answer_violate ? ". Its printed answer breaks "
                                                             : ". It can be solved without ");
        message_append_constraints(message, constraints, &finding->suspect_constraints,
                                   finding->does_answer_violate ? "and" : "or");
        message_append(message, ". Compare that with the original.");
    } else if (constraints->spec_error ||
               (finding->type == FINDING_NO_SOLUTION && has_wrong_sums(constraints))) {
        message_append(message, ". Compare the %s with the original.",
                       constraints->spec_error ? "lines" : "sums");
    } else if (finding->type == FINDING_CONFLICT) {
        message_append(message, ". Compare ");
        message_append_cells(message, constraints, finding_get_cells(finding, record));
        message_append_part(message, record);
        message_append(message, " with the original: one of them is misprinted.");
    } else if (finding->type == FINDING_NO_SOLUTION) {
        message_append(message,
                       ", though no clue breaks a rule. Compare the clues%s with the original.",
                       constraints->listed_count                    ? " and drawings"
                       : constraints->spec.rule_flags & RULE_KILLER ? " and sums"
                                                                    : "");
    } else {
        message_append(message, ". Two of them differ in ");
        message_append_cells(message, constraints, finding_get_cells(finding, record));
        message_append_part(message, record);
        message_append(message, ": add a clue there.");
    }
}

static void describe_invalid_symbol(message_buffer *message, const book_finding *finding)
{
    const grid_record *record = finding->grids[0];
    message_append(message, "The puzzle has a character that is not one of its symbols at ");
    message_append_cells(message, record->state.constraints, record->review.invalid_cells);
    message_append_part(message, record);
    if (finding_has_repair(finding))
        describe_repair(message, finding);
    else if (grid_record_is_solved(record))
        message_append(message, ". Without it, the puzzle has one solution: remove it, or print "
                                "the solution's digit there.");
    else
        message_append(message, ". Compare that with the original.");
}

static void describe_missing_puzzle(message_buffer *message, const book_finding *finding)
{
    const int first = finding->first_missing_number, last = finding->last_missing_number;
    if (!first)
        message_append(message,
                       "This answer solves none of the puzzles. Add its puzzle, or remove it.");
    else if (first == last)
        message_append(message,
                       "The numbering skips %d here. Add that puzzle, or correct the numbers.",
                       first);
    else
        message_append(
            message,
            "The numbering skips %d to %d here. Add those puzzles, or correct the numbers.", first,
            last);
}

static void describe_wrong_answer(message_buffer *message, const book_finding *finding,
                                  size_t index)
{
    const grid_record *answer = finding->grids[finding->count - 1];
    const int wrong_count = count_cells(answer->wrong_cells);
    if (finding->count == 1) {
        message_append(message, "This answer ");
    } else {
        message_append(message, index ? "This answer, to " : "Its answer, ");
        message_append_grid(message, finding->grids[1 - index], finding->grids[index]);
        message_append(message, ", ");
    }
    if (!wrong_count) {
        message_append(message, "solves none of the puzzles. Replace it with %s puzzle's solution.",
                       index ? "that" : "this");
    } else if (!board_count_filled(&answer->expected_digits)) {
        message_append(message, "is incomplete or breaks a rule. Correct ");
        message_append_cells(message, answer->state.constraints, answer->wrong_cells);
        message_append_part(message, answer);
        message_append(message, answer->other_part_count > 0 ? "." : " in it.");
    } else if (wrong_count > MAX_MESSAGE_CELLS) {
        message_append(message,
                       "differs from the solution in %d cells. Replace it, or check the clues.",
                       wrong_count);
    } else {
        message_append(message, "is misprinted. In it, ");
        message_append_changes(message, &answer->state, answer->wrong_cells,
                               &answer->expected_digits);
        message_append_part(message, answer);
        message_append(message, ".");
    }
}

static void describe_misplaced_answer(message_buffer *message, const grid_record *puzzle,
                                      const grid_record *answer)
{
    message_append(message, "The answer under its number, ");
    message_append_grid(message, answer, puzzle);
    message_append(message, ", belongs to ");
    message_append_grid(message, answer->digit_match, puzzle);
    if (!puzzle->digit_match) {
        message_append(message, ". Print this puzzle's solution there.");
    } else if (puzzle->digit_match->number_match == puzzle) {
        message_append(message, ". Give it that number.");
    } else {
        message_append(message, ". Put in its place the grid that is now ");
        message_append_grid(message, puzzle->digit_match, puzzle);
        message_append(message, ".");
    }
}

static void describe_misnumbered_answer(message_buffer *message, const grid_record *puzzle,
                                        const grid_record *answer)
{
    message_append(message, "This answer has the number of ");
    message_append_grid(message, puzzle, answer);
    message_append(message, ", but belongs to ");
    message_append_grid(message, answer->digit_match, answer);
    message_append(message, ".");
}

static void append_uncertain_parts(message_buffer *message, const grid_record *record)
{
    const puzzle_state *state = &record->state;
    const cell_set cells = grid_record_get_uncertain_cells(record);
    const spec_uncertainty *uncertainty = &state->spec_uncertainty;
    message_append_cells(message, state->constraints, cells);
    if (!has_any_cell(cells))
        message_append(message, "the reading");
    else if (has_any_cell(get_uncertain_spec_cells(state->constraints->size, uncertainty)))
        message_append(message, ", and the %s there,",
                       has_any_cell(uncertainty->constraint_cells | uncertainty->unknown_drawings |
                                    uncertainty->missing_constraints)
                           ? "drawings"
                       : has_any_cell(uncertainty->sums) ? "sums and lines"
                                                         : "lines");
}

static void describe_uncertain_grid(message_buffer *message, const book_finding *finding)
{
    const grid_record *record = finding->grids[0];
    if (record->state.status == NINE_TOO_HARD)
        message_append(message, "The solver gave up on it, so it was not checked. ");
    message_append(message, "Compare ");
    append_uncertain_parts(message, record);
    message_append_part(message, record);
    message_append(message, " with the picture.");
    if (!finding_is_possible_fault(finding))
        return;
    message_append(message, " As read, the grid ");
    message_append_status(message, &record->state);
    message_append(message, ": if the reading is right, that is a fault.");
}

static void append_rating(message_buffer *message, double rating)
{
    message_append(message, "%.1f (%s)", rating, get_rating_name(rating));
}

static void describe_difficulty(message_buffer *message, const book_finding *finding)
{
    const grid_record *record = finding->grids[0];
    const grid_record *reference = finding->reference_puzzle;
    if (strcasecmp(grid_record_get_label(record), grid_record_get_label(reference)) != 0) {
        message_append(message, "The puzzles labelled \xE2\x80\x9C%s\xE2\x80\x9D are rated about ",
                       grid_record_get_label(record));
        append_rating(message, record->rating);
        message_append(message,
                       ", no harder than those labelled \xE2\x80\x9C%s\xE2\x80\x9D at about ",
                       grid_record_get_label(reference));
        append_rating(message, reference->rating);
        message_append(message, ". Consider harder puzzles, or other labels.");
        return;
    }
    message_append(message, "It is rated ");
    append_rating(message, record->rating);
    message_append(message, ", where others labelled \xE2\x80\x9C%s\xE2\x80\x9D are about ",
                   grid_record_get_label(record));
    append_rating(message, reference->rating);
    message_append(message, ". Consider %s label.",
                   record->rating > reference->rating ? "a harder" : "an easier");
}

static void describe_repeat(message_buffer *message, const book_finding *finding, size_t index,
                            const char *relation, const char *advice)
{
    message_append(message, "%s ", relation);
    message_append_other_grids(message, finding, index);
    message_append(message, ". %s", advice);
}

static void describe_finding(message_buffer *message, const book_finding *finding, size_t index)
{
    const grid_record *record = finding->grids[0];
    switch (finding->type) {
    case FINDING_INVALID_SYMBOL:
        describe_invalid_symbol(message, finding);
        break;
    case FINDING_CUT_OFF:
        message_append(message,
                       "%s grid runs off the page, so it was not checked. Move or shrink it.",
                       record->role == ROLE_PAGE ? "A" : "This");
        break;
    case FINDING_MISSING_PUZZLE:
        describe_missing_puzzle(message, finding);
        break;
    case FINDING_DUPLICATE_NUMBER:
        describe_repeat(message, finding, index,
                        "A different puzzle has the same number:", "Renumber one of them.");
        break;
    case FINDING_REPEAT:
        describe_repeat(message, finding, index,
                        index ? "It also appears as" : "It appears again as", "Keep one copy.");
        break;
    case FINDING_DISGUISED_REPEAT:
        describe_repeat(message, finding, index,
                        "With digits renamed, lines swapped or the grid turned, it is also",
                        "Keep one of them.");
        break;
    case FINDING_SAME_SOLUTION:
        describe_repeat(message, finding, index, "Its solution is also that of",
                        "Consider replacing one of them.");
        break;
    case FINDING_WRONG_ANSWER:
        describe_wrong_answer(message, finding, index);
        break;
    case FINDING_MISPLACED_ANSWER:
        (index ? describe_misnumbered_answer : describe_misplaced_answer)(message, record,
                                                                          finding->grids[1]);
        break;
    case FINDING_MISSING_ANSWER:
        message_append(message,
                       "Most puzzles have a printed answer, and this one has none. Add it.");
        break;
    case FINDING_MISTAKES:
        message_append(message, "Wrong: ");
        message_append_cells(message, record->state.constraints, record->state.mistakes);
        message_append_part(message, record);
        message_append(message, ".");
        break;
    case FINDING_UNSURE:
        describe_uncertain_grid(message, finding);
        break;
    case FINDING_DIFFICULTY:
        describe_difficulty(message, finding);
        break;
    default:
        describe_faulty_puzzle(message, finding);
    }
}

const char *format_finding_for_grid(message_buffer *message, const book_finding *finding,
                                    size_t index)
{
    const grid_record *record = finding->grids[index];
    message->length = 0;
    describe_finding(message, finding, index);
    if (has_any_cell(record->review.corrected_cells)) {
        message_append(message, " This is after the correction of ");
        message_append_cells(message, record->state.constraints, record->review.corrected_cells);
        message_append(message, ".");
    }
    return message->text;
}

const char *format_finding(message_buffer *message, const book_finding *finding)
{
    return format_finding_for_grid(message, finding, 0);
}
