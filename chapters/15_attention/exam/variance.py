"""Layer norm, with a merge of summaries that forgets the gap between their means."""

from exam.draw import Draw
from exam.markup import Code, Table
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

CALLER = """__global__ void call(Summary a, Summary b, float* out) {
  Summary row = merge(a, b);
  out[0] = row.mean, out[1] = row.q / row.n;
}"""


def question(draw: Draw) -> Question:
    unit, (part_a, part_b) = draw.pick(8, 16, 32), draw.sample([1, 3], 2)
    n_a, n_b, n = part_a * unit, part_b * unit, 4 * unit
    mean_a, step = draw.integer(10, 50), draw.integer(1, 4)
    mean_b, mean = mean_a + 4 * step, mean_a + part_b * step
    spread = draw.integer(3, 10)
    inner = spread**2 - 3 * step**2  # the variance without the gap
    draw.require(inner > 3)
    q_a = unit * draw.integer(inner, 3 * inner)
    q_b = n * inner - q_a
    distance, weight, bias = (
        draw.pick(-2, -1, 2),
        draw.integer(2, 5),
        draw.integer(1, 9),
    )
    x, y = mean + distance * spread, distance * weight + bias
    factor, offset = draw.integer(2, 4), draw.integer(100, 900, 100)
    code = Code("""
        struct Summary { float n, mean, q; };
        __device__ Summary merge(Summary a, Summary b) {
          float n = a.n + b.n, gap = b.mean - a.mean;
          return {n, a.mean + gap * b.n / n, a.q + b.q};
        }""")
    mended = code.edited("a.q + b.q", "a.q + b.q + gap * gap * a.n * b.n / n")
    table = Table(
        [
            ["", "`n`", "`mean`", "`q`"],
            ["`a`", n_a, mean_a, q_a],
            ["`b`", n_b, mean_b, q_b],
        ]
    )
    host = f"""float* out = filled<float>(2);
        call<<<1, 1>>>(Summary{{{n_a}, {mean_a}, {q_a}}},
                       Summary{{{n_b}, {mean_b}, {q_b}}}, out);
        show(out, 2);"""
    stem = """For a layer norm, two warps have each summarised a part of one row. `n` is
        the count of a part's values, and `q` is the sum of their squared distances from
        that part's own mean. The row's variance is its `q / n`, and we take epsilon as
        0. This `merge` has a fault. (A hint: measured from a point that is c away from
        a part's mean, its `q` is larger by c^2 for each value.)"""
    parts = [
        wholes(
            "What mean and what variance does `merge` give the row?",
            {"mean": mean, "variance": inner},
            f"""The mean is {mean_a} + {4 * step} * {n_b} / {n}, which is right. The
            variance comes out as {q_a + q_b} / {n}.""",
            "for the mean, the gap; for the variance, `q`.",
            Trial(code, host, after=CALLER).shown(),
        ),
        whole(
            "What is the row's true variance?",
            spread**2,
            f"""The parts' means are {mean - mean_a} and {mean_b - mean} from the row's.
            So `q` lacks {n_a} * {mean - mean_a}^2 + {n_b} * {mean_b - mean}^2, and
            should be {n * spread**2}.""",
            "the right `q`, or the correction for one part.",
            Trial(mended, host, after=CALLER).at(1),
        ),
        whole(
            f"""What should layer norm make of the value {x}, in a column with the
            weight {weight} and the bias {bias}?""",
            y,
            f"""We divide by the root of the variance: ({x} - {mean}) / {spread} *
            {weight} + {bias}.""",
            "dividing by the variance itself.",
        ),
        choice(
            f"""Every value v of the row is replaced by {factor}v + {offset}. What
            happens to the true variance, and to the results of layer norm?""",
            f"The variance is {factor**2} times as large. The results are the same.",
            [
                f"The variance is {factor} times as large. The results are the same.",
                f"The variance is {factor**2} times as large. The results change.",
                f"The variance is {factor} times as large. The results change.",
            ],
            f"""The mean takes away the {offset}. Each distance grows {factor}-fold, and
            so does the root by which we divide it.""",
        ),
    ]
    return Question([stem, table, code], parts)
