"""The search for a co-rank among ties, and the stretch of a run that a tile needs."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial

CALLER = """__global__ void call(const int* a, const int* b, int k, int* out) {
  *out = co_rank(a, 8, b, 6, k);
}"""


def question(draw: Draw) -> Question:
    a, b = sorted(draw.integers(8, 1, 12)), sorted(draw.integers(6, 1, 12))
    merged = sorted([(key, "a") for key in a] + [(key, "b") for key in b])
    k, size = draw.integer(7, 11), draw.pick(4, 5)
    start = k - size
    rank, earlier = (sum(run == "a" for _, run in merged[:x]) for x in (k, start))
    low, high = k - 6, min(k, 8)
    probe, from_b = (low + high) // 2, size - (rank - earlier)
    draw.require(low < rank < high and a[rank - 1] == b[k - rank])  # a tie decides
    draw.require(probe != rank and 0 < from_b < size and 0 < start - earlier != earlier)
    long, short = draw.integer(16, 24), draw.pick(12, 25, 50, 100, 200, 400, 800)
    test = "if (b[k - i - 1] < a[i]) high = i;"
    code = Code(f"""
        __device__ int co_rank(const int* a, int m, const int* b, int n, int k) {{
          int low = max(0, k - n), high = min(k, m);
          while (low < high) {{
            int i = (low + high) / 2;
            {test}
            else low = i + 1;
          }}
          return low;
        }}""")
    host = f"""int *a = array_of({{{listed(a)}}}), *b = array_of({{{listed(b)}}});
        int* out = filled<int>(2);
        call<<<1, 1>>>(a, b, {start}, out);
        call<<<1, 1>>>(a, b, {k}, out + 1);
        show(out, 2);"""
    run = Trial(code, host, after=CALLER)
    stopped = Trial(code.edited(test, "if (true) return i;"), host, after=CALLER)
    stem = """We merge the runs `a` and `b`, of m = 8 and n = 6 keys. On a tie, the key
        of `a` goes first."""
    parts = [
        whole(
            f"For k = {k}, which `i` does the search try first?",
            probe,
            f"It starts with the bounds {low} and {high}, since `b` has only 6 keys.",
            "the two bounds.",
            stopped.at(1),
        ),
        whole(
            f"What does it return for k = {k}?",
            rank,
            f"""The first {k} keys of the merge come from
            {listed(name for _, name in merged[:k])}, and we count those of `a`.""",
            "giving ties to `b`, or counting the keys of `b`.",
            run.at(1),
        ),
        wholes(
            f"""A block writes the places {start} to {k - 1} of the merge. At which
            index does its stretch of `b` start, and how many keys are in that
            stretch?""",
            {"index": start - earlier, "keys": from_b},
            f"""The co-ranks of {start} and {k} are {earlier} and {rank}. So it takes
            the keys of `b` from index {start} - {earlier} up to, but not including,
            {k} - {rank}.""",
            "the same for the stretch of `a`.",
            run.shown().then(lambda x: [start - x[0], size - (x[1] - x[0])]),
        ),
        whole(
            f"""In another merge, m = 2^{long} and n = {short}. At most how many trips
            does the loop make, whatever k is?""",
            short.bit_length(),
            f"""The bounds start at most n apart, however long `a` is. Each trip halves
            the {short + 1} candidates, and 2^{short.bit_length()} is the first power of
            two that is enough.""",
            "one trip more or fewer.",
        ),
    ]
    return Question([stem, Array("`a`", a), Array("`b`", b), code], parts)
