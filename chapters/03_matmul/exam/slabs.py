"""The sizes that follow from a tiling which is not square."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.question import Question, about, whole, wholes


def question(draw: Draw) -> Question:
    height, width = draw.sample([16, 32, 64, 128], 2)
    depth = draw.pick(8, 16, 32)
    m, n, k = draw.integers(3, 130, 500)
    draw.require(m % height > 0 and n % width > 0 and k % depth > 0)
    down, across = divide_up(m, height), divide_up(n, width)
    floats, terms = depth * (height + width), height * width * depth
    stem = f"""A has {m} rows and {k} columns, and B has {k} rows and {n} columns. In a
        tiled product C = AB, each block computes a tile of {height} rows and {width}
        columns. In each round it copies one slab of A and one of B into shared memory,
        which cover {depth} values of k. It keeps only one pair of slabs. The elements
        are floats of 4 bytes."""
    parts = [
        wholes(
            "How many blocks are in the grid, and how many rounds does each make?",
            {"blocks": down * across, "rounds": divide_up(k, depth)},
            f"""Rounding up, C has {m} / {height} = {down} tiles down and {n} / {width}
            = {across} across, and there are {k} / {depth} rounds.""",
            "the right divisions, rounded down.",
        ),
        whole(
            "How many bytes of shared memory does a block need, without padding?",
            4 * floats,
            f"The slabs are {height} * {depth} and {depth} * {width}: {floats} floats.",
            "the number of floats.",
        ),
        about(
            """In a round far from the edges, how many operations does a block do for
            each byte that it loads from global memory? A multiply-add is two.""",
            2 * terms / (4 * floats),
            f"""2 * {height} * {width} * {depth} = {2 * terms} operations, for
            {4 * floats} bytes.""",
            "the operations of a round.",
        ),
    ]
    return Question([stem], parts)
