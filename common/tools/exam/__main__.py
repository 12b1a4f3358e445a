"""Writes papers, keys and an LMS's files. The settings come in the environment."""

import os
import secrets
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from exam.canvas import canvas_zip
from exam.draw import Draw
from exam.latex import document, typeset
from exam.moodle import moodle_xml
from exam.plan import make_plan, number
from exam.question import MINUTES
from manifest import ROOT, ToolError, exit_after

SHORT_SEED = 12  # bytes


def read_seed(settings: Mapping[str, str]) -> Draw:
    seed = os.fsencode(settings.get("SEED", ""))
    if not seed.strip():
        raise ToolError(
            "make exam needs a secret SEED, since the questions' source is public."
            f" Here is a new one to keep: SEED={secrets.token_hex(10)}"
        )
    if len(seed) < SHORT_SEED:
        advice = "For a real exam, use the SEED that make exam offers if it has none."
        print(f"warning: so short a SEED can be guessed. {advice}", file=sys.stderr)
    return Draw.from_seed(seed)


def build(root: Path, settings: Mapping[str, str]) -> None:
    versions = number(settings, "VERSIONS", 1, range(1, 9))
    variants = number(settings, "VARIANTS", 10, range(1, 31))
    plan = make_plan(root, read_seed(settings), settings)
    if plan.left_out:
        marks = ", ".join(chapter.mark for chapter in plan.left_out)
        print(f"warning: too few questions to cover chapter {marks}", file=sys.stderr)
    if (needed := MINUTES * len(plan.kinds)) > plan.minutes:
        advice = f"these questions take about {needed} minutes, not {plan.minutes}"
        print(f"warning: {advice}", file=sys.stderr)

    out = root / "build" / "exams"
    out.mkdir(parents=True, exist_ok=True)
    pool, files = plan.pool(variants), {}
    with TemporaryDirectory(dir=out) as workshop:
        for paper in plan.papers(versions):
            for name in ("paper", "key"):
                source = Path(workshop, f"{name}.tex")
                source.write_text(document(paper, name == "key"), encoding="utf-8")
                files[f"{paper.file}_{name}.pdf"] = typeset(root, source).read_bytes()
    files[f"{pool.file}_canvas.zip"] = canvas_zip(pool)
    files[f"{pool.file}_moodle.xml"] = moodle_xml(pool)

    size = f"{pool.points} points in {pool.minutes} minutes"
    print(f"{pool.title} ({size}): {', '.join(pool.questions)}")
    for name, data in files.items():
        (out / name).touch(0o600)  # a department's machine has students on it
        (out / name).write_bytes(data)
        print(f"  {(out / name).relative_to(root)}")


if __name__ == "__main__":
    exit_after(lambda: build(ROOT, os.environ))
