"""The kinds under test: all, or those of the chapters in EXAM_CHAPTERS, such as 7-9."""

import os

from book.contents import choose_chapters
from exam.bank import chapters_in, kinds_of
from exam.draw import Draw
from scripting import ROOT

CHAPTERS = choose_chapters(chapters_in(ROOT), os.environ.get("EXAM_CHAPTERS", ""))
KINDS = [kind for chapter in CHAPTERS for kind in kinds_of(ROOT, chapter)]


def drawn(kind, count):
    """EXAM_DRAWS asks for more questions than the usual count."""
    seeds = range(int(os.environ.get("EXAM_DRAWS", count)))
    return [kind.question(Draw(b"test").named(f"{kind.name} {x}")) for x in seeds]
