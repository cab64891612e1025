// The anti-king rule: cells a king's move apart differ.
#include "core/constraints/chess_move.h"

extern const constraint_handler anti_king_handler;

static const char *get_name(const constraint_view * /*view*/)
{
    return "a pair of cells a king's move apart";
}

// Orthogonal neighbors share a row or column already.
static void generate_pairs(constraint_set *constraints)
{
    add_move_pairs(constraints, &anti_king_handler, 1, 1);
}

static void explain(const constraint_view *view, int /*size*/, const digit_set * /*candidates*/,
                    explanation_text *text)
{
    explain_pair(view, "{cell} and {cell} are a king's move apart, so they differ.", text);
}

const constraint_handler anti_king_handler = {
    .type_name = "anti-king",
    .description = "Cells a king's move apart differ.",
    CHESS_MOVE_HANDLER_FIELDS,
    .get_name = get_name,
    .explain = explain,
    .generate = generate_pairs,
};
