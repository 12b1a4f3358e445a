"""Compaction within a warp, by a vote and a count of bits."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    values, least = draw.sample(range(10, 100), 8), draw.integer(40, 60, 5)
    kept = [lane for lane in range(8) if values[lane] > least]
    draw.require(4 <= len(kept) <= 5 and least not in values)
    rank, read = draw.sample(range(1, len(kept)), 2)
    draw.require(kept[rank] != rank and kept[read] != read)
    lane, votes = kept[rank], sum(1 << lane for lane in kept)
    code = Code(f"""
        __global__ void keep(const int* in, int* out) {{
          int lane = threadIdx.x, value = lane < 8 ? in[lane] : 0;
          unsigned votes = __ballot_sync(0xffffffff, value > {least});
          unsigned below = votes & ((1U << lane) - 1);
          if (value > {least}) out[__popc(below)] = value;
        }}""")
    host = f"""int* out = filled<int>(8);
        keep<<<1, 32>>>(array_of({{{listed(values)}}}), out);
        show(out, 8);"""
    run = Trial(code, host)

    def watching(name: str) -> Trial:
        store = f"if (value > {least}) out[__popc(below)] = value;"
        return Trial(code.edited(store, f"if (lane < 8) out[lane] = {name};"), host)

    stem = "One warp of 32 lanes runs this kernel. `__popc` counts the ones in a word."
    parts = [
        whole(
            "What is `votes`, as a decimal number?",
            votes,
            f"Lanes {listed(kept)} vote yes: {listed((1 << x for x in kept), ' + ')}.",
            "the right bits, in binary or in the reverse order.",
            watching("votes").at(0),
        ),
        whole(
            f"What is `below` in lane {lane}, as a decimal number?",
            votes % (1 << lane),
            f"The mask keeps only bits 0 to {lane - 1}.",
            "also keeping the lane's own bit.",
            watching("below").at(lane),
        ),
        whole(
            f"At which index of `out` does lane {lane} store?",
            rank,
            "The number of earlier lanes that vote yes, which is an exclusive scan.",
            "the inclusive count.",
            run.shown().then(lambda out: out.index(values[lane])),
        ),
        whole(
            f"What is `out[{read}]` in the end?",
            values[kept[read]],
            f"The kept values stay in order: {listed(values[x] for x in kept)}.",
            "the list of the kept values.",
            run.at(read),
        ),
    ]
    return Question([stem, Array("`in`", values), code], parts)
