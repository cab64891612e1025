"""Proofreading: the numbering and the labels of a book, and the skipped checks in the summary."""

from batch_harness import BatchTestCase, add_captions
from boards import add_conflict, generate_puzzles, increment_digit

PUZZLES, SOLUTIONS = zip(*generate_puzzles(13, seed=5))
HARD_PUZZLES = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
]


def number_puzzles(numbers, template="No. {}"):
    return [(template.format(number), PUZZLES[index]) for index, number in enumerate(numbers)]


def remove_givens(index):
    """Returns the answer of a key that prints only the added digits."""
    return "".join(
        digit if given == "." else "." for given, digit in zip(PUZZLES[index], SOLUTIONS[index])
    )


def make_trivial(index):
    return "." + SOLUTIONS[index][1:40] + "." * 9 + SOLUTIONS[index][49:]


class Numbering(BatchTestCase):
    def test_skipped_and_duplicate_numbers_are_found(self):
        for numbers, expected in [
            ([1, 2, 3, 5, 6], [("missing-puzzle", (4,))]),
            ([1, 2, 3, 10, 11, 12], [("missing-puzzle", (4,))]),
            ([9, 2, 3, 4], [("missing-puzzle", (1,))]),
            ([2, 3, 4, 5, 6], [("missing-puzzle", (1,))]),
            ([1, 2, 3, 40, 5, 6], [("missing-puzzle", (4,))]),
            ([1, 2, 3, 3, 4, 5], [("duplicate-number", (3,), (4,))]),
            ([1, 2, 3, 3, 5, 6], [("duplicate-number", (3,), (4,))]),
            ([1, 2, 3, 4, 1, 6, 7], [("duplicate-number", (1,), (5,))]),
            ([1, 2, 7, 4, 5, 6, 7], [("duplicate-number", (3,), (7,))]),
        ]:
            for template in ("No. {}", "Easy {}"):
                with self.subTest(numbers=numbers, template=template):
                    findings = self.proofread_texts(1, book=number_puzzles(numbers, template))
                    self.assertEqual([f for f in findings if f[0] != "difficulty"], expected)

    def test_valid_numberings_give_no_finding(self):
        for numbers in [
            [1, 2, 3, 1, 2, 3],
            [1, 4, 2, 5, 3, 6],
            [1, 3, 2, 4],
            [51, 52, 53],
            [1, 2, 3, 101, 102, 103],
            [4512, 4519, 4526, 4527],
            [1, 1, 1, 2, 2, 2, 3, 3, 3],
        ]:
            with self.subTest(numbers):
                self.assertEqual(self.proofread_texts(0, book=number_puzzles(numbers)), [])

    def test_a_puzzle_without_a_caption_or_with_an_error_fills_a_gap(self):
        book = number_puzzles([1, 2, 3, 4, 5])
        for replacement, status in [(("", PUZZLES[2]), 0), (("", PUZZLES[2][1:]), 4)]:
            self.assertEqual(
                self.proofread_texts(status, book=[*book[:2], replacement, *book[3:]]), []
            )

    def test_an_answer_without_a_puzzle_is_reported_once(self):
        puzzles = add_captions("Puzzle", 1, PUZZLES[:5])
        answers = add_captions("Solution", 1, SOLUTIONS[:5])
        for missing in range(5):
            for key in (answers, [("", board) for _, board in answers]):
                with self.subTest(missing=missing, caption=key[0][0]):
                    book = puzzles[:missing] + puzzles[missing + 1 :] + key
                    self.assertEqual(
                        self.proofread_texts(1, book=book), [("missing-puzzle", (5 + missing,))]
                    )

    def test_other_numbers_near_grids_pair_no_answers(self):
        for puzzle_captions, answer_captions in [
            (["Hardness: 2.1", "Hardness: 1.2", "Hardness: 1.3"], ["", "Sudoku, set 1 of 1", ""]),
            (["7", "3", "9"], ["9", "7", "3"]),
            (["Good luck 4", "", ""], ["", "", "4"]),
        ]:
            book = [*zip(puzzle_captions, PUZZLES), *zip(answer_captions, SOLUTIONS)]
            with self.subTest(puzzle_captions):
                self.assertEqual(self.proofread_texts(0, book=book), [])

    def test_each_copy_of_a_repeat_names_the_other(self):
        self.proofread_texts(1, book=add_captions("No.", 1, [PUZZLES[0], PUZZLES[0]]))
        [finding] = self.load_output_records("findings")
        self.assertIn("No. 2", finding["message"])
        self.assertIn("No. 1", finding["grids"][1]["message"])
        self.assertNotIn("No. 2", finding["grids"][1]["message"])

    def test_a_key_of_added_digits_is_checked(self):
        puzzles = add_captions("No.", 1, PUZZLES[:5])
        key = [remove_givens(index) for index in range(5)]
        for prefix in ("Solution", "No."):
            self.assertEqual(self.proofread_texts(0, b=puzzles + add_captions(prefix, 1, key)), [])
            self.assertEqual(self.read_csv("results.csv")[5]["kind"], "answer")
        key[0], key[1] = key[1], key[0]
        key[2] = increment_digit(key[2], PUZZLES[2].index("."))
        puzzles[3] = ("No. 4", add_conflict(PUZZLES[3]))
        self.assertEqual(
            self.proofread_texts(1, b=puzzles[:4] + add_captions("Solution", 1, key)),
            [
                ("conflict", (4,)),
                ("wrong-answer", (3,), (7,)),
                ("misplaced-answer", (1,), (5,)),
                ("misplaced-answer", (2,), (6,)),
                ("missing-puzzle", (9,)),
            ],
        )

    def test_a_label_that_is_no_harder_than_an_easier_one_is_reported(self):
        boards = [*HARD_PUZZLES, make_trivial(0), make_trivial(1)]
        for first_label, second_label, count in [
            ("Easy", "Hard", 1),
            ("Very easy", "Easy", 1),
            ("Level 1", "Level 2", 1),
            ("*", "**", 1),
            ("Hard", "Easy", 0),
            ("Gentle", "Easy", 0),
            ("Easy", "Level 2", 0),
        ]:
            labels = [first_label, first_label, second_label, second_label]
            book = [(f"No. {i + 1} {labels[i]}", board) for i, board in enumerate(boards)]
            with self.subTest(labels):
                findings = self.proofread_texts(0, book=book)
                self.assertEqual([finding[0] for finding in findings], count * ["difficulty"])
                self.assertTrue(all(finding[1][0] > 2 for finding in findings))
                self.assertIn(f'"row">{second_label}</th><td>2 puzzles', self.read_report())

    def test_no_findings_is_printed_only_if_every_check_ran(self):
        puzzles = add_captions("Easy", 1, map(make_trivial, range(4)))
        self.proofread_texts(0, book=puzzles + add_captions("Solution", 1, SOLUTIONS[:4]))
        self.assertRegex(self.run_batch("book").stdout, r"^1 page(.*\n)+No findings\n")
        self.assertIn("<title>Sudoku report: book</title>", self.read_report())
        self.proofread_texts(0, book=puzzles)
        output = self.run_batch("book").stdout
        self.assertEqual(output.splitlines()[0], "Not checked: the answers of 4 puzzles")
        self.assertNotIn("No findings", output)
