"""The timeline of a pipeline whose ring has too few slots, or enough."""

from exam.draw import Draw
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    up, kernel, down = draw.sample(range(3, 13), 3)
    chunks = draw.integer(8, 20, 2)
    trip, longest = up + kernel + down, max(up, kernel, down)
    draw.require(trip > 2 * longest)  # or two slots would be enough
    stem = f"""A list goes through the card in {chunks} chunks, numbered from 0. A chunk
        takes {up} ms to upload, {kernel} ms to compute and {down} ms to download. Each
        of these stages has a stream and handles one chunk at a time, and the stages do
        not slow each other. The chunks take turns in the slots of a ring, and a chunk
        needs its slot from the start of its upload to the end of its download. Every
        job starts as soon as it safely can, the first at time 0."""
    parts = [
        whole(
            "How many milliseconds does the list take if the ring has one slot?",
            chunks * trip,
            f"""Each upload waits for the download before it, so nothing overlaps:
            {chunks} * {trip}.""",
            f"the {trip} ms of one chunk.",
        ),
        whole(
            "How many does it take with three slots?",
            trip + (chunks - 1) * longest,
            f"""Three slots keep the longest stage busy, for {chunks} * {longest} ms.
            Filling and draining add the other two stages once, {trip - longest} ms.""",
            f"{chunks * longest}, without the filling and draining.",
        ),
        wholes(
            "With two slots, at what times do the uploads of chunks 2 and 3 start?",
            {"chunk 2": trip, "chunk 3": trip + longest},
            f"""They wait for the downloads of chunks 0 and 1. Chunk 0 is down at
            {trip} ms, and chunk 1 leaves the longest stage {longest} ms behind it.""",
            "naming the download that the upload waits for.",
        ),
        whole(
            "How many milliseconds does the list take with two slots?",
            chunks // 2 * trip + longest,
            f"""The pattern repeats every {trip} ms, for two chunks, and the second ends
            {longest} ms after the first: {chunks // 2} * {trip} + {longest}.""",
            f"{chunks // 2 * trip}, at which the last chunk but one is down.",
        ),
    ]
    return Question([stem], parts)
