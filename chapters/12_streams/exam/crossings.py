"""The bytes that cross the bus with copies, with managed memory and with zero copy."""

from exam.draw import Draw
from exam.machine import SECTORS
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    step, small = draw.integer(16, 64, 8), draw.integer(3, 12)
    launches = draw.integer(3, 9)
    large, each = step * small, 9 * small
    least = (large + small) // each + 1
    draw.require(launches != least)
    code = Code(f"""
        __global__ void pick(const float* in, float* out) {{
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          out[i] = in[{step} * i];
        }}""")
    run = Trial(
        code, f"pick<<<1, 32>>>(filled<float>({32 * step}), filled<float>(32));"
    )
    stem = f"""The array `in` has {large} MB, and `out` has {small} MB. The host has
        just written both. It launches this kernel {launches} times, with a thread for
        each float of `out`, and then reads all of `out`. Count what crosses the bus, in
        both directions together. {SECTORS} A page has 4096 bytes."""
    parts = [
        whole(
            """How many MB cross in all if we copy whole arrays, but only those that we
            must, and no more often than we must?""",
            large + small,
            f"`in` goes up once, and `out` comes down once: {large} + {small}.",
            "also uploading `out`.",
        ),
        whole(
            "How many MB cross in all if both arrays are in managed memory?",
            large + 2 * small,
            f"""The first launch touches every page of both arrays, so both go up, and
            they stay. Then `out` comes down: {large} + 2 * {small}.""",
            "forgetting that `out` goes up.",
        ),
        whole(
            """How many MB cross in **one** launch with zero copy? Whole sectors travel,
            and no cache keeps them from one launch to the next.""",
            each,
            f"""Each load fetches a sector of its own, 32 bytes for 4, and the stores
            are coalesced: 8 * {small} + {small}.""",
            f"the {8 * small} MB of the loads.",
            run.sectors("global loads", 3).then(lambda n: small * (n * 32 / 128 + 1)),
        ),
        whole(
            """What is the least number of launches for which zero copy moves more than
            the copies do?""",
            least,
            f"""Zero copy pays for every launch, and the copies only once:
            {large + small} / {each}, rounded up.""",
            "rounding down.",
        ),
    ]
    return Question([stem, code], parts)
