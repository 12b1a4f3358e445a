"""Wave quantisation: a few more tiles can cost a whole wave."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    sms, resident = draw.pick(20, 30, 40, 60), draw.pick(2, 3)
    tile, each = draw.pick(64, 128), draw.integer(20, 90, 10)
    down, across = draw.integer(9, 30), draw.integer(7, 15)
    m, n = down * tile - draw.integer(1, 60), across * tile
    wave, tiles = sms * resident, down * across
    waves = divide_up(tiles, wave)
    last = tiles - (waves - 1) * wave
    draw.require(2 <= waves <= 5 and last <= wave // 3)
    fewer = (waves - 1) * wave // across
    stem = f"""C has M = {m} rows and {n} columns, and a block computes a tile of {tile}
        * {tile}. The card has {sms} SMs, and {resident} blocks fit on each. Take every
        wave to last {each} microseconds, however few blocks it has."""
    parts = [
        wholes(
            "How many blocks are there in all, and how many in the last wave?",
            {"in all": tiles, "last wave": last},
            f"""{down} tiles down, rounded up, and {across} across. A wave is {sms} *
            {resident} = {wave} blocks, and {tiles} = {waves - 1} * {wave} + {last}.""",
            "for the first, rounding down; for the second, the size of a wave.",
        ),
        whole(
            "How many microseconds does the product take?",
            waves * each,
            f"{waves} waves of {each}. The last counts in full.",
            "the number of waves.",
        ),
        whole(
            "With the same columns, what is the largest M that needs one wave fewer?",
            fewer * tile,
            f"""Without the last wave there are {tiles - last} blocks, enough for
            {fewer} whole rows of {across} tiles, each {tile} high.""",
            f"{fewer} rows of tiles.",
        ),
    ]
    return Question([stem], parts)
