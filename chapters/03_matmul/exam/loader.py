"""Which thread loads which element of a slab that hangs over two edges."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    depth, threads = draw.pick(8, 16), draw.pick(64, 128)
    rows_in, depth_in = draw.integer(20, 30), draw.integer(3, depth - 2)
    first_row, first_k = draw.pick(32, 64), depth * draw.integer(1, 3)
    m, k = first_row + rows_in, first_k + depth_in
    row, col = (
        draw.integer(threads // depth, rows_in - 1),
        draw.integer(1, depth_in - 1),
    )
    trip, thread = divmod(row * depth + col, threads)
    index = (first_row + row) * k + first_k + col
    code = Code(f"""
        __device__ void load_slab(const float* a, int M, int K, int first_row,
                                  int first_k, float (&slab)[32][{depth}]) {{
          for (int i = threadIdx.x; i < 32 * {depth}; i += blockDim.x) {{
            int row = first_row + i / {depth}, k = first_k + i % {depth};
            slab[i / {depth}][i % {depth}] = row < M && k < K ? a[row * K + k] : 0;
          }}
        }}""")
    run = Trial(
        code,
        f"""float* out = filled<float>({32 * depth});
        call<<<1, {threads}>>>(filled<float>({m * k}, 0, 1), out);
        show(out, {32 * depth});""",
        after=f"""__global__ void call(const float* a, float* out) {{
          load_slab(a, {m}, {k}, {first_row}, {first_k}, *(float(*)[32][{depth}])out);
        }}""",
    )
    stem = f"""A block of {threads} threads calls this function with M = {m}, K = {k},
        `first_row` = {first_row} and `first_k` = {first_k}. The array `a` holds a
        matrix A of M rows and K columns."""
    parts = [
        wholes(
            f"""Which thread stores `slab[{row}][{col}]`, and on which trip of its loop?
            The first is trip 0.""",
            {"thread": thread, "trip": trip},
            f"""i = {row} * {depth} + {col} = {row * depth + col}, which is {trip} *
            {threads} + {thread}.""",
            "the right i.",
        ),
        whole(
            "From which index of `a` does that element come?",
            index,
            f"""Row {first_row + row} and column {first_k + col} of A, so
            {first_row + row} * {k} + {first_k + col}.""",
            "the right row and column of A.",
            run.at(row * depth + col),
        ),
        whole(
            "How many elements of the slab are set to zero for lying outside A?",
            32 * depth - rows_in * depth_in,
            f"Of its {32 * depth} elements, {rows_in} * {depth_in} lie inside.",
            "counting the corner twice, or only one of the two edges.",
            run.shown().then(lambda slab: slab.count(0)),
        ),
    ]
    return Question([stem, code], parts)
