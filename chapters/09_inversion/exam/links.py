"""What panels save in traffic, and when the chain of launches takes over."""

from exam.draw import Draw
from exam.question import Question, choice, whole


def question(draw: Draw) -> Question:
    launches_matter = draw.pick(True, False)
    n, width = draw.integer(2000, 8000, 1000), draw.pick(20, 25, 40, 50, 100)
    speed, launch = draw.pick(400, 500, 800, 1000, 2000), draw.integer(3, 8)
    draw.require(16 * n**3 % (speed * 10**6 * width) == 0)
    unblocked = 16 * n**3 // (speed * 10**6)
    updates, chain = unblocked // width, 2 * n * launch // 1000
    draw.require(chain > 1.5 * updates if launches_matter else updates > 1.5 * chain)
    changes = [
        "Making the panels twice as wide.",
        f"Fusing a column's two kernels into one of {launch} microseconds.",
    ]
    stem = f"""A matrix of doubles (8 bytes each) of order {n} is inverted in place. A
        pass reads and writes the whole matrix, at {speed} GB/s (a GB is 10^9 bytes).
        The blocked method has panels of {width} columns. For each column it launches
        two small kernels, one after the other, which take {launch} microseconds each,
        however wide the panel. For each panel it makes one update, which takes as long
        as a pass. Nothing overlaps, and nothing else takes time."""
    parts = [
        whole(
            """Without panels, every column needs a pass. How many milliseconds do those
            passes take in all?""",
            unblocked,
            f"{n} passes of 16 * {n}^2 bytes, at {speed} * 10^6 bytes a millisecond.",
            "half of this, from counting only the reading.",
        ),
        whole(
            "How many milliseconds do the blocked method's updates take in all?",
            updates,
            f"There are only {n} / {width} = {n // width} passes now.",
            "the number of updates.",
        ),
        whole(
            """How many milliseconds would the blocked method still take on a card with
            unlimited bandwidth, and the same time for a small kernel?""",
            chain,
            f"The critical path remains: {n} * 2 * {launch} microseconds.",
            "one launch for each column.",
        ),
        choice(
            """On the original card, which change to the blocked method saves the most
            time, and still gives the inverse?""",
            changes[launches_matter],
            [
                changes[not launches_matter],
                "Launching the kernels of all a panel's columns side by side.",
            ],
            f"""Wider panels save half of {updates} ms, and fusion half of {chain} ms.
            Columns cannot run side by side, since each needs the one before.""",
        ),
    ]
    return Question([stem], parts)
