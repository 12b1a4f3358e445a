"""Finds the lines that end in "// here", for each CASE of a test program."""

import re


def marked_lines(sources):
    """A case's text runs from the end of the case before to the end of its own."""
    marks = {}
    for source in sources:
        lines, name = set(), None
        for number, line in enumerate(source.read_text().splitlines(), 1):
            if line.endswith("// here"):
                lines.add(f"{source.name}:{number}")
            if found := re.match(r"CASE\((\w+)", line):
                name = found[1]
            if name and line.endswith("}") and not line.startswith(" "):
                marks[name], lines, name = lines, set(), None
    return marks
