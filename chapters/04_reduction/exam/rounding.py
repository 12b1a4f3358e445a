"""The same floats, added in two orders."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    power = draw.integer(26, 28)
    gap = 2 ** (power - 23)
    small, large = draw.integer(1, gap // 2 - 1), draw.integer(gap // 2 + 1, gap - 1)
    count = gap * draw.integer(2, 6)
    code = Code(f"""
        __global__ void add(float big, float term, float* out) {{
          float chain = big, rest = 0;
          for (int i = 0; i < {count}; ++i) chain += term;
          for (int i = 0; i < {count}; ++i) rest += term;
          out[0] = chain - big;
          out[1] = (big + rest) - big;
        }}""")
    run = Trial(
        code,
        f"""float* out = filled<float>(4);
        add<<<1, 1>>>({2**power}.0f, {small}, out);
        add<<<1, 1>>>({2**power}.0f, {large}, out + 2);
        show(out, 4);""",
    )
    stem = f"""A float keeps 24 binary digits, so from 2^24 to 2^25 neighbouring floats
        are 2 apart. Each addition is rounded to the nearest float. One thread runs this
        kernel, with `big` = 2^{power}."""
    parts = [
        whole(
            "How far is it from `big` to the next larger float?",
            gap,
            f"The distance doubles with each power of two: 2 * 2^{power - 24}.",
            "an answer that is off by a factor of two.",
        ),
        wholes(
            f"What does the kernel store if `term` is {small}?",
            {"`out[0]`": 0, "`out[1]`": count * small},
            f"""{small} is less than half of {gap}, so the chain never moves. `rest` is
            exactly {count} * {small}, which is a multiple of {gap}, and survives.""",
            "saying which additions round, and which way.",
            run.at(0, 1),
        ),
        whole(
            f"What is `out[0]` if `term` is {large}?",
            count * gap,
            f"""{large} is nearer to {gap} than to 0, so each of the {count} additions
            moves the chain by {gap}.""",
            "seeing that each addition rounds up.",
            run.at(2),
        ),
    ]
    return Question([stem, code], parts)
