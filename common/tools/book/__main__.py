"""Builds the book, from the sources and the recorded results, or the labs' handouts."""

import argparse
import sys
from pathlib import Path

from book import editions
from book.contents import (
    chapter_inputs,
    choose_chapters,
    find_chapters,
    reader_definitions,
    short_list,
)
from book.figures import (
    command_definitions,
    own_definitions,
    profile_definitions,
    result_definitions,
)
from book.handout import lab_definitions
from book.latex import skim, typeset
from book.listings import region_definitions
from book.predictions import model_definitions
from grader.catalogue import lab_folders, require_lab
from manifest import ROOT, ToolError, exit_after
from measure.commands import read_commands
from measure.profiles import read_profiles
from measure.results import DEFAULT_CARD, Record, read_records
from measure.staleness import is_stale
from tex_sources import definition


def stale_warnings(root: Path, records: list[Record], remedy: str) -> list[str]:
    return [
        f"the result of {record['example']} is stale: {record['source']} has changed; "
        f"run {remedy.format(record['example'])}"
        for record in records
        if is_stale(root, record)
    ]


def write_lookups(root: Path, out: Path, card: Path | None, edition: str) -> list[str]:
    """Returns the warnings about stale results."""
    results = root / "book" / "results"
    records, profiles = read_records(results / DEFAULT_CARD), read_profiles(root)
    text = result_definitions(records, out)
    if card:
        own = read_records(card)
        text += own_definitions(own, text, out)
        records += own
    text += region_definitions(root) + profile_definitions(profiles, out)
    text += model_definitions(results / DEFAULT_CARD / "model")
    commands = read_commands(root)
    text += command_definitions(commands, out)
    text += lab_definitions(root, out) + definition(f"edition/{edition}", "")
    (out / "lookups.tex").write_text(text, encoding="utf-8")
    stale = stale_warnings(root, records, "make bench E={}")
    stale += stale_warnings(root, profiles, "make profiles")
    for entry in commands:
        remedy = f"make profiles BACKEND={entry['backend']}"
        stale += stale_warnings(root, [entry], remedy)
    return list(dict.fromkeys(stale))


def build(root: Path, card: str, edition: str, wanted: str) -> list[str]:
    if edition not in ("student", "instructor"):
        raise ToolError(f"EDITION is student or instructor, not '{edition}'")
    every = find_chapters(root / "book")
    texts = (path.read_bytes() for path in (root / "book").glob("chapters/**/*.tex"))
    if edition == "instructor" and not any(b"\\answers" in text for text in texts):
        raise ToolError(
            "EDITION=instructor needs the answers, and a student kit has none"
        )
    chosen = choose_chapters(every, wanted)
    results = editions.own_results(root, card)
    name = editions.edition_name(root, edition, short_list(every, chosen), results)
    out, pdf = editions.workshop(root, name), editions.finished(root, name)
    pdf.unlink(missing_ok=True)  # after a failure, an older one would pass for the new
    out.mkdir(parents=True, exist_ok=True)
    stale = write_lookups(root, out, results, edition)
    source, omitted = f"book/{editions.NAME}.tex", out / "omitted.tex"
    omitted.write_text("")
    if chosen != every:
        (out / "chapter-list.tex").write_text(chapter_inputs(every))
        labels = skim(root, out, source)
        omitted.write_text(reader_definitions(chosen, labels), encoding="utf-8")
    (out / "chapter-list.tex").write_text(chapter_inputs(chosen))
    warnings = typeset(root, out, source, name)
    editions.publish(root, name)
    print(f"The book is {pdf.relative_to(root)}.")
    return stale + warnings


def build_handouts(root: Path, chosen: str) -> list[str]:
    """That of the chosen lab, or of every lab."""
    if chosen:
        require_lab(chosen, root)
    out = root / "build" / "handouts"
    out.mkdir(parents=True, exist_ok=True)
    (out / "lookups.tex").write_text(lab_definitions(root, out), encoding="utf-8")
    warnings = []
    for name in [chosen] if chosen else lab_folders(root):
        text = f"\\newcommand{{\\thislab}}{{{name}}}\\input{{book/labs/handout}}\n"
        (out / f"{name}.tex").write_text(text, encoding="utf-8")
        warnings += typeset(root, out, f"build/handouts/{name}.tex", name)
        print(f"The handout is build/handouts/{name}.pdf.")
    return warnings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", default=DEFAULT_CARD, help="a card's folder")
    parser.add_argument("--edition", default="student")
    parser.add_argument("--chapters", default="", help="such as 1-3,matmul,B")
    parser.add_argument("--root", type=Path, default=ROOT)
    parser.add_argument("--handouts", metavar="LAB", help="empty for every lab")
    options = parser.parse_args()
    root = options.root.resolve()
    if editions.remove_impostors(root):
        print(
            f"Removed old build/book/{editions.NAME}.* files, which may hold answers."
        )
    if options.handouts is None:
        warnings = build(root, options.results, options.edition, options.chapters)
    else:
        warnings = build_handouts(root, options.handouts)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


if __name__ == "__main__":
    exit_after(main)
