"""A kernel in Triton with the wrong padding, and a store that has no mask."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    rows, cols = draw.integer(20, 90, 10), draw.integer(150, 1950, 50)
    room = 1 << (cols - 1).bit_length()
    extreme, sign = draw.pick(("max", -1), ("min", 1))
    near, value, far = (sign * x for x in sorted(draw.sample(range(2, 40), 3)))
    which = {"max": "largest", "min": "smallest"}[extreme]
    code = Code(f"""
        @triton.jit
        def shift_rows(x, y, cols, room: tl.constexpr):
            start = tl.program_id(0) * cols
            col = tl.arange(0, room)
            row = tl.load(x + start + col, mask=col < cols, other=0.0)
            tl.store(y + start + col, row - tl.{extreme}(row))""")
    stem = f"""This kernel in Triton should subtract from each float of `x` the {which}
        in its row. `x` and `y` are contiguous, with {rows} rows and {cols} columns, and
        the grid has a block for each row. `room` is the least value that holds a row
        and that Triton allows. The kernel has two faults."""
    parts = [
        whole(
            "What is `room`?",
            room,
            f"The length of an array must be a power of two, and at least {cols}.",
            "saying that it is a power of two.",
        ),
        whole(
            "What is the largest i for which it stores to `y[i]`, in bounds or not?",
            (rows - 1) * cols + room - 1,
            f"""The store has no mask, so the last block goes on to {rows - 1} * {cols}
            + {room - 1}. The last element of `y` is at {rows * cols - 1}.""",
            "the start of the last block, or a slip by one.",
        ),
        wholes(
            f"""The store gets a mask too. In one row, the smallest value is
            {min(near, far)} and the largest is {max(near, far)}. What should become of
            the value {value} there, and what does the kernel make of it?""",
            {"should be": value - near, "is": value},
            f"""The row's {which} value is {near}. But the padding of 0 takes part in
            `tl.{extreme}`, and wins. It should be {"minus " * (sign < 0)}infinity.""",
            "for the second, seeing that the padding takes part.",
        ),
        whole(
            f"""PyTorch would use two kernels: one finds each row's {which} value, and
            one subtracts it. How many bytes would they read and write together? A float
            has 4 bytes. Do not count the short list that passes between them.""",
            12 * rows * cols,
            f"""The first reads `x`, and the second reads it again and writes `y`: 12 *
            {rows} * {cols}. One fused kernel needs 8 bytes for a float.""",
            "12 bytes for each float.",
        ),
    ]
    return Question([stem, code], parts)
