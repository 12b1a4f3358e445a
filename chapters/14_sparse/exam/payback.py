"""The floor of a product in doubles, and which of three formats a solver should use."""

from exam.draw import Draw
from exam.markup import Table, listed
from exam.question import Question, whole


def question(draw: Draw) -> Question:
    rows, length = draw.integer(2, 6), draw.integer(5, 12)
    fast = draw.integer(500, 700, 50)
    middle = fast + draw.integer(40, 120, 20)
    slow = middle + draw.integer(200, 400, 50)
    cheap, dear = draw.integer(500, 1500, 100), draw.integer(6000, 12000, 500)
    draw.require(cheap % (slow - middle) > 0 and (dear - cheap) % (middle - fast) > 0)
    first, second = cheap // (slow - middle) + 1, (dear - cheap) // (middle - fast) + 1
    iterations, rest = draw.pick(20, 30, 40, 200, 300, 400), draw.integer(300, 900, 100)
    formats = {
        "CSR": (0, slow),
        "merge path": (cheap, middle),
        "sliced ELL": (dear, fast),
    }
    totals = [c + iterations * (t + rest) for c, t in formats.values()]
    table: list[list[int | str]] = [["", "conversion, once", "each product"]]
    for name, times in formats.items():
        table.append([name, *times])
    stem = f"""A square matrix in CSR has {rows} million rows, with {length} entries in
        a row on average. Its values and both vectors are **doubles** of 8 bytes, and
        its indices have 4 bytes. The table has the times of three ways to multiply by
        it, in microseconds."""
    parts = [
        whole(
            """To the nearest million, how many millions of bytes must one product y =
            Ax in CSR read and write together? Each element of x is read just once.""",
            rows * (12 * length + 20),
            f"""An entry has 8 + 4 bytes, and a row adds 4 in `starts`, 8 in x and 8 in
            y: {rows * length} * 12 + {rows} * 20.""",
            "the bytes of the entries.",
        ),
        whole(
            """With its conversion, what is the least number of products for which the
            merge path takes less time than CSR?""",
            first,
            f"Each saves {slow - middle}: {cheap} / {slow - middle}, rounded up.",
            "rounding down.",
        ),
        whole(
            "What is the least number for which sliced ELL is the best of all three?",
            second,
            f"""Its rival is the merge path, not CSR. It costs {dear - cheap} more, and
            saves {middle - fast} each time: {dear - cheap} / {middle - fast}, rounded
            up.""",
            "rounding down, or comparing it with CSR.",
        ),
        whole(
            f"""Conjugate gradients need {iterations} iterations. In each, the dot
            products and the sums of vectors take {rest} microseconds together. How many
            microseconds does the best of the three ways need for the whole solution,
            its conversion included?""",
            min(totals),
            f"""An iteration has one product, so a way takes its conversion and
            {iterations} * (its product + {rest}). The three take {listed(totals)}.""",
            "the right total for another way.",
        ),
    ]
    return Question([stem, Table(table)], parts)
