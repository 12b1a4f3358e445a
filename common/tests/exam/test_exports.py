"""Sits the files for Canvas and Moodle, marking as those systems' sources do."""

import html
import io
import re
import unittest
import zipfile
from xml.etree import ElementTree

from banks import KINDS, drawn
from exam import web
from exam.canvas import canvas_zip
from exam.markup import Code
from exam.moodle import blank, moodle_xml
from exam.plan import Exam
from exam.question import about, choice, whole
from exam.web import spellings
from scripting import main

POOL = {kind.name: drawn(kind, 3) for kind in KINDS}
EXAM = Exam("Chapters 1 to 2", 50, "LMS-ABCDEFGH", "", POOL)


def boxes_of(parts):
    return [(part, label) for part in parts for label in part.boxes]


def moodle_accepts(field, typed):
    kind, options = re.fullmatch(r"\{\d+:(\w+):(.*)\}", field).groups()
    right = [option[1:] for option in options.split("~") if option[0] == "="]
    if kind == "MULTICHOICE":
        return [typed] == right
    if kind == "SHORTANSWER":
        return typed.strip() in right
    typed = typed.replace(" ", "")
    number = float(typed.replace(",", "" if re.search(r"\.|,.*,", typed) else "."))
    limits = (map(float, option.split(":")) for option in right)
    return any(abs(number - value) <= margin for value, margin in limits)


def wrong(part, label):
    if part.options:
        return min(set(part.lettered) - {part.written[""]})
    return str(part.boxes[label] * 1.03 if part.is_rough else part.boxes[label] + 1)


class Exports(unittest.TestCase):
    def assert_shows(self, markup, question, parts):
        """The HTML is well formed, and has the whole listing and each part."""
        page = ElementTree.fromstring(f"<div>{markup}</div>")
        codes = [block for block in question.stem if isinstance(block, Code)]
        for code, pre in zip(codes, page.iter("pre"), strict=True):
            self.assertEqual([line[4:] for line in pre.text.split("\n")], code.lines)
        for part in parts:
            self.assertIn(web.text(part.ask), markup)
            self.assertNotIn(web.text(part.working), markup)

    def test_moodle_gives_each_box_its_points(self):
        entries = iter(ElementTree.fromstring(moodle_xml(EXAM)))
        for name, variants in POOL.items():
            category = next(entries).findtext("category/text").split("/")
            self.assertEqual(category[:2], ["$course$", "top"])
            self.assertIn(f"{name} ({variants[0].points} points)", category[3])
            for question in variants:
                entry = next(entries)
                self.assertEqual(entry.get("type"), "cloze")
                text = entry.findtext("questiontext[@format='html']/text")
                self.assert_shows(text, question, question.parts)
                fields = re.findall(r"\{.*?\}", text, re.S)
                self.assertEqual(sum(int(x[1]) for x in fields), question.points)
                for field, box in zip(fields, boxes_of(question.parts), strict=True):
                    self.assertTrue(moodle_accepts(field, box[0].written[box[1]]), box)
                    self.assertFalse(moodle_accepts(field, wrong(*box)), box)
        self.assertIsNone(next(entries, None))

    def assert_canvas_marks(self, item, question, parts):
        text = item.findtext("{*}presentation/{*}material/{*}mattext")
        self.assert_shows(text, question, parts)
        kind, points = (entry.text for entry in item.iterfind(".//{*}fieldentry"))
        self.assertEqual(int(points), sum(part.points for part in parts))
        if parts[0].is_rough:
            self.assertEqual(kind, "numerical_question")
            least, most = (float(item.findtext(f".//{{*}}var{x}te")) for x in "gl")
            self.assertTrue(least < float(parts[0].written[""]) < most)
            self.assertGreater(float(wrong(parts[0], "")), most)
            return
        self.assertEqual(kind, "fill_in_multiple_blanks_question")
        responses = item.findall(".//{*}response_lid")
        for response, (part, label) in zip(responses, boxes_of(parts), strict=True):
            name = response.get("ident").removeprefix("response_")
            self.assertEqual(html.unescape(text).count(f"[{name}]"), 1)
            texts = [x.text for x in response.iterfind("{*}render_choice//{*}mattext")]
            self.assertIn(part.written[label], texts)
            self.assertNotIn(wrong(part, label), texts)

    def test_canvas_draws_one_variant_and_gives_each_box_its_points(self):
        archive = zipfile.ZipFile(io.BytesIO(canvas_zip(EXAM)))
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        names = [file.get("href") for file in manifest.iterfind(".//{*}file")]
        self.assertEqual(archive.namelist(), ["imsmanifest.xml", *names])
        quiz, settings = (ElementTree.fromstring(archive.read(x)) for x in names)
        # By this path Canvas finds the settings, without which it shows the answers.
        self.assertEqual(names[1], f"{quiz[0].get('ident')}/assessment_meta.xml")
        self.assertEqual(settings.findtext("{*}hide_results"), "always")
        idents = [item.get("ident") for item in quiz.iterfind(".//{*}item")]
        self.assertEqual(len(set(idents)), len(idents))

        groups = quiz.findall("{*}assessment/{*}section/{*}section")
        points = [int(group.findtext(".//{*}points_per_item")) for group in groups]
        self.assertEqual(sum(points), EXAM.points)
        for variants in POOL.values():
            parts = list(enumerate(variants[0].parts))
            exact = [[n for n, part in parts if not part.is_rough]]
            for numbers in filter(None, exact + [[n] for n, x in parts if x.is_rough]):
                group = groups.pop(0)
                self.assertEqual(group.findtext(".//{*}selection_number"), "1")
                for item, one in zip(group.findall("{*}item"), variants, strict=True):
                    self.assert_canvas_marks(item, one, [one.parts[n] for n in numbers])
        self.assertEqual(groups, [])

    def test_a_right_answer_may_be_typed_in_other_ways(self):
        number, rough = whole("", 4096, "", ""), about("", 100 / 3, "", "")
        for typed in ("4096", "4,096", "4 096", "4.096", "4096.0"):
            self.assertIn(typed, spellings(number, ""))
            self.assertTrue(moodle_accepts(blank(number, ""), typed), typed)
        for typed in ("33", "33.3", "33,3", "33.33333"):
            self.assertTrue(moodle_accepts(blank(rough, ""), typed), typed)
        self.assertIn("(A)", spellings(choice("", "yes", ["no"], ""), ""))

    def test_a_slip_in_the_powers_of_ten_earns_nothing(self):
        for answer, typed in [(4000, "4"), (4000, "4.0"), (1500, "1.5"), (4, "4000")]:
            part = whole("", answer, "", "")
            self.assertNotIn(typed, spellings(part, ""))
            self.assertFalse(moodle_accepts(blank(part, ""), typed), typed)

    def test_a_negative_exponent_has_a_minus_sign(self):
        self.assertEqual(web.text("10^-16"), "10<sup>&#8722;16</sup>")

    def test_code_is_never_taken_for_markup(self):
        shown = web.text("`a<b && {1:NM:=2}` is **not** 2^10 * -3")
        expected = "<code>a&lt;b &amp;&amp; &#123;1:NM:=2&#125;</code> is <strong>not"
        self.assertEqual(shown, f"{expected}</strong> 2<sup>10</sup> &#215; &#8722;3")


if __name__ == "__main__":
    main()
