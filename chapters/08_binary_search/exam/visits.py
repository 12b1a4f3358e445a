"""Which probes of a large search go to DRAM, and what would spare them."""

from exam.draw import Draw
from exam.question import Question, choice, whole


def question(draw: Draw) -> Question:
    power, cached = draw.integer(24, 30), draw.integer(14, 18)
    size, fetch = draw.pick(4, 8), draw.pick(32, 64, 128)
    top, together = draw.integer(9, 12), (fetch // size).bit_length() - 1
    mebibytes, single = 2**cached * 128 // 2**20, power - cached - together
    draw.require(single >= 2)
    whole_size = 2**power * size // 2**20
    stem = f"""Many threads each search 2^{power} sorted keys of {size} bytes for a
        random query, with {power} probes. The first probes of all the searches are the
        first level, the second probes the second, and so on. L2 has {mebibytes} MiB for
        keys, and keeps as many of the first levels as fit. Each key of those takes a
        whole line, of 128 bytes. Any other probe visits DRAM, and fetches {fetch}
        aligned bytes. But once all the keys in doubt lie in one such fetch, the
        remaining probes need only one visit together."""
    parts = [
        whole(
            "How many levels stay in L2?",
            cached,
            f"""It has 2^{cached} lines, and the first {cached} levels have
            2^{cached} - 1 keys in all.""",
            "the number of lines, or an answer that is off by one.",
        ),
        whole(
            "How many visits to DRAM does a search make?",
            single + 1,
            f"""Of the {power - cached} later probes, the last {together} fall among the
            {fetch // size} keys of one fetch. That makes {single} + 1.""",
            "an answer that is off by one.",
        ),
        whole(
            """The queries are to be partitioned by equal ranges of the keys. How many
            ranges are needed at least, if all the keys of one range, side by side, are
            to fill at most half of that room in L2?""",
            2 * whole_size // mebibytes,
            f"The keys take {whole_size} MiB, and a range may take {mebibytes // 2}.",
            "the size of all the keys.",
        ),
        choice(
            "Which change to the original search saves the most visits to DRAM?",
            draw.pick(
                f"Search a tree whose nodes have {fetch // size} keys.",
                "Arrange for queries that run together to lie close together.",
            ),
            [
                f"Keep the first {top} levels in shared memory.",
                "Write the loop without branches.",
                "Use blocks of twice as many threads.",
            ],
            f"""The late probes are the ones that go to DRAM. The first {top} levels are
            in L2 already, and neither the branches nor the size of a block change which
            keys are read.""",
        ),
    ]
    return Question([stem], parts)
