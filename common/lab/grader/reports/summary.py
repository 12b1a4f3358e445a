"""summary.html: the review queue, the spread and the commonest faults."""

import html
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from grader import feedback
from grader.gradebook import Gradebook, file_stem, write_whole
from grader.marks import total
from grader.reports.rows import NOTHING, WAITING, Row
from grader.sheets import shown

BINS = 10
MOST_FAULTS = 12
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.4 system-ui, sans-serif; max-width: 60em; margin: 2em auto;
       padding: 0 1em }}
h2 {{ margin: 1.6em 0 .3em }}
table {{ border-collapse: collapse }}
th, td {{ text-align: left; vertical-align: top; padding: .25em 1.2em .25em 0;
         border-bottom: 1px solid #8884 }}
td {{ overflow-wrap: break-word; max-width: 36em }}
.bar {{ display: inline-block; height: .8em; margin-right: .4em; background: #4682b4 }}
summary {{ cursor: pointer }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def text(words: str) -> str:
    """Everything that came from a student, a roster or a lab goes through here."""
    return html.escape(feedback.inert(words))


def name(row: Row) -> str:
    if not row.items:
        return text(row.student.name)
    address = quote(f"feedback/{file_stem(row.student.id)}.txt")
    return f'<a href="{address}">{text(row.student.name)}</a>'


def bar(count: int, most: int) -> str:
    return f'<span class="bar" style="width:{14 * count / most:.1f}em"></span>{count}'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"


def queue(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        so_far = shown(total(row.items)[0]) if row.items else ""
        return [name(row), text(row.student.id), text(row.review), so_far]

    if not (held := [row for row in rows if row.review]):
        return "<p>No one needs a decision.</p>"
    return (
        "<p>These have no score. Give each a row in <code>overrides.csv</code>, and "
        "run the same command again.</p>"
    ) + table(("Student", "Id", "Why", "Points so far"), map(cells, held))


def spread(rows: list[Row]) -> str:
    shares = [
        100 * r.score / r.maximum for r in rows if r.items and r.score is not None
    ]
    if not shares:
        return "<p>No work has a score yet.</p>"
    width = 100 // BINS
    counts = Counter(min(int(round(share, 6) // width), BINS - 1) for share in shares)
    bins = []
    for step in reversed(range(BINS)):
        top = "100" if step == BINS - 1 else f"under {(step + 1) * width}"
        bins.append(
            [f"{step * width} to {top}", bar(counts[step], max(counts.values()))]
        )
    return (
        f"<p>Of the {len(shares)} whose work has a score, in percent: "
        f"median {shown(statistics.median(shares))}, "
        f"mean {shown(statistics.mean(shares))}, "
        f"lowest {shown(min(shares))}, highest {shown(max(shares))}.</p>"
    ) + table(("Percent", "Students"), bins)


def faults(book: Gradebook, rows: list[Row]) -> str:
    """A student counts once for each kind. Work that went to review is left out."""
    lab, found = book.lab, defaultdict(list)
    for row in (row for row in rows if not any(item.review for item in row.items)):
        kinds: dict[str, None] = {}
        for task in lab.tasks:
            failed = [i for i in row.items if i.task == task.name and not i.passed()]
            prefix = f"{task.name}: " * (len(lab.tasks) > 1)
            # Parts without a kind mostly fail for the reason that the first one does.
            named = [prefix + item.kind for item in failed if item.kind]
            kinds |= dict.fromkeys(
                named or [feedback.title(lab, i) for i in failed[:1]]
            )
        for kind in kinds:
            found[kind].append(row)
    if not found:
        return "<p>No graded work lost a point.</p>"
    ranked = sorted(found.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    lines = [
        [
            f"<details><summary>{text(kind)}</summary>"
            f"{'; '.join(map(name, who))}</details>",
            bar(len(who), len(ranked[0][1])),
        ]
        for kind, who in ranked[:MOST_FAULTS]
    ]
    return table(("Where points were lost", "Students"), lines)


def listing(rows: list[Row]) -> str:
    def cells(row: Row) -> list[str]:
        scores = (shown(row.score), shown(row.previous_score))
        return [name(row), text(row.student.id), *scores, text(row.note())]

    header = ("Student", "Id", "Score", "Previous", "Note")
    return table(header, map(cells, rows)) if rows else ""


def write(book: Gradebook, rows: list[Row]) -> None:
    def has_changed(row: Row) -> bool:
        now = total(row.items)[0] if row.items else row.previous_score
        return row.previous_score not in (None, now)

    lists = {
        "Not graded yet": [row for row in rows if WAITING in row.notes],
        "Handed in nothing": [row for row in rows if NOTHING in row.notes],
        "Late": [row for row in rows if row.student.late],
        "Overridden": [row for row in rows if row.is_overridden()],
        "Changed by regrading": [row for row in rows if has_changed(row)],
    }
    counts = {
        "Students": len(rows),
        "With a score": sum(row.score is not None for row in rows),
        "For review": sum(bool(row.review) for row in rows),
    } | {title: len(some) for title, some in lists.items() if some}
    sections = {
        "For review": queue(rows),
        "Spread": spread(rows),
        "Commonest faults": faults(book, rows),
    } | {title: listing(some) for title, some in lists.items()}
    body = f"<p>{' '.join(f'{what}: {n}.' for what, n in counts.items())}</p>\n"
    body += "".join(f"<h2>{h}</h2>\n{part}\n" for h, part in sections.items() if part)
    page = PAGE.format(title=text(book.lab.title), body=body)
    write_whole(book.folder / "summary.html", page)
