"""Two teams of lanes descend a tree of wide nodes, and share one vote."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def votes_of(counts: list[int]) -> int:
    return sum(((1 << count) - 1) << 4 * team for team, count in enumerate(counts))


def question(draw: Draw) -> Question:
    keys = sorted(draw.sample(range(10, 100), 16))
    queries = draw.sample(range(keys[0], keys[-1]), 2)
    positions = [sum(key < query for key in keys) for query in queries]
    nodes, counts = [x // 4 for x in positions], [x % 4 for x in positions]
    draw.require(0 not in nodes + counts and nodes[0] != nodes[1] and nodes != counts)
    upper = keys[3::4]
    store = "if (me == 0) out[t / 4] = 4 * node + __popc(second & team);"
    code = Code(f"""
        __global__ void descend(const int* upper, const int* keys, int* out) {{
          int t = threadIdx.x, me = t % 4, query = t < 4 ? {queries[0]} : {queries[1]};
          unsigned team = 0xf << (t - me);
          unsigned first = __ballot_sync(0xff, upper[me] < query);
          int node = __popc(first & team);
          unsigned second = __ballot_sync(0xff, keys[4 * node + me] < query);
          {store}
        }}""")
    host = f"""int* out = filled<int>(8);
        descend<<<1, 8>>>(
            array_of({{{listed(upper)}}}), array_of({{{listed(keys)}}}), out);
        show(out, 8);"""

    def changed(old: str, new: str) -> Trial:
        return Trial(code.edited(old, new), host)

    def lanes(yes: list[int]) -> str:
        return listed(lane for lane in range(8) if votes_of(yes) >> lane & 1)

    stem = """A tree has nodes of 4 keys. Its level 0 is `keys`, and `upper` is the
        level above, with the last key of each node. One block of 8 threads, in two
        teams, runs this kernel. `__popc` counts the ones in a word."""
    parts = [
        whole(
            "What is `first`, as a decimal number?",
            votes_of(nodes),
            f"`upper` is {listed(upper)}, so the lanes {lanes(nodes)} vote yes.",
            "the right lanes.",
            changed(store, "out[t] = first;").at(0),
        ),
        whole(
            "What is `second`, as a decimal number?",
            votes_of(counts),
            f"""The teams read the nodes {listed(nodes, " and ")}, and the lanes
            {lanes(counts)} vote yes.""",
            "the right lanes.",
            changed(store, "out[t] = second;").at(0),
        ),
        whole(
            "What is `out[1]` in the end?",
            positions[1],
            f"4 * {nodes[1]} + {counts[1]}, the number of keys below {queries[1]}.",
            "the right node.",
            Trial(code, host).at(1),
        ),
        whole(
            f"""What would `out[1]` be if line {code.line("0xf <<")} lacked its shift,
            and were `unsigned team = 0xf;`?""",
            positions[0],
            f"""Both teams would count the votes of lanes 0 to 3, and get the position
            of {queries[0]}: 4 * {nodes[0]} + {counts[0]}.""",
            "seeing that the second team counts the first team's votes.",
            changed("0xf << (t - me)", "0xf").at(1),
        ),
    ]
    return Question([stem, Array("`keys`", keys), code], parts)
