"""A tile without its halo, which is wrong only where two tiles meet."""

from exam.draw import Draw
from exam.markup import Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, blocks = draw.pick(32, 64, 96), draw.integer(3, 7)
    radius = draw.integer(2, 4)
    side, n = 2 * radius + 1, threads * blocks
    corner, t = threads * draw.integer(1, blocks - 1), draw.integer(0, radius - 2)
    terms = [corner + max(t - radius + j, 0) for j in range(side)]
    code = Code(f"""
        __global__ void smooth(const int* in, int* out) {{
          __shared__ int tile[{threads}];
          int t = threadIdx.x, i = blockIdx.x * {threads} + t, sum = 0;
          tile[t] = in[i];
          __syncthreads();
          for (int j = 0; j < {side}; ++j) {{
            sum += tile[min(max(t - {radius} + j, 0), {threads - 1})];
          }}
          out[i] = sum;
        }}""")
    run = Trial(
        code,
        f"""int* out = filled<int>({n});
        smooth<<<{blocks}, {threads}>>>(filled<int>({n}, 0, 1), out);
        show(out, {n});""",
    )

    def meant(i: int) -> int:
        return sum(min(max(i - radius + j, 0), n - 1) for j in range(side))

    wrong = run.shown().then(lambda out: [i for i in range(n) if out[i] != meant(i)])
    stem = f"""This kernel should apply a filter of {side} ones to a signal of {n}
        values, with replicated edges. It is launched with {blocks} blocks of {threads}
        threads, and `in[i]` is i."""
    parts = [
        whole(
            f"What does it store in `out[{corner + t}]`?",
            sum(terms),
            f"""The tile begins at {corner}, so the terms are {listed(terms)}. The right
            result would be {meant(corner + t)}.""",
            "the right terms.",
            run.at(corner + t),
        ),
        whole(
            "What is the least index at which `out` is wrong?",
            threads - radius,
            f"""The signal's own edge is handled rightly. This is the first result that
            needs `in[{threads}]`.""",
            "an index that is off by one.",
            wrong.then(min),
        ),
        whole(
            "How many of the results are wrong?",
            2 * radius * (blocks - 1),
            f"Tiles meet in {blocks - 1} places, with {radius} on each side.",
            "also counting the two ends of the signal.",
            wrong.then(len),
        ),
        whole(
            """The kernel is mended, so that each block loads its tile with just the
            halo that it needs, replicated values included. How many values do all the
            blocks store in shared memory together?""",
            blocks * (threads + 2 * radius),
            f"{blocks} * ({radius} + {threads} + {radius}).",
            "the length of one tile with its halo.",
        ),
    ]
    return Question([stem, code], parts)
