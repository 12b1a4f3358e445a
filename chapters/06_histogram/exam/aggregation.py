"""Chunks of 16 bytes in an unaligned array with runs, and the additions they save."""

from exam.draw import Draw
from exam.markup import listed
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    past, runs = draw.integer(1, 15), draw.integers(3, 20, 60)
    data = [letter for letter, run in zip("abc", runs, strict=True) for _ in range(run)]
    head = 16 - past
    chunks, tail = divmod(len(data) - head, 16)
    starts = range(head, head + 16 * chunks, 16)
    alike = [start for start in starts if len(set(data[start : start + 16])) == 1]
    draw.require(tail > 0 and len(alike) == chunks - 2 >= 2)
    stem = f"""An array of {len(data)} bytes holds {runs[0]} letters a, then {runs[1]}
        letters b, and then {runs[2]} letters c. Its address is {past} more than a
        multiple of 16. A kernel loads it in aligned chunks of 16 bytes. If a chunk's
        bytes are all equal, it makes one atomic addition for the chunk. Every other
        byte, those of the head before the chunks and the tail after them too, gets an
        addition of its own."""
    parts = [
        wholes(
            "How many bytes are in the head, and how many whole chunks follow it?",
            {"head": head, "chunks": chunks},
            f"""16 - {past} bytes reach the next multiple, and the other
            {len(data) - head} are {chunks} * 16 + {tail}.""",
            f"for the head, {past}; for the chunks, a count that is off by one.",
        ),
        whole(
            "In how many chunks are all the bytes equal?",
            len(alike),
            f"""The letter changes at the indices {runs[0]} and {runs[0] + runs[1]},
            each inside a chunk. That leaves those that begin at {listed(alike)}.""",
            "the indices at which the chunks begin.",
        ),
        whole(
            "How many atomic additions does the kernel make for these bytes?",
            len(data) - 15 * len(alike),
            f"""{head} for the head, {len(alike)} for the equal chunks, 2 * 16 for the
            mixed ones, and {tail} for the tail.""",
            "leaving out the head or the tail.",
        ),
    ]
    return Question([stem], parts)
