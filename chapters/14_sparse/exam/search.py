"""One level of a breadth-first search: pushed, pushed without claims, and pulled."""

from itertools import accumulate, combinations

from exam.draw import Draw
from exam.markup import Code, Table, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    source, *others = draw.sample(range(9), 9)
    frontier, unreached = sorted(others[:3]), sorted(others[3:])
    edges = [(source, v) for v in frontier]
    edges += draw.sample(combinations(others, 2), draw.integer(10, 13))
    lists = [sorted(a + b - v for a, b in edges if v in (a, b)) for v in range(9)]
    levels = [0 if v == source else 1 if v in frontier else -1 for v in range(9)]
    followed = [w for v in frontier for w in lists[v]]
    offered = sorted(w for w in followed if w in unreached)
    found = sorted(set(offered))
    looks = [
        next((i + 1 for i, w in enumerate(lists[v]) if w in frontier), len(lists[v]))
        for v in unreached
    ]
    draw.require(all(lists) and 2 <= len(found) <= 4 and len(offered) > len(found))
    draw.require(
        sum(looks) not in (len(followed), sum(len(lists[v]) for v in unreached))
    )
    claim = "atomicCAS(&levels[w], -1, 2) == -1"
    code = Code(f"""
        __global__ void push(const int* starts, const int* neighbours, int* levels,
                             const int* frontier, int* queue, int* size) {{
          int v = frontier[threadIdx.x];
          for (int i = starts[v]; i < starts[v + 1]; ++i) {{
            int w = neighbours[i];
            if ({claim}) queue[atomicAdd(size, 1)] = w;
          }}
        }}""")
    starts, neighbours = (
        [0, *accumulate(map(len, lists))],
        [w for x in lists for w in x],
    )
    inputs = (starts, neighbours, levels, frontier)
    host = f"""int* size = filled<int>(1);
        push<<<1, 3>>>({listed(f"array_of({{{listed(x)}}})" for x in inputs)},
                       filled<int>(32), size);
        show(size, 1);"""
    rows: list[list[int | str]] = [["vertex", "level", "neighbours"]]
    for v in range(9):
        rows.append([v, levels[v], listed(lists[v])])
    stem = """A breadth-first search of this undirected graph has found level 1, and -1
        means unreached. The kernel finds level 2, with a thread for each vertex of the
        frontier. `*size` starts as 0."""
    parts = [
        whole(
            "How many calls of `atomicCAS` do the threads make together?",
            len(followed),
            f"""One for every neighbour of the vertices {listed(frontier)}:
            {listed((len(lists[v]) for v in frontier), " + ")}.""",
            "counting only the unreached neighbours.",
            Trial(code.edited(claim, "true"), host).at(0),
        ),
        whole(
            "What is `*size` in the end?",
            len(found),
            f"One claim succeeds for each of the vertices {listed(found)}.",
            "counting a vertex once for each thread that finds it.",
            Trial(code, host).at(0),
        ),
        whole(
            """Suppose that a thread tested `levels[w] == -1` with a plain load, and if
            so stored 2 and appended `w`. At most how large could `*size` become?""",
            len(offered),
            f"""All the threads that lead to a vertex may load its -1 before any of them
            stores. They then append {listed(offered)}.""",
            "naming a vertex that can be appended twice.",
            Trial(code.edited(claim, "levels[w] == -1"), host).at(0),
        ),
        whole(
            """Suppose that we pull level 2 instead of pushing it. Each vertex that
            pulls reads its list from the left, and no further than it must. How many
            neighbours do they read together?""",
            sum(looks),
            f"""The unreached vertices {listed(unreached)} each stop at the first
            neighbour with level 1, or at the list's end: {listed(looks, " + ")}.""",
            "leaving out the vertices that find no parent.",
        ),
    ]
    return Question([stem, Table(rows), code], parts)
