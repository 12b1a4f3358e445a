"""make talk: a student's own kernels continue a prompt, with the trained weights."""

import argparse
import os
import secrets
import sys

import trained
from corpus import ALPHABET

from grader import carry
from grader.catalogue import Lab, find_lab
from grader.sandbox import Sandbox
from grader.starter import OPEN
from grader.toolchain import Toolchain
from manifest import ToolError, exit_after

LAST = "project_generate"


def checked_prompt(prompt: str) -> str:
    if not prompt:
        raise ToolError('give a prompt, as in: make talk PROMPT="Each thread"')
    for place, letter in enumerate(prompt, 1):
        if letter not in ALPHABET:
            raise ToolError(
                f"character {place} of the prompt, {letter!r}, is not in the model's "
                "alphabet, which has only printable ASCII and the newline"
            )
    if len(prompt) >= trained.CONTEXT:
        raise ToolError(
            f"the prompt has {len(prompt)} characters. A whole text has "
            f"{trained.CONTEXT}, so give at most {trained.CONTEXT - 1}"
        )
    return prompt


def checked_seed(text: str) -> int:
    if text and not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise ToolError(f"SEED is a whole number here, not {text!r}")
    return int(text) if text else secrets.randbelow(10000)


def milestones() -> list[Lab]:
    labs = [find_lab(LAST)]
    while labs[0].follows:
        labs.insert(0, find_lab(labs[0].follows))
    return labs


def program_of(name: str) -> tuple[str, carry.Files]:
    """Whose it is, and its files. Starters do the work of the later milestones."""
    labs = milestones()
    if name == "solution":
        files = carry.solutions(labs[-1])
        if not any(OPEN in text for text in files.values()):
            raise ToolError("a student kit has no solution")
        return "the solution", files
    names = [lab.name for lab in labs]
    if name and name not in names:
        raise ToolError(f"L is {', '.join(names)} or solution, not {name!r}")
    begun = [lab.name for lab in labs if carry.in_work(lab) and name in ("", lab.name)]
    if not begun:
        raise ToolError(f"begin with make lab L={name or names[0]}")

    def written(lab: Lab) -> carry.Files:
        is_reached = names.index(lab.name) <= names.index(begun[-1])
        return carry.in_work(lab) if is_reached else {}

    files = carry.carried(labs[-1], written) | carry.starters(labs[-1])
    return f"your {begun[-1]}", files | written(labs[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", help="without it, only the settings are checked")
    backend = parser.parse_args().backend
    prompt = checked_prompt(os.environ.get("PROMPT", ""))
    seed = checked_seed(os.environ.get("SEED", ""))
    whose, files = program_of(os.environ.get("L", ""))
    if not backend:
        return
    print(f"Running {whose}, with SEED={seed}.", file=sys.stderr, flush=True)
    lab, size = find_lab(LAST), f"1x{len(prompt)}x{trained.CONTEXT}"
    with Sandbox("none", ()).cell() as cell:
        program = trained.built(lab, files, Toolchain(backend == "gpu"), cell)
        outcome = trained.run(lab, [str(program)], size, prompt, seed, calls=1)
    print(outcome.texts[0], flush=True)
    if outcome.fault:
        raise ToolError(
            f"the model says something else: {outcome.fault}. make lab finds the cause"
        )


if __name__ == "__main__":
    exit_after(main)
