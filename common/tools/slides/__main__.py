"""Builds the decks of slides, or runs their demonstrations."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from book.contents import Chapter, choose_chapters, find_chapters
from manifest import ROOT, ToolError, exit_after
from slides.decks import build, deck_file, lecture_files, read_deck, withdraw
from slides.demos import rehearse
from slides.latex import preamble, recorded_outputs
from slides.lectures import Deck


def chosen_decks(root: Path, wanted: str, only: str) -> list[Chapter]:
    every = find_chapters(root / "book")
    for path in sorted((root / "book" / "slides").glob("*.tex")):
        if not wanted and not only and path.stem not in (one.file for one in every):
            raise ToolError(f"book/slides/{path.name} has no chapter of that name")
    chosen = choose_chapters(every, wanted)
    chosen = [one for one in chosen if deck_file(root, one).exists()]
    if only:
        chosen = [one for one in chosen if only in lecture_files(root, one)]
        if not chosen:
            raise ToolError(
                f"ONLY is such as reduction/trees, and no deck inputs {only}"
            )
    if not chosen:
        raise ToolError("book/slides has no deck for these chapters")
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapters", default="", help="such as 1-3,matmul")
    parser.add_argument("--only", default="", help="a lecture, such as reduction/trees")
    parser.add_argument("--rehearse", action="store_true")
    parser.add_argument("--root", type=Path, default=ROOT)
    options = parser.parse_args()
    root = options.root.resolve()
    only = options.only and f"book/slides/{options.only}.tex"
    chapters = chosen_decks(root, options.chapters, only)
    if not only and not options.rehearse:
        for chapter in chapters:
            withdraw(root, chapter)
    workshop = root / "build" / "latex" / "slides"
    shared = workshop / "preamble"
    with preamble(root, shared) as state:
        records = recorded_outputs(shared)
        decks = [
            Deck(root, one, workshop / (options.only or one.file), records)
            for one in chapters
        ]
        if options.rehearse:
            for deck in decks:
                read_deck(deck, only)
        else:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                for line in pool.map(lambda d: build(d, shared, state, only), decks):
                    print(line, flush=True)
    for deck in decks:
        if options.rehearse and not deck.faults:
            deck.out.mkdir(parents=True, exist_ok=True)
            deck.faults += rehearse(root, deck.demos, deck.out / "rehearsal.log")
    if faults := [fault for deck in decks for fault in deck.faults]:
        sys.exit("\n".join(f"error: {fault}" for fault in faults))


if __name__ == "__main__":
    exit_after(main)
