"""similarity/: the graded files, a folder each, as JPlag and MOSS want them."""

import shutil
from collections.abc import Mapping

from grader.gradebook import Gradebook, write_whole
from grader.reports.rows import Row
from grader.starter import starter
from grader.submissions import Work


def write(
    book: Gradebook, rows: list[Row], works: Mapping[str, dict[str, Work]]
) -> None:
    """Earlier answers stay. A group's is there once, or it would match itself."""
    for task in book.lab.tasks:
        path = book.folder / "similarity" / "starter" / task.source.name
        write_whole(path, starter(task.source))
    seen = set()
    for student in (row.student for row in rows if row.student.id in works):
        folder = book.answer_path(student.id)
        shutil.rmtree(folder, ignore_errors=True)
        if tuple(student.sources) not in seen:
            seen.add(tuple(student.sources))
            for work in works[student.id].values():
                for name, text in work.files.items():
                    write_whole(folder / name, text)
