"""Makes a task's starter from its solution."""

from pathlib import Path

from manifest import ToolError

OPEN, CLOSE, STARTER = "// [answer]", "// [/answer]", "//>"


def starter(source: Path) -> str:
    """Of the lines between the markers only those after "//>" stay, without it."""
    kept, inside = [], False
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        text = line.strip()
        if text == (CLOSE if inside else OPEN):
            inside = not inside
        elif inside and text.startswith(STARTER):
            indent, _, rest = line.partition(STARTER)
            kept.append((indent + rest.removeprefix(" ")).rstrip())
        elif "answer]" in text or text.startswith(STARTER):
            raise ToolError(f"{source}:{number}: this marker is out of place")
        elif not inside:
            kept.append(line)
    if inside:
        raise ToolError(f"{source}: the last '{OPEN}' has no '{CLOSE}'")
    return "\n".join(kept) + "\n"


def public_starter(source: Path) -> str:
    """For export, where a solution without markers would be given away whole."""
    if OPEN not in source.read_text(encoding="utf-8"):
        raise ToolError(f"{source} has no '{OPEN}', so its starter is the solution")
    return starter(source)
