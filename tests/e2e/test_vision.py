"""Recognition of the seeded images of every family in models/scenes.

To view the failing scene printed/glare-0: python3 -m models.scenes printed DIR --case glare
"""

import math
import sys

from boards import format_cell_name
from harness import ROOT, SAMPLES, CliTestCase

sys.path.insert(0, str(ROOT))
from models import scenes  # noqa: E402
from models.scenes import samples  # noqa: E402
from models.scenes.puzzles import DIGITS, format_board  # noqa: E402

SIMILAR_DIGITS = [(1, 7), (4, 9), (3, 5), (3, 8), (5, 8)]
CORNER_TOLERANCE = 0.4  # in cell widths


def list_mistakes(state):
    wrong_cells = [i for i in range(81) if state.entries[i] not in (0, state.solution[i])]
    return list(map(format_cell_name, wrong_cells))


def compute_verdict(state):
    if list_mistakes(state):
        return "mistakes"
    if not any(state.entries):
        return "blank"
    return "unfinished" if state.get_empty_cells() else "correct"


class VisionTestCase(CliTestCase):
    def check_scenes(self, named_scenes, must_be_confident=True):
        """Runs `check` once on all the images, and compares each result with its label."""
        scenes_by_path = {
            str(scene.save(self.directory, name.replace("/", "-"))): (name, scene)
            for name, scene in named_scenes
        }
        records = self.get_records_and_derive_status("check", *scenes_by_path)
        for path, (name, scene) in scenes_by_path.items():
            with self.subTest(name):
                self.assert_matches_scene(
                    [record for record in records if record["source"] == path],
                    scene,
                    must_be_confident,
                )

    def assert_matches_scene(self, records, scene, must_be_confident=True):
        self.assertEqual(
            [record["status"] for record in records], ["solved"] * len(scene.grids) or ["no-grid"]
        )
        for grid in scene.grids:
            record = min(
                records, key=lambda record: math.dist(record["corners"][0], grid.corners[0])
            )
            self.assert_matches_state(record, grid.state)
            self.assert_corners(record["corners"], grid.corners)
            if must_be_confident:
                self.assertTrue(record["sure"], f"uncertain cells: {record['doubtful']}")
            if scene.is_numbered:
                self.assertIs(scene.grids[record["grid"] - 1], grid, "out of reading order")

    def assert_matches_state(self, record, state):
        self.assertEqual(record["givens"], format_board(state.givens))
        self.assertEqual(record["entries"], format_board(state.entries))
        self.assertEqual(record["solution"], format_board(state.solution))
        self.assertEqual(record["mistakes"], list_mistakes(state))
        self.assertEqual(record["verdict"], compute_verdict(state))

    def assert_corners(self, actual, expected):
        cell_size = math.dist(expected[0], expected[2]) / math.hypot(9, 9)
        self.assertLess(
            max(map(math.dist, actual, expected)), CORNER_TOLERANCE * cell_size, (actual, expected)
        )


class SceneFamilies(VisionTestCase):
    """Every result must be correct, and only the barely legible cases may be uncertain."""

    def check_family(self, family, uncertain_cases=()):
        cases, _ = scenes.FAMILIES[family]
        for must_be_confident in (True, False):
            selected_cases = [
                case for case in cases if (case not in uncertain_cases) == must_be_confident
            ]
            if selected_cases:
                self.check_scenes(
                    (
                        (f"{family}/{case}-0", scenes.draw_scene(family, case))
                        for case in selected_cases
                    ),
                    must_be_confident,
                )

    def test_printed_puzzles_are_read_under_every_degradation(self):
        self.check_family("printed", uncertain_cases=["mix"])

    def test_other_grids_are_not_detected_as_sudoku(self):
        self.check_family("decoys")

    def test_handwritten_entries_are_distinguished_from_givens_notes_and_corrections(self):
        self.check_family("filled", ["faint-pencil", "scribbled-out", "over-the-lines", "messy"])

    def test_screenshots_are_read_in_every_theme(self):
        self.check_family("screens")

    def test_the_digits_of_a_hand_drawn_grid_are_givens(self):
        # The 1 in box-lines-only has a base serif, and resembles a 2.
        self.check_family("drawn", uncertain_cases=["box-lines-only"])

    def test_book_pages_give_every_grid_in_reading_order(self):
        self.check_family("books")

    def test_the_committed_samples_are_read(self):
        for name, scene in samples.draw_samples():
            with self.subTest(name):
                status = int(any(list_mistakes(grid.state) for grid in scene.grids))
                path = SAMPLES / (name + scene.suffix)
                self.assert_matches_scene(self.get_records("check", path, status=status), scene)


class OneEntryChanged(VisionTestCase):
    """A wrong entry is not replaced by the solution's digit, and no other cell is reported."""

    def check_changes(self, family, case, correct_digit, max_unsure_count=0):
        """Changes one `correct_digit` to every other digit, and swaps each similar pair.

        An unsure result reports the entry as a possible mistake.
        """
        changes = {(correct_digit, digit) for digit in DIGITS if digit != correct_digit}
        changes |= {pair[::direction] for pair in SIMILAR_DIGITS for direction in (1, -1)}
        scenes_by_path = {}
        for old_digit, new_digit in sorted(changes):
            scene = scenes.draw_scene(family, case, 0, (old_digit, new_digit))
            scenes_by_path[str(scene.save(self.directory, f"{old_digit}-as-{new_digit}"))] = scene
        records = self.get_records_and_derive_status("check", *scenes_by_path)
        for record, scene in zip(records, scenes_by_path.values(), strict=True):
            with self.subTest(record["source"]):
                state = scene.grids[0].state
                if record["sure"]:
                    self.assert_matches_scene([record], scene)
                else:
                    self.assertEqual(record["entries"], format_board(state.entries))
                    self.assertEqual(record["possible_mistakes"], list_mistakes(state))
                    self.assertEqual(record["doubtful"], list_mistakes(state))
        unsure = [record["source"] for record in records if not record["sure"]]
        self.assertLessEqual(len(unsure), max_unsure_count, unsure)

    def test_a_wrong_entry_in_pen_is_found(self):
        self.check_changes("filled", "pen", correct_digit=8, max_unsure_count=1)

    def test_a_wrong_entry_in_pencil_is_found(self):
        self.check_changes("filled", "pencil", correct_digit=3, max_unsure_count=3)

    def test_a_wrong_entry_in_a_screenshot_is_found(self):
        self.check_changes("screens", "highlighted", correct_digit=5)
