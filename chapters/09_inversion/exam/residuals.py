"""Tells a faulty program from a sensitive matrix, by four reports."""

from typing import NamedTuple

from exam.draw import Draw
from exam.markup import Table
from exam.question import Question, choice, whole


class Run(NamedTuple):
    """All but the digit are exponents of ten."""

    norm: int
    condition: int
    scaled: int
    digit: int


def question(draw: Draw) -> Question:
    order, allowance = draw.pick((50, -14), (500, -13))  # n times epsilon

    def run(conditions: tuple[int, int], scaled: tuple[int, int]) -> Run:
        condition = draw.integer(*conditions)
        norm = draw.integer(2, condition - 2)
        return Run(norm, condition, draw.integer(*scaled), draw.integer(2, 9))

    def residual(one: Run) -> int:
        return allowance + one.condition + one.scaled

    faulty, sensitive = run((4, 5), (2, 3)), run((10, 12), (-2, -1))
    middling, easy = run((7, 9), (-2, -1)), run((4, 6), (-2, -1))
    draw.require(residual(sensitive) > max(residual(faulty), residual(middling)))
    runs = draw.sample([faulty, sensitive, middling, easy], 4)
    number = {one: place for place, one in enumerate(runs, 1)}
    stem = f"""Four programs each invert a different matrix A of order n = {order}, and
        give a result X. Take the machine epsilon to be 2 * 10^-16, and a double to have
        16 digits. The scaled residual is the norm of XA - I, divided by n, by epsilon,
        and by the norms of A and X."""
    table = Table(
        [["Program", "Norm of A", "Norm of X", "Norm of XA - I"]]
        + [
            [
                number[one],
                f"10^{one.norm}",
                f"10^{one.condition - one.norm}",
                f"{one.digit} * 10^{residual(one)}",
            ]
            for one in runs
        ]
    )
    parts = [
        whole(
            "One program is less accurate than a sound method would be. Which?",
            number[faulty],
            "No other has a scaled residual above 1. The residual alone would mislead.",
            "a right scaled residual for two of the programs.",
        ),
        whole(
            "What is that program's scaled residual?",
            faulty.digit * 10**faulty.scaled,
            f"""{faulty.digit} * 10^{residual(faulty)}, divided by 10^{allowance} *
            10^{faulty.condition}.""",
            "the right division, with a slip in the exponent.",
        ),
        whole(
            f"""By its condition number, how many of the 16 digits may even a sound
            method lose on the matrix of program {number[middling]}?""",
            middling.condition,
            f"The product of the two norms is 10^{middling.condition}.",
            "the condition number, or the digits that are left.",
        ),
        choice(
            f"""What would let us trust many more digits of the result of program
            {number[sensitive]}?""",
            "Storing the matrix, and computing, with more digits.",
            [
                "Nothing is needed: a small scaled residual proves that X is accurate.",
                "Dividing A by its norm first, and X by the same number afterwards.",
                "Choosing the pivots more carefully.",
            ],
            f"""The method is sound, but the condition number is
            10^{sensitive.condition}. A common factor does not change that.""",
        ),
    ]
    return Question([stem, table], parts)
