"""A barrier protects the multiplier only in the block that overwrites it."""

import re

from exam.draw import Draw
from exam.markup import Code, Table, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Finding, Trial


def writer_in(race: Finding) -> list[int]:
    thread, block = re.findall(r"write by thread (\d+) of block (\d+)", race.text)[0]
    return [int(block), int(thread)]


def question(draw: Draw) -> Question:
    threads, blocks = draw.pick(64, 96, 128), draw.integer(5, 7)
    width = threads * blocks
    k = draw.integer(threads, width // 2 - 10)
    owner, end = k // threads, (k // threads + 1) * threads
    near, far = draw.integer(k + 1, end - 1), draw.integer(end, end + threads - 1)
    multiplier, *pivots = draw.sample(range(2, 10), 3)
    olds = draw.sample(range(10, 60), 2)
    row = {k: multiplier, near: olds[0], far: olds[1]}
    pivot_row = {k: 1, near: pivots[0], far: pivots[1]}
    update = "row[col] -= multiplier * pivot_row[col];"
    code = Code(f"""
        __global__ void clear(double* row, const double* pivot_row, int k) {{
          int col = blockIdx.x * blockDim.x + threadIdx.x;
          double multiplier = row[k];
          __syncthreads();
          {update}
        }}""")

    def array(known: dict[int, int]) -> str:
        return f"array_of<double>({{{listed(known.get(x, 1) for x in range(width))}}})"

    arrays = f"double *row = {array(row)}, *pivots = {array(pivot_row)};"
    racing = f"{arrays} clear<<<{blocks}, {threads}>>>(row, pivots, {k});"
    # A launch for each block puts them in the order that the question supposes.
    in_turn = Trial(
        code.edited("int k)", "int k, int block)").edited("blockIdx.x", "block"),
        f"""{arrays} for (int b = 0; b < {blocks}; ++b)
            clear<<<1, {threads}>>>(row, pivots, {k}, (b + {owner}) % {blocks});
        show(row, {width});""",
    )
    striding = Trial(
        code.edited(update, f"for (; col < {width}; col += blockDim.x) {update}"),
        f"{arrays} clear<<<1, {threads}>>>(row, pivots, {k});",
    )
    right = "Launch one block, which strides along the row after the barrier."
    stem = f"""This kernel clears column k = {k} in one row of a Gauss-Jordan array. The
        row has {width} elements, and the launch has {blocks} blocks of {threads}
        threads. The pivot row has been divided already. Here are three columns."""
    table = Table(
        [
            ["Column", *row],
            ["`pivot_row`", *pivot_row.values()],
            ["`row`", *row.values()],
        ]
    )
    parts = [
        wholes(
            "The kernel has a race. Which thread makes the store that is part of it?",
            {"block": owner, "thread": k % threads},
            f"""All threads read `row[{k}]`, and the one with `col` = {owner} *
            {threads} + {k % threads} makes it 0.""",
            f"column {k}.",
            Trial(code, racing, faulty=True).finding("checker: race").then(writer_in),
        ),
        whole(
            "How many threads are at risk of reading the wrong multiplier?",
            width - threads,
            f"The barrier protects only the {threads} threads of block {owner}.",
            "seeing that one block is safe.",
            in_turn.shown().then(
                lambda xs: sum(x == row.get(i, 1) for i, x in enumerate(xs))
            ),
        ),
        wholes(
            """Suppose that the block of that store ends before any other block starts.
            What does `row` hold in the end?""",
            {
                f"`row[{near}]`": olds[0] - multiplier * pivots[0],
                f"`row[{far}]`": olds[1],
            },
            f"""Column {near} is in the same block, and gets {olds[0]} - {multiplier} *
            {pivots[0]}. Column {far} is in the next, whose multiplier is 0.""",
            "placing the column in the right block.",
            in_turn.at(near, far),
        ),
        choice(
            "Which change removes the race?",
            right,
            [
                f"Add a second `__syncthreads()` after line {code.line(update)}.",
                "Do the subtraction with `atomicAdd`.",
                "Launch blocks of 32 threads, so that each of them is a single warp.",
            ],
            "All reads must come before the store, and a barrier joins only one block.",
            striding.clean(right),
        ),
    ]
    return Question([stem, table, code], parts)
