"""A WMMA kernel with one wrong pitch, which square matrices would hide."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

TYPES = """using namespace nvcuda::wmma;
    using Left = fragment<matrix_a, 16, 16, 16, __half, row_major>;
    using Right = fragment<matrix_b, 16, 16, 16, __half, row_major>;
    using Sums = fragment<accumulator, 16, 16, 16, float>;"""
# The elements hold their rows, or their columns, or are all 0 but for a single 1.
MATRIX = """enum Holds { rows, cols, one };
    __global__ void fill(__half* m, Holds holds, int place) {
      int row = blockIdx.x, col = threadIdx.x, i = row * blockDim.x + col;
      m[i] = float(holds == rows ? row : holds == cols ? col : i == place);
    }
    __half* matrix(int height, int width, Holds holds, int place = 0) {
      __half* m;
      cudaMalloc(&m, height * width * sizeof(__half));
      fill<<<height, width>>>(m, holds, place);
      return m;
    }"""


def question(draw: Draw) -> Question:
    in_a, m = draw.pick(True, False), draw.pick(32, 48)
    pitch, used = draw.pick(64, 80, 96), draw.pick(32, 48)
    n, depth = (used, pitch) if in_a else (pitch, used)
    row, col, k = (draw.integer(16, most - 16, 16) for most in (m, n, depth))
    i, j = draw.integer(2, 7), draw.integer(1, 15)
    top, left = (row, k) if in_a else (k, col)
    offset = top * pitch + left + i * used + j
    letter, name = ("N", "A") if in_a else ("K", "B")
    code = Code(f"""
        __global__ void product(__half* a, __half* b, float* c, int N, int K) {{
          int row = 16 * blockIdx.y, col = 16 * blockIdx.x;
          Left left;
          Right right;
          Sums sums;
          fill_fragment(sums, 0.0f);
          for (int k = 0; k < K; k += 16) {{
            load_matrix_sync(left, a + row * K + k, {letter});
            load_matrix_sync(right, b + k * N + col, {letter});
            mma_sync(sums, left, right, sums);
          }}
          store_matrix_sync(c + row * N + col, sums, N, mem_row_major);
        }}""")
    # The single 1 in the other factor carries the fragment's element into C.
    a = "holds" if in_a else f"one, {row * depth + k + i}"
    b = f"one, {(k + j) * n + col}" if in_a else "holds"
    landing = (row + i) * n + col if in_a else row * n + col + j
    host = f"""float* c = filled<float>({m * n});
        for (Holds holds : {{rows, cols}}) {{
          product<<<dim3({n // 16}, {m // 16}), 32>>>(
              matrix({m}, {depth}, {a}), matrix({depth}, {n}, {b}), c, {n}, {depth});
          show(c + {landing}, 1);
        }}"""
    old, new = ("k, N)", "k, K)") if in_a else ("col, K)", "col, N)")
    run, mended = (
        Trial(listing, host, TYPES, MATRIX, headers=("mma.h",))
        for listing in (code, code.edited(old, new))
    )
    line = code.line(old)
    stem = f"""A has {m} rows and K = {depth} columns, B has {depth} rows and N = {n}
        columns, and all matrices are row-major. Each block is one warp, and is to
        compute a tile of 16 * 16 of C = AB. `Left`, `Right` and `Sums` are fragments of
        that size. One argument of one call is wrong."""
    parts = [
        whole(
            "On which line is it?",
            line,
            f"The rows of {name} are {pitch} elements apart, and this pitch is {used}.",
            "saying that a pitch is wrong.",
            mended.shown().then(lambda xs: line if xs == [top + i, left + j] else None),
        ),
        wholes(
            f"""Take that call in the block with `row` = {row} and `col` = {col}, when
            `k` = {k}. Which element of the matrix does it use for row {i}, column {j}
            of the fragment?""",
            {"row": offset // pitch, "column": offset % pitch},
            f"""The fragment starts at {top} * {pitch} + {left}, and we go on by {i} *
            {used} + {j}. That is offset {offset}, in rows of {pitch}.""",
            f"offset {offset}.",
            run.shown(),
        ),
        whole(
            "How many products of fragments does the whole grid compute?",
            m * n * depth // 16**3,
            f"{m // 16} * {n // 16} warps make {depth // 16} each.",
            "counting each product once for every lane.",
        ),
        choice(
            "Which test would show the fault?",
            "Comparing C with the right answer, for these shapes and random data.",
            [
                "Comparing C with the right answer, for these shapes and all values 1.",
                "Comparing C with the right answer, for N = K and random data.",
                "Checking these shapes for accesses out of bounds.",
            ],
            """The pitch is too small, so it reads wrong elements, but none out of
            bounds. With N = K it is not wrong at all.""",
        ),
    ]
    return Question([stem, code], parts)
