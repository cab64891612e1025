"""The labels of models/scenes are correct, so a failure in test_vision is a recognition error."""

import json
import sys
from random import Random

from harness import ROOT, SAMPLES, CliTestCase
from PIL import ImageChops

sys.path.insert(0, str(ROOT))
from models import scenes  # noqa: E402
from models.scenes import camera, puzzles, samples  # noqa: E402
from models.scenes.scene import GridLabel, get_corners  # noqa: E402
from models.scenes.sheet import WHITE, Sheet, create_square  # noqa: E402


class Labels(CliTestCase):
    def test_puzzles_have_their_labelled_unique_solution(self):
        states = [puzzles.generate_puzzle(Random(seed)) for seed in range(20)]
        lines = "".join(puzzles.format_board(state.givens) + "\n" for state in states)
        solved = self.run_ninesight("solve", "--line", "-", stdin=lines).stdout
        self.assertEqual(solved.split(), [puzzles.format_board(state.solution) for state in states])

    def test_corner_labels_follow_the_camera_transform(self):
        sheet, corners = Sheet(600, 600, WHITE), get_corners(create_square(100, 100, 400))
        colors = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)]
        for (x, y), color in zip(corners, colors):
            sheet.fill_box(create_square(x - 4, y - 4, 8), color)
        sheet.grids.append(GridLabel(puzzles.generate_puzzle(Random(0)), corners))
        for seed in range(6):
            settings = camera.CameraSettings(
                rotation=70 * seed, tilt=50, is_mirrored=seed < 3, curvature=0.05, crease_count=3
            )
            scene = camera.photograph_sheet(sheet, Random(seed), settings)
            for (x, y), color in zip(scene.grids[0].corners, colors):
                pixel = scene.image.getpixel((int(x), int(y)))
                self.assertEqual(tuple(255 * (level > 100) for level in pixel), color)

    def test_a_change_alters_one_cell_and_nothing_else(self):
        for family, case in (("filled", "messy"), ("screens", "highlighted")):
            before = scenes.draw_scene(family, case)
            after = scenes.draw_scene(family, case, change=(8, 3))
            pairs = zip(before.grids[0].state.entries, after.grids[0].state.entries)
            self.assertEqual([(old, new) for old, new in pairs if old != new], [(8, 3)])
            difference = ImageChops.difference(before.image, after.image)
            left, top, right, bottom = difference.getbbox()
            self.assertLess(max(right - left, bottom - top), before.image.width / 9)

    def test_the_committed_sample_labels_equal_the_generated_ones(self):
        committed = (SAMPLES / "labels.jsonl").read_text().splitlines()
        generated = [
            scene.build_label(name + scene.suffix) for name, scene in samples.draw_samples()
        ]
        self.assertEqual(list(map(json.loads, committed)), generated)
