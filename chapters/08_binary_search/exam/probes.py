"""A search among repeated keys, and what its probes tell about its query."""

from bisect import bisect_left, bisect_right

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def probes_to(position: int) -> list[int]:
    """Among 15 keys, each probe finds one more bit of the position."""
    return [position // (2 * half) * 2 * half + half - 1 for half in (8, 4, 2, 1)]


def question(draw: Draw) -> Question:
    distinct, is_right = draw.sample(range(5, 96), 13), draw.pick(True, False)
    repeated = distinct[0]
    keys = sorted([*distinct, repeated, repeated])
    search = bisect_right if is_right else bisect_left
    positions = [search(keys, query) for query in range(100)]
    path = probes_to(draw.integer(2, 13))
    fitting = [q for q, position in enumerate(positions) if probes_to(position) == path]
    draw.require(len(fitting) > 2)
    lanes = draw.sample([q for q in range(1, 100) if q not in keys], 5)
    thirds = [probes_to(positions[query])[2] for query in lanes]
    test = "<=" if is_right else "<"
    step = "int middle = low + (high - low) / 2;"
    code = Code(f"""
        __global__ void search(const int* keys, const int* queries, int* positions) {{
          int query = queries[threadIdx.x];
          int low = 0, high = 15;
          while (low < high) {{
            {step}
            if (keys[middle] {test} query) low = middle + 1;
            else high = middle;
          }}
          positions[threadIdx.x] = low;
        }}""")
    host = f"""int* out = filled<int>(100);
        search<<<1, 100>>>(array_of({{{listed(keys)}}}), filled<int>(100, 0, 1), out);
        show(out, 100);"""
    run = Trial(code, host)
    # Each thread stores its four probes, as the digits of a hexadecimal number.
    watched = code.edited("int low", "int path = 0, low").edited("= low;", "= path;")
    watched = watched.edited(step, f"{step} path = 16 * path + middle;")
    paths = Trial(watched, host).shown().then(lambda xs: [f"{int(x):04x}" for x in xs])
    wanted = "".join(f"{probe:x}" for probe in path)
    below, above = path[3] - 1, path[3] + 1
    meanings = [
        "The number of keys that are less than the query.",
        "The number of keys that are less than the query, or equal to it.",
    ]
    parts = [
        wholes(
            f"""A thread probes the keys at the indices {listed(path)}, in this order.
            What are the least and the greatest query that it can have?""",
            {"least": fitting[0], "greatest": fitting[-1]},
            f"""It went right at index {below} and left at index {above}, so
            `{keys[below]} {test} query` is true, and `{keys[above]} {test} query` is
            false. The last probe may go either way.""",
            "a bound that is off by one.",
            paths.then(lambda xs: [xs.index(wanted), 99 - xs[::-1].index(wanted)]),
        ),
        whole(
            f"""Five lanes have the queries {listed(lanes)}. How many different keys,
            counted by index, do they read with their third probes?""",
            len(set(thirds)),
            f"Their third probes are at the indices {listed(thirds)}.",
            "the right probes for three of the lanes.",
            paths.then(lambda xs: len({xs[query][2] for query in lanes})),
        ),
        whole(
            f"What is stored for the query {repeated}?",
            positions[repeated],
            f"""An equal key sends the search {"right" if is_right else "left"}, so it
            ends {"after" if is_right else "before"} all three of them.""",
            "the position at the other end of the equal keys.",
            run.at(repeated),
        ),
        choice(
            "What does the kernel store, for any query?",
            meanings[is_right],
            [
                meanings[not is_right],
                "The index of the last key that is not greater than the query.",
                "The index of the last key that it probed.",
            ],
            f"The keys before `low` are those for which `key {test} query` is true.",
        ),
    ]
    stem = "Each thread searches these 15 keys for a whole number."
    return Question([stem, Array("`keys`", keys), code], parts)
