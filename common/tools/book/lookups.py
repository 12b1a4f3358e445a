"""Writes lookups.tex: all that the text fetches from the code and the results."""

from pathlib import Path

from book.figures import (
    command_definitions,
    own_definitions,
    profile_definitions,
    result_definitions,
)
from book.handout import lab_definitions
from book.listings import region_definitions
from book.predictions import model_definitions
from book.project import project_definitions
from measure import project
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


def recorded(root: Path, out: Path) -> str:
    """All that was measured or printed, on the card that the text speaks of."""
    card = root / "book" / "results" / DEFAULT_CARD
    text = result_definitions(read_records(card), out)
    text += profile_definitions(read_profiles(root), out)
    text += model_definitions(card / "model")
    return text + command_definitions(read_commands(root), out)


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
    text += project_definitions(results / DEFAULT_CARD, out)
    commands = read_commands(root)
    text += command_definitions(commands, out)
    text += lab_definitions(root, out) + definition(f"edition/{edition}", "")
    (out / "lookups.tex").write_text(text, encoding="utf-8")
    stale = stale_warnings(root, records, "make bench E={}")
    stale += stale_warnings(root, profiles, "make profiles")
    if project.is_stale(root, results / DEFAULT_CARD):
        stale.append("the result of the project is stale: run make bench E=project")
    for entry in commands:
        remedy = f"make profiles BACKEND={entry['backend']}"
        stale += stale_warnings(root, [entry], remedy)
    return list(dict.fromkeys(stale))
