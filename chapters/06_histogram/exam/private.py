"""Private bins under a grid-stride loop, and the additions that reach global memory."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    data, block = draw.integers(16, 0, 3), draw.integer(0, 1)
    shares = [[x for i, x in enumerate(data) if i // 4 % 2 == b] for b in (0, 1)]
    used = [len(set(share)) for share in shares]
    bins, mine = sorted(draw.sample(range(4), 2)), shares[block]
    halves = data[8 * block : 8 * block + 8]  # what a careless student gives the block
    draw.require(sum(used) < 8 and all(mine.count(x) != halves.count(x) for x in bins))
    merge = "if (own[t] > 0) atomicAdd(&counts[t], own[t]);"
    code = Code(f"""
        __global__ void count(const int* data, int n, int* counts) {{
          __shared__ int own[4];
          int t = threadIdx.x;
          own[t] = 0;
          __syncthreads();
          for (int i = blockIdx.x * 4 + t; i < n; i += gridDim.x * 4)
            atomicAdd(&own[data[i]], 1);
          __syncthreads();
          {merge}
        }}""")
    host = f"""int* counts = filled<int>(4);
        count<<<2, 4>>>(array_of({{{listed(data)}}}), 16, counts);
        show(counts, 4);"""
    alone = code.edited("own[t] > 0", f"blockIdx.x == {block}")
    tally = code.edited("&counts[t], own[t]", "&counts[t], 1")
    common, first = max(range(4), key=data.count), 4 * block
    stem = "Two blocks of 4 threads count these n = 16 values. `counts` starts at 0."
    parts = [
        wholes(
            f"What do these bins of block {block} hold at the second barrier?",
            {f"`own[{x}]`": mine.count(x) for x in bins},
            f"""The stride is 8, so it takes the places {first} to {first + 3} and
            {first + 8} to {first + 11}: {listed(mine)}.""",
            "the right places.",
            Trial(alone, host).at(*bins),
        ),
        whole(
            "How many atomic additions to `counts` do both blocks make together?",
            sum(used),
            f"One for each bin in use: {used[0]} in block 0, and {used[1]} in block 1.",
            "8, which also counts empty bins.",
            Trial(tally, host).shown().then(sum),
        ),
        whole(
            f"""The host launches the kernel a second time, and has not cleared `counts`
            between. What is `counts[{common}]` then?""",
            2 * data.count(common),
            f"A launch clears only `own`, and adds {data.count(common)} to this bin.",
            "the count after one launch.",
            Trial(code, host + host.split("\n", 1)[1]).at(4 + common),
        ),
    ]
    return Question([stem, Array("`data`", data), code], parts)
