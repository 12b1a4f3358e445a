"""Heat spreads from one cell that touches the cube's cold surface."""

import re

from exam.draw import Draw
from exam.markup import Code, listed
from exam.question import Question, choice, whole
from exam.trial import Outcome, Probe, Trial

LOOP = """__global__ void two_sweeps(float* a, float* b, int n) {
      sweep(a, b, n);
      __syncthreads();
      sweep(b, a, n);
    }"""
STALE = "A thread may read a neighbour in another plane from the wrong sweep."


def stale_if_between_blocks(outcome: Outcome) -> str | None:
    blocks = (set(re.findall(r"of block (\d+)", x.text)) for x in outcome.findings)
    return STALE if {len(pair) for pair in blocks} == {2} else None


def question(draw: Draw) -> Question:
    n, heat = draw.integer(6, 8), 64 * draw.integer(2, 12)
    hot, cold = draw.integers(3, 1, n - 2), draw.integers(3, 1, n - 2)
    inner = 6 - sum(x in (1, n - 2) for x in hot)  # of its neighbours
    gaps = [abs(a - b) for a, b in zip(hot, cold, strict=True)]
    draw.require(inner < 6 and 0 not in gaps and sum(gaps) <= 7)
    start, target = ((plane * n + row) * n + col for plane, row, col in (hot, cold))
    code = Code("""
        __global__ void sweep(const float* from, float* to, int n) {
          int plane = blockIdx.x, row = threadIdx.y, col = threadIdx.x;
          int i = (plane * n + row) * n + col;
          if (min(plane, min(row, col)) == 0 || max(plane, max(row, col)) == n - 1) {
            to[i] = from[i];
          } else {
            float around = from[i - 1] + from[i + 1] + from[i - n] + from[i + n] +
                           from[i - n * n] + from[i + n * n];
            to[i] = from[i] / 4 + around / 8;
          }
        }""")
    size = n**3

    def sweeping(count: int, shown: str) -> Trial:
        host = f"""float* cubes[] = {{filled<float>({size}), filled<float>({size})}};
            cudaMemcpy(cubes[0] + {start}, filled<float>(1, {heat}), sizeof(float),
                       cudaMemcpyDeviceToDevice);
            for (int done = 0; done < {count}; ++done) {{
              float* to = cubes[1 - done % 2];
              sweep<<<{n}, dim3({n}, {n})>>>(cubes[done % 2], to, {n});
              show({shown});
            }}"""
        return Trial(code, host)

    twice = sweeping(2, f"to, {size}")
    fused = Trial(
        code.edited("__global__", "__device__"),
        f"""two_sweeps<<<{n}, dim3({n}, {n})>>>(
            filled<float>({size}), filled<float>({size}), {n});""",
        after=LOOP,
        faulty=True,
    )
    stem = f"""A cube with n = {n} is 0 everywhere, except that the cell at (plane, row,
        column) = ({listed(hot)}) holds {heat}. Each sweep is a launch of {n} blocks of
        `dim3({n}, {n})`, and two cubes take turns as `from` and `to`."""
    parts = [
        whole(
            "What is the sum of all the cells after one sweep?",
            heat * (2 + inner) // 8,
            f"""The cell keeps {heat // 4}. Only {inner} of its neighbours are inner
            cells, and get {heat // 8} each. The surface stays 0.""",
            f"seeing that {inner} neighbours get warm.",
            twice.shown().then(lambda cells: sum(cells[:size])),
        ),
        whole(
            f"What does the cell at ({listed(hot)}) hold after two sweeps?",
            heat * (4 + inner) // 64,
            f"{heat // 4} / 4 + {inner} * {heat // 8} / 8.",
            "the result with six warm neighbours.",
            twice.at(size + start),
        ),
        whole(
            f"After how many sweeps is the cell at ({listed(cold)}) first above 0?",
            sum(gaps),
            f"A sweep carries heat one cell along one axis: {listed(gaps, ' + ')}.",
            "the three distances.",
            sweeping(7, f"to + {target}, 1").shown().then(lambda xs: xs.count(0) + 1),
        ),
        choice(
            """To save launches, the loop over the sweeps is moved into the kernel.
            After each sweep all threads call `__syncthreads()`, and exchange `from` and
            `to`. What can go wrong?""",
            STALE,
            [
                "A thread may read a neighbour in its own plane from the wrong sweep.",
                "Two threads may store to the same cell in the same sweep.",
                "Nothing, because the two cubes still take turns.",
            ],
            "A block is a plane, and the barrier makes no block wait for another.",
            Probe(fused, stale_if_between_blocks),
        ),
    ]
    return Question([stem, code], parts)
