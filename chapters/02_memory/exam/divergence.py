"""Which tests split a warp, in a block of two dimensions."""

from exam.draw import Draw
from exam.machine import WARPS, divergent_warps
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    width = draw.pick(8, 16)
    rows, warps = 32 // width, draw.integer(5, 10)
    height = rows * warps
    top, left = draw.integer(rows + 1, height - 2), draw.integer(2, width - 2)
    band = draw.pick(rows // 2, rows, 2 * rows)
    reach = rows * draw.integer(2, warps - 2)
    code = Code(f"""
        __global__ void paint(int* a, int* b, int* c) {{
          int x = threadIdx.x, y = threadIdx.y, i = y * {width} + x;
          if (y < {top}) a[i] = 1;
          if (y / {band} % 2 == 0) b[i] = 1;
          bool in_corner = (x < {left}) & (y < {reach});
          if (in_corner) c[i] = 1;
        }}""")
    run = Trial(
        code,
        f"""paint<<<1, dim3({width}, {height})>>>(
            filled<int>(512), filled<int>(512), filled<int>(512));""",
    )
    block = [(x, y) for y in range(height) for x in range(width)]
    edge = "inside a warp" if top % rows else "between two warps"
    bands = "splits every warp" if band < rows else "changes only between warps"
    tests = [
        (3, [y < top for _, y in block], f"The edge before row {top} falls {edge}."),
        (
            4,
            [y // band % 2 == 0 for _, y in block],
            f"The test changes whenever y is a multiple of {band}, so it {bands}.",
        ),
        (
            6,
            [x < left and y < reach for x, y in block],
            f"""The test of x splits each of the {reach} / {rows} warps above row
            {reach}. In the others, all lanes fail.""",
        ),
    ]
    stem = f"One block of `dim3({width}, {height})` runs this kernel. {WARPS}"
    parts = [
        whole(
            "How many warps does the block have?",
            warps,
            f"{width} * {height} / 32. Each is {rows} whole rows.",
            "the number of threads.",
        )
    ]
    parts += [
        whole(
            f"How many warps diverge at the `if` on line {line}?",
            divergent_warps(outcomes),
            working,
            f"showing that a warp is {rows} rows, and which rows pass the test.",
            run.divergent(line),
        )
        for line, outcomes, working in tests
    ]
    return Question([stem, code], parts)
