"""A softmax that subtracts too little from its scores, too much, or the maximum."""

from math import fsum, isnan

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, about, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    top = draw.integer(129, 134)
    lower = [top - gap for gap in draw.integers(6, 1, 8)]
    scores = draw.sample([top, top, *lower], 8)
    total = fsum(2.0 ** (score - top) for score in scores)
    infinite = sum(score >= 128 for score in scores)
    asked, large = draw.integer(0, 7), top + draw.integer(143, 147)
    lost = sum(score - large < -149 for score in scores)
    draw.require(total < 4 and infinite < 8 and 0 < lost != 8 - infinite)
    draw.require(0 < top - scores[asked] <= 4 and len({infinite, lost, top - 126}) == 3)
    code = Code("""
        __global__ void softmax(const float* x, float* y, float shift) {
          float sum = 0;
          for (int j = 0; j < 8; ++j) sum += exp2f(x[j] - shift);
          y[threadIdx.x] = exp2f(x[threadIdx.x] - shift) / sum;
        }""")

    def run(*shifts: int) -> Trial:
        host = f"""float* x = array_of<float>({{{listed(scores)}}});
            float* y = filled<float>(8);
            for (int shift : {{{listed(shifts)}}}) {{
              softmax<<<1, 8>>>(x, y, shift);
              show(y, 8);
            }}"""
        return Trial(code, host)

    stem = """Eight threads compute a softmax with powers of 2 in place of powers of e.
        `exp2f(k)` is 2^k. A float of 2^128 or more becomes infinity, and 2^k becomes 0
        if k is -150 or less."""
    parts = [
        whole(
            "With `shift` = 0, how many of the results are NaN?",
            infinite,
            """The sum is infinite. A score of 128 or more gives infinity over infinity,
            which is NaN, and any other gives 0.""",
            "seeing that the sum is infinite.",
            run(0).shown().then(lambda y: sum(map(isnan, y))),
        ),
        whole(
            "What is the least whole `shift` for which `sum` is finite?",
            top - 126,
            f"""The largest score comes twice, so the sum is between 2 and 4 times the
            largest term. That term may be 2^126, but not 2^127: {top} - 126.""",
            f"{top - 127}, which makes each term finite.",
            run(*range(10))
            .shown()
            .then(lambda y: next(i // 8 for i, one in enumerate(y) if one > 0)),
        ),
        whole(
            f"With `shift` = {large}, how many of the results are 0?",
            lost,
            f"""The scores up to {large - 150} give terms of 0. The others keep the sum
            above 0, so there is no NaN.""",
            f"the limit {large - 150}.",
            run(large).shown().then(lambda y: y.count(0)),
        ),
        about(
            f"With the `shift` of the safe softmax, what is `y[{asked}]`?",
            2.0 ** (scores[asked] - top) / total,
            f"""We subtract the maximum, {top}. The terms are then
            {listed(f"1/{2 ** (top - x)}" if x < top else 1 for x in scores)}, and their
            sum is {total:.4g}.""",
            "the right shift and the right term.",
            run(top).at(asked),
        ),
    ]
    return Question([stem, Array("`x`", scores), code], parts)
