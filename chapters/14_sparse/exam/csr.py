"""Reads the arrays of CSR, and a kernel that scatters where the product gathers."""

from itertools import accumulate

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    lengths = draw.sample([0, 1, 2, 2, 3, 3], 6)
    empty, starts = lengths.index(0), [0, *accumulate(lengths)]
    rows = [row for row in range(6) for _ in range(lengths[row])]
    columns = [c for n in lengths for c in sorted(draw.sample(range(6), n))]
    values, x = draw.integers(11, 2, 9), draw.sample(range(1, 10), 6)
    row, col = draw.sample(range(6), 2)
    draw.require(0 < empty < 5 and lengths[row] == 3 and columns.count(col) == 3)
    gathered = [(values[i], x[columns[i]]) for i in range(11) if rows[i] == row]
    into = [i for i in range(11) if columns[i] == col]
    scattered = [(values[i], x[rows[i]]) for i in into]
    add = "atomicAdd(&z[columns[i]], values[i] * x[row]);"
    code = Code(f"""
        __global__ void spread(const int* starts, const int* columns,
                               const int* values, const int* x, int* z) {{
          int row = threadIdx.x;
          for (int i = starts[row]; i < starts[row + 1]; ++i)
            {add}
        }}""")
    arrays = {"starts": starts, "columns": columns, "values": values, "x": x}
    inputs = listed(f"array_of({{{listed(one)}}})" for one in arrays.values())
    host = f"int* z = filled<int>(6); spread<<<1, 6>>>({inputs}, z); show(z, 6);"

    def terms(pairs: list[tuple[int, int]]) -> str:
        return listed((f"{a} * {b}" for a, b in pairs), " + ")

    racing = "Terms could be lost, because several rows have entries in a column."
    stem = """The first three arrays hold a matrix A of 6 rows and 6 columns in CSR. Six
        threads run the kernel, and `z` starts as zeros."""
    parts = [
        whole(
            f"In which row of A is the entry `values[{starts[empty]}]`?",
            empty + 1,
            f"""Rows {empty} and {empty + 1} both start at {starts[empty]}, but row
            {empty} also ends there, and is empty.""",
            "the empty row.",
            Trial(code.edited(add, f"if (i == {starts[empty]}) z[0] = row;"), host).at(
                0
            ),
        ),
        whole(
            f"What is element {row} of the ordinary product Ax?",
            sum(a * b for a, b in gathered),
            f"""Row {row} has the entries {starts[row]} to {starts[row] + 2}. Each is
            multiplied by the element of `x` for its column: {terms(gathered)}.""",
            "the right three entries.",
            Trial(code.edited(add, "z[row] += values[i] * x[columns[i]];"), host).at(
                row
            ),
        ),
        whole(
            f"What does the kernel leave in `z[{col}]`?",
            sum(a * b for a, b in scattered),
            f"""Column {col} has entries in the rows {listed(rows[i] for i in into)}:
            {terms(scattered)}. The kernel multiplies by the transpose of A.""",
            "the right three entries.",
            Trial(code, host).at(col),
        ),
        choice(
            "What if line 5 used a plain `+=` in place of `atomicAdd`?",
            racing,
            [
                "Terms could be lost, because one row has entries in several columns.",
                "Nothing would change, because each row has a thread of its own.",
                "Nothing would change, because integers can be added in any order.",
            ],
            f"Three different threads would load, add to and store `z[{col}]`.",
            Trial(
                code.edited(add, "z[columns[i]] += values[i] * x[row];"),
                host,
                faulty=True,
            )
            .racing_lines()
            .then(lambda lines: racing if lines == [5, 5] else None),
        ),
    ]
    cells = [Array(f"`{name}`", one) for name, one in arrays.items()]
    return Question([stem, *cells, code], parts)
