"""The gradient of an element that two results use, and a kernel that gets it wrong."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    x, dy = draw.sample(range(1, 10), 6), draw.sample(range(1, 10), 6)
    a, step, k = draw.integer(2, 6), draw.integer(1, 2), draw.integer(2, 3)
    own, user = a + x[k + step], k - step
    true = dy[k] * own + dy[user] * x[user]
    code = Code(f"""
        __global__ void forward(const float* x, float* y) {{
          int i = threadIdx.x;
          y[i] = x[i] * ({a} + x[(i + {step}) % 6]);
        }}
        __global__ void backward(const float* x, const float* dy, float* dx) {{
          int i = threadIdx.x;
          dx[i] = dy[i] * ({a} + x[(i + {step}) % 6] + x[(i + {6 - step}) % 6]);
        }}""")
    raised = [value + (i == k) for i, value in enumerate(x)]

    def run(gradient: list[int]) -> Trial:
        """Shows y, then y with the element raised, and then dx."""
        host = f"""float* x = array_of<float>({{{listed(x)}}});
            float* out = filled<float>(18);
            forward<<<1, 6>>>(x, out);
            forward<<<1, 6>>>(array_of<float>({{{listed(raised)}}}), out + 6);
            backward<<<1, 6>>>(x, array_of<float>({{{listed(gradient)}}}), out + 12);
            show(out, 18);"""
        return Trial(code, host)

    def slope(out: list[float], gradient: list[int]) -> int:
        """A finite difference, which is exact here."""
        return sum(int(out[6 + i] - out[i]) * gradient[i] for i in range(6))

    plain = "`dx` is right if all the elements of `dy` are 1."
    stem = """Six threads run each of these kernels. The loss is the sum of all `dy[i] *
        y[i]`, so `dy` is the gradient of `y`. `backward` should compute the gradient of
        `x`, but has a fault."""
    parts = [
        wholes(
            f"If `x[{k}]` is raised by 1, two elements of `y` grow. By how much?",
            {f"`y[{user}]`": x[user], f"`y[{k}]`": own},
            f"""`y[{user}]` is {x[user]} * ({a} + `x[{k}]`), and `y[{k}]` is `x[{k}]` *
            ({a} + {x[k + step]}).""",
            "the element's new value.",
            run(dy).shown().then(lambda out: [out[6 + i] - out[i] for i in (user, k)]),
        ),
        whole(
            f"What should `dx[{k}]` be?",
            true,
            f"""Each of those slopes is multiplied by the gradient of its own result:
            {x[user]} * {dy[user]} + {own} * {dy[k]}.""",
            "one of the two terms.",
            run(dy).shown().then(lambda out: slope(out, dy)),
        ),
        whole(
            f"What does `backward` store in `dx[{k}]`?",
            dy[k] * (own + x[user]),
            f"It multiplies both slopes by `dy[{k}]`: {dy[k]} * ({own} + {x[user]}).",
            "the right elements of `x`.",
            run(dy).at(12 + k),
        ),
        choice(
            "Which of these is true of the faulty `backward`?",
            plain,
            [
                "`dx` is right if all the elements of `x` are 1.",
                "`opcheck` finds the fault, since it knows what `dx` should be.",
                "`gradcheck` cannot find the fault, since `forward` is right.",
            ],
            """If all of `dy` is alike, it does not matter which element we take.
            `gradcheck` would find the fault, but `opcheck` knows no right answer.""",
            run([1] * 6)
            .shown()
            .then(lambda out: plain if out[12 + k] == slope(out, [1] * 6) else None),
        ),
    ]
    return Question([stem, Array("`x`", x), Array("`dy`", dy), code], parts)
