// The wording of each reason for which a check is skipped.
#include "core/proofread/skipped_checks.h"

#include "core/proofread/phrases.h"

// The text before and after a count and its noun.
typedef struct {
    const char *prefix, *suffix;
} phrase_template;

static const struct {
    const char *noun;
    phrase_template summary, sentence;
} TEMPLATES[SKIPPED_CHECK_COUNT] = {
    [SKIPPED_ERRORS] = {"page or puzzle", {"", " with an error"}, {"Unreadable or damaged: ", ""}},
    [SKIPPED_PAGES] = {"page", {"", " outside the selection"}, {"Not selected: ", ""}},
    [SKIPPED_FILES] = {"file",
                       {"", " of another type"},
                       {"Skipped, as neither an image nor a puzzle: ", ""}},
    [SKIPPED_EMPTY_SHEETS] = {"sheet", {"", " without a grid"}, {"No grid was found on ", ""}},
    [SKIPPED_OUTDATED_PAGES] =
        {"page",
         {"cut-off grids and invalid symbols on ", " from an earlier release"},
         {"Cut-off grids and invalid symbols: an earlier release read ",
          ". Delete .ninesight-batch/pages and run again to check those too"}},
    [SKIPPED_NO_ANSWERS] = {"puzzle",
                            {"the answers of ", ""},
                            {"Answers: none was found for ", ""}},
    [SKIPPED_NO_NUMBERS] = {"answer",
                            {"the order of ", ""},
                            {"The order of the answers: ",
                             " could not be matched by number, only by the digits"}},
    [SKIPPED_UNMATCHED_ANSWERS] = {"answer",
                                   {"", " without a puzzle"},
                                   {"Answers: no puzzle was found for ", ""}},
    [SKIPPED_UNREAD_ANSWERS] =
        {"puzzle",
         {"", " whose answer may not have been read"},
         {"Missing answers: none was found for ",
          ", but pages or grids that were not read or not matched may hold them"}},
    [SKIPPED_NO_PUZZLE_NUMBERS] = {"puzzle",
                                   {"the numbering of ", ""},
                                   {"Numbering: no consecutive number was read for ", ""}},
    [SKIPPED_NUMBER_GAPS] = {"gap",
                             {"", " in the numbering"},
                             {"Missing puzzles: the numbering has ",
                              ", but pages or grids that were not read may hold them"}},
    [SKIPPED_NO_LABELS] = {"puzzle",
                           {"the difficulty of ", ""},
                           {"Difficulty: no label such as Easy was read for ",
                            ", or too few puzzles have it to compare them"}},
    [SKIPPED_NO_RATINGS] = {"variant",
                            {"the difficulty of ", ""},
                            {"Difficulty: only classic puzzles are compared, which leaves out ",
                             ""}},
    [SKIPPED_IGNORED] = {"grid",
                         {"", " left out by the corrections"},
                         {"Left out by the corrections: ", ""}},
    [SKIPPED_OVERRULED] = {"grid",
                           {"", " as printed, since corrections overrule a sure reading"},
                           {"Corrections overrule the sure reading of ",
                            ". If the page shows what was first read, that is a misprint, which "
                            "the correction hides"}},
};

static void append_count(message_buffer *message, phrase_template text, skipped_check reason,
                         size_t count)
{
    if (reason == SKIPPED_ERRORS && count > 1)
        message_append(message, "%s%zu pages or puzzles%s", text.prefix, count, text.suffix);
    else
        message_append(message, "%s%zu %s%s%s", text.prefix, count, TEMPLATES[reason].noun,
                       count == 1 ? "" : "s", text.suffix);
}

const char *format_skipped_check(message_buffer *message, const finding_list *findings,
                                 skipped_check reason)
{
    const size_t count = findings->skipped_counts[reason];
    message->length = 0;
    append_count(message, TEMPLATES[reason].sentence, reason, count);
    message_append(message, ".");
    return count ? message->text : nullptr;
}

const char *format_skipped_check_summary(message_buffer *message, const finding_list *findings)
{
    message->length = 0;
    for (skipped_check reason = 0; reason < SKIPPED_CHECK_COUNT; reason++)
        if (findings->skipped_counts[reason]) {
            message_append(message, message->length ? "; " : "Not checked: ");
            append_count(message, TEMPLATES[reason].summary, reason,
                         findings->skipped_counts[reason]);
        }
    return message->length ? message->text : nullptr;
}
