"""What a question is written in. latex.py and web.py each render it.

In text, `code` stands between backticks and **bold** between double stars. 2^20 is a
power, a star between spaces is a multiplication sign, and -3 has a minus sign. A
number of five digits or more is printed in groups of three.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

TOKENS = re.compile(
    r"`(?P<code>[^`]+)`|\*\*(?P<bold>[^*`]+)\*\*|\^(?P<power>-?\w+)"
    r"|(?P<times> \* )|(?P<minus>(?<![\w)])-(?=[\d ]))"
    r"|(?P<large>(?<![\w.])\d{5,})"
)


@dataclass(frozen=True)
class Code:
    """A listing, with numbered lines."""

    text: str
    edit_of: "Code | None" = field(default=None, repr=False)

    @property
    def lines(self) -> list[str]:
        """Without the text's indentation and its empty lines."""
        return [x for x in textwrap.dedent(self.text).split("\n") if x.strip()]

    def line(self, piece: str) -> int:
        """The number of the only line that holds this piece."""
        (number,) = (n for n, line in enumerate(self.lines, 1) if piece in line)
        return number

    def edited(self, old: str, new: str) -> "Code":
        """For a trial of a change that the question describes."""
        self.line(old)
        return Code(self.text.replace(old, new), self.edit_of or self)


@dataclass(frozen=True)
class Array:
    """A row of boxes, each under its index."""

    name: str
    values: Sequence[int | str]


@dataclass(frozen=True)
class Table:
    """Its first row is the heading."""

    rows: Sequence[Sequence[int | str]]


Block = str | Code | Array | Table


def rendered(
    text: int | str, escape: Callable[[str], str], forms: Mapping[str, str]
) -> str:
    """In each of the forms, an @ stands for the token's escaped text."""
    text, result, done = " ".join(str(text).split()), "", 0
    for token in TOKENS.finditer(text):
        name = str(token.lastgroup)
        result += escape(text[done : token.start()])
        inner = escape(token[name])
        if name == "large":
            inner = f"{int(inner):,}".replace(",", forms["gap"])
        elif name == "power":
            inner = inner.replace("-", forms["minus"])
        result += forms[name].replace("@", inner)
        done = token.end()
    return result + escape(text[done:])


def listed(values: Iterable[object], between: str = ", ") -> str:
    return between.join(map(str, values))
