"""A search that cuts its keys short, and finds its own padding."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def counts_of(staged: list[int], query: int) -> list[int]:
    """After each of the four probes."""
    counts = [0]
    for half in (8, 4, 2, 1):
        counts.append(counts[-1] + half * (staged[counts[-1] + half - 1] < query))
    return counts[1:]


def question(draw: Draw) -> Question:
    n, small = draw.integer(10, 14), draw.integer(6, 7)
    cut = draw.sample(range(5, 250), n)
    keys = sorted(cut[:small]) + sorted(256 + key for key in cut[small:])
    staged = [key % 256 for key in keys] + [255] * (16 - n)
    place, phantom = draw.integer(small, n - 1), draw.integer(1, small - 1)
    missed = keys[draw.integer(2, small - 1)]
    draw.require(keys[phantom] <= staged[7] < missed)
    astray, found = counts_of(staged, missed), counts_of(staged, keys[phantom])
    draw.require(found[-1] == phantom and counts_of(staged, 255)[-1] == n)
    store = "found[t] = staged[count] == query ? count : -1;"
    code = Code(f"""
        __global__ void find(const int* keys, int n, const int* queries, int* found) {{
          __shared__ unsigned char staged[16];
          int t = threadIdx.x, count = 0;
          staged[t] = t < n ? keys[t] : 255;
          __syncthreads();
          unsigned char query = queries[t];
          for (int half = 8; half > 0; half /= 2) {{
            if (staged[count + half - 1] < query) count += half;
          }}
          {store}
        }}""")
    queries = [256 + keys[phantom], missed, 255] + [0] * 13
    host = f"""int* out = filled<int>(16);
        find<<<1, 16>>>(
            array_of({{{listed(keys)}}}), {n}, array_of({{{listed(queries)}}}), out);
        show(out, 16);"""
    run = Trial(code, host)

    def watching(value: str) -> Trial:
        return Trial(code.edited(store, f"found[t] = {value};"), host)

    stem = f"""One block of 16 threads searches these n = {n} keys. Each thread should
        store its query's index among them, or -1 if it is not there. An `unsigned char`
        keeps only the remainder after dividing by 256."""
    parts = [
        whole(
            f"What is `staged[{place}]`?",
            staged[place],
            f"{keys[place]} - 256. So `staged` is no longer sorted.",
            "the right subtraction, with a slip.",
            watching("staged[t]").at(place),
        ),
        whole(
            f"What does a thread with the query {queries[0]} store?",
            phantom,
            f"""The query is cut to {keys[phantom]}, and `count` becomes
            {listed(found)}. So a query that is no key is found.""",
            f"cutting the query to {keys[phantom]}.",
            run.at(0),
        ),
        whole(
            f"What is `count` after the loop, for the query {missed}?",
            astray[-1],
            f"""The first probe finds {staged[7]} in place of {keys[7]}, and `count`
            becomes {listed(astray)}. So a query that is a key is missed.""",
            "going right at the first probe.",
            watching("count").at(1),
        ),
        whole(
            "What does a thread with the query 255 store?",
            n,
            "Every staged key is less than 255, so it finds the first of the padding.",
            "another index in the padding.",
            run.at(2),
        ),
    ]
    return Question([stem, Array("`keys`", keys), code], parts)
