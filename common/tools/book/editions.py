"""The file of each edition of the book. Only the plain one has the plain name."""

import filecmp
import hashlib
import os
import shutil
from pathlib import Path

from measure.results import DEFAULT_CARD, card_folder

NAME = "stepwise-cuda"


def own_results(root: Path, card: str) -> Path | None:
    """The folder that RESULTS names, unless the text already speaks of that card."""
    results = root / "book" / "results"
    folder = root / Path(card).expanduser() if "/" in card else results / card
    return None if folder.resolve() == results / DEFAULT_CARD else folder


def edition_name(root: Path, edition: str, chapters: str, results: Path | None) -> str:
    """LaTeX takes it as the job's name, so it holds no character of a user's path."""
    parts = [NAME]
    if edition != "student":
        parts.append(edition)
    if chapters:
        parts += ["chapters", chapters]
    if results:
        results = results.resolve()
        card = card_folder(results.name)[:60]
        if results != root / "book" / "results" / card:  # two paths may end alike
            card += "-" + hashlib.sha256(os.fsencode(results)).hexdigest()[:6]
        parts += ["on", card.strip("-")]
    return "-".join(parts)


def workshop(root: Path, name: str) -> Path:
    """Editions share no intermediate file, so none can carry text into another."""
    return root / "build" / "latex" / name


def finished(root: Path, name: str) -> Path:
    return root / "build" / "book" / f"{name}.pdf"


def publish(root: Path, name: str) -> None:
    draft = workshop(root, name) / f"{name}.part"
    shutil.copy(draft.with_suffix(".pdf"), draft)
    finished(root, name).parent.mkdir(exist_ok=True)
    shutil.move(draft, finished(root, name))


def remove_impostors(root: Path) -> list[Path]:
    """Whatever has the student's name and is not that edition may hold answers."""
    pdf, made = finished(root, NAME), workshop(root, NAME) / f"{NAME}.pdf"
    found = [path for path in pdf.parent.glob(f"{NAME}.*") if path.is_file()]
    if pdf in found and made.exists() and filecmp.cmp(pdf, made, shallow=False):
        found.remove(pdf)
    for path in found:
        path.unlink()
    return found
