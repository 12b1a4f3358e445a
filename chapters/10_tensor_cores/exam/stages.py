"""A double-buffered loop with two neighbouring lines in the wrong order."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, choice, wholes
from exam.trial import Probe, Trial

# Only the order of the accesses matters, so a stage is a float for each thread.
HELPERS = """struct Job { const float* in; float* out; };
    struct Stage { float values[64]; };
    using Sums = float;
    __device__ void fetch(Stage& stage, Job job, int) {
      __pipeline_memcpy_async(&stage.values[threadIdx.x], job.in + threadIdx.x, 4);
      __pipeline_commit();
    }
    __device__ void multiply(Sums& sums, const Stage& stage) {
      sums += stage.values[63 - threadIdx.x];
    }
    __device__ void store(Sums sums, Job job) { job.out[threadIdx.x] = sums; }"""
# By the first of the two lines that have changed places.
FAULTS = [
    "A warp may multiply a stage before all the copies for this trip have landed.",
    "A copy for a later trip may overwrite what a slower warp is still multiplying.",
    "The result is right, but a warp does no work while its copies are under way.",
]
REASONS = [
    "A thread waits only for its own copies, and no barrier follows that wait.",
    "The copies start before the barrier that ends the last trip's reading.",
    "The copies start after the multiplication, just before the wait for them.",
]


def question(draw: Draw) -> Question:
    fault, depth, slabs = draw.integer(0, 2), draw.pick(32, 64), draw.integer(5, 12)
    copy, work = draw.sample(range(200, 900, 50), 2)
    lines = [
        "__pipeline_wait_prior(0);",
        "__syncthreads();",
        f"if (k + {depth} < K) fetch(stages[1 - now], job, k + {depth});",
        "multiply(sums, stages[now]);",
    ]

    def listing(body: list[str]) -> str:
        return f"""
            __global__ void product(Job job, int K) {{
              __shared__ Stage stages[2];
              Sums sums = {{}};
              int now = 0;
              fetch(stages[now], job, 0);
              for (int k = 0; k < K; k += {depth}) {{
                {body[0]}
                {body[1]}
                {body[2]}
                {body[3]}
                now = 1 - now;
              }}
              store(sums, job);
            }}"""

    wrong = [*lines[:fault], lines[fault + 1], lines[fault], *lines[fault + 2 :]]
    code = Code(listing(wrong))
    host = f"""product<<<1, 64>>>(
        {{filled<float>(64), filled<float>(64)}}, {slabs * depth});"""
    headers, races = ("cuda_pipeline.h",), fault < 2
    run = Trial(code, host, HELPERS, headers=headers, faulty=races)
    mended = Trial(Code(listing(lines), edit_of=code), host, HELPERS, headers=headers)
    first = code.line(wrong[0])
    mends = [f"Lines {first + i} and {first + i + 1}." for i in range(3)]
    stem = f"""A block of several warps runs this kernel, with K = {slabs * depth}. In
        `fetch`, each thread starts and commits asynchronous copies of its own share of
        the slabs. In `multiply`, each warp also reads the shares of other warps."""
    parts = [
        choice(
            "What is wrong with the loop?",
            FAULTS[fault],
            [other for other in FAULTS if other != FAULTS[fault]],
            REASONS[fault],
            Probe(run, lambda x: FAULTS[fault] if bool(x.findings) == races else None),
        ),
        choice(
            "Which two lines must change places to mend it?",
            mends[fault],
            [other for other in mends if other != mends[fault]],
            "The order must be: wait, barrier, start the next copies, multiply.",
            mended.clean(mends[fault]),
        ),
        wholes(
            f"""A stage's copies land {copy} cycles after they start, multiplying it
            takes {work}, and nothing else takes time. How many cycles does the mended
            kernel take? How many would it take with one stage, which it fills and
            multiplies by turns?""",
            {
                "two stages": copy + (slabs - 1) * max(copy, work) + work,
                "one stage": slabs * (copy + work),
            },
            f"""The first copy and the last multiplication overlap with nothing:
            {copy} + {slabs - 1} * {max(copy, work)} + {work}. With one stage it is
            {slabs} * ({copy} + {work}).""",
            f"{slabs} * {max(copy, work)} for two stages.",
        ),
    ]
    return Question([stem, code], parts)
