"""The launches and the loads of a sum in which a thread takes several values."""

from exam.draw import Draw
from exam.machine import LANES, SECTORS, divide_up, sectors
from exam.markup import Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, each = draw.pick(64, 128, 256), draw.pick(4, 8, 16)
    power, per_block = draw.integer(20, 27), threads * each
    block, thread = draw.integer(2, 6), draw.integer(5, 60)
    trip, lengths = draw.integer(1, 3), [2**power]
    while lengths[-1] > 1:
        lengths.append(divide_up(lengths[-1], per_block))
    index = f"b * {per_block} + k * {threads} + t"
    apart = f"b * {per_block} + t * {each} + k"
    code = Code(f"""
        __device__ float my_sum(const float* values, int n) {{
          int b = blockIdx.x, t = threadIdx.x;
          float sum = 0;
          for (int k = 0; k < {each}; ++k) {{
            int i = {index};
            if (i < n) sum += values[i];
          }}
          return sum;
        }}""")
    changed = Trial(
        code.edited(index, apart),
        f"""call<<<1, {threads}>>>(
            filled<float>({per_block}), filled<float>({threads}));""",
        after=f"""__global__ void call(const float* values, float* out) {{
            out[threadIdx.x] = my_sum(values, {per_block});
        }}""",
    )
    place = block * per_block + trip * threads + thread
    stem = f"""A kernel has blocks of {threads} threads. Each thread calls `my_sum`, and
        the block adds up those sums and writes one float. The kernel is launched on n =
        2^{power} floats, and then on its own results, until one value is left.
        {SECTORS}"""
    parts = [
        wholes(
            "How many blocks are in the first launch, and how many launches are there?",
            {"blocks": lengths[1], "launches": len(lengths) - 1},
            f"""A block takes {threads} * {each} = {per_block} values, so the launches
            leave {listed(lengths[1:])}.""",
            f"the {per_block} values of a block.",
        ),
        whole(
            f"Which `threadIdx.x` loads `values[{place}]` in the first launch?",
            thread,
            f"{place} = {block} * {per_block} + {trip} * {threads} + {thread}.",
            f"block {block} and trip {trip}.",
        ),
        whole(
            f"""Line 5 is changed to `int i = {apart};`. How many sectors does one load
            of a warp touch now, in the first launch?""",
            sectors(each * lane for lane in LANES),
            f"The 32 lanes are {each} floats apart, and a sector has 8.",
            "the distance between the lanes.",
            changed.sectors("global loads", 6),
        ),
    ]
    return Question([stem, code], parts)
