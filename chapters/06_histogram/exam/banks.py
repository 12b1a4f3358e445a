"""The conflicts of a warp's additions, with three layouts of the bins."""

from exam.draw import Draw
from exam.machine import BANKS, passes
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    bank = draw.integer(0, 31)
    crowd = [bank + 32 * row for row in draw.sample(range(4), draw.integer(2, 4))]
    data = draw.sample([*crowd, crowd[0], *draw.integers(7 - len(crowd), 0, 127)], 8)
    lane = draw.integer(1, 7)
    code = Code("""
        __device__ void add(int byte, int lane) {
          __shared__ int one[128], by_lane[32][128], by_bin[128][32];
          atomicAdd(&one[byte], 1);
          atomicAdd(&by_lane[lane][byte], 1);
          atomicAdd(&by_bin[byte][lane], 1);
        }""")
    clear = "one[byte] = by_lane[lane][byte] = by_bin[byte][lane] = 0; __syncthreads();"
    run = Trial(
        code.edited("by_bin[128][32];", f"by_bin[128][32]; {clear}"),
        f"call<<<1, 8>>>(array_of({{{listed(data)}}}));",
        after="__global__ void call(int* d) { add(d[threadIdx.x], threadIdx.x); }",
    )
    rivals = [byte for byte in data if byte % 32 == bank]
    draw.require(len(set(data)) == 7 and len(rivals) == len(crowd) + 1)
    draw.require(len({byte % 32 for byte in data}) == 8 - len(crowd))
    additions = [
        (
            3,
            passes(data),
            f"""Bank {bank} is asked for the bins {listed(sorted(crowd))}. The two lanes
            with {crowd[0]} count as one.""",
        ),
        (
            4,
            passes(128 * x + byte for x, byte in enumerate(data)),
            f"""Every copy starts in bank 0, so the banks are the same, but now all
            {len(rivals)} lanes in bank {bank} want different words.""",
        ),
        (
            5,
            passes(32 * byte + x for x, byte in enumerate(data)),
            "Word 32 * byte + lane is in the lane's own bank, whatever the byte.",
        ),
    ]
    stem = f"""Lanes 0 to 7 of a warp call this function with the bytes below, and the
        other lanes are idle. {BANKS} On this card, that holds for atomic additions
        too."""
    parts = [
        whole(
            f"Which bank does lane {lane} use on line 4?",
            data[lane] % 32,
            f"It is word 128 * {lane} + {data[lane]}, and 128 is a multiple of 32.",
            "the right word.",
        )
    ]
    parts += [
        whole(
            f"How many passes does line {line} take?",
            count,
            working,
            "the bank of each lane.",
            run.passes("shared atomics", line),
        )
        for line, count, working in additions
    ]
    return Question([stem, Array("`byte`", data), code], parts)
