"""Fused rounds of a rule that reaches further to one side than to the other."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, halo = draw.pick(64, 96, 128), draw.integer(9, 20)
    left, right = draw.sample(range(1, 5), 2)
    stored, reach = threads - 2 * halo, max(left, right)
    most, rounds = halo // reach, draw.integer(100, 400, 10)
    n, outer = draw.integer(350, 450, 10), draw.integer(1, halo - 1)
    block, thread = draw.integer(2, 3), draw.integer(halo, halo + stored - 1)
    cell = block * stored - halo + thread
    draw.require(cell < n and rounds % most > 0 and most < halo // min(left, right))
    store = f"if (x >= {halo} && x < {halo + stored} && i < n) to[i] = cell;"
    code = Code(f"""
        __global__ void advance(const int* from, int* to, int n, int count) {{
          __shared__ int tiles[2][{threads}];
          int x = threadIdx.x, b = blockIdx.x, i = b * {stored} - {halo} + x;
          int cell = from[(i % n + n) % n];
          for (int round = 0; round < count; ++round) {{
            int* tile = tiles[round % 2];
            tile[x] = cell;
            __syncthreads();
            cell += tile[max(x - {left}, 0)] + tile[min(x + {right}, {threads - 1})];
          }}
          {store}
        }}""")

    def host(counts: range) -> str:
        return f"""int *from = filled<int>({n}, 0, 1), *to = filled<int>({n});
            for (int count = {counts.start}; count < {counts.stop}; ++count) {{
              advance<<<{divide_up(n, stored)}, {threads}>>>(from, to, {n}, count);
              show(to, {n});
            }}"""

    def watching(other: str) -> Trial:
        return Trial(code.edited(store, other), host(range(1)))

    def last_right(shown: list[float]) -> int:
        ring, count = list(range(n)), 0
        while shown[count * n : (count + 1) * n] == ring:
            ring = [ring[i - left] + ring[i] + ring[(i + right) % n] for i in range(n)]
            count += 1
        return count - 1

    stem = f"""A ring has n = {n} cells. In a round, each cell i adds to itself the old
        values of the cells i - {left} and i + {right}, wrapping around the ends. This
        kernel is meant to do `count` rounds in one launch, with enough blocks of
        {threads} threads."""
    parts = [
        whole(
            f"Which cell does thread {outer} of block 0 load?",
            n + outer - halo,
            f"Its `i` is {outer - halo}, which wraps around the ring.",
            f"{outer - halo}.",
            watching("if (b == 0) to[x] = cell;").at(outer),
        ),
        wholes(
            f"Which thread stores cell {cell}?",
            {"`blockIdx.x`": block, "`threadIdx.x`": thread},
            f"""A block stores {stored} cells, so block {block} stores those from
            {block * stored} on. Its thread {halo} has the first of them.""",
            f"for the thread, {thread - halo}, without the halo.",
            watching(store.replace("= cell", "= 1000 * b + x"))
            .shown()
            .then(lambda to: list(divmod(to[cell], 1000))),
        ),
        whole(
            "What is the largest `count` for which all the stored cells are right?",
            most,
            f"""Each round spoils {left} more at the left end of the tile, and {right}
            at the right. Both halos have {halo} cells: {halo} / {reach}, rounded
            down.""",
            "dividing the halo by the shorter reach, or rounding up.",
            Trial(code, host(range(most + 2))).shown().then(last_right),
        ),
        whole(
            f"At least how many launches does it take to get {rounds} rounds right?",
            divide_up(rounds, most),
            f"{rounds} / {most}, rounded up.",
            "rounding down.",
        ),
    ]
    return Question([stem, code], parts)
