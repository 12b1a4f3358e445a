"""A question in HTML, for Canvas and Moodle. Neither keeps a style sheet."""

import html
from collections.abc import Callable, Iterable
from string import ascii_lowercase
from xml.etree import ElementTree

from exam.markup import Array, Block, Code, Table, listed, rendered
from exam.question import Part, Question

FORMS = {
    "code": "<code>@</code>",
    "bold": "<strong>@</strong>",
    "power": "<sup>@</sup>",
    "times": " &#215; ",
    "minus": "&#8722;",
    "large": '<span style="white-space: nowrap">@</span>',
    "gap": " ",  # a plain one, so that a number may be copied into a box
}
CELL = 'style="border: 1px solid #888; padding: 2px 8px; text-align: center"'
HINT = """Put one number or one letter in each box, without units or thousands
    separators. Indices count from 0."""

# Makes the box for a part's answer, from the part and the box's label.
Blank = Callable[[Part, str], str]


def escape(text: str) -> str:
    """In Moodle a brace may begin an answer."""
    return html.escape(text, quote=False).replace("{", "&#123;").replace("}", "&#125;")


def text(words: int | str) -> str:
    return rendered(words, escape, FORMS)


def table(rows: Iterable[Iterable[int | str]]) -> str:
    body = ""
    for number, row in enumerate(rows):
        start, end = ("td", "td") if number else ('th scope="col"', "th")
        cells = (f"<{start} {CELL}>{text(cell)}</{end}>" for cell in row)
        body += f"<tr>{listed(cells, '')}</tr>"
    return f'<table style="border-collapse: collapse; margin: 8px 0">{body}</table>'


def block(one: Block) -> str:
    if isinstance(one, Code):
        lines = (f"{n:2}  {escape(line)}" for n, line in enumerate(one.lines, 1))
        return "<pre>" + listed(lines, "\n") + "</pre>"
    if isinstance(one, Array):
        return table([["index", *range(len(one.values))], [one.name, *one.values]])
    if isinstance(one, Table):
        return table(one.rows)
    return f"<p>{text(one)}</p>"


def spellings(part: Part, label: str) -> list[str]:
    """For a box that is compared as text, apart from case and spaces at the ends."""
    right = part.written[label]
    if part.options:
        return [right, f"{right}.", f"{right})", f"({right})"]
    grouped = f"{int(right):,}"
    forms = [right, f"{right}.", f"{right}.0", f"{right}.00"]
    forms += [grouped, grouped.replace(",", " "), grouped.replace(",", ".")]
    forms += [right.replace("-", "\N{MINUS SIGN}"), right.replace("-", "- ")]
    return list(dict.fromkeys(forms))


def asked(question: Question, blank: Blank) -> str:
    result = listed(map(block, [*question.stem, HINT]), "")
    for letter, part in zip(ascii_lowercase, question.parts, strict=False):
        result += block(f"**({letter})** " * (len(question.parts) > 1) + part.ask)
        for name, option in part.lettered.items():
            result += f'<p style="margin-left: 2em">{name}. {text(option)}</p>'
        boxes = (f"{text(label)} {blank(part, label)}" for label in part.boxes)
        result += f"<p>{listed(boxes, ' ')}</p>"
    return result


def worked(question: Question) -> str:
    return "".join(
        block(f"**({letter})** {listed(part.written.values())}. {part.working}")
        for letter, part in zip(ascii_lowercase, question.parts, strict=False)
    )


def add(
    parent: ElementTree.Element, path: str, content: object = None, **attributes: str
) -> ElementTree.Element:
    """Adds an element for each name in a/b/c, and fills and returns the innermost."""
    for name in path.split("/"):
        parent = ElementTree.SubElement(parent, name)
    parent.text = None if content is None else str(content)
    parent.attrib.update(attributes)
    return parent


def xml_bytes(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
