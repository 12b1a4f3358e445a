"""One order of loads and stores, and the same additions as atomic operations."""

from exam.draw import Draw
from exam.markup import Table, listed
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    start, terms = draw.integer(10, 50, 10), draw.sample(range(1, 10), 3)
    order = draw.sample([0, 0, 1, 1, 2, 2], 6)
    total, loaded, events, steps = start, dict[int, int](), [], []
    for thread in order:
        if thread in loaded:
            total = loaded[thread] + terms[thread]
            events.append("stores")
            steps.append(f"thread {thread} stores {total}")
        else:
            loaded[thread] = total
            events.append("loads")
    # One term is lost, and not two.
    draw.require(start + sum(terms) - total in terms and total - start not in terms)
    turns = draw.sample(range(3), 3)
    found = start + terms[turns[0]] + terms[turns[1]]
    millions, turn, sms = draw.integer(3, 9), draw.integer(2, 4), draw.pick(40, 80, 120)
    stem = f"""`*sum` is {start}. Threads 0, 1 and 2 add {terms[0]}, {terms[1]} and
        {terms[2]} to it, each with a plain `*sum += term`. Their loads and stores
        happen in this order, from left to right:"""
    parts = [
        whole(
            "What is `*sum` in the end?",
            total,
            f"Each adds to what it loaded: {listed(steps)}.",
            "what each thread loads.",
        ),
        wholes(
            f"""They use `atomicAdd` instead, and get their turns in the order
            {listed(turns)}. What does the call return to thread {turns[2]}, and what is
            `*sum` in the end?""",
            {"returned": found, "`*sum`": start + sum(terms)},
            f"""A call returns what it found, here {start} + {terms[turns[0]]} +
            {terms[turns[1]]}. No term is lost.""",
            "the sum after each turn.",
        ),
        whole(
            f"""On a card with {sms} SMs, {millions} million threads each call
            `atomicAdd` on this one word. A turn takes {turn} ns. How many milliseconds
            does that take?""",
            millions * turn,
            f"""Turns on one word cannot overlap, however many SMs there are: {millions}
            * 10^6 * {turn} ns.""",
            "the right product, with a slip in the powers of ten.",
        ),
    ]
    return Question([stem, Table([[f"Thread {x}" for x in order], events])], parts)
