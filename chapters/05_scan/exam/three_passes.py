"""Scan the parts, scan their totals, and add; and the usual slip by one tile."""

from itertools import accumulate

from exam.draw import Draw
from exam.markup import Array, listed
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    values, tile = draw.integers(16, 1, 9), 4
    totals = [sum(values[i : i + tile]) for i in range(0, 16, tile)]
    running, sums = list(accumulate(totals)), list(accumulate(values))
    place, other = draw.pick(9, 10, 13, 14), draw.pick(4, 5, 6)
    block, millions = place // tile, draw.integer(100, 900, 100)
    bandwidth, within = draw.pick(400, 600, 1200, 2000), sum(values[tile : other + 1])
    stem = """An inclusive scan of these values takes three passes, with a block for
        each tile of 4. The first pass sums each tile. The second makes `running`, the
        inclusive scan of those totals. In the third, each block scans its tile, and
        adds the total of all earlier tiles."""
    parts = [
        wholes(
            f"""The block that has place {place} adds one element of `running`. What is
            that element's index, and what does the block store at place {place}?""",
            {"index": block - 1, "stored": sums[place]},
            f"""The totals are {listed(totals)}, so `running` is {listed(running)}.
            Block {block} adds `running[{block - 1}]` to its own
            {sums[place] - running[block - 1]}.""",
            "the right `running`.",
        ),
        whole(
            f"""By mistake, block b adds `running[b]`. What is then stored at place
            {other}?""",
            running[1] + within,
            f"{running[1]} + {within}, which has the block's own total too.",
            f"{running[1]} or {within}.",
        ),
        whole(
            f"""The same passes scan {millions} million floats of 4 bytes, in large
            tiles, so that the totals cost nothing. DRAM moves {bandwidth} GB/s (10^9
            bytes a second). What is their least time, in microseconds?""",
            12_000 * millions // bandwidth,
            f"""The values are read twice and the sums written once: 12 bytes each, or
            {12 * millions} MB.""",
            "12 bytes for each element, or a right time for 8 or 16.",
        ),
    ]
    return Question([stem, Array("values", values)], parts)
