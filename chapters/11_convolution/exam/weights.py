"""A filter and its rule for the edges, worked out from what it did to a signal."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

# What lies beyond the ends, in words and as the body of value_at.
RULES = [
    ("Zero.", "i < 0 || i > 7 ? 0 : in[i]"),
    ("The nearest value of the signal.", "in[min(max(i, 0), 7)]"),
    ("The value at the signal's other end.", "in[(i + 8) % 8]"),
]


def question(draw: Draw) -> Question:
    weights = draw.sample([-3, -2, -1, 1, 2, 3, 4, 5], 3)
    first, spike, near, last = draw.sample(range(2, 10), 4)
    signal, rule = [first, 0, 0, spike, 0, 0, near, last], draw.integer(0, 2)
    before, beyond = [(0, 0), (first, last), (last, first)][rule]
    padded = [before, *signal, beyond]
    result = [sum(w * padded[i + j] for j, w in enumerate(weights)) for i in range(8)]
    code = Code("""
        __global__ void convolve(const int* in, const int* weights, int* out) {
          int i = threadIdx.x, sum = 0;
          for (int j = 0; j < 3; ++j) sum += weights[j] * value_at(in, i - 1 + j);
          out[i] = sum;
        }""")
    words, body = RULES[rule]
    run = Trial(
        code,
        f"""int* out = filled<int>(8);
        convolve<<<1, 8>>>(
            array_of({{{listed(signal)}}}), array_of({{{listed(weights)}}}), out);
        show(out, 8);""",
        f"__device__ int value_at(const int* in, int i) {{ return {body}; }}",
    )
    as_printed = run.shown().then(lambda out: out[:7] == result[:7])
    stem = """Eight threads ran this kernel, and made `out` from `in`. Within the
        signal, `value_at(in, i)` is `in[i]`. Beyond both ends it follows one rule."""
    parts = [
        wholes(
            "What are the weights?",
            {f"`weights[{j}]`": weight for j, weight in enumerate(weights)},
            f"""The lone {spike} meets the **last** weight first. So divide `out[4]`,
            `out[3]` and `out[2]` by {spike}.""",
            "the right weights in the reverse order.",
            as_printed.then(lambda agrees: weights if agrees else None),
        ),
        choice(
            "What does `value_at` give just beyond an end?",
            words,
            [other for other, _ in RULES if other != words],
            f"""`out[0]` is ({weights[0]}) * v + ({weights[1]}) * {first} =
            {result[0]}, so the value v before the signal is {before}.""",
            as_printed.then(lambda agrees: words if agrees else None),
        ),
        whole(
            "What is `out[7]`?",
            result[7],
            f"The weights meet {near}, {last} and {beyond}.",
            "the right sum for another rule.",
            run.at(7),
        ),
    ]
    shown = Array("`out`", [*result[:7], "?"])
    return Question([stem, code, Array("`in`", signal), shown], parts)
