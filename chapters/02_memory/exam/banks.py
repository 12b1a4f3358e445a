"""Conflicts and broadcasts in a tile whose rows are not 32 floats long."""

from exam.draw import Draw
from exam.machine import BANKS, LANES, passes
from exam.markup import Code
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    width = draw.pick(36, 40, 44, 48, 56)
    row, col = draw.integer(2, 7), draw.integer(1, 15)
    team, share = draw.pick(2, 4, 8), draw.pick(2, 4)
    code = Code(f"""
        __global__ void look(const float* in, float* out) {{
          __shared__ float tile[32][{width}];
          int x = threadIdx.x;
          for (int y = 0; y < 32; ++y) tile[y][x] = in[32 * y + x];
          __syncthreads();
          float sum = tile[x][{col}];
          sum += tile[{row}][x / {share}];
          sum += tile[x / {team}][0];
          out[x] = sum;
        }}""")
    run = Trial(code, "look<<<1, 32>>>(filled<float>(1024), filled<float>(32));")
    word, used = row * width + col, len({width * x % 32 for x in LANES})
    shared = passes(x // team * width for x in LANES)
    reads = [
        (
            6,
            passes(x * width + col for x in LANES),
            f"""Each row starts {width % 32} banks after the one before, so a column
            meets only {used} banks, with 32 / {used} different words in each.""",
        ),
        (
            7,
            passes(row * width + x // share for x in LANES),
            f"""The warp wants {32 // share} neighbouring words, each in a bank of its
            own, and each is broadcast to {share} lanes.""",
        ),
        (
            8,
            shared,
            f"""Lanes share words, so only the first words of {32 // team} rows are
            wanted. The rows' starts repeat after {used} different banks, so the
            busiest bank has {shared} of these words.""",
        ),
    ]
    parts = [
        whole(
            f"In which bank is `tile[{row}][{col}]`?",
            word % 32,
            f"It is word {row} * {width} + {col} = {word}, and we take that mod 32.",
            f"word {word}.",
        )
    ]
    parts += [
        whole(
            f"How many passes does the load from `tile` on line {line} take?",
            count,
            working,
            "counting only the extra passes, which are one fewer.",
            run.passes("shared loads", line),
        )
        for line, count, working in reads
    ]
    return Question([f"One warp runs this kernel. {BANKS}", code], parts)
