"""The bytes that an element costs in DRAM, by the direction and the pattern."""

from exam.draw import Draw
from exam.question import Question, whole


def question(draw: Draw) -> Question:
    piece, size, index = draw.pick(32, 64), draw.pick(2, 4, 8), draw.pick(4, 8)
    stride, power = draw.pick(2, 4, 8), draw.integer(27, 30)
    draw.require(stride * size < piece)
    parcel = index + size
    stem = f"""A card reads and writes DRAM only in aligned pieces of {piece} bytes. To
        change part of a piece, it must first read the piece. An array has 2^{power}
        elements of {size} bytes, and a list names each of them once, with indices of
        {index} bytes. L2 is so much smaller than the array that a piece is gone before
        it is wanted again, unless those accesses come close together."""
    task = """In each case, give the bytes that move to or from DRAM **for one entry of
        the list**. Count every array that is read or written."""
    parts = [
        whole(
            "A gather from the array, with the list in random order.",
            index + piece + size,
            f"An index, a whole piece, and a result: {index} + {piece} + {size}.",
            "leaving out the index or the result.",
        ),
        whole(
            "A scatter into the array, with the list in random order.",
            parcel + 2 * piece,
            f"""An index and a value, and a piece that is read and written back:
            {index} + {size} + 2 * {piece}.""",
            "moving the piece only one way.",
        ),
        whole(
            f"""A gather with a stride of {stride}. The list goes 0, {stride},
            {2 * stride}, ... through the whole array, then again from 1, and so on.""",
            parcel + stride * size,
            f"""A piece serves {piece // (stride * size)} neighbouring entries, which is
            {stride * size} bytes for each: {index} + {stride * size} + {size}.""",
            f"the {stride * size} bytes from the array.",
        ),
        whole(
            f"""A scatter in random order, in two passes. The first writes each value,
            and beside it an offset of {index} more bytes, into a bin, in long runs. The
            second reads the bins back from DRAM and delivers them one by one. L2
            collects its writes, so each piece of the array is written once and never
            read.""",
            3 * parcel + size,
            f"""The first pass reads and writes {parcel} bytes. The second reads
            {parcel}, and writes {size}.""",
            "the right bytes for one of the passes.",
        ),
    ]
    return Question([stem, task], parts)
