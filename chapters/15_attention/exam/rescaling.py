"""The loop of fused attention, which rescales only one of its two sums."""

from math import fsum

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, about, choice, whole
from exam.trial import Trial


def trace(scores: list[int], values: list[int], scaled: str) -> list[dict[str, float]]:
    """The variables after each tile, if only those named in `scaled` are rescaled."""
    now, states = {"top": float(min(scores)), "weights": 0.0, "sum": 0.0}, []
    for first in range(0, 6, 2):
        top = max(now["top"], *scores[first : first + 2])
        for name in scaled.split():
            now[name] *= 2 ** (now["top"] - top)
        now["top"] = top
        for j in (first, first + 1):
            now["weights"] += 2 ** (scores[j] - top)
            now["sum"] += 2 ** (scores[j] - top) * values[j]
        states.append(dict(now))
    return states


def question(draw: Draw) -> Question:
    least = draw.integer(1, 6)
    scores, values = draw.integers(6, least, least + 3), draw.sample(range(8, 80, 8), 6)
    draw.require(max(scores[:2]) < max(scores[2:4]) == max(scores))
    scaled, other = draw.sample(["weights", "sum"], 2)
    states, right = trace(scores, values, scaled), trace(scores, values, "weights sum")
    result, true = (x[2]["sum"] / x[2]["weights"] for x in (states, right))
    draw.require(abs(result / true - 1) > 0.1)
    steps = [draw.sample(range(1, 10), 6) for _ in range(3)]
    for place, step in zip((1, 2, 5), steps, strict=True):
        step.sort()
        step.insert(place, step.pop())
    harmless, *harmful = (listed(step) for step in steps)
    code = Code(f"""
        __global__ void attend(const float* score, const float* value, float* out) {{
          float top = -1e30f, weights = 0, sum = 0;
          for (int first = 0; first < 6; first += 2) {{
            float raised = fmaxf(top, fmaxf(score[first], score[first + 1]));
            {scaled} *= exp2f(top - raised);
            top = raised;
            for (int j = first; j < first + 2; ++j) {{
              weights += exp2f(score[j] - top);
              sum += exp2f(score[j] - top) * value[j];
            }}
          }}
          *out = sum / weights;
        }}""")

    def host(row: list[int]) -> str:
        return f"""float* out = filled<float>(1);
            attend<<<1, 1>>>(array_of<float>({{{listed(row)}}}),
                             array_of<float>({{{listed(values)}}}), out);
            show(out, 1);"""

    def is_right(out: list[float]) -> str | None:
        terms = [2.0**score for score in steps[0]]
        mean = fsum(t * v for t, v in zip(terms, values, strict=True)) / fsum(terms)
        return harmless if abs(out[0] / mean - 1) < 1e-6 else None

    def story(tiles: list[dict[str, float]], name: str) -> str:
        return listed(f"{tile[name]:g}" for tile in tiles)

    early = code.edited("first < 6", "first < 4").edited("sum / weights", "sum")
    mended = code.edited(
        "top = raised;", f"{other} *= exp2f(top - raised), top = raised;"
    )
    stem = """One thread is to compute attention for one query, in tiles of two keys.
        The scores are ready, and a value is a single number. Weights are powers of 2 in
        place of powers of e, and `exp2f(k)` is 2^k. The kernel has a fault."""
    parts = [
        whole(
            "What is `sum` after the second tile?",
            int(states[1]["sum"]),
            f"""It is {states[0]["sum"]:g} after the first. The top then rises from
            {max(scores[:2])} to {max(scores)}, and line 5
            {"rescales" if scaled == "sum" else "does not rescale"} `sum`. The second
            tile adds {values[2] >> max(scores) - scores[2]} and
            {values[3] >> max(scores) - scores[3]}.""",
            "its value after the first tile.",
            Trial(early, host(scores)).at(0),
        ),
        about(
            "What does the kernel store in `*out`?",
            result,
            f"""Tile by tile, `sum` is {story(states, "sum")}, and `weights` is
            {story(states, "weights")}.""",
            "the last value of one of the two.",
            Trial(code, host(scores)).at(0),
        ),
        about(
            "What should a kernel without the fault store?",
            true,
            f"""`{other}` must be rescaled too. It is then {story(right, other)}, and
            the result is {right[2]["sum"]:g} / {right[2]["weights"]:g}.""",
            "naming the fault.",
            Trial(mended, host(scores)).at(0),
        ),
        choice(
            "With which of these rows of scores would a test **miss** the fault?",
            harmless,
            harmful,
            "If the largest score is in the first tile, every later factor is 1.",
            Trial(code, host(steps[0])).shown().then(is_right),
        ),
    ]
    arrays = [Array("`score`", scores), Array("`value`", values)]
    return Question([stem, *arrays, code], parts)
