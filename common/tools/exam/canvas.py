"""A Canvas quiz in QTI 1.2, laid out as Canvas's own export is.

Each question is a group that draws one of its variants. Canvas compares a blank as
text, so an answer with a tolerance must be a numerical question, in a group of its own.
"""

import io
import zipfile
from xml.etree.ElementTree import Element

from exam.plan import Exam
from exam.question import Part, Question
from exam.web import add, asked, spellings, worked, xml_bytes

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def pieces(question: Question) -> list[Question]:
    exact = [part for part in question.parts if not part.is_rough]
    groups = [exact, *([part] for part in question.parts if part.is_rough)]
    return [Question(question.stem, parts) for parts in groups if parts]


def add_field(metadata: Element, label: str, entry: object) -> None:
    field = add(metadata, "qtimetadatafield")
    add(field, "fieldlabel", label)
    add(field, "fieldentry", entry)


def add_range(presentation: Element, marking: Element, part: Part) -> None:
    response = add(presentation, "response_str", ident="box", rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="1")
    condition = add(marking, "respcondition", **{"continue": "No"})
    test = add(condition, "conditionvar")
    for name, limit in zip(("vargte", "varlte"), part.accepted, strict=True):
        add(test, name, limit, respident="box")
    add(condition, "setvar", 100, action="Set", varname="SCORE")


def add_blanks(
    presentation: Element, marking: Element, blanks: list[list[str]]
) -> None:
    for number, texts in enumerate(blanks, 1):
        name, first = f"response_box{number}", 100 * number
        response = add(presentation, "response_lid", ident=name)
        add(response, "material/mattext", f"box{number}")
        options = add(response, "render_choice")
        for ident, spelling in enumerate(texts, first):
            option = add(options, "response_label", ident=str(ident))
            add(option, "material/mattext", spelling, texttype="text/plain")
        condition = add(marking, "respcondition")
        add(condition, "conditionvar/varequal", first, respident=name)
        share = f"{100 / len(blanks):.2f}"
        add(condition, "setvar", share, action="Add", varname="SCORE")


def add_item(group: Element, ident: str, question: Question) -> None:
    is_rough = question.parts[0].is_rough
    blanks: list[list[str]] = []

    def blank(part: Part, label: str) -> str:
        if is_rough:
            return ""
        blanks.append(spellings(part, label))
        return f"[box{len(blanks)}]"

    item = add(group, "item", ident=ident, title="Question")
    metadata = add(item, "itemmetadata/qtimetadata")
    kind = "numerical" if is_rough else "fill_in_multiple_blanks"
    add_field(metadata, "question_type", f"{kind}_question")
    add_field(metadata, "points_possible", question.points)
    presentation, body = add(item, "presentation"), asked(question, blank)
    add(presentation, "material/mattext", f"<div>{body}</div>", texttype="text/html")

    marking = add(item, "resprocessing")
    score = {"varname": "SCORE", "vartype": "Decimal"}
    add(marking, "outcomes/decvar", None, maxvalue="100", minvalue="0", **score)
    always = add(marking, "respcondition", **{"continue": "Yes"})
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    if is_rough:
        add_range(presentation, marking, question.parts[0])
    else:
        add_blanks(presentation, marking, blanks)
    feedback = add(item, "itemfeedback", ident="general_fb")
    add(feedback, "flow_mat/material/mattext", worked(question), texttype="text/html")


def assessment(exam: Exam, ident: str, title: str) -> Element:
    root = Element("questestinterop", xmlns=QTI)
    quiz = add(root, "assessment", ident=ident, title=title)
    metadata = add(quiz, "qtimetadata")
    add_field(metadata, "qmd_timelimit", exam.minutes)
    add_field(metadata, "cc_maxattempts", 1)
    section = add(quiz, "section", ident="root_section")
    for number, (name, variants) in enumerate(exam.questions.items(), 1):
        for piece, alike in enumerate(zip(*map(pieces, variants), strict=True), 1):
            own = f"{ident}_{number}_{piece}"
            group = add(section, "section", ident=own, title=name)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", 1)
            add(selection, "selection_extension/points_per_item", alike[0].points)
            for variant, question in enumerate(alike, 1):
                add_item(group, f"{own}_{variant}", question)
    return root


def settings(exam: Exam, ident: str, title: str) -> Element:
    """Unpublished, and showing no answers to those who finish early."""
    quiz = Element("quiz", identifier=ident, xmlns=CANVAS)
    values = {"title": title, "quiz_type": "assignment", "points_possible": exam.points}
    values |= {"time_limit": exam.minutes, "allowed_attempts": 1, "available": "false"}
    values |= {"hide_results": "always", "show_correct_answers": "false"}
    for name, value in values.items():
        add(quiz, name, value)
    return quiz


def canvas_zip(exam: Exam) -> bytes:
    ident, title = exam.mark.replace("-", "_"), f"{exam.title} ({exam.mark})"
    quiz, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=PACKAGE)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources, other = add(manifest, "resources"), f"{ident}_settings"
    resource = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(resource, "file", href=quiz)
    add(resource, "dependency", identifierref=other)
    resource = add(resources, "resource", identifier=other, type=SETTINGS, href=meta)
    add(resource, "file", href=meta)

    files = {"imsmanifest.xml": manifest, quiz: assessment(exam, ident, title)}
    files[meta] = settings(exam, ident, title)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, root in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that the bytes repeat
            archive.writestr(entry, xml_bytes(root), zipfile.ZIP_DEFLATED)
    return data.getvalue()
