"""One query against a long cache: its floor, its slices, and their merge."""

from exam.draw import Draw
from exam.markup import Table, listed
from exam.question import Question, about, whole, wholes


def question(draw: Draw) -> Question:
    heads, width = draw.pick(8, 12, 16, 24), draw.pick(64, 128)
    tokens, speed = draw.integer(10_000, 60_000, 10_000), draw.integer(500, 2000, 250)
    sms, resident = draw.integer(40, 100, 10), draw.integer(2, 4)
    draw.require(sms * resident % heads > 0)
    size = heads * tokens * width * 4
    top, drops = draw.integer(5, 12), draw.sample([0, *draw.sample([1, 2, 3], 2)], 3)
    weights = draw.sample(range(16, 104, 8), 3)
    sums = [weight * draw.integer(2, 9) for weight in weights]
    weight, total = (
        [one >> drop for one, drop in zip(column, drops, strict=True)]
        for column in (weights, sums)
    )
    rows = zip((top - drop for drop in drops), weights, sums, strict=True)
    table = Table([["top", "sum of weights", "weighted sum"], *rows])
    stem = f"""A model is decoding. Each of its {heads} heads has one query, and a KV
        cache of its own with {tokens} tokens. A key and a value each have {width}
        numbers of 2 bytes. Each cache is cut into slices, with a block for each. The
        table has the partial results of three slices of one head, for one column. We
        use powers of 2 in place of powers of e: a score that is d below the top has the
        weight 2^-d."""
    parts = [
        about(
            f"""DRAM delivers {speed} GB/s, and a GB is 10^9 bytes. At least how many
            microseconds does attention take for one new token, in all the heads?""",
            size / speed / 1000,
            f"""Every key and value is read once: {heads} * {tokens} * 2 * {width} * 2 =
            {size} bytes, at {speed} bytes in a nanosecond.""",
            "the bytes, or the time for the keys alone.",
        ),
        whole(
            f"""The card has {sms} SMs, each of which holds {resident} of these blocks.
            At most how many slices can every head have, if all the blocks are to run at
            once?""",
            sms * resident // heads,
            f"{sms * resident} blocks / {heads} heads, rounded down.",
            "rounding up, which would need a second wave.",
        ),
        wholes(
            "Merge the three partial results of the table into one.",
            {"top": top, "weights": sum(weight), "weighted sum": sum(total)},
            f"""Both sums of each slice are rescaled to the highest top, so we divide
            them by {listed(2**drop for drop in drops)} in turn. The weights are then
            {listed(weight, " + ")}, and the weighted sums {listed(total, " + ")}.""",
            "for a sum, the right three factors.",
        ),
    ]
    return Question([stem, table], parts)
