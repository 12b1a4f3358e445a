"""The final project's record: <card>/project/speeds.json. See book/docs/project.md."""

import hashlib
from pathlib import Path

from measure.results import Record, read_json
from measure.source_hash import source_hash

RECORD = Path("project", "speeds.json")
WEIGHTS = "chapters/project/model/weights.npy"


def weights_hash(root: Path) -> str:
    return hashlib.sha256((root / WEIGHTS).read_bytes()).hexdigest()


def read(card: Path) -> Record | None:
    """None until that card has one."""
    path = card / RECORD
    return (
        read_json(path, ("card", "pytorch", "runs", "sample"))
        if path.exists()
        else None
    )


def is_stale(root: Path, card: Path) -> bool:
    """A student kit has only starters, so there the solutions are not compared."""
    if not (record := read(card)):
        return False
    return record["weights_sha256"] != weights_hash(root) or any(
        source_hash(root, run["source"]) != run["source_hash"]
        for run in record["runs"]
        if (root / run["source"]).with_name("hidden.ini").exists()
    )
