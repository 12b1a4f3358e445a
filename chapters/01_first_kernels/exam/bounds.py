"""A test that guards one access, but not another."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, step = draw.pick(32, 64, 128), draw.pick(2, 3)
    n, gap = draw.integer(300, 900), draw.integer(4, 20)
    first = divide_up(n - gap, step)
    count = divide_up(n, step) - first
    block, thread = divmod(first, threads)
    draw.require(block != thread)
    guard = f"{step} * i >= n"
    code = Code(f"""
        __global__ void differences(const float* in, float* out, int n) {{
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if ({guard}) return;
          out[i] = in[{step} * i + {gap}] - in[{step} * i];
        }}""")
    host = f"""differences<<<{divide_up(n, threads)}, {threads}>>>(
        filled<float>({n}), filled<float>({n}), {n});"""
    fault = Trial(code, host, faulty=True).finding("out of bounds")
    right = f"{step} * i + {gap} >= n"
    stem = f"""Both arrays have n = {n} floats. The kernel is launched with
        {divide_up(n, threads)} blocks of {threads} threads."""
    parts = [
        wholes(
            "Of the threads that read past the end of `in`, which has the lowest `i`?",
            {"`blockIdx.x`": block, "`threadIdx.x`": thread},
            f"""{step}i + {gap} reaches {n} at i = {first}, which is {block} * {threads}
            + {thread}.""",
            f"i = {first}, or an i that is off by one and rightly split.",
            fault.then(lambda finding: finding.first_thread),
        ),
        whole(
            "How many threads read past the end?",
            count,
            f"""Those from i = {first} to {first + count - 1}, which is the last to pass
            the test on line {code.line("return")}.""",
            "a count that is off by one.",
            fault.then(lambda finding: finding.times),
        ),
        choice(
            f"""Which test on line {code.line("return")} stops those threads, and no
            others that now do work, **whatever n is**?""",
            f"`{right}`",
            [
                f"`{step} * i + {gap} > n`",
                f"`{step} * i - {gap} >= n`",
                f"`{step} * (i + {gap}) >= n`",
            ],
            "A thread must return if its largest index is n or more.",
            Trial(code.edited(guard, right), host).clean(f"`{right}`"),
        ),
    ]
    return Question([stem, code], parts)
