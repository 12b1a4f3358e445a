"""Completes a separable filter, and counts what it saves a thread with a strip."""

from exam.draw import Draw
from exam.markup import Table
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    side, strip = draw.integer(5, 13, 2), draw.pick(4, 6, 8, 12)
    down, across = draw.sample([-2, 1, 2, 3, 4], 3), draw.sample([-3, -1, 2, 3, 5], 3)
    rows, cols = draw.sample(range(3), 3), draw.sample(range(3), 3)
    hidden = {(rows[0], cols[0]): "p", (rows[1], cols[1]): "q"}
    weights = [[d * a for a in across] for d in down]
    known, other, window = weights[rows[2]], cols[2], strip + side - 1
    shown = [
        [f"Row {i}", *(hidden.get((i, j), str(weights[i][j])) for j in range(3))]
        for i in range(3)
    ]
    table = Table([["Column", 0, 1, 2], *shown])
    corner = f"""A filter of side {side} is separable. This is its top left corner, with
        two weights hidden."""
    strips = f"""A thread computes a strip of {strip} results, one below the other, from
        a tile in shared memory. It keeps pixels and partial results in registers, so it
        loads no pixel twice. It shares no arithmetic with other threads."""
    parts = [
        wholes(
            "What are the hidden weights?",
            {name: weights[i][j] for (i, j), name in hidden.items()},
            f"Every row is a multiple of row {rows[2]}, and column {other} gives the "
            + "factor: "
            + " and ".join(
                f"{name} = ({known[j]}) * ({weights[i][other]}) / ({known[other]})"
                for (i, j), name in hidden.items()
            )
            + ".",
            "seeing that the rows are multiples of one another.",
        ),
        whole(
            "How many pixels does the thread load from the tile?",
            window * side,
            f"Its strip needs {strip} + {side - 1} rows, and {side} columns.",
            f"a window of {window} pixels.",
        ),
        wholes(
            """How many multiply-adds does the thread do if it applies the whole square?
            How many if it first filters across, in every row that it needs, and then
            down?""",
            {"square": strip * side**2, "separated": (window + strip) * side},
            f"""The square takes {strip} * {side}^2. Separated, it is {window} * {side}
            across, with the halo's rows, and {strip} * {side} down.""",
            f"{2 * strip * side} when separated, which forgets the halo.",
        ),
    ]
    return Question([corner, table, strips], parts)
