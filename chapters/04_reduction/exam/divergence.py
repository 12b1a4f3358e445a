"""The divergent branches of the two trees, in a block of any size."""

from exam.draw import Draw
from exam.machine import divergent_warps
from exam.markup import Code, listed
from exam.question import Part, Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads = draw.pick(128, 512, 1024)
    near, far = draw.pick(2, 4, 8, 16), draw.pick(32, 64, 128)
    draw.require(4 * far <= threads)
    warps, rounds = threads // 32, threads.bit_length() - 1
    code = Code("""
        __device__ void pair_round(float* partial, int t, int d) {
          if (t % (2 * d) == 0) partial[t] += partial[t + d];
        }
        __device__ void fold_round(float* partial, int t, int d) {
          if (t < d) partial[t] += partial[t + d];
        }""")

    def run(name: str, distances: list[int]) -> Trial:
        return Trial(
            code,
            f"""for (int d : {{{listed(distances)}}})
                call<<<1, {threads}>>>(filled<float>({threads}), d);""",
            after=f"""__global__ void call(float* partial, int d) {{
                {name}_round(partial, threadIdx.x, d);
            }}""",
        )

    def pairing(d: int, working: str) -> Part:
        return whole(
            f"How many warps diverge in the `pair_round` with d = {d}?",
            divergent_warps(t % (2 * d) == 0 for t in range(threads)),
            working,
            "showing which threads are busy.",
            run("pair", [d]).divergent(2),
        )

    stem = f"""A block of {threads} threads sums {threads} values with a tree. In each
        round every thread calls one of these functions, with t = `threadIdx.x`. A tree
        of pairs takes d = 1, 2, 4, ..., {threads // 2}, and a folding tree takes the
        same distances backwards. A warp has 32 lanes."""
    parts = [
        whole(
            "How many rounds does each tree have?",
            rounds,
            f"{threads} = 2^{rounds}.",
            "a list of the distances, miscounted.",
        ),
        pairing(near, f"All {warps} warps have busy lanes and idle ones."),
        pairing(far, f"{threads // (2 * far)} threads are busy, in a warp each."),
        whole(
            "How many times does a warp diverge in all the rounds of the folding tree?",
            sum(
                divergent_warps(t < 2**r for t in range(threads)) for r in range(rounds)
            ),
            "From d = 32 up, whole warps agree. At 16, 8, 4, 2 and 1, warp 0 is split.",
            "seeing that only warp 0 is ever split.",
            run("fold", [2**r for r in range(rounds)]).divergent(5),
        ),
    ]
    return Question([stem, code], parts)
