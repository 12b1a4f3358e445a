"""The names on a leaderboard. They are drawn at random, so nothing leads to them."""

import json
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.gradebook import write_whole
from manifest import ToolError

NAME = "pseudonyms.json"
FIRST = ["atomic", "busy", "cached", "eager", "fused", "idle", "lazy", "lean"]
FIRST += ["padded", "pinned", "shared", "sparse", "swift", "tiled", "tuned", "wide"]
SECOND = ["bank", "barrier", "block", "fence", "graph", "grid", "kernel", "patch"]
SECOND += ["quad", "sector", "shuffle", "slab", "stream", "tensor", "thread", "warp"]


def drawn() -> str:
    number = 100 + secrets.randbelow(900)
    return f"{secrets.choice(FIRST)}-{secrets.choice(SECOND)}-{number}"


def read(folder: Path) -> dict[str, str]:
    """By the student's id, the oldest first."""
    try:
        return {
            str(k): str(v) for k, v in json.loads((folder / NAME).read_bytes()).items()
        }
    except FileNotFoundError:
        return {}
    except (ValueError, AttributeError) as error:
        raise ToolError(
            f"{folder / NAME} is damaged: restore it, or remove it to draw new names"
        ) from error


def assign(folder: Path, ids: Iterable[str]) -> dict[str, str]:
    """A name is kept for good, and never given to anyone else."""
    names = read(folder)
    for id_ in ids:
        while id_ not in names:
            if (name := drawn()) not in names.values():
                names[id_] = name
    write_whole(folder / NAME, json.dumps(names, indent=1))
    return names


def follow(folder: Path, new_ids: Mapping[str, str]) -> None:
    """A student who is now known by another id keeps their name."""
    if names := read(folder):
        moved = {old: new for old, new in new_ids.items() if new not in names}
        names = {moved.get(id_, id_): name for id_, name in names.items()}
        write_whole(folder / NAME, json.dumps(names, indent=1))
