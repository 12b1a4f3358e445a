"""The model's constants and its accuracy, for the book and for predictions.md."""

import math
from pathlib import Path

from book.figures import number, significant
from measure.accuracy import FACTOR, Accuracy
from tex_sources import definition

GROUPS = {
    "launches": "The steps' single launches, within a factor of 2",
    "calls": "The steps' whole calls, within a factor of 2",
    "trials": "Kernels that are not in the book, within a factor of 2",
    "order": "Neighbouring steps that differ by 1.5 times or more, in the right order",
}
MARKS = {
    "launches": ("a step's launch", '<circle r="3" fill="#144682"/>'),
    "calls": ("a step's call", '<circle r="5" fill="none" stroke="#144682"/>'),
    "trials": ("not in the book", '<path d="M-4-4l8 8m0-8l-8 8" stroke="#a02814"/>'),
}
LEAST, MOST = 10, 100_000  # microseconds, on both axes
MARGIN, DECADE = 70, 110  # in pixels
SIDE = DECADE * round(math.log10(MOST / LEAST))


def model_definitions(folder: Path) -> str:
    accuracy, text = Accuracy(folder), ""
    for line in (folder / "speeds.txt").read_text(encoding="utf-8").splitlines():
        name, value = line.split(maxsplit=1)
        if name.endswith(("_ns", "_bytes")):
            text += number(f"speed/{name}", float(value))
    for (_, case), calls in accuracy.ladders.items():
        for call in calls:
            key = f"model/{call.name.split()[0]}/{case}"
            text += number(f"{key}/measured", call.measured)
            text += number(f"{key}/predicted", call.predicted)
    for group, points in accuracy.groups.items():
        pairs = "".join(f"({one.measured},{one.predicted})" for one in points)
        text += definition(f"points/model/{group}", pairs)
    for group, (right, count) in accuracy.scores().items():
        text += definition(f"score/{group}", f"{right} of {count}")
    return text


def tables(accuracy: Accuracy) -> str:
    text = "| What | Right |\n|---|---|\n"
    for group, (right, count) in accuracy.scores().items():
        text += f"| {GROUPS[group]} | {right} of {count} |\n"
    text += "\n| Call or trial that is missed | Measured, us | Predicted, us |\n"
    text += "|---|---|---|\n"
    for miss in accuracy.misses():
        times = map(significant, (miss.measured, miss.predicted))
        text += f"| `{miss.name}` | {' | '.join(times)} |\n"
    text += "\n| In the wrong order: faster on the card | Slower |\n|---|---|\n"
    for fast, slow in accuracy.neighbours():
        if fast.predicted >= slow.predicted:
            text += f"| `{fast.name}` | `{slow.name}` |\n"
    return text


def point(measured: float, predicted: float) -> str:
    x, y = (DECADE * math.log10(us / LEAST) for us in (measured, predicted))
    return f"{x:.1f} {-y:.1f}"


def words(at: str, text: str, anchor: str = "middle", turn: str = "") -> str:
    place = f'transform="translate({at}){turn}" text-anchor="{anchor}"'
    return f"<text {place}>{text}</text>\n"


def plot(accuracy: Accuracy) -> str:
    body = ""
    for decade in range(SIDE // DECADE + 1):
        at, tick = decade * DECADE, f"{LEAST * 10**decade:,}"
        body += f'<path d="M{at} 0v-{SIDE}M0 -{at}h{SIDE}" stroke="#ddd"/>\n'
        body += words(f"{at} 18", tick) + words(f"-6 {4 - at}", tick, "end")
    body += words(f"{SIDE // 2} 40", "measured on an H100, in microseconds")
    body += words(f"-56 -{SIDE // 2}", "predicted", turn=" rotate(-90)")
    body += f'<path d="M0 0L{point(MOST, MOST)}" stroke="#000"/>\n'
    band = f"M{point(LEAST, FACTOR * LEAST)}L{point(MOST / FACTOR, MOST)}"
    band += f"M{point(FACTOR * LEAST, LEAST)}L{point(MOST, MOST / FACTOR)}"
    body += f'<path d="{band}" stroke="#000" stroke-dasharray="4"/>\n'
    for row, (group, (legend, mark)) in enumerate(MARKS.items(), 1):
        places = [point(one.measured, one.predicted) for one in accuracy.groups[group]]
        for place in [*places, f"20 {20 * row - SIDE}"]:
            body += f'<g transform="translate({place})">{mark}</g>\n'
        body += words(f"32 {20 * row + 4 - SIDE}", legend, "start")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE + MARGIN + 40}" '
        f'height="{SIDE + MARGIN}" font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<g transform="translate({MARGIN} {SIDE + 15})">\n{body}</g></svg>\n'
    )
