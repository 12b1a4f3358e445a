"""The sectors of four loads, each of which spoils coalescing in another way, or not."""

from exam.draw import Draw
from exam.machine import LANES, SECTORS, divide_up, sectors
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    offset, stride = draw.integer(4, 44, 4), draw.pick(2, 4, 5, 6, 7, 10, 12)
    team, pitch = draw.pick(2, 4, 8, 16), draw.pick(40, 64, 80)
    share = draw.pick(2, 4, 8)
    code = Code(f"""
        __global__ void gather(const float* a, const double* b, float* out) {{
          int x = threadIdx.x;
          float sum = a[x + {offset}];
          sum += a[{stride} * x];
          sum += a[x / {team} * {pitch} + x % {team}];
          out[x] = sum + b[x / {share}];
        }}""")
    run = Trial(
        code,
        """gather<<<1, 32>>>(
            filled<float>(2048), filled<double>(32), filled<float>(32));""",
    )
    last = offset + 31
    spread = "No sector between is skipped." if stride < 8 else "No two share a sector."
    loads = [
        (
            3,
            sectors(x + offset for x in LANES),
            f"Floats {offset} to {last} lie in sectors {offset // 8} to {last // 8}.",
        ),
        (
            4,
            sectors(stride * x for x in LANES),
            f"The lanes want the floats 0, {stride}, ... to {31 * stride}. {spread}",
        ),
        (
            5,
            sectors(x // team * pitch + x % team for x in LANES),
            f"""The warp reads {32 // team} pieces of {team} floats, {pitch} apart. Each
            starts a sector, and touches {divide_up(team, 8)}.""",
        ),
        (
            6,
            sectors((x // share for x in LANES), 8),
            f"""Lanes share doubles, so the warp wants only the first {32 // share},
            which are {256 // share} bytes.""",
        ),
    ]
    stem = f"One warp runs this kernel. {SECTORS} A double has 8 bytes."
    parts = [
        whole(
            f"How many sectors does the load on line {line} touch?",
            count,
            working,
            "the right elements, with a slip in counting their sectors.",
            run.sectors("global loads", line),
        )
        for line, count, working in loads
    ]
    return Question([stem, code], parts)
