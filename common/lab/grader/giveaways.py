"""Tells by a file's text, whatever its name, that it gives an answer away."""

import re
from collections.abc import Iterable

# These also find a solution or a list of cases that is not the current one.
SIGNS = {
    "it is an answer to a lab": r"\blab::run\s*\(|^\s*// \[/?answer\]\s*$",
    "it is an exam question": r"^def question\(\w+: Draw\)",
    "it lists hidden cases": r"\[task \w+\](?:\s*[#;].*$)*\s+hidden\s*[=:]",
}
RUN = 5  # words
# Fewer runs than the least can meet by chance. A kernel of ten lines has enough.
LEAST, ENOUGH = 4, 30

Runs = set[tuple[str, ...]]


def runs(text: str) -> Runs:
    """Its runs of words, which survive new layout, punctuation and comment signs."""
    words = re.findall(r"\w+", text)
    return set(zip(*(words[i:] for i in range(RUN)), strict=False))


def code_of(text: str) -> str:
    return re.sub(r"//.*", "", text)


def all_runs(text: str) -> Runs:
    return set().union(*map(runs, {text, code_of(text)}))


class Giveaways:
    def __init__(self, secrets: dict[str, str], public: Iterable[str]) -> None:
        """Secrets by their names. What one shares with a public text does not count."""
        known: Runs = set().union(*map(all_runs, public))
        self.secrets = {name: runs(text) - known for name, text in secrets.items()}
        self.in_any: Runs = set().union(*self.secrets.values())

    def reason(self, text: str) -> str:
        """Empty if the text gives nothing away."""
        held = all_runs(text) & self.in_any
        for name, secret in self.secrets.items():
            if len(secret & held) >= max(LEAST, min(ENOUGH, len(secret) / 2)):
                return f"it repeats {name}"
        return next(
            (why for why, sign in SIGNS.items() if re.search(sign, text, re.M)), ""
        )
