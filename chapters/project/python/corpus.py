"""The book's prose as plain text: whole sentences, without exercises or answers."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ALPHABET = (
    "".join(map(chr, range(32, 127))) + "\n"
)  # as common/lab/transformer.hpp says

LOST = "\0"  # stands for what has no plain form, and takes its sentence with it
# Macros that go with so many arguments. Exercises hold the answers.
DROPPED = dict.fromkeys(("exercise", "solved", "gloss", "newcommand"), 2)
DROPPED |= dict.fromkeys(("transcript", "failure", "timeline", "shell"), 2)
DROPPED |= dict.fromkeys(("profiletable", "prediction", "setlength"), 2)
DROPPED |= dict.fromkeys(("label", "index", "indexcode", "cite", "input", "ask"), 1)
DROPPED |= dict.fromkeys(("chapter", "section", "subsection", "paragraph"), 1)
DROPPED |= dict.fromkeys(("lab", "handout", "lstset", "tikzset", "vspace"), 1)
DROPPED |= {"listing": 4, "view": 3, "NewExpandableDocumentCommand": 3}
DROPPED |= dict.fromkeys(("noindent", "small", "answers", "solutions", "pagebreak"), 0)
KEPT = ("emph", "term", "code", "api", "textbf", "textit", "texttt", "mbox", "text")
SYMBOLS = {"times": " x ", "cdot": " * ", "ldots": "...", "dots": "...", "textmu": "u"}
SYMBOLS |= {"le": " <= ", "ge": " >= ", "bmod": " mod ", "item": "\n\n", "par": "\n\n"}
SYMBOLS |= dict.fromkeys((",", " ", "\n", ";", "\\"), " ") | {"-": ""}
SYMBOLS |= {letter: letter for letter in "%&#_"}

FLOATS = "figure|table|measured|center|tabular|lstlisting|minipage"
REFERENCE = r"(?:Figure|Listing|Table|Section|Chapter|Appendix|Exercise|Equation)"
REFERENCE = rf"({REFERENCE})~\\(?:eq)?ref\{{[^}}]*\}}"
MACRO = re.compile(r"\\([a-zA-Z]+|.)\*?", re.S)
ARGUMENT = re.compile(r"\s*(?:\[[^]]*\]\s*)*\{")
TOKEN = re.compile(r"\\.|[{}]", re.S)


def argument(latex: str, start: int) -> tuple[str, int]:
    """The next group in braces, if there is one, and where it ends."""
    if opening := ARGUMENT.match(latex, start):
        depth = 1
        for token in TOKEN.finditer(latex, opening.end()):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth == 0:
                return latex[opening.end() : token.start()], token.end()
        raise ValueError(f"a brace is not closed: {latex[start : start + 60]}")
    return "", start


def without_macros(latex: str) -> str:
    text, position = "", 0
    while macro := MACRO.search(latex, position):
        text, position, name = (
            text + latex[position : macro.start()],
            macro.end(),
            macro[1],
        )
        if name in DROPPED:
            for _ in range(DROPPED[name]):
                position = argument(latex, position)[1]
        elif name in KEPT:
            inner, position = argument(latex, position)
            text += without_macros(inner)
        elif name in SYMBOLS:
            text += SYMBOLS[name]
        else:
            text += LOST
            while latex[position : position + 1] in ("{", "["):
                if (end := argument(latex, position)[1]) == position:
                    break
                position = end
    return text + latex[position:]


def without_references(latex: str) -> str:
    """A remark in brackets goes, and "Figure 3.1" becomes "the figure"."""
    latex = re.sub(rf"\s*\({REFERENCE}\)", "", latex)
    return re.sub(REFERENCE, lambda found: f"the {found[1].lower()}", latex)


def paragraphs_of(latex: str) -> Iterator[str]:
    latex = re.sub(r"(?<!\\)%.*", " ", latex)
    latex = re.sub(rf"\\begin\{{({FLOATS})\}}.*?\\end\{{\1\}}", "", latex, flags=re.S)
    latex = re.sub(r"\\verb(.).*?\1", LOST, latex)
    formula = r"\\\[.*?\\\]|\\begin\{equation\}.*?\\end\{equation\}"
    latex = re.sub(formula, f"{LOST}. ", latex, flags=re.S)
    latex = re.sub(r"\\(begin|end)\{(goals|points|enumerate)\}", "\n\n", latex)
    text = without_macros(without_references(latex))
    text = re.sub(r"\^\{(\d+)\}", r"^\1", text).replace("{}", "").replace("$", "")
    text = re.sub("``|''", '"', text).replace("~", " ")
    for paragraph in re.split(r"\n\s*\n", text):
        paragraph = re.sub(r" (?=[.,;:](?: |$))", "", " ".join(paragraph.split()))
        sentences = re.split(r"(?<=[.?!]) ", paragraph)
        kept = [
            re.sub("^the ", "The ", one)
            for one in sentences
            if re.fullmatch(r'[ -z|]+[.?!][")]?', one) and "\\" not in one
        ]
        if kept:
            yield " ".join(kept)


def paragraphs() -> list[str]:
    """Handouts and solutions are in chapters/, so none is among them."""
    files = [
        ROOT / "book/front/preface.tex",
        *sorted(ROOT.glob("book/chapters/**/*.tex")),
    ]
    return [one for file in files for one in paragraphs_of(file.read_text("utf-8"))]


if __name__ == "__main__":
    print("\n".join(paragraphs()))
