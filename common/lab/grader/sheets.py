"""CSV files that people open, and save again, in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.feedback import inert
from manifest import ToolError

LARGEST_SHEET = 32 << 20


@dataclass(frozen=True)
class Sheet:
    name: str
    delimiter: str
    header: list[str]
    rows: dict[int, list[str]]  # by their number in a spreadsheet; none is blank

    def column(self, index: int) -> list[str]:
        return [row[index].strip() for row in self.rows.values()]

    def error(self, row: int, fault: str) -> ToolError:
        return ToolError(inert(f"{self.name}, row {row}: {fault}"))


def read_text(path: Path) -> str:
    if path.stat().st_size > LARGEST_SHEET:
        raise ToolError(f"{path} is larger than {LARGEST_SHEET >> 20} MiB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise ToolError(f"{path} is not UTF-8 text: save it as 'CSV UTF-8'") from error


def parse(name: str, text: str) -> Sheet:
    """The first row that is not blank is the header, and shows the delimiter."""
    text = re.sub(r"\Asep=.$", "", text, flags=re.M)  # a hint for Excel
    delimiter = next(iter(re.findall(r"[,;\t]", text.lstrip()[:1000])), ",")
    csv.field_size_limit(LARGEST_SHEET)  # Moodle puts a whole essay in a cell
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    try:
        rows = {n: row for n, row in enumerate(reader, 1) if "".join(row).strip()}
    except csv.Error as error:
        fault = f"a quotation mark is out of place ({error})"
        raise ToolError(f"{name}, line {reader.line_num}: {fault}") from error
    if not rows:
        raise ToolError(f"{name} is empty")
    header = [cell.strip() for cell in rows.pop(min(rows))]
    while not header[-1]:
        header.pop()
    width = len(header)
    even = {n: (row + [""] * width)[:width] for n, row in rows.items()}
    sheet = Sheet(name, delimiter, header, even)
    for n, row in rows.items():
        if "".join(row[width:]).strip():
            raise sheet.error(
                n,
                f"it has more cells than the header's {width}. Nothing may stand above "
                f"the header, and a cell that holds '{delimiter}' needs quotes",
            )
    return sheet


def number_in(cell: str) -> float | None:
    """With a decimal point or a decimal comma."""
    match = re.fullmatch(r"[-+]?[0-9]{1,9}([.,][0-9]+)?", cell.strip())
    return float(match[0].replace(",", ".")) if match else None


def shown(number: float | None) -> str:
    return "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")


def defused(cell: str) -> str:
    """A spreadsheet would take some cells for formulas, and some split at ";"."""
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", cell)


def as_text(cell: str) -> str:
    return defused(inert(cell))


def as_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    """Without the byte order mark, Excel would garble accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return "\ufeff" + text.getvalue()
