"""Builds a chapter's deck for the hall, and from its pages the speaker's version."""

import fcntl
import shutil
from pathlib import Path

from book.contents import Chapter
from manifest import ToolError
from slides import floats
from slides.calls import INPUT, read_tex
from slides.latex import digest, is_current, typeset
from slides.lectures import Deck, read_lecture


def deck_file(root: Path, chapter: Chapter) -> Path:
    return root / "book" / "slides" / f"{chapter.file}.tex"


def lecture_files(root: Path, chapter: Chapter) -> list[str]:
    names = INPUT.findall(read_tex(deck_file(root, chapter)))
    return [f"{name}.tex" for name in names]


def read_deck(deck: Deck, only: str = "") -> tuple[str, str]:
    """The LaTeX up to the first lecture, and the lectures."""
    root, chapter = deck.root, deck.chapter
    files, body = lecture_files(root, chapter), ""
    if not files:
        deck.faults.append(f"book/slides/{chapter.file}.tex:1: it inputs no lecture")
    for number, file in enumerate(files, 1):
        if only not in ("", file):
            continue
        try:
            part = read_lecture(deck, file, f"Lecture {number} of {len(files)}")
            body += f"\\input{{{part}}}\n"
        except (ToolError, OSError) as error:
            deck.faults.append(f"{file}:1: {error}")
    title = f"Stepwise CUDA: {floats.chapter_title(root, chapter)}"
    head = f"\\nofiles\\title{{{title}}}\n{floats.chapter_labels(root)}"
    head += floats.chapter_macros(root, chapter)
    head += INPUT.sub("", read_tex(deck_file(root, chapter)))
    return f"{head}\n\\begin{{document}}\n", body


def notes_pages(deck: Deck, pages: list[int]) -> str:
    text = f"\\def\\slidehall{{{deck.out.relative_to(deck.root)}/hall.pdf}}\n"
    clock = 0.0
    for index, frame in enumerate(deck.frames):
        first, last = pages[index] + 1, pages[index + 1]
        if index in deck.lectures:
            clock, heading = 0, "Before the lecture"
            text += f"\\slidebookmark{{{first}}}{{{deck.lectures[index]}}}"
        else:
            heading = f"{frame.minutes:g} min, until minute {clock + frame.minutes:g}"
            heading += f", in {last - first + 1} stages" * (last > first)
        clock += frame.minutes
        is_last = index + 1 in (len(deck.frames), *deck.lectures)
        coming = "The end" if is_last else f"Next: {deck.frames[index + 1].title}"
        text += f"\\slidebegin{{{index + 1}}}{{}}\\slidenotes{{{first}}}{{{last}}}"
        text += f"{{{heading}}}{{{frame.notes}}}{{{coming}}}\n"
    return text


def typeset_both(deck: Deck, shared: Path, head: str, body: str) -> None:
    for name in ("hall.pdf", "notes.pdf"):
        (deck.out / name).unlink(missing_ok=True)
    for name, text in deck.files.items():
        (deck.out / name).write_text(text, encoding="utf-8")
    end = "\\end{document}\n"
    pages = typeset(deck, shared, "hall", head + body + end)
    if len(pages) == len(deck.frames) + 1 and (deck.out / "hall.pdf").exists():
        typeset(deck, shared, "notes", head + notes_pages(deck, pages) + end)
    elif not deck.faults:
        deck.faults.append(f"LaTeX lost a frame; see {deck.out}/hall.log")


def finished(root: Path, chapter: Chapter) -> dict[str, Path]:
    folder = root / "build" / "slides"
    return {
        "hall.pdf": folder / f"{chapter.file}.pdf",
        "notes.pdf": folder / f"{chapter.file}-notes.pdf",
    }


def withdraw(root: Path, chapter: Chapter) -> None:
    """After a failure, an older PDF would pass for the new."""
    for pdf in finished(root, chapter).values():
        pdf.unlink(missing_ok=True)


def build(deck: Deck, shared: Path, state: str, only: str) -> str:
    """Returns a line for the user. A lecture built alone stays in its workshop."""
    root, stamp = deck.root, deck.out / "stamp"
    pdfs = {} if only else finished(root, deck.chapter)
    deck.out.mkdir(parents=True, exist_ok=True)
    with (deck.out / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        head, body = read_deck(deck, only)
        texts = [head, body, repr(deck.frames), *deck.files.values()]
        pictures = (root / "book" / "figures" / deck.chapter.name).glob("*.png")
        state = digest(state, *texts, *sorted(pictures))
        if deck.faults or not is_current(stamp, state):
            stamp.unlink(missing_ok=True)
            typeset_both(deck, shared, head, body)
        draft = (deck.out / "hall.pdf").relative_to(root)
        if deck.faults:
            return f"{deck.chapter.file} has faults; see the draft, {draft}"
        stamp.write_text(state)
        for name, pdf in pdfs.items():
            pdf.parent.mkdir(exist_ok=True)
            shutil.move(shutil.copy(deck.out / name, deck.out / "copy"), pdf)
    minutes = sum(frame.minutes for frame in deck.frames)
    made = " and ".join(str(pdf.relative_to(root)) for pdf in pdfs.values()) or draft
    return f"{made}: {len(deck.frames)} slides, {minutes:g} minutes"
