"""The last width of a bitonic network, with its mirror round and without."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def rounds(start: list[int], mirror: bool) -> list[list[int]]:
    """The keys after each round."""
    keys, result = list(start), []
    for distance in (4, 2, 1):
        for left in (place for place in range(8) if not place & distance):
            right = 7 - left if mirror and distance == 4 else left + distance
            keys[left], keys[right] = sorted((keys[left], keys[right]))
        result.append(list(keys))
    return result


def question(draw: Draw) -> Question:
    drawn = draw.sample(range(10, 100), 8)
    keys = sorted(drawn[:4]) + sorted(drawn[4:])
    (first, second, done), faulty = rounds(keys, True), rounds(keys, False)
    p, q, r = draw.sample(range(8), 3)
    draw.require(first[p] not in (keys[p], done[p], faulty[0][p]))
    draw.require(second[q] not in (first[q], done[q]))
    draw.require(faulty[2][r] not in (keys[r], done[r]))
    tile, widths = draw.integer(8, 12), draw.integer(4, 9)
    mirror = "distance == 4 ? left ^ 7 : left + distance"
    code = Code(f"""
        __global__ void join(int* keys) {{
          int pair = threadIdx.x;
          for (int distance = 4; distance >= 1; distance /= 2) {{
            int within = pair % distance, left = 2 * (pair - within) + within;
            int right = {mirror};
            int a = keys[left], b = keys[right];
            if (b < a) keys[left] = b, keys[right] = a;
            __syncthreads();
          }}
        }}""")
    host = f"""int* keys = array_of({{{listed(keys)}}});
        join<<<1, 4>>>(keys);
        show(keys, 8);"""
    stem = """One block of four threads runs the last three rounds of a bitonic sort.
        Both halves of `keys` are sorted already."""
    parts = [
        whole(
            f"What is `keys[{p}]` after the first round?",
            first[p],
            f"Place i meets place 7 - i, as in a mirror. That leaves {listed(first)}.",
            f"pairing place {p} with place {7 - p}.",
            Trial(code.edited(">= 1", ">= 4"), host).at(p),
        ),
        whole(
            f"What is `keys[{q}]` after the second round?",
            second[q],
            f"Within each half, places 2 apart meet. That leaves {listed(second)}.",
            f"pairing place {q} with place {q ^ 2}.",
            Trial(code.edited(">= 1", ">= 2"), host).at(q),
        ),
        whole(
            f"""Someone shortens line 5 to `int right = left + distance;` and runs the
            kernel on the original keys. What is `keys[{r}]` in the end?""",
            faulty[2][r],
            f"""The rounds leave {listed((listed(x) for x in faulty), "; then ")}.
            Without the mirror, some keys stay in the wrong half.""",
            "the list after the first round.",
            Trial(code.edited(mirror, "left + distance"), host).at(r),
        ),
        whole(
            f"""A whole bitonic sort has 2^{tile + widths} keys, in tiles of 2^{tile}.
            How many of its rounds compare keys in different tiles, and so need a launch
            each?""",
            widths * (widths + 1) // 2,
            f"""The width 2^{tile + 1} has one such round, and each doubling adds one:
            {listed(range(1, widths + 1), " + ")}.""",
            f"the {widths} widths that are larger than a tile.",
        ),
    ]
    return Question([stem, Array("`keys`", keys), code], parts)
