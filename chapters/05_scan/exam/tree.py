"""What Brent and Kung's way up leaves in the array, and what it costs in the banks."""

from exam.draw import Draw
from exam.machine import BANKS, LANES, passes
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    values = draw.integers(16, 1, 9)
    # Place i ends with as many terms as the largest power of two that divides i + 1.
    up = [sum(values[i & (i + 1) : i + 1]) for i in range(16)]
    place, own = draw.pick(6, 10, 12, 13), draw.pick(3, 11)
    distance, pieces, end = draw.pick(2, 4, 8), [], place
    while end >= 0:
        pieces.append(end)
        end = (end & (end + 1)) - 1
    code = Code("""
        __device__ void round_up(int* s, int n, int distance) {
          int i = (threadIdx.x + 1) * 2 * distance - 1;
          if (i < n) s[i] += s[i - distance];
        }""")
    way_up = Trial(
        code,
        f"""int* s = array_of({{{listed(values)}}});
        for (int d = 1; d < 16; d *= 2) call<<<1, 8>>>(s, d);
        show(s, 16);""",
        after="__global__ void call(int* s, int d) { round_up(s, 16, d); }",
    ).shown()
    one_round = Trial(
        code,
        "call<<<1, 32>>>();",
        after=f"""__global__ void call() {{
            __shared__ int s[2048];
            for (int i = threadIdx.x; i < 2048; i += 32) s[i] = i;
            __syncthreads();
            round_up(s, 2048, {distance});
        }}""",
    )
    stem = """Brent and Kung's scan has made its way up, by calling this function with
        the distances 1, 2, 4 and 8, with barriers between. The array, of n = 16 values,
        **now** holds the numbers below. The way down has not begun."""
    parts = [
        whole(
            "What is the sum of all the original values?",
            sum(values),
            "The way up is a reduction tree, and leaves the total in the last place.",
            "saying that one place holds the total, but taking the wrong one.",
            way_up.then(lambda s: s[15] if s == up else None),
        ),
        whole(
            f"What will the inclusive scan have at place {place}?",
            sum(values[: place + 1]),
            f"""The places {listed(pieces)} hold each term up to {place} once:
            {listed((up[i] for i in pieces), " + ")}.""",
            "the right places.",
        ),
        whole(
            f"What was the original value at place {own}?",
            values[own],
            f"""It gained places {own - 1} and {own - 2}, which have not changed since:
            {up[own]} - {up[own - 1]} - {up[own - 2]}.""",
            "undoing one of the two additions.",
        ),
        whole(
            f"""Now let `s` be in shared memory, with n = 2048 and a distance of
            {distance}. {BANKS} How many passes does the first warp's store take?""",
            passes((lane + 1) * 2 * distance - 1 for lane in LANES),
            f"""The lanes are {2 * distance} words apart, so 32 different words lie in
            {16 // distance} banks.""",
            "the distance between the lanes.",
            one_round.passes("shared stores", 3),
        ),
    ]
    return Question([stem, code, Array("`s`", up)], parts)
