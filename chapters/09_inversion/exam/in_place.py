"""One column of elimination in place, run backwards."""

from exam.draw import Draw
from exam.markup import Code, Table, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial

N = 5


def cleared(a: list[list[int]], k: int) -> list[list[float]]:
    divided = [(1 if col == k else a[k][col]) / a[k][k] for col in range(N)]
    result = [
        [(0 if col == k else row[col]) - row[k] * divided[col] for col in range(N)]
        for row in a
    ]
    result[k] = divided
    return result


def question(draw: Draw) -> Question:
    k, pivot = draw.pick(1, 2), draw.pick(2, 4, -2, -4)
    a = [[draw.pick(1, -1) * x for x in draw.sample(range(1, 10), N)] for _ in range(N)]
    a[k][k] = pivot
    sizes = [abs(line[k]) for line in a]
    best = max(range(k, N), key=lambda row: sizes[row])
    draw.require(len(set(sizes)) == N and max(sizes[:k]) > sizes[best])
    row, col = draw.sample([x for x in range(N) if x != k], 2)
    after = cleared(a, k)
    code = Code(f"""
        __global__ void clear(double* a, int k) {{
          int row = threadIdx.y, col = threadIdx.x;
          double pivot = a[{N} * k + k], multiplier = a[{N} * row + k];
          double divided = (col == k ? 1 : a[{N} * k + col]) / pivot;
          double old = col == k ? 0 : a[{N} * row + col];
          __syncthreads();
          a[{N} * row + col] = row == k ? divided : old - multiplier * divided;
        }}""")
    # The step is its own inverse, so a run on the printed array gives the earlier one.
    run = Trial(
        code,
        f"""double* a = array_of<double>({{{listed(x for xs in after for x in xs)}}});
        clear<<<1, dim3({N}, {N})>>>(a, {k});
        show(a, {N * N});""",
    )
    stem = f"""One block of `dim3({N}, {N})` has just run this kernel with k = {k}, as
        part of an inversion in place with no swaps. The rows before row {k} have held
        their pivots. The table shows the array **after** the launch."""
    table = Table(
        [["Column", *range(N)]]
        + [[f"Row {i}", *(f"{x:g}" for x in line)] for i, line in enumerate(after)]
    )
    parts = [
        wholes(
            f"What were the pivot, and the multiplier of row {row}?",
            {"pivot": pivot, "multiplier": a[row][k]},
            f"""The pivot's place now holds 1 / pivot. The multiplier's holds 0 -
            multiplier / pivot, which is {after[row][k]:g}.""",
            "the multiplier with the wrong sign.",
            run.at(N * k + k, N * row + k),
        ),
        whole(
            f"What stood in row {row}, column {col} before the launch?",
            a[row][col],
            f"""Add back the multiplier times the divided pivot row:
            {after[row][col]:g} + ({a[row][k]}) * ({after[k][col]:g}).""",
            "the right formula, with a wrong sign.",
            run.at(N * row + col),
        ),
        whole(
            f"In which row would partial pivoting have found the pivot of column {k}?",
            best,
            f"""The column held {listed(line[k] for line in a)}. We want the largest
            magnitude, but only from row {k} down.""",
            "the right column of values.",
            run.shown().then(
                lambda xs: max(range(k, N), key=lambda i: abs(xs[N * i + k]))
            ),
        ),
    ]
    return Question([stem, code, table], parts)
