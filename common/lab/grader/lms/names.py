"""What the name of a file or folder in a bulk download says about its student.

Canvas   name[_LATE]_USER_FILE_linear.cu, or [LATE_]anon_Ab3xY_FILE_linear.cu. USER and
         FILE are numbers. Typed text is name_USER_text.html, and an address
         name_USER_link.html. For a group, the name is the group's and USER a member's.
Moodle   Name_NUMBER_assignsubmission_PLUGIN[_] as a folder, or in front of _linear.cu.
         NUMBER is the participant's, in this assignment only, or else the group's.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

CANVAS, MOODLE = "Canvas", "Moodle"
ANONYMOUS = "anon_"
OF_MOODLE = r"([^_]+(?:_[^_\d][^_]*)*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?"
FROM_THE_USER = r"([0-9]{1,20})_(?:([0-9]{1,20})_(.+)|((?:text|link)\.html))"
OF_ANONYMOUS = r"(LATE_)?(anon_(?!\d+_)[A-Za-z0-9]{5})_(?:([0-9]{1,20})_)?(.+)"


@dataclass(frozen=True)
class Label:
    id: str
    name: str
    system: str = ""  # or none, for a name that the instructor gave
    file: str = ""  # as the student called it
    file_id: int = 0  # Canvas's, which rise with time
    late: bool = False
    reply: str = ""  # the name under which the system takes feedback back

    def source(self) -> str:
        """What stays the same when the owner comes to be known by another id."""
        return f"file {self.file_id}" if self.file_id else self.reply or self.name


@cache
def squashed(name: str) -> str:
    """Letters and digits alone, which is about all that Canvas keeps of a name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def alike(label: str, name: str) -> bool:
    """Whether any word of a roster's name is in a download's."""
    words = [squashed(word) for word in re.split(r"[\s,]+", name)]
    words = [word for word in words if len(word) > 1] or [squashed(name)]
    return any(word in squashed(label) for word in words)


def says_no_more(label: str, name: str) -> bool:
    """Whether a download's name is made of a roster's, as a group's is not."""
    rest = squashed(label)
    for word in sorted(re.split(r"[\s,]+", name), key=len, reverse=True):
        rest = rest.replace(squashed(word), "", 1)
    return not rest or squashed(label) == squashed(name)


def moodle_label(text: str) -> Label | None:
    if not (match := re.fullmatch(OF_MOODLE, text, re.S)):
        return None
    name, number = match[1].replace("_", " "), match[2]
    reply = f"{name}_{number}_assignsubmission_file_feedback.txt" if number else ""
    return Label(number or name, name, MOODLE, match[3] or "", reply=reply)


def canvas_label(text: str, users: Container[str]) -> Label | None:
    """A group called team_7 leaves two readings, and the roster's `users` decide."""

    def label(user: str, name: str, late: bool, number: str | None, file: str) -> Label:
        reply = f"{text.removesuffix(file)}feedback.txt" if number else ""
        return Label(user, name, CANVAS, file, int(number or 0), late, reply)

    if match := re.fullmatch(OF_ANONYMOUS, text, re.S):
        return label(match[2], match[2], bool(match[1]), match[3], match[4])
    readings = []
    for gap in re.finditer("_", text[:255]):
        front, back = text[: gap.start()], text[gap.end() :]
        if " " not in front and (match := re.fullmatch(FROM_THE_USER, back, re.S)):
            name = re.sub("_(LATE|late)$", "", front)
            file = match[3] or match[4]
            readings.append(label(match[1], name, name != front, match[2], file))
    return min(readings, key=lambda one: one.id not in users, default=None)


def labels(texts: Iterable[str], users: Container[str] = ()) -> dict[str, Label]:
    """Of those names that an LMS gave.

    ada_2026_10_lab.cu and bob_2026_10_lab.cu only look like Canvas's, which has one
    name for a user and one for a file.
    """
    found = {
        text: label
        for text in texts
        if (label := moodle_label(text) or canvas_label(text, users))
    }
    called: dict[tuple[str, int | None], set[str]] = defaultdict(set)
    for label in (label for label in found.values() if label.system == CANVAS):
        called[label.id, None].add(squashed(label.name))
        if label.file_id:
            called[label.id, label.file_id].add(PurePosixPath(label.file).stem)
    false = {user for (user, _), names in called.items() if len(names) > 1}
    return {
        text: label
        for text, label in found.items()
        if label.system != CANVAS or label.id not in false
    }
