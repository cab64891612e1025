"""Proofreading: how answers are paired with puzzles, and how faulty puzzles are repaired."""

from itertools import combinations
from random import Random

from batch_harness import BatchTestCase, add_captions
from boards import (
    add_conflict,
    generate_puzzles,
    increment_digit,
    make_ambiguous,
    parse_cell_name,
    replace_cell,
)
from book_generator import build_pdf_book

PUZZLES, SOLUTIONS = zip(*generate_puzzles(13, seed=5))
UNRELATED_SOLUTION = SOLUTIONS[12]


class AnswerKeys(BatchTestCase):
    def test_swapped_missing_unrelated_and_incomplete_answers_are_found(self):
        answers = add_captions("Solution", 1, SOLUTIONS[:8])
        answers[0], answers[5] = ("Solution 1", SOLUTIONS[5]), ("Solution 6", SOLUTIONS[0])
        answers[2] = ("Solution 3", UNRELATED_SOLUTION)
        answers[3] = ("Solution 4", replace_cell(SOLUTIONS[3], 40, "."))
        del answers[6]
        self.assertEqual(
            self.proofread_texts(1, book=add_captions("Puzzle", 1, PUZZLES[:8]) + answers),
            [
                ("wrong-answer", (3,), (11,)),
                ("wrong-answer", (4,), (12,)),
                ("misplaced-answer", (1,), (9,)),
                ("misplaced-answer", (6,), (14,)),
                ("missing-answer", (7,)),
            ],
        )
        self.assertIn(f"add {SOLUTIONS[3][40]} at r5c5", self.read_report())
        self.assertIn("<h3>Puzzle 7: Missing answer", self.read_report())
        self.assertEqual(self.read_report().count("r3c5 is in"), 1)

    def test_injected_faults_are_found_across_files_when_numbering_restarts(self):
        for seed in range(40):
            rng = Random(seed)
            chapter_length = rng.randrange(5, 8)
            caption_template = rng.choice(
                [
                    "No. {number}",
                    "L-{chapter}-{number}",
                    "Chapter {chapter}, puzzle {number}",
                    "{number}",
                ]
            )
            captions = [
                caption_template.format(
                    chapter=1 + (i >= chapter_length),
                    number=i + 1 - chapter_length * (i >= chapter_length),
                )
                for i in range(12)
            ]
            swap_a, swap_b, missing, unrelated = rng.sample(range(12), 4)
            answer_key = {
                **dict(enumerate(SOLUTIONS[:12])),
                swap_a: SOLUTIONS[swap_b],
                swap_b: SOLUTIONS[swap_a],
                unrelated: UNRELATED_SOLUTION,
            }
            findings = self.proofread_texts(
                1,
                book=list(zip(captions, PUZZLES)),
                answer_key=[(captions[i], answer_key[i]) for i in answer_key if i != missing],
            )
            with self.subTest(
                seed=seed, captions=captions, faults=(swap_a, swap_b, missing, unrelated)
            ):
                faults = {
                    (finding_type, grid_numbers[0] - 1)
                    for finding_type, grid_numbers, *_ in findings
                    if finding_type != "difficulty"
                }
                self.assertEqual(
                    faults,
                    {
                        ("misplaced-answer", swap_a),
                        ("misplaced-answer", swap_b),
                        ("missing-answer", missing),
                        ("wrong-answer", unrelated),
                    },
                )

    def test_skipped_checks_are_reported_without_findings(self):
        puzzles = add_captions("No.", 1, PUZZLES[:6])
        shuffled = [SOLUTIONS[i] for i in (3, 0, 5, 1, 2)]
        for answers, message in [
            ([], "none was found for 6 puzzles"),
            (add_captions("No.", 1, SOLUTIONS[:2]), "none was found for 4 puzzles"),
            (add_captions("No.", 1, SOLUTIONS[6:12]), "no puzzle was found for 6 answers"),
            (
                [("", answer) for answer in [*shuffled, UNRELATED_SOLUTION]],
                "5 answers could not be",
            ),
        ]:
            with self.subTest(message):
                self.assertEqual(self.proofread_texts(0, book=puzzles + answers), [])
                self.assertIn(message, self.read_report())

    def test_an_unreadable_answer_is_not_reported_as_missing(self):
        answers = add_captions("No.", 1, SOLUTIONS[:5])
        answers[2] = ("", SOLUTIONS[2][1:])
        self.assertEqual(
            self.proofread_texts(4, book=add_captions("No.", 1, PUZZLES[:5]) + answers), []
        )

    def test_a_repair_is_minimal_and_makes_the_answer_unique(self):
        given_cell = next(cell for cell in range(81) if PUZZLES[1][cell] != ".")
        faulty_puzzles = [
            add_conflict(PUZZLES[0]),
            increment_digit(PUZZLES[1], given_cell),
            make_ambiguous(PUZZLES[2]),
            make_ambiguous(SOLUTIONS[3]),
        ]
        self.proofread_texts(
            1, book=add_captions("No.", 1, faulty_puzzles) + add_captions("No.", 1, SOLUTIONS[:4])
        )
        findings = {
            finding["grids"][0]["grid"] - 1: finding
            for finding in self.load_output_records("findings")
        }
        self.assertEqual(sorted(findings), [0, 1, 2, 3])
        for index, finding in findings.items():
            repaired = faulty_puzzles[index]
            for change in finding["repair"]:
                repaired = replace_cell(repaired, parse_cell_name(change["cell"]), change["digit"])
            self.assertEqual(self.get_records("solve", repaired)[0]["solution"], SOLUTIONS[index])
        self.assertEqual([len(findings[index]["repair"]) for index in (0, 1)], [1, 1])
        empty_cells = [cell for cell in range(81) if faulty_puzzles[3][cell] == "."]
        shorter_repairs = [
            "".join(
                SOLUTIONS[3][cell] if cell in cells else faulty_puzzles[3][cell]
                for cell in range(81)
            )
            for cells in combinations(empty_cells, len(findings[3]["repair"]) - 1)
        ]
        process = self.run_ninesight(
            "solve", "--line", "-", stdin="\n".join(shorter_repairs), status=1
        )
        self.assertEqual(set(process.stdout.split()), {"many-solutions"})

    def test_advisory_findings_do_not_affect_the_exit_status(self):
        easy_puzzles = [
            "".join(
                digit if cell % 3 != number % 3 or cell > 26 else "."
                for cell, digit in enumerate(SOLUTIONS[number])
            )
            for number in range(1, 6)
        ]
        hard_puzzle = (
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
        )
        same_solution_puzzle = replace_cell(
            PUZZLES[0], PUZZLES[0].index("."), SOLUTIONS[0][PUZZLES[0].index(".")]
        )
        book = [
            (f"No. {number} Easy", digits)
            for number, digits in enumerate([*easy_puzzles, hard_puzzle], 1)
        ]
        self.assertEqual(
            self.proofread_texts(
                0, book=[*book, ("No. 7", PUZZLES[0]), ("No. 8", same_solution_puzzle)]
            ),
            [("same-solution", (7,), (8,)), ("difficulty", (6,))],
        )

    def test_a_book_without_a_grid_is_not_reported_as_free_of_faults(self):
        process = self.run_batch(self.write_file("blank.pdf", build_pdf_book([[]])), status=3)
        self.assertNotIn("No findings", process.stdout)
        self.assertNotIn("<p>Nothing.", self.read_report())
