"""Moodle XML: a category for each question, with its variants as Cloze questions."""

from xml.etree.ElementTree import Element

from exam.plan import Exam
from exam.question import POINTS, TOLERANCE, Part, plain
from exam.web import add, asked, spellings, worked, xml_bytes


def blank(part: Part, label: str) -> str:
    answer, right = part.boxes[label], part.written[label]
    if part.options:
        letters = "~".join("=" * (x == right) + x for x in part.lettered)
        return f"{{{POINTS}:MULTICHOICE:{letters}}}"
    if isinstance(answer, float):
        field = f"NUMERICAL:={plain(answer, 6)}:{plain(answer * TOLERANCE, 6)}"
    elif abs(int(answer)) < 1000:
        field = f"NUMERICAL:={answer}:0"
    else:  # as a number, Moodle may not tell 4,000 from 4
        field = "SHORTANSWER:" + "~".join(f"={x}" for x in spellings(part, label))
    return f"{{{POINTS}:{field}}}"


def moodle_xml(exam: Exam) -> bytes:
    quiz = Element("quiz")
    for number, (name, variants) in enumerate(exam.questions.items(), 1):
        category = f"$course$/top/{exam.title} {exam.mark}"
        category += f"/{number:02} {name} ({variants[0].points} points)"
        add(add(quiz, "question", type="category"), "category/text", category)
        for variant, question in enumerate(variants, 1):
            entry = add(quiz, "question", type="cloze")
            add(entry, "name/text", f"{name} {variant:02}")
            text = asked(question, blank)
            add(add(entry, "questiontext", format="html"), "text", text)
            add(add(entry, "generalfeedback", format="html"), "text", worked(question))
    return xml_bytes(quiz)
