"""Where a short format rounds: the inputs, the result, or every partial sum."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

HOLDERS = ["Neither.", "Only FP16.", "Only BF16.", "Both."]
HOLDS = """__global__ void holds(float x, int* out) {
    *out = (float(__half(x)) == x) + 2 * (float(__nv_bfloat16(x)) == x); }"""


def question(draw: Draw) -> Question:
    name, bits = draw.pick(("__half", 10), ("__nv_bfloat16", 7))
    gap = draw.pick(8, 16)
    least = gap << bits

    def rounded(value: int) -> int:
        draw.require(value % gap != gap // 2)  # no ties
        return (value + gap // 2) // gap * gap

    values = [least + draw.integer(1, 600), *draw.integers(4, 1, gap + 3)]
    sums = [rounded(values[0])]
    for value in values[1:]:
        sums.append(rounded(sums[-1] + value))
    wide = sums[0] + sum(values[1:])
    draw.require(len({sum(values), wide, rounded(wide), sums[-1]}) == 4)
    digits, is_large = draw.pick(7, 10), draw.pick(True, False)
    odd = draw.integer(2 ** (digits - 1) + 1, 2**digits - 1, 2)
    power = (17 if is_large else draw.integer(13, 15)) - digits
    right = HOLDERS[(not is_large) + 2 * (digits == 7)]
    code = Code(f"""
        using Short = {name};
        __global__ void add(const float* in, float* out) {{
          float wide = 0;
          Short narrow = 0.0f;
          for (int i = 0; i < 5; ++i) {{
            Short x = in[i];
            wide += float(x);
            narrow = float(narrow) + float(x);
          }}
          out[0] = wide;
          out[1] = Short(wide);
          out[2] = narrow;
        }}""")
    host = f"""float* out = filled<float>(3);
        int* holders = filled<int>(1);
        add<<<1, 1>>>(array_of<float>({{{listed(values)}}}), out);
        holds<<<1, 1>>>({odd << power}, holders);
        show(out, 3);
        show(holders, 1);"""
    run = Trial(code, host, after=HOLDS, headers=("cuda_bf16.h",))
    first = code.edited("i < 5", "i < 1")
    stem = """FP16 (`__half`) has 10 bits of fraction, and nothing larger than 65504.
        BF16 (`__nv_bfloat16`) has 7, and the range of a float. A conversion rounds to
        the nearest number of the format. One thread runs this kernel."""
    parts = [
        whole(
            "What is `x` when i = 0?",
            sums[0],
            f"""From {least} to {2 * least}, {bits} bits of fraction give steps of
            {least} / 2^{bits} = {gap}.""",
            f"steps of {gap}.",
            Trial(first, host, after=HOLDS, headers=run.headers).at(0),
        ),
        wholes(
            "What does the kernel store?",
            {"`out[0]`": wide, "`out[1]`": rounded(wide), "`out[2]`": sums[-1]},
            f"""The small inputs are exact, so `wide` is {sums[0]} + {sum(values[1:])},
            and `out[1]` rounds that once. `narrow` is rounded every time:
            {listed(sums)}.""",
            "rounding at the right moments, with a wrong step.",
            run.at(0, 1, 2),
        ),
        choice(
            f"""Which of the two formats can hold {odd << power} exactly? It is
            {odd} * 2^{power}.""",
            right,
            [other for other in HOLDERS if other != right],
            f"""{odd} has {digits} binary digits, so it needs {digits - 1} bits of
            fraction. The number is {"above" if is_large else "below"} 65504.""",
            run.shown().then(lambda shown: HOLDERS[int(shown[3])]),
        ),
    ]
    return Question([stem, Array("`in`", values), code], parts)
