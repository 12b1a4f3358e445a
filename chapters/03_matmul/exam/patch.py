"""A register tile: who owns it, and what it saves on the load path."""

from exam.draw import Draw
from exam.question import Question, about, whole, wholes


def question(draw: Draw) -> Question:
    high, wide = draw.pick((2, 4), (4, 2), (4, 4), (2, 8), (8, 2), (4, 8), (8, 4))
    height, width = draw.pick(32, 64, 128), draw.pick(64, 128)
    down, across = height // high, width // wide
    draw.require(64 <= down * across <= 512)
    row, col = draw.integer(2, down - 1), draw.integer(1, across - 1)
    draw.require(row * high != col * wide)
    thread, loads, sums = row * across + col, high + wide, high * wide
    stem = f"""A block computes a tile of C with {height} rows and {width} columns. Each
        thread keeps a patch of {high} rows and {wide} columns in registers, and adds
        one outer product to it for each k. The patches are numbered row by row, and
        thread t has patch t."""
    parts = [
        wholes(
            f"Where in the tile does the patch of thread {thread} begin?",
            {"row": row * high, "column": col * wide},
            f"""There are {width} / {wide} = {across} patches to a row, and {thread} =
            {row} * {across} + {col}. Multiply by the patch's sizes.""",
            f"patch row {row}, or patch column {col}.",
        ),
        whole(
            "How many floats does a thread read from the slabs for one k?",
            loads,
            f"{high} from a column of A's slab, and {wide} from a row of B's.",
            "one of the two.",
        ),
        about(
            """The threads read the slabs one float at a time, and each read by a warp
            takes one pass. In a cycle, an SM can make one pass, and start four
            multiply-adds of a warp. What percentage of the peak can this kernel reach
            at most?""",
            100 * sums / (4 * loads),
            f"""{loads} passes take {loads} cycles, with room for {4 * loads}
            multiply-adds, but they feed only {sums}.""",
            f"{sums} multiply-adds for {loads} passes.",
        ),
    ]
    return Question([stem], parts)
