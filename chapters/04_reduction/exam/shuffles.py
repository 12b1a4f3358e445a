"""Follows values from lane to lane, and over the warp's edge."""

from exam.draw import Draw
from exam.machine import LANES
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    flip, down = draw.pick(2, 4, 8), draw.pick(3, 5, 6, 7)
    factor, group = draw.integer(2, 5), draw.pick(4, 8, 16)
    lane, inner = draw.sample(range(2, 32 - down), 2)
    outer = draw.integer(32 - down, 31)
    draw.require(lane & flip > 0)  # so that the xor is no addition
    code = Code(f"""
        __global__ void trade(int* first, int* second) {{
          int lane = threadIdx.x, v = {factor} * lane;
          v += __shfl_xor_sync(0xffffffff, v, {flip});
          first[lane] = v;
          v += __shfl_down_sync(0xffffffff, v, {down});
          second[lane] = v;
        }}""")
    first = [factor * (x + (x ^ flip)) for x in LANES]
    run = Trial(
        code, "int* v = filled<int>(64); trade<<<1, 32>>>(v, v + 32); show(v, 64);"
    )
    rounds = group.bit_length() - 1
    parts = [
        whole(
            f"What is `first[{lane}]`?",
            first[lane],
            f"""{lane} xor {flip} is {lane ^ flip}, so {factor * lane} +
            {factor * (lane ^ flip)}.""",
            "the right partner.",
            run.at(lane),
        ),
        whole(
            f"What is `second[{inner}]`?",
            first[inner] + first[inner + down],
            f"""After line 3, lane {inner} has {first[inner]}, and lane {inner + down}
            has {first[inner + down]}.""",
            f"taking from lane {inner + down}.",
            run.at(32 + inner),
        ),
        whole(
            f"What is `second[{outer}]`?",
            2 * first[outer],
            f"""There is no lane {outer + down}, so lane {outer} receives its own
            {first[outer]}.""",
            f"its {first[outer]} after line 3.",
            run.at(32 + outer),
        ),
        whole(
            f"""Another kernel cuts the warp into groups of {group} neighbouring lanes.
            How many lines like line 3 does it need to give every lane its group's
            sum?""",
            rounds,
            f"Each doubles the terms, and {group} = 2^{rounds}.",
            "the right distances, miscounted.",
        ),
    ]
    return Question(["One warp of 32 lanes runs this kernel.", code], parts)
