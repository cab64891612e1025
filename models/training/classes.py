"""The output classes of the cell classifiers.

src/core/recognition/classifier.h lists the classes of SYMBOL_ALPHABET in the same order. The
symbols network splits its probability between homoglyphs such as 0 and O, so a caller must sum each
pair.
"""

from dataclasses import dataclass

EMPTY = 0  # in both alphabets
PRINTED = 0  # plus the digit
HANDWRITTEN = 9  # plus the digit
NOTES = 19  # candidates, or a scribbled-out digit
OUT_OF_CLASS = 20  # a rotated or mirrored digit, or a symbol that no Sudoku contains
OCCLUDED = 21  # covered or overexposed, so that the content cannot be determined
ZERO = 22  # a printed 0
LETTER = 23  # plus 0 to 6, for a printed A to G in either case
CLASS_COUNT = 30


@dataclass(frozen=True)
class Alphabet:
    """The class indexes of one network."""

    class_ids: list[int]  # each class's index in SYMBOL_ALPHABET, which Tesseract returns
    printed: dict[str, int]
    handwritten: dict[int, int]
    notes: int
    out_of_class: int
    occluded: int
    # Pairs that only the rest of the grid can distinguish.
    homoglyphs: tuple[tuple[str, str], ...] = ()

    def get_printed_class(self, text: str) -> int:
        return self.printed.get(text, self.out_of_class)

    def get_canonical_classes(self) -> list[int]:
        """Map each class to a representative of the classes with the same cell value."""
        canonical = {self.notes: EMPTY, self.out_of_class: EMPTY}
        canonical |= {
            index: self.printed[str(number)] for number, index in self.handwritten.items()
        }
        canonical |= {self.printed[a]: self.printed[b] for a, b in self.homoglyphs}
        return [canonical.get(index, index) for index in range(len(self.class_ids))]


DIGIT_ALPHABET = Alphabet(
    class_ids=[0, *range(2, 11), *range(47, 56), 86, 87, 88, 1, *range(63, 70)],
    printed={str(digit): PRINTED + digit if digit else ZERO for digit in range(10)}
    | {letter: LETTER + i % 7 for i, letter in enumerate("ABCDEFGabcdefg")},
    handwritten={digit: HANDWRITTEN + digit for digit in range(1, 10)},
    notes=NOTES,
    out_of_class=OUT_OF_CLASS,
    occluded=OCCLUDED,
)

SYMBOL_ALPHABET = Alphabet(
    class_ids=list(range(89)),
    printed={str(number): 1 + number for number in range(46)}
    | {letter: 63 + i for i, letter in enumerate("ABCDEFGHIJKLMNOPabcdefg")},
    handwritten={number: 46 + number for number in range(1, 17)},
    notes=86,
    out_of_class=87,
    occluded=88,
    homoglyphs=(("O", "0"), ("I", "1"), ("c", "C")),
)
