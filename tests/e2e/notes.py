"""Candidate fixtures that the tests of notes share."""

HARD_PUZZLE = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


def compute_candidates(puzzle):
    """Returns for each cell its given, or else the digits that no peer has as a given."""

    def get_units(cell):
        return cell // 9, cell % 9, (cell // 27, cell % 9 // 3)  # row, column, box

    def are_peers(cell, other):
        return any(first == second for first, second in zip(get_units(cell), get_units(other)))

    return [
        puzzle[cell].strip(".")
        or "".join(
            sorted(set("123456789") - {puzzle[peer] for peer in range(81) if are_peers(cell, peer)})
        )
        for cell in range(81)
    ]
