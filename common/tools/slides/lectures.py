"""Checks a lecture, and puts in what it fetches from the book. Its lines keep their
numbers, so that LaTeX's messages fit the file that the writer has."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from book.contents import Chapter
from manifest import ToolError
from slides import excerpts, floats
from slides.calls import Call, calls, plain, read_call, read_tex, settings
from slides.demos import Demo, check_command
from tex_sources import escaped

SHORTEST, LONGEST = 45, 52  # minutes
FRAME = re.compile(r"(\\begin\{frame\}).*?\\end\{frame\}", re.S)
RECORDS = {
    "transcript": "transcript/{}/{}",
    "failure": "transcript/{}/{}",
    "profiletable": "profile/{}/{}",
    "prediction": "profile/{}/{}/prediction",
    "shell": "shell/{}/{}",
}
FETCHING = {"bookfigure": 1, "booktable": 1, "excerpt": 2, "demo": 1, "notes": 2}
FETCHING |= dict.fromkeys(RECORDS, 2)
# With these, too much would fit, and nothing would say so.
SQUEEZING = r"\\(tiny|scriptsize|fontsize|resizebox|scalebox|vspace\*?\{-)"


@dataclass
class Frame:
    file: str
    line: int
    title: str
    count: str = ""  # such as "3 / 24"
    minutes: float = 0
    notes: str = ""

    def place(self, line: int = 0) -> str:
        return f"{self.file}:{line or self.line}: frame '{plain(self.title)}'"


@dataclass
class Deck:
    """What has been read so far."""

    root: Path
    chapter: Chapter
    out: Path
    records: dict[str, Path]  # the file of each recorded output
    files: dict[str, str] = field(default_factory=dict)  # for LaTeX, to lie in `out`
    frames: list[Frame] = field(default_factory=list)
    lectures: dict[int, str] = field(default_factory=dict)  # by their first frames
    demos: list[Demo] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def add_file(self, ending: str, text: str) -> str:
        name = f"part-{len(self.files)}.{ending}"
        self.files[name] = text
        return str((self.out / name).relative_to(self.root))


def typed(text: str) -> str:
    """As a terminal shows it: with straight quotes. A list of files may break."""
    text = escaped(text).replace("'", r"\textquotesingle{}")
    return text.replace(",", r",\allowbreak{}")


def listing(deck: Deck, lines: list[excerpts.Line], style: str, source: str) -> str:
    file = deck.add_file("txt", "".join(f"{line.text}\n" for line in lines))
    marks = ",".join(f"{n}={one.mark}" for n, one in enumerate(lines, 1) if one.mark)
    stages = max((int(line.mark) for line in lines if line.mark.isdigit()), default=1)
    columns = max(len(line.text) for line in lines)
    arguments = (file, style, columns, len(lines), marks, typed(source))
    return f"\\only<{stages}>{{}}\\slidecode" + "".join(f"{{{a}}}" for a in arguments)


def fetched(deck: Deck, call: Call) -> str:
    """The LaTeX that takes the place of a figure, a table, code or output."""
    root, words = deck.root, [plain(word) for word in call.arguments]
    if call.name in ("bookfigure", "booktable"):
        find = floats.float_body if call.name == "bookfigure" else floats.table_body
        file = deck.add_file("tex", find(root, deck.chapter, words[0]))
        return f"\\fit[{plain(call.options)}]{{\\input{{{file}}}\\unskip}}"
    if call.name == "excerpt":
        given = settings(call.options, (*excerpts.OPTIONS, "since", "diff", "bare"))
        lines = excerpts.code_lines(root, words[0], words[1], given)
        source = excerpts.source_file(root, words[0]).relative_to(root)
        style = "python" if source.suffix == ".py" else "cuda"
        name = "from the book's text" if source.suffix == ".tex" else str(source)
        return listing(deck, lines, style, name)
    key = RECORDS[call.name].format(*words)
    if key not in deck.records:
        raise ToolError(f"the book has no record of {key}")
    given = settings(call.options, (*excerpts.OPTIONS, "wrap"))
    lines = excerpts.output_lines(deck.records[key].read_text(), given)
    return listing(deck, lines, "output", "recorded output")


def replacement(deck: Deck, frame: Frame, call: Call, line: int) -> str:
    if call.name == "notes":
        minutes, frame.notes = call.arguments
        if not re.fullmatch(r"\d+(\.\d+)?", minutes):
            raise ToolError(f"\\notes begins with the minutes, not with '{minutes}'")
        frame.minutes = float(minutes)
        return ""
    if call.name == "demo":
        command = plain(call.arguments[0])
        status = dict(settings(call.options, ("status",))).get("status", "0")
        if status not in ("0", "1", "2", "3"):
            raise ToolError(f"status is 0, 1, 2 or 3, not '{status}'")
        earlier = [one for one in deck.demos if one.place.startswith(f"{frame.file}:")]
        deck.demos.append(Demo(frame.place(line), command, int(status)))
        check_command(deck.root, command, earlier)
        return f"\\slidecommand{{{typed(command)}}}"
    return fetched(deck, call)


def begin(deck: Deck, frame: Frame) -> str:
    deck.frames.append(frame)
    return f"\\slidebegin{{{len(deck.frames)}}}{{{frame.count}}}"


def in_place_of(old: str, new: str) -> str:
    return new + "%\n" * old.count("\n")


def read_frame(deck: Deck, frame: Frame, text: str) -> str:
    heading = read_call(text, "begin{frame}", 0, len("\\begin{frame}"), 1)
    frame.title, place = heading.arguments[0], heading.end
    done = text[:place] + "\\relax "  # or beamer takes a group here for a subtitle
    if heading.options not in ("", "t", "c") or re.search(SQUEEZING, text):
        deck.faults.append(f"{frame.place()}: split the frame, and do not squeeze it")
    for call in calls(text, FETCHING):
        line, new = frame.line + text.count("\n", 0, call.start), ""
        try:
            new = replacement(deck, frame, call, line)
        except ToolError as error:
            deck.faults.append(f"{frame.place(line)}: {error}")
        done += text[place : call.start]
        done += in_place_of(text[call.start : call.end], new or "\\relax")
        place = call.end
    if not frame.notes.strip():
        deck.faults.append(f"{frame.place()}: it has no \\notes{{minutes}}{{text}}")
    return begin(deck, frame) + done + text[place:]


def lecture_faults(text: str, frames: list[Frame]) -> list[str]:
    minutes = sum(frame.minutes for frame in frames)
    musts = {
        f"takes {minutes:g} minutes, not {SHORTEST} to {LONGEST}": (
            SHORTEST <= minutes <= LONGEST
        ),
        "has no \\demo": "\\demo" in text,
        "has no \\begin{goals}": "\\begin{goals}" in text,
        "does not end with a 'Summary'": frames[-1].title.startswith("Summary"),
    }
    return [f"the lecture {fault}" for fault, holds in musts.items() if not holds]


def read_lecture(deck: Deck, file: str, which: str) -> str:
    """Returns the file that LaTeX is to read in its place."""
    text, first = read_tex(deck.root / file), len(deck.frames)
    if not (opening := re.match(r"[%\s]*\\lecturetitle", text)):
        raise ToolError("a lecture begins with \\lecturetitle{title}{notes}")
    found = list(FRAME.finditer(text))
    call = read_call(text, "lecturetitle", 0, opening.end(), 2)
    title, notes = call.arguments
    cover = Frame(file, 1, title, f"1 / {len(found) + 1}", 0, notes)
    chapter = (
        f"{deck.chapter.mark}\\enspace {floats.chapter_title(deck.root, deck.chapter)}"
    )
    done = (
        begin(deck, cover) + f"\\slidetitle{{{chapter}}}{{{which}}}{{{plain(title)}}}"
    )
    done, place = in_place_of(text[: call.end], done), call.end
    deck.lectures[first] = f"{which}: {title}"
    for number, one in enumerate(found, 2):
        line = text.count("\n", 0, one.start()) + 1
        frame = Frame(file, line, "", f"{number} / {len(found) + 1}")
        done, place = done + text[place : one.start()], one.end()
        try:
            done += read_frame(deck, frame, one[0])
        except ToolError as error:
            deck.faults.append(f"{frame.place()}: {error}")
            done += in_place_of(one[0], "")
    faults = lecture_faults(text, deck.frames[first:])
    deck.faults += [f"{file}:1: {fault}" for fault in faults]
    return deck.add_file("tex", done + text[place:])
