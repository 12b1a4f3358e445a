"""A block's partitioning, worked out backwards from how it moved the cursors."""

from exam.draw import Draw
from exam.markup import Table, listed
from exam.question import Question, whole

BINS = 5


def question(draw: Draw) -> Question:
    region = draw.pick(32, 64, 128)
    counts = draw.sample([0, *draw.sample(range(3, 10), BINS - 1)], BINS)
    before = draw.sample(range(1, 22), BINS)
    after = [cursor + count for cursor, count in zip(before, counts, strict=True)]
    starts = [sum(counts[:b]) for b in range(BINS)]
    one, other, third = draw.sample([b for b in range(BINS) if counts[b]], 3)
    draw.require(all(0 < starts[b] != before[b] for b in (one, other)))
    offset = one * region + draw.integer(1, region - 1)
    rank, along = draw.integer(1, counts[one] - 1), draw.integer(1, counts[other] - 1)
    place = starts[other] + along
    stem = f"""A partitioned scatter has {BINS} regions of {region} elements, and no
        index repeats. The bins share one array, in which bin b starts at element
        {region} * b. A bin's cursor holds its next free slot, counted from the start of
        that bin. One block sorts its tile of {sum(counts)} parcels by bin in shared
        memory, reserves room, and copies each bin's run out in order. Only this block
        moves the cursors meanwhile."""
    table = Table(
        [["Bin", *range(BINS)], ["Cursor before", *before], ["Cursor after", *after]]
    )
    parts = [
        whole(
            f"""A parcel is going to offset {offset} of the destination, and the block's
            histogram gave it the rank {rank} in its bin. What is its place in the
            sorted tile?""",
            starts[one] + rank,
            f"""The counts are {listed(counts)}, so the runs start at {listed(starts)}.
            The parcel is in bin {one}, at {starts[one]} + {rank}.""",
            "the right starts.",
        ),
        whole(
            f"To which bin does the parcel in place {place} of the sorted tile belong?",
            other,
            f"""That bin's run has the places {starts[other]} to
            {starts[other] + counts[other] - 1}.""",
            "the right counts.",
        ),
        whole(
            f"""To which element of the whole array of bins is the parcel in place
            {place} copied?""",
            other * region + before[other] + along,
            f"""The shift is {before[other]} - {starts[other]}, so it gets slot
            {before[other] + along} of a bin that starts at {other * region}.""",
            "the slot within the bin.",
        ),
        whole(
            f"At most how many more parcels can later blocks bring to bin {third}?",
            region - after[third],
            f"""No index repeats, so a region's {region} elements get at most {region}
            parcels, of which {after[third]} have come.""",
            f"the bound of {region} in all.",
        ),
    ]
    return Question([stem, table], parts)
