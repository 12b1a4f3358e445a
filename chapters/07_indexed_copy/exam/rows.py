"""A gather of short rows that straddle sectors, by two arrangements of the lanes."""

from exam.draw import Draw
from exam.machine import SECTORS, sectors
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    width, rows = draw.pick(5, 6, 7), draw.sample(range(1, 30), 4)
    draw.require(all(abs(a - b) > 2 for a in rows for b in rows if a != b))
    starts = [row * width for row in rows]
    touched = sectors(start + x for start in starts for x in range(width))
    draw.require(touched > 4)
    x, y = draw.integer(1, width - 1), draw.integer(1, 3)
    copy = f"if (x < {width}) out[y * {width} + x] = in[row * {width} + x];"
    code = Code(f"""
        __global__ void gather_rows(const float* in, const int* rows, float* out) {{
          int x = threadIdx.x, y = threadIdx.y;
          int row = rows[y];
          {copy}
        }}""")
    line = code.line(copy)
    host = f"""float* out = filled<float>(32);
        gather_rows<<<1, dim3(8, 4)>>>(
            filled<float>(256, 0, 1), array_of({{{listed(rows)}}}), out);
        show(out, 32);"""
    run = Trial(code, host)
    loop = f"if (x == 0) for (; x < {width}; ++x)"
    alone = Trial(code.edited(f"if (x < {width})", loop), host)
    padded = Trial(code.edited(f"row * {width}", "row * 8"), host)
    stem = f"""One block of `dim3(8, 4)`, which is one warp, gathers four rows of
        {width} floats. {SECTORS}"""
    parts = [
        whole(
            f"From which index of `in` is `out[{y * width + x}]` copied?",
            starts[y] + x,
            f"""That is column {x} of the result's row {y}, so it comes from
            {rows[y]} * {width} + {x}.""",
            f"row {rows[y]}.",
            run.at(y * width + x),
        ),
        whole(
            "How many sectors does the load from `in` touch?",
            touched,
            f"""The rows are the floats
            {listed(f"{start} to {start + width - 1}" for start in starts)}. Of these
            rows, {touched - 4} cross into a second sector.""",
            "the right ranges of floats.",
            run.sectors("global loads", line),
        ),
        whole(
            "How many would it touch if each row of `in` were padded to 8 floats?",
            4,
            "Each row would then lie in one sector, whatever the list says.",
            "seeing that each row starts where a sector does.",
            padded.sectors("global loads", line),
        ),
        whole(
            """Without padding, let only the threads with x = 0 work, and let each copy
            its whole row in a loop, a float at a time. Add up the sectors of all the
            warp's requests to load from `in`.""",
            4 * width,
            f"There are {width} requests, and in each the 4 lanes are in 4 sectors.",
            "the sectors of one request.",
            alone.count("global loads", line).then(lambda row: row.cost),
        ),
    ]
    return Question([stem, Array("`rows`", rows), code], parts)
