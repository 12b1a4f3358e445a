"""A slab that is copied in chunks, and a padding that does not spread its squares."""

from math import gcd

from exam.draw import Draw
from exam.markup import Code, listed
from exam.question import Question, choice, whole
from exam.trial import Probe, Trial

LEFT = """using namespace nvcuda::wmma;
    using Left = fragment<matrix_a, 16, 16, 16, __half, row_major>;"""


def passes_of(pitch: int) -> int:
    return gcd(pitch // 8, 8)


def starts_of(pitch: int) -> str:
    return listed(2 * pitch * row % 128 for row in range(8))


def question(draw: Draw) -> Question:
    cols, threads = draw.integer(32, 128, 16), draw.pick(64, 96, 128)
    pitch, good = cols + draw.pick(16, 32), cols + draw.pick(8, 24)
    worst = cols // 64 * 64 + 64
    draw.require(pitch % 64 > 0)
    row, col = draw.integer(8, 31), draw.integer(9, cols - 1)
    chunk = (row * cols + col) // 8
    draw.require(chunk > threads and col % 8 > 0)
    place = f"int row = i / {cols}, col = i % {cols};"
    code = Code(f"""
        constexpr int pitch = {pitch};
        __global__ void stage(const __half* a) {{
          __shared__ __align__(32) __half slab[32][pitch];
          for (int i = 8 * threadIdx.x; i < 32 * {cols}; i += 8 * {threads}) {{
            {place}
            *(uint4*)&slab[row][col] = *(const uint4*)&a[i];
          }}
          __syncthreads();
          Left left;
          load_matrix_sync(left, &slab[0][0], pitch);
        }}""")

    def changed(old: str, new: str) -> Trial:
        host = f"stage<<<1, {threads}>>>((__half*)filled<short>({32 * cols}));"
        return Trial(code.edited(old, new), host, LEFT, headers=("mma.h",))

    def passes(new: int) -> Probe[float]:
        trial = changed(f"pitch = {pitch}", f"pitch = {new}")
        return trial.passes("shared loads", code.line("load_matrix"))

    watch = f'if (row == {row} && col / 8 == {col // 8}) printf("%d\\n", threadIdx.x);'
    stem = f"""One block of {threads} threads copies a slab of 32 rows and {cols}
        columns, and loads the fragment `left` from it. An element has 2 bytes. A chunk
        is 8 elements, and must start on a multiple of 16 bytes. A fragment is read in
        squares, and a square is the same chunk of 8 neighbouring rows. The banks are
        128 bytes wide together, and chunks that share a bank take a pass each."""
    parts = [
        whole(
            f"Which thread stores `slab[{row}][{col}]`?",
            chunk % threads,
            f"""It is element {row} * {cols} + {col} of `a`, which is in chunk {chunk},
            and we take that mod {threads}.""",
            f"chunk {chunk}.",
            changed(place, place + watch).shown(),
        ),
        whole(
            "How many passes does one square take?",
            passes_of(pitch),
            f"""The rows are {2 * pitch} bytes apart, so they start at
            {starts_of(pitch)} mod 128.""",
            "the right starts.",
            passes(pitch),
        ),
        whole(
            f"""What is the least allowed pitch above {cols} with which a square would
            take 8 passes?""",
            worst,
            "All rows must start in one bank, a multiple of 128 bytes apart.",
            "the pitch in bytes, or a larger multiple of 64.",
            passes(worst).then(lambda count: worst if count == 8 else None),
        ),
        choice(
            "Which pitch is allowed, and lets a square take one pass?",
            str(good),
            [str(cols + 1), str(cols + 4), str(cols + 48)],
            f"""A row must be a whole number of chunks. If that number is odd, here
            {good // 8}, eight rows start in eight different places.""",
            passes(good).then(lambda count: str(good) if count == 1 else None),
        ),
    ]
    return Question([stem, code], parts)
