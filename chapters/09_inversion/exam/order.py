"""Bids for a pivot among the free rows, and where the inverse lies without swaps."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial

N = 9


def question(draw: Draw) -> Question:
    k, row_of = draw.integer(4, 5), draw.sample(range(N), N)
    col_of = [row_of.index(row) if row in row_of[:k] else -1 for row in range(N)]
    first, second = sorted(row_of[k : k + 2])
    most = draw.integer(12, 40)
    column = [draw.pick(1, -1) * x for x in draw.sample(range(1, most), N)]
    sign = draw.pick(1, -1)
    column[first], column[second] = sign * most, -sign * most
    column[row_of[draw.integer(0, k - 1)]] = most + draw.integer(1, 9)
    i, j = draw.integer(0, k - 1), draw.pick(*row_of[:k])
    draw.require(i != j and first != k and row_of[i] != col_of[j])
    draw.require(row_of[i] not in (i, j, col_of[i]) and col_of[j] not in (j, row_of[j]))
    code = Code("""
        __global__ void search(const int* column, const int* col_of, int* best) {
          int row = threadIdx.x;
          if (col_of[row] == -1) atomicMax(best, 10 * abs(column[row]) + (9 - row));
        }""")
    run = Trial(
        code,
        f"""int* best = filled<int>(1);
        search<<<1, {N}>>>(
            array_of({{{listed(column)}}}), array_of({{{listed(col_of)}}}), best);
        show(best, 1);""",
    )
    stem = f"""A matrix of order {N} is being inverted in place with implicit pivoting,
        so no rows are swapped. `col_of[r]` is the column whose pivot was in row r, or
        -1. The next column to be cleared holds the whole numbers in `column`. One block
        of {N} threads searches it, and `*best` starts as 0."""
    parts = [
        whole(
            "What is `*best` in the end?",
            10 * most + 9 - first,
            f"""Only free rows bid. Rows {first} and {second} have the magnitude {most},
            and bid {10 * most + 9 - first} and {10 * most + 9 - second}.""",
            "the bid of the other of those rows.",
            run.at(0),
        ),
        wholes(
            """The winner holds the next pivot. Which entry of `col_of` is then set, and
            to what?""",
            {"index": first, "value": k},
            f"""The bid's last digit names row 9 - {9 - first}. Columns 0 to {k - 1}
            have their pivots, so this is column {k}.""",
            "the right two numbers, exchanged.",
            run.shown().then(lambda best: [9 - best[0] % 10, None]),
        ),
        wholes(
            f"""In the end, row i of the inverse lies in the row that held the pivot of
            column i. Column j of the inverse lies in the column whose pivot was in row
            j. Where in the array is row {i}, column {j} of the inverse?""",
            {"row": row_of[i], "column": col_of[j]},
            f"""`col_of` has the value {i} at index {row_of[i]}, and `col_of[{j}]` is
            {col_of[j]}.""",
            "the right two numbers, exchanged.",
        ),
    ]
    return Question(
        [stem, Array("`col_of`", col_of), Array("`column`", column), code], parts
    )
