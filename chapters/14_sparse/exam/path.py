"""From an entry or a row to the thread that has it on the merge path."""

from itertools import accumulate

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Array
from exam.question import Question, whole


def question(draw: Draw) -> Question:
    lengths = draw.sample([0, 0, draw.integer(25, 60), *draw.integers(7, 1, 9)], 10)
    starts, stretch = [0, *accumulate(lengths)], draw.integer(5, 8)
    hub, (row, ended) = lengths.index(max(lengths)), draw.sample(range(4, 10), 2)
    draw.require(hub not in (0, row, ended) and lengths[row] > 0)
    entry = draw.integer(starts[row], starts[row + 1] - 1)
    end = starts[ended + 1] + ended
    first, last = starts[hub] + hub, starts[hub + 1] + hub - 1
    sharing = last // stretch - first // stretch + 1
    # To forget the rows' ends must give another thread, and so must a mere division.
    draw.require((entry + row) // stretch > entry // stretch)
    draw.require(end // stretch > starts[ended + 1] // stretch)
    draw.require(sharing > divide_up(lengths[hub], stretch))
    stem = f"""A matrix of 10 rows in CSR is multiplied along its merge path. A move
        either multiplies the next entry, or ends a row, which comes straight after that
        row's last entry. Thread 0 makes the first {stretch} moves, thread 1 the next
        {stretch}, and so on. Entries and rows count from 0."""
    parts = [
        whole(
            "How many threads have a move to make?",
            divide_up(starts[10] + 10, stretch),
            f"""There are {starts[10]} entries and 10 ends, since an empty row has an
            end too: {starts[10] + 10} / {stretch}, rounded up.""",
            "the number of moves.",
        ),
        whole(
            f"Which thread multiplies entry {entry}?",
            (entry + row) // stretch,
            f"""It is in row {row}, so {entry} entries and {row} ends come before it:
            {entry + row} / {stretch}, rounded down.""",
            "the entry's row.",
        ),
        whole(
            f"Which thread ends row {ended}?",
            end // stretch,
            f"""{starts[ended + 1]} entries and {ended} ends come before that move:
            {end} / {stretch}, rounded down.""",
            "the thread in which the row begins, or a slip by one move.",
        ),
        whole(
            "How many threads multiply at least one entry of the longest row?",
            sharing,
            f"""That is row {hub}. Counted from 0, its entries are the moves {first} to
            {last}, in the threads {first // stretch} to {last // stretch}.""",
            f"{sharing - 1}, as if the row began where a stretch does.",
        ),
    ]
    return Question([stem, Array("`starts`", starts)], parts)
