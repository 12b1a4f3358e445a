"""What three long rows cost a thread for each row, a warp for each, and sliced ELL."""

from itertools import accumulate

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    short, long = draw.integer(3, 9), draw.sample(range(35, 160, 5), 3)
    rows = sorted(draw.sample(range(128), 3))
    draw.require(len({row // 32 for row in rows}) == 2)
    lengths = [long[rows.index(r)] if r in rows else short for r in range(128)]
    widths = [max(lengths[first : first + 32]) for first in range(0, 128, 32)]
    entries, trips = sum(lengths), [divide_up(length, 32) for length in long]
    code = Code("""
        __global__ void multiply(const int* starts, const int* columns,
                                 const float* values, const float* x, float* y) {
          int row = threadIdx.x;
          float sum = 0;
          for (int i = starts[row]; i < starts[row + 1]; ++i) {
            float value = values[i];
            sum += value * x[columns[i]];
          }
          y[row] = sum;
        }""")
    by_warps = (
        code.edited("row = threadIdx.x", "row = blockIdx.x")
        .edited("i = starts[row];", "i = starts[row] + threadIdx.x;")
        .edited("++i", "i += 32")
        .edited("y[row] = sum", "atomicAdd(&y[row], sum)")
    )
    inputs = f"""(array_of({{0, {listed(accumulate(lengths))}}}),
        filled<int>({entries}), filled<float>({entries}),
        filled<float>(1), filled<float>(128));"""
    stem = f"""A matrix in CSR has 128 rows, and {entries} entries. The rows {rows[0]},
        {rows[1]} and {rows[2]} have {long[0]}, {long[1]} and {long[2]} entries, and
        every other row has {short}. One block of 128 threads runs this kernel. A warp
        is 32 consecutive threads, and makes a trip of the loop if any of its lanes
        does."""
    parts = [
        whole(
            "How many trips do the four warps make together?",
            sum(widths),
            f"A warp stays until its longest row is done: {listed(widths, ' + ')}.",
            "adding both long rows of one warp, or leaving out the other warps.",
            Trial(code, f"multiply<<<1, 128>>>{inputs}")
            .count("global loads", 6)
            .then(lambda row: row.requests),
        ),
        whole(
            """Now each row gets a whole warp, whose lanes take 32 neighbouring entries
            on each trip. How many trips do all the warps make together?""",
            125 + sum(trips),
            f"""Each short row takes a trip, with most lanes idle. Rounding up for the
            long ones, that makes 125 + {listed(trips, " + ")}.""",
            "the trips of the long rows.",
            Trial(by_warps, f"multiply<<<128, 32>>>{inputs}")
            .count("global loads", 6)
            .then(lambda row: row.requests),
        ),
        wholes(
            """How many places of `values` would be **padding** in ELL, and how many in
            sliced ELL with slices of 32 rows?""",
            {
                "ELL": 128 * max(long) - entries,
                "sliced ELL": 32 * sum(widths) - entries,
            },
            f"""ELL has 128 * {max(long)} places. A slice is as wide as its own longest
            row, so sliced ELL has 32 * {sum(widths)}. In both, {entries} are
            entries.""",
            "the number of all the places.",
        ),
    ]
    return Question([stem, code], parts)
