"""A grid-stride loop whose stride is wrong."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    small, large = draw.integer(2, 4), draw.integer(5, 8)
    blocks, threads, word = draw.pick(
        (small, large, "blockDim.x"), (large, small, "gridDim.x")
    )
    grid, stride = blocks * threads, large * large
    rest = draw.integer(3, grid - 1)
    n, me = 2 * stride + rest, draw.integer(threads, grid - 1)
    code = Code(f"""
        __global__ void fill(int* out, int n) {{
          int me = blockIdx.x * blockDim.x + threadIdx.x;
          for (int i = me; i < n; i += {word} * {word}) out[i] = blockIdx.x;
        }}""")
    run = Trial(
        code,
        f"""int* out = filled<int>({n}, -1);
        fill<<<{blocks}, {threads}>>>(out, {n});
        show(out, {n});""",
    )
    stem = f"""This was meant to be a grid-stride loop, but its stride is wrong. It is
        launched as `fill<<<{blocks}, {threads}>>>(out, {n})`."""
    parts = [
        whole(
            f"What does it store in `out[{stride + me}]`?",
            me // threads,
            f"""The stride is {large} * {large} = {stride}, so this is the second trip
            of thread {me} of the grid, which is in block {me} / {threads}, rounded
            down.""",
            f"finding thread {me}.",
            run.at(stride + me),
        ),
        whole(
            f"How many of the {n} elements does no thread write?",
            2 * (stride - grid),
            f"""The {grid} threads write 0 to {grid - 1}, {stride} to
            {stride + grid - 1}, and {2 * stride} to {n - 1}. That leaves two gaps of
            {stride - grid}.""",
            "the size of one gap.",
            run.shown().then(lambda out: out.count(-1)),
        ),
        whole(
            "Which stride would write every element exactly once in this launch?",
            grid,
            f"The number of threads in the grid, {blocks} * {threads}.",
            "`gridDim.x * blockDim.x`, with no value or a wrong one.",
        ),
        whole(
            "With that stride, how many trips does the busiest thread make?",
            divide_up(n, grid),
            f"Thread 0 makes the most: {n} / {grid}, rounded up.",
            "rounding down.",
        ),
    ]
    return Question([stem, code], parts)
