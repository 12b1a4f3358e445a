"""A tiled kernel with only one of its two barriers."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, choice, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    side, first_is_missing = draw.pick(8, 16, 32), draw.pick(True, False)
    x, y, k = draw.sample(range(side), 3)
    barrier = "__syncthreads();"
    top, bottom = ("", barrier) if first_is_missing else (barrier, "")
    cell, used = draw.pick(("[y][x]", "[k][x]"), ("[x][y]", "[x][k]"))
    store = f"slab{cell} = b[(first + y) * {side} + x];"
    use = f"sum += a[y * K + first + k] * slab{used};"
    code = Code(f"""
        __global__ void product(const float* a, const float* b, float* c, int K) {{
          __shared__ float slab[{side}][{side}];
          int x = threadIdx.x, y = threadIdx.y;
          float sum = 0;
          for (int first = 0; first < K; first += {side}) {{
            {store}
            {top}
            for (int k = 0; k < {side}; ++k) {{
              {use}
            }}
            {bottom}
          }}
          c[y * {side} + x] = sum;
        }}""")
    matrix = f"filled<float>({2 * side * side}, 1, 1)"
    host = f"""product<<<1, dim3({side}, {side})>>>(
        {matrix}, {matrix}, {matrix}, {2 * side});"""
    writes, reads = code.line(store), code.line(use)
    faults = [
        "A thread reads a value of the slab before it has been stored for this round.",
        "A thread reads a value of the slab that already belongs to the next round.",
    ]
    fault, other = faults if first_is_missing else faults[::-1]
    stem = f"""One block of `dim3({side}, {side})` runs this kernel, with K =
        {2 * side}. It has a race."""
    parts = [
        wholes(
            "On which lines are the two accesses that race?",
            {"the write": writes, "the read": reads},
            "Threads read elements of `slab` that others write.",
            "the right two lines, exchanged.",
            Trial(code, host, faulty=True).racing_lines(),
        ),
        wholes(
            f"""Which thread stores the element of `slab` that thread (x, y) =
            ({x}, {y}) reads when k = {k}?""",
            {"x": x, "y": k},
            f"""It reads `slab{used}`, and a thread stores `slab{cell}`. So the writer
            has the same x, and its y is k.""",
            "the right two numbers, exchanged.",
        ),
        choice(
            "What can go wrong?",
            fault,
            [other, "Two threads add to the same `sum`, and one term is lost."],
            "No barrier stands between the store and the reads of the same round."
            if first_is_missing
            else "No barrier stands between the reads and the next round's store.",
        ),
    ]
    return Question([stem, code], parts)
