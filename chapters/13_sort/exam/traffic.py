"""The passes and the bytes of three sorts, on pairs whose keys use only some bits."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.question import Question, about, whole


def question(draw: Draw) -> Question:
    bits, value = draw.integer(18, 54), draw.pick(4, 8)
    millions, tile = draw.integer(20, 400, 20), draw.pick(1000, 2000, 4000)
    speed = draw.integer(500, 2000, 250)
    draw.require(bits % 8 > 0)
    passes, moved = divide_up(bits, 8), 2 * (8 + value)
    tiles = millions * 10**6 // tile
    merges, swept = (tiles - 1).bit_length(), 8 + passes * moved
    stem = f"""We sort {millions} million pairs. A key is an unsigned integer of 8
        bytes, which is known to be below 2^{bits}, and a value has {value} bytes. Keys
        and values lie in separate arrays, and every pass moves both. A radix sort has
        digits of 8 bits, and makes no pass that it does not need. Count the bytes that
        are read from and written to global memory, without the small tables."""
    parts = [
        whole(
            """In each pass of a radix sort, one kernel counts the digits of each tile,
            and another moves the pairs. How many bytes does the whole sort cost for
            each pair?""",
            passes * (8 + moved),
            f"""{bits} bits need {passes} passes. Each reads the key to count it, and
            then reads and writes the pair: {passes} * (8 + {moved}).""",
            "the number of passes, or the bytes of one.",
        ),
        whole(
            """How many does it cost with a look-back, as in Onesweep, where one kernel
            at the start counts the digits for all the passes?""",
            swept,
            f"Only one reading of the keys is extra: 8 + {passes} * {moved}.",
            "leaving out the reading at the start.",
        ),
        whole(
            f"""A merge sort first sorts tiles of {tile} pairs, in one pass, and then
            merges runs two by two. How many passes does it make in all?""",
            1 + merges,
            f"""Each pass of merging halves the {tiles} runs. That takes {merges}
            passes, since 2^{merges} is the first power of two that is enough.""",
            "one pass fewer.",
        ),
        about(
            f"""A card moves {speed} GB/s, and a GB is 10^9 bytes. At least how many
            milliseconds does any one pass that moves the pairs take?""",
            millions * moved / speed,
            f"It moves {millions} * {moved} MB, at {speed} MB in a millisecond.",
            "counting only the reading, or only the keys.",
        ),
    ]
    return Question([stem], parts)
