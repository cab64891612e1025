// What resolved fixes and stated rules do to a puzzle. This is the one definition for --fix,
// nine_fix() and corrections, whether the puzzle comes from an image, a text or a stored record.
#ifndef NINE_FORMATS_OVERRIDES_H
#define NINE_FORMATS_OVERRIDES_H

#include "core/formats/fix.h"
#include "core/puzzle/whole_puzzle.h"

// Enough for the fixes of a request, and one more for each cell of each part.
constexpr int MAX_OVERRIDE_FIXES = 1536;

// The user's input to the inference of one puzzle. Zero-initialized, it overrides nothing.
typedef struct {
    bool has_rule_flags;
    unsigned rule_flags;       // replace the detected ones
    unsigned added_rule_flags; // apply in addition to the detected or stated ones
    int fix_count;
    puzzle_fix fixes[MAX_OVERRIDE_FIXES];   // resolved, in order, and at most one per cell
    const cancellation_token *cancellation; // checked between fixes; may be nullptr
} grid_overrides;

// Appends `fix`, which was resolved for a grid with this `spec`, and removes any earlier fix of the
// same cell. Returns false if `overrides` is full.
[[nodiscard]] bool overrides_add_fix(grid_overrides *overrides, puzzle_fix fix,
                                     const puzzle_spec *spec);

// Returns the index of the cell of `fix` in the grid with this `spec`, or -1 if that grid is
// another part of the puzzle and does not share the cell.
int fix_find_cell(const puzzle_fix *fix, const puzzle_spec *spec);

// Returns the class that `fix` gives a cell of `current_class`. Unless the fix states a role, an
// entry stays an entry, and a digit in any other cell is a given.
nine_kind fix_get_cell_class(const puzzle_fix *fix, nine_kind current_class);

// Applies a fix of an edge, a sum or a constraint to `spec`, and removes that element from
// `uncertainty`.
void fix_apply_to_spec(const puzzle_fix *fix, puzzle_spec *spec, spec_uncertainty *uncertainty);

// Applies `fix`, which was resolved for the part at `part_index`, where there is no observation to
// infer from, so no other cell changes. A shared cell changes in both its parts. The caller must
// then evaluate `puzzle`.
void fix_apply_to_puzzle(const puzzle_fix *fix, int part_index, const whole_puzzle *puzzle);

#endif
