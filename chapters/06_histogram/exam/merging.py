"""What private bins cost to hold and to merge, with many blocks and with few."""

from exam.draw import Draw
from exam.question import Question, whole


def question(draw: Draw) -> Question:
    bins, threads = draw.integer(1000, 3000, 500), draw.pick(256, 512)
    sms, each = draw.pick(20, 40, 50, 80), draw.pick(2, 4)
    many, turn = draw.integer(20, 90, 10) * 1000, draw.integer(2, 5)
    n, few = many * threads, sms * each
    stem = f"""A kernel counts {n} values in {bins} bins, with blocks of {threads}
        threads. Each block counts into private bins of 4 bytes, in dynamic shared
        memory. It then makes one global atomic addition for each of its bins that is
        not empty."""
    parts = [
        whole(
            "What is the third number of the launch, between `<<<` and `>>>`?",
            4 * bins,
            f"The bytes of one block's bins, 4 * {bins}.",
            "the number of bins.",
        ),
        whole(
            """With a thread for each value, how many global additions can there be at
            most?""",
            n,
            f"""A block has only {threads} values, fewer than its bins, and all may
            differ. Then privatisation saves nothing.""",
            f"{many} blocks times all {bins} bins.",
        ),
        whole(
            f"""With a grid-stride loop, and {each} blocks on each of {sms} SMs, how
            many can there be at most?""",
            few * bins,
            f"Each of the {few} blocks may now use all {bins} bins.",
            "the number of blocks.",
        ),
        whole(
            f"""All the values are equal, and again each has a thread. Global additions
            to one word take turns of {turn} ns. How many microseconds do they take in
            all?""",
            many * turn // 1000,
            f"Each of the {many} blocks makes one, so {many} * {turn} ns.",
            "one addition for each block.",
        ),
    ]
    return Question([stem], parts)
