"""leaderboard.html and leaderboard.csv, which hold pseudonyms and times and no more."""

from collections import defaultdict
from dataclasses import replace

from grader import pseudonyms
from grader.catalogue import Efficiency, Task
from grader.gradebook import Gradebook, write_whole
from grader.marks import Item
from grader.reports import summary
from grader.reports.rows import OLD, Row
from grader.sheets import as_csv


def timing(row: Row, task: Task) -> Item | None:
    """Only of a right answer, whose mark is the grader's own and of today's lab."""
    items = [item for item in row.items if item.task == task.name]
    is_right = all(i.passed() or i.part == "efficiency" for i in items)
    stands = row.score is not None and row.override.score is None
    if not is_right or not stands or OLD in row.notes:
        return None
    return next((item for item in items if item.ratio), None)


def groups_in(rows: list[Row]) -> list[list[Row]]:
    """A group has one line, or the equal times would show its size."""
    groups = defaultdict(list)
    for row in (row for row in rows if row.items):
        groups[tuple(row.student.sources) or row.student.id].append(row)
    return list(groups.values())


def lines_of(timed: dict[str, Item]) -> list[list[str]]:
    """By the answer's own time, since on a GPU the solution's varies from run to run.

    Answers that show the same time share a rank, in the order of the pseudonyms.
    """
    times = {name: float(f"{item.cost:.3g}") for name, item in timed.items()}
    return [
        [
            str(1 + sum(other < times[name] for other in times.values())),
            name,
            f"{timed[name].ratio:.3g}",
            f"{times[name]:.1f}",
        ]
        for name in sorted(timed, key=lambda name: (times[name], name))
    ]


def publish(book: Gradebook, rule: Efficiency, lines: list[list[str]]) -> None:
    if book.settings.backend == "gpu" and rule.clock:
        column, heading = "measured_us", "Measured, us"
        basis = f"Measured on a GPU, on the case {rule.timed.text}."
    elif rule.weights:
        column, heading = "counted_cost", "Counted cost"
        basis = "Nothing was timed: the ranks are by the profiler's counts."
    else:
        column, heading = "predicted_us", "Predicted, us"
        basis = "Nothing was timed on a GPU: the ranks are by the predicted time."
    header = ["rank", "pseudonym", "times_the_solution", column]
    write_whole(book.folder / "leaderboard.csv", as_csv([header, *lines]))
    body = f"<p>{basis} Only right answers are listed. "
    body += "Your pseudonym is in your feedback.</p>\n"
    body += summary.table(
        ("Rank", "Pseudonym", "Times the solution's", heading),
        ([summary.text(cell) for cell in line] for line in lines),
    )
    title = summary.text(f"{book.lab.title}: the leaderboard")
    page = summary.PAGE.format(title=title, body=body)
    write_whole(book.folder / "leaderboard.html", page)


def write(book: Gradebook, rows: list[Row]) -> list[Row]:
    """Returns the rows, each with what its feedback should say of the leaderboard."""
    task = book.lab.ranked_task()
    if not task or not task.efficiency:
        return rows
    names = pseudonyms.assign(book.folder, (r.student.id for r in rows if r.items))
    ages = {id_: age for age, id_ in enumerate(names)}
    timed: dict[str, Item] = {}
    said: dict[str, str] = {}
    for group in groups_in(rows):
        # A member who is added later does not change it.
        name = names[min((row.student.id for row in group), key=ages.__getitem__)]
        words = f"Your pseudonym on the leaderboard is {name}."
        if item := next(filter(None, (timing(row, task) for row in group)), None):
            timed[name] = item
        else:
            words += " You are not on it: it lists answers that the grader found right."
        said |= {row.student.id: words for row in group}
    publish(book, task.efficiency, lines_of(timed))
    return [replace(row, standing=said.get(row.student.id, "")) for row in rows]
