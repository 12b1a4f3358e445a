"""A barrier does not make one block wait for another."""

from itertools import accumulate

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    sums = [x for _ in range(4) for x in accumulate(draw.integers(3, 1, 9))]
    totals, place, late = sums[2::3], draw.integer(9, 10), draw.integer(0, 2)
    post = "if (threadIdx.x == 2) totals[blockIdx.x] = mine;"
    gather, gap = "start += totals[b];", draw.pick(" ", "\n" + " " * 12)
    early, later = draw.pick(("int start = 0;", ""), ("", "int start = 0;"))
    code = Code(f"""
        __global__ void join(int* sums, int* totals) {{
          int i = blockIdx.x * 3 + threadIdx.x;
          int mine = sums[i];
          {early}
          {post}
          __syncthreads();
          {later}
          for (int b = 0; b < blockIdx.x; ++b){gap}{gather}
          sums[i] = start + mine;
        }}""")
    arrays = f"int* sums = array_of({{{listed(sums)}}}); int* totals ="
    launch = "join<<<4, 3>>>(sums, totals); show(sums, 12);"
    racing = Trial(code, f"{arrays} filled<int>(4); {launch}", faulty=True)
    posted = f"{arrays} array_of({{{listed(totals)}}}); {launch}"
    right = sum(totals[:3]) + sums[place]
    stem = """Each tile of 3 values has been scanned by itself, which gave `sums`. Four
        blocks of 3 threads run this kernel to join the tiles. `totals` starts as zeros.
        The kernel has a race."""
    parts = [
        wholes(
            "On which lines are the two accesses that race?",
            {"the write": code.line(post), "the read": code.line(gather)},
            "One block writes an element of `totals`, and later blocks read it.",
            "the right two lines, exchanged.",
            racing.racing_lines(),
        ),
        wholes(
            f"""What should `sums[{place}]` become? And what does it become if block
            {late} starts only after all the others have finished, and those ran in
            order?""",
            {"should be": right, "becomes": right - totals[late]},
            f"""{listed(totals[:3], " + ")} + {sums[place]}. The late block's total is
            still 0 when it is read, so {totals[late]} is missing.""",
            "the three totals.",
            Trial(code.edited(post, ";"), posted).at(place).then(lambda x: [*x, None]),
        ),
        choice(
            "Which change makes the result right on every run?",
            "Store the totals in one launch, and add them up in the next.",
            [
                "Add a second `__syncthreads()` after the loop.",
                "Make `totals` an array in shared memory.",
                "Launch no more blocks than the card has SMs, so that all run at once.",
            ],
            """A barrier and shared memory serve only one block, and blocks run in no
            fixed order. Launches do run in order.""",
        ),
    ]
    return Question([stem, Array("`sums`", sums), code], parts)
