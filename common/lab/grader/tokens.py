"""C++ as tokens, from a file as it is written or from the preprocessor's output."""

import bisect
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

# What is unclosed counts too, or the search would take quadratic time.
TOKEN = re.compile(
    r"""(?P<gap> [^\S\n]+ | //.* | /\*[\s\S]*?(?:\*/|\Z) )
    | (?:u8|[uUL])? R"(?P<tag>[^\s()\\]{0,16})\( (?P<raw>[\s\S]*?) (?:\)(?P=tag)"|\Z)
    | (?:u8|[uUL])? "(?P<text>(?:\\.|[^"\\\n])*) "?
    | (?P<letter> '(?:\\.|[^'\\\n])* '? )
    | \d(?:'?[\w.])* | [\w$]+ | :: | -> | %: | <:(?!:) | :> | <% | %> | [\s\S]""",
    re.VERBOSE,
)
DIGRAPHS = {"%:": "#", "<:": "[", ":>": "]", "<%": "{", "%>": "}"}
MARKER = re.compile(r'^# (\d+) "(.*)"[ \d]*\n', re.M)
SPLICED = re.compile(r"^(?:.*\\[ \t]*\n)+.*", re.M)
STRING = '""'
LONGEST_STRING = 4096


@dataclass
class Code:
    """In `text` a space follows each token, and a string is STRING.

    So a pattern matches neither comments nor strings, however the code was laid out.
    """

    words: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)  # of each word, as "file:line"
    strings: dict[int, str] = field(default_factory=dict)  # by the word's position

    def add(self, word: str, place: str, string: str | None = None) -> None:
        if string is None or self.words[-1:] != [STRING]:
            self.words.append(word)
            self.places.append(place)
        if string is not None:  # the compiler joins neighbours
            last = len(self.words) - 1
            self.strings[last] = (self.strings.get(last, "") + string)[:LONGEST_STRING]

    def read_line(self, source: str, start: int, place: str) -> int:
        """Returns where the next line starts. Only a directive keeps its newlines."""
        first, end = len(self.words), len(source)
        for token in TOKEN.finditer(source, start):
            if token[0] == "\n":
                end = token.end()
                break
            if token["raw"] is not None or token["text"] is not None:
                self.add(STRING, place, token["raw"] or token["text"] or "")
            elif not token["gap"]:
                word = "''" if token["letter"] else DIGRAPHS.get(token[0], token[0])
                if word == "#" and len(self.words) == first:
                    self.add("\n", place)
                self.add(word, place)
        if self.words[first : first + 1] == ["\n"]:
            self.add("\n", place)
        return end

    def find(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        """Matches of whole words, each with the position of its first."""
        text, starts = "".join(f"{word} " for word in self.words), list[int]()
        for found in re.finditer(rf"(?<![^ ])(?:{pattern})(?= )", text):
            sizes = (len(word) + 1 for word in self.words)
            starts = starts or list(itertools.accumulate(sizes))
            yield bisect.bisect(starts, found.start()), found

    def closing(self, position: int) -> int:
        """The position of the bracket that closes the one here."""
        depth = 0
        for later in range(position, len(self.words)):
            depth += self.words[later] in ("(", "[", "{")
            depth -= self.words[later] in (")", "]", "}")
            if depth <= 0:
                return later
        return len(self.words)


def as_written(name: str, source: str) -> Code:
    """With its directives, and with every branch of them."""

    def joined(lines: re.Match[str]) -> str:
        return re.sub(r"\\[ \t]*\n", "", lines[0]) + "\n" * lines[0].count("\n")

    source, code, start, line = SPLICED.sub(joined, source), Code(), 0, 1
    while start < len(source):
        end = code.read_line(source, start, f"{name}:{line}")
        start, line = end, line + source.count("\n", start, end)
    return code


def as_expanded(output: str, own_name: Callable[[str], str]) -> Code:
    """Only the lines of the files for which `own_name` has a name."""
    code, start, name, line = Code(), 0, "", 0
    while marker := (MARKER.match if name else MARKER.search)(output, start):
        start, line, name = marker.end(), int(marker[1]), own_name(marker[2])
        while name and start < len(output) and not MARKER.match(output, start):
            end = code.read_line(output, start, f"{name}:{line}")
            start, line = end, line + output.count("\n", start, end)
    return code
