"""Recorded results: book/results/<card>/<example>.json. See book/docs/results.md."""

import datetime
import json
import re
from pathlib import Path
from typing import Any

from manifest import ToolError

FORMAT = 1
DEFAULT_CARD = "nvidia-h100-80gb-hbm3"  # the one that the text speaks of

Record = dict[str, Any]


def card_folder(card_name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", card_name.lower()).strip("-")


def write_json(path: Path, content: Record) -> None:
    """Replaces the file whole, or leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps({"format": FORMAT, **content}, indent=1) + "\n")
    draft.replace(path)


def case_of(run: Record) -> str:
    return f"{run['size']} {run.get('flags', '')}".strip()


def today() -> str:
    return datetime.datetime.now(datetime.timezone.utc).date().isoformat()


def read_json(path: Path, keys: tuple[str, ...]) -> Record:
    try:
        record: Record = json.loads(path.read_bytes())
    except ValueError as error:
        raise ToolError(f"{path}: not valid JSON: {error}") from error
    version = record.get("format") if isinstance(record, dict) else None
    if version != FORMAT:
        raise ToolError(f"{path}: format {version}, but this release reads {FORMAT}")
    for key in keys:
        if key not in record:
            raise ToolError(f"{path}: '{key}' is missing")
    return record


def read_record(path: Path) -> Record:
    keys = ("example", "chapter", "source", "source_hash", "card", "date")
    return read_json(path, keys)


def read_list(path: Path, key: str) -> list[Record]:
    """From a file that make profiles writes."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError(f"format {stored['format']}, not {FORMAT}")
        records: list[Record] = stored[key]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ToolError(
            f"{path} cannot be read ({error}); run make profiles"
        ) from error
    return records


def read_records(folder: Path) -> list[Record]:
    """A card's records, in the order of the book."""
    records = [read_record(path) for path in folder.glob("*.json")]
    if not records:
        cards = ", ".join(sorted(path.name for path in folder.parent.glob("*/")))
        raise ToolError(f"{folder} holds no results; recorded cards: {cards}")
    return sorted(records, key=lambda record: str(record["source"]))
