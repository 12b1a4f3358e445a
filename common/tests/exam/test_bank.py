"""What must hold for every kind of question, whatever the seed."""

import re
import unittest

from banks import KINDS, drawn
from exam.draw import Draw
from exam.markup import TOKENS, Array, Code, Table
from exam.question import Question
from scripting import ROOT, main

DRAWN = {kind.name: drawn(kind, 100) for kind in KINDS}


def prose(question: Question):
    for block in question.stem:
        if isinstance(block, Array):
            yield from map(str, [block.name, *block.values])
        elif isinstance(block, Table):
            yield from (str(cell) for row in block.rows for cell in row)
        elif isinstance(block, str):
            yield block
    for part in question.parts:
        yield from (part.ask, part.working, part.half, *part.options, *part.boxes)


class Bank(unittest.TestCase):
    def for_each_kind(self, check):
        for name, questions in DRAWN.items():
            with self.subTest(name):
                check(questions)

    def test_each_chapter_has_the_kinds_that_the_manual_lists(self):
        """So an instructor may add kinds, and chapters with no questions."""
        manual = (ROOT / "book/docs/exams.md").read_text()
        rows = re.findall(r"(?m)^\| (\d+) \| `(\w+)` \| (.*) \|$", manual)
        self.assertTrue(rows)
        for number, (mark, chapter, stems) in enumerate(rows, 1):
            self.assertEqual(int(mark), number)
            folder = ROOT / "chapters" / f"{number:02}_{chapter}" / "exam"
            promised = set(stems.split(", "))
            self.assertGreaterEqual(len(promised), 4, chapter)
            self.assertLessEqual(promised, {x.stem for x in folder.glob("*.py")})

    def test_every_draw_has_the_same_boxes(self):
        def check(questions):
            shapes = {
                tuple((len(x.boxes), len(x.options), x.is_rough) for x in one.parts)
                for one in questions
            }
            self.assertEqual(len(shapes), 1, shapes)
            self.assertIn(sum(boxes for boxes, *_ in shapes.pop()), range(4, 7))

        self.for_each_kind(check)

    def test_questions_and_answers_vary(self):
        def check(questions):
            self.assertGreaterEqual(len({repr(one) for one in questions}), 20)
            answers = [
                [box for part in one.parts for box in part.boxes.values()]
                for one in questions
            ]
            boxes = [set(column) for column in zip(*answers, strict=True)]
            self.assertLessEqual(sum(len(box) == 1 for box in boxes), 1, boxes)
            for parts in zip(*(one.parts for one in questions), strict=True):
                if parts[0].options:  # the right one stands anywhere
                    letters = {part.written[""] for part in parts}
                    self.assertEqual(letters, set(parts[0].lettered))

        self.for_each_kind(check)

    def test_the_longest_option_is_no_sure_guess(self):
        def stands_out(part):
            right = part.boxes[""]
            return all(len(x) < len(right) for x in part.options if x != right)

        def check(questions):
            for parts in zip(*(one.parts for one in questions), strict=True):
                if parts[0].options:
                    self.assertFalse(all(map(stands_out, parts)), parts[0].options)

        self.for_each_kind(check)

    def test_answers_can_be_typed_and_marked(self):
        def check(questions):
            for part in (part for one in questions for part in one.parts):
                self.assertTrue(part.working)
                if part.options:
                    options = {" ".join(option.split()) for option in part.options}
                    self.assertEqual(len(options), len(part.options), part)
                    self.assertIn(len(options), range(3, 6))
                    continue
                self.assertTrue(part.half)
                for value in part.boxes.values():
                    if part.is_rough:
                        self.assertTrue(0.01 <= value < 100_000, part)
                    else:
                        self.assertIs(type(value), int, part)
                        self.assertLess(abs(value), 10**9, part)

        self.for_each_kind(check)

    def test_the_markup_is_sound_and_listings_fit(self):
        def check(questions):
            for question in questions:
                for text in prose(question):
                    self.assertTrue(text.isascii(), text)
                    rest = TOKENS.sub("", " ".join(text.split()))
                    # What is left of a lost backtick or f, or of a printed float.
                    self.assertIsNone(re.search(r"[`{}^*_\\]|\.\d{6}", rest), text)
                for code in (x for x in question.stem if isinstance(x, Code)):
                    self.assertTrue(code.text.isascii())
                    self.assertLessEqual(len(code.lines), 20, code.text)
                    self.assertLessEqual(max(map(len, code.lines)), 88, code.text)

        self.for_each_kind(check)

    def test_neighbours_get_other_questions_and_mostly_other_answers(self):
        for kind in KINDS:
            for seed in (b"one", b"two", b"three"):
                first, second = kind.versions(Draw(seed), 2)
                pairs = list(zip(first.parts, second.parts, strict=True))
                same = sum(
                    x == y
                    for a, b in pairs
                    for x, y in zip(a.written.values(), b.written.values(), strict=True)
                )
                self.assertLessEqual(same, 2, kind.name)


if __name__ == "__main__":
    main()
