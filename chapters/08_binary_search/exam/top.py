"""A top that is stored level by level, walked down and up."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def node_of(j: int) -> int:
    """The one that holds the last key before range j."""
    return (16 + j) >> (j & -j).bit_length()


def walk_to(j: int) -> list[int]:
    return [(16 + j) >> shift for shift in (4, 3, 2, 1, 0)]


def question(draw: Draw) -> Question:
    stride, places = draw.integer(5, 10), sorted(draw.sample(range(14, 250, 12), 15))
    bounds = [place + draw.integer(0, 2) for place in places]
    nodes = [bounds[j - 1] for j in sorted(range(1, 16), key=node_of)]
    query, (back, held) = draw.integer(10, 250), draw.sample(range(1, 15), 2)
    reached = sum(bound < query for bound in bounds)
    draw.require(query not in bounds and reached not in (0, 15, back))
    draw.require(node_of(held) > 3 and node_of(held) != held)
    step = "node = 2 * node + (nodes[node] < query);"
    code = Code(f"""
        __device__ int range_of(const int* nodes, int query) {{
          int node = 1;
          for (int level = 0; level < 4; ++level) {{
            {step}
          }}
          return node - 16;
        }}""")
    after = """__global__ void each(const int* nodes, int* out) {
        out[threadIdx.x] = range_of(nodes, threadIdx.x); }"""
    host = f"""int* out = filled<int>(256);
        each<<<1, 256>>>(array_of({{0, {listed(nodes)}}}), out);
        show(out, 256);"""
    run = Trial(code, host, after=after)
    watched = code.edited(step, f"if (level == 2) return node; {step}")
    stem = f"""Sorted keys are cut into the ranges 0 to 15, of {stride} keys each. A top
        holds the last key of every range but the final one, level by level. Its root is
        node 1, and the children of node k are 2k and 2k + 1."""
    parts = [
        whole(
            f"What does the function return for the query {query}?",
            reached,
            f"`node` goes {listed(walk_to(reached))}, and we subtract 16.",
            f"node {16 + reached}.",
            run.at(query),
        ),
        whole(
            f"Another call returns {back}. Which node did its third probe read?",
            walk_to(back)[2],
            f"Halve the last node to climb back: {listed(walk_to(back)[::-1])}.",
            "another node of the right path, other than the root.",
            Trial(watched, host, after=after).at(bounds[back]),
        ),
        whole(
            f"What is the greatest query for which it returns {back}?",
            bounds[back],
            f"""The last key of range {back}, in node {node_of(back + 1)}. A query that
            equals it still goes left there.""",
            "one less.",
            run.shown().then(lambda ranges: ranges.index(back + 1) - 1),
        ),
        whole(
            f"""Node {node_of(held)} holds a copy of one of the sorted keys. What is
            that key's index among them?""",
            held * stride - 1,
            f"""Of the top's keys, {held - 1} are smaller, so it ends range {held - 1},
            at {held} * {stride} - 1.""",
            "the right range, or an index that is off by one.",
            run.shown().then(lambda xs: (xs[bounds[held - 1]] + 1) * stride - 1),
        ),
    ]
    return Question([stem, Array("`nodes`", ["", *nodes]), code], parts)
