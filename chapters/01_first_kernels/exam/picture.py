"""A grid of two dimensions, on a picture with a pitch."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    width, height = draw.pick((8, 4), (16, 4), (8, 2), (16, 8))
    rows, cols = draw.integer(9, 29), draw.integer(35, 70)
    pitch = divide_up(cols + 1, 10) * 10
    across, down = divide_up(cols, width), divide_up(rows, height)
    row, col = draw.integer(height, rows - 1), draw.integer(width, cols - 1)
    draw.require(rows % height > 0 and cols % width > 0 and across != down)
    place, owner = row * pitch + col, row // height * across + col // width
    threads = across * down * width * height
    code = Code("""
        __global__ void mark(int* image, int rows, int cols, int pitch) {
          int col = blockIdx.x * blockDim.x + threadIdx.x;
          int row = blockIdx.y * blockDim.y + threadIdx.y;
          if (row >= rows || col >= cols) return;
          image[row * pitch + col] = blockIdx.y * gridDim.x + blockIdx.x;
        }""")
    run = Trial(
        code,
        f"""int* image = filled<int>({rows * pitch});
        mark<<<dim3({across}, {down}), dim3({width}, {height})>>>(
            image, {rows}, {cols}, {pitch});
        show(image + {place}, 1);""",
    )
    stem = f"""A picture has {rows} rows and {cols} columns, and a pitch of {pitch}.
        This kernel is launched with blocks of `dim3({width}, {height})`, and the
        smallest grid that covers the picture."""
    parts = [
        wholes(
            "What is that grid?",
            {"`gridDim.x`": across, "`gridDim.y`": down},
            f"""x runs along a row. Rounded up, {cols} / {width} is {across} and {rows}
            / {height} is {down}.""",
            "the right division, rounded down; or the two answers exchanged.",
        ),
        whole(
            f"How many threads return on line {code.line('return')}?",
            threads - rows * cols,
            f"""There are {across * down} blocks of {width * height}, or {threads}
            threads, and {rows} * {cols} = {rows * cols} of them have a pixel.""",
            f"the {threads} threads.",
        ),
        whole(
            f"What does the kernel store in `image[{place}]`?",
            owner,
            f"""{place} = {row} * {pitch} + {col}, which is row {row} and column {col}.
            That lies in block (x, y) = ({col // width}, {row // height}), which stores
            {row // height} * {across} + {col // width}.""",
            "the right row and column.",
            run.shown(),
        ),
    ]
    return Question([stem, code], parts)
