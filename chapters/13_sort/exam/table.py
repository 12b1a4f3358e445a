"""A scanned table of counts, read forwards and backwards."""

from itertools import accumulate

from exam.draw import Draw
from exam.markup import Array, Table
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    tiles = [draw.integers(12, 10, 99) for _ in range(4)]
    digits = [[key // 4 % 4 for key in tile] for tile in tiles]
    counts = [tile.count(digit) for digit in range(4) for tile in digits]
    starts = [0, *accumulate(counts)]
    draw.require(min(counts) > 0)
    shown, place = draw.integer(1, 2), draw.integer(6, 11)
    key, digit = tiles[shown][place], digits[shown][place]
    rank, first = digits[shown][:place].count(digit), starts[4 * digit + shown]
    draw.require(rank > 0 and digit not in (0, key % 4))
    row, entry = draw.integer(0, 2), draw.integer(4, 14)
    draw.require(counts[entry] > 1 and entry // 4 != entry % 4)
    slot = draw.integer(starts[entry] + 1, starts[entry + 1] - 1)
    rows: list[list[int | str]] = [["", *(f"tile {tile}" for tile in range(4))]]
    for d in range(4):
        rows.append([f"digit {d}", *starts[4 * d : 4 * d + 4]])
    stem = f"""A stable pass of a radix sort has 48 keys, in four tiles of 12. The digit
        of a key is `key / 4 % 4`. Here is the table of counts **after** its exclusive
        scan, and below it are the keys of tile {shown}."""
    parts = [
        whole(
            f"How many keys of tile 3 have the digit {row}?",
            counts[4 * row + 3],
            f"""The scan goes row by row, so the next entry is the first of digit
            {row + 1}: {starts[4 * row + 4]} - {starts[4 * row + 3]}.""",
            "taking the difference from the entry before.",
        ),
        whole(
            f"""To which slot of the output does the key at place {place} of tile
            {shown} go?""",
            first + rank,
            f"""The key {key} has the digit {digit}, and this tile's keys with that
            digit start at slot {first}. Within the tile, its rank among them is
            {rank}.""",
            f"slot {first}, or the rank.",
        ),
        wholes(
            f"""A key ends in slot {slot} of the output. What is its digit, and from
            which tile does it come?""",
            {"digit": entry // 4, "tile": entry % 4},
            f"The last entry of the table that is not above {slot} is {starts[entry]}.",
            "the entry after the right one.",
        ),
    ]
    return Question([stem, Table(rows), Array(f"tile {shown}", tiles[shown])], parts)
