"""A class list as an LMS exports it, which with marks filled in goes back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from grader.lms.names import Label, says_no_more, squashed
from grader.sheets import Sheet, shown


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    cells: list[str]  # the row of the export
    logins: tuple[str, ...]  # and whatever else a folder could be called
    lasting: str  # what identifies them in other assignments too, if anything does
    grade: str  # as the LMS has it now
    excused: bool = False
    is_real: bool = True
    handed_in: bool = False  # if the export says so
    late: bool = False
    note: str = ""


def same_name(one: str, other: str) -> bool:
    """In any order, and with or without what stands between the words."""
    if not 0 < len(squashed(one)) == len(squashed(other)):
        return False
    return says_no_more(one, other) or says_no_more(other, one)


class Roster(ABC):
    system: str
    assignment: str  # the heading of the column for the marks
    maximum: float

    def __init__(self, sheet: Sheet, members: Mapping[int, Member]) -> None:
        self.sheet = sheet
        self.members: dict[str, Member] = {}
        for row, member in members.items():
            if self.members.setdefault(member.id, member).cells != member.cells:
                raise sheet.error(row, f"the id {member.id} is there a second time")

    def owners(self, label: Label) -> list[Member]:
        """Whose work this is. A name that fits two people fits no one."""
        if label.system:
            return self.labelled(label) if label.system == self.system else []
        everyone, name = self.members.values(), label.name.casefold()
        found = [m for m in everyone if name in map(str.casefold, (m.id, *m.logins))]
        found = found or [m for m in everyone if same_name(label.name, m.name)]
        return found if len(found) == 1 else []

    def scaled(self, share: float) -> str:
        return shown(min(share * self.maximum, self.maximum))

    @abstractmethod
    def labelled(self, label: Label) -> list[Member]: ...

    @abstractmethod
    def upload(self, shares: Mapping[str, float], comments: Mapping[str, str]) -> str:
        """The file to import. Whoever has no share of the maximum keeps their cell."""
