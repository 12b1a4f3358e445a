"""Kogge and Stone's scan, stopped before its last round."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    values, power = draw.integers(12, 1, 9), draw.integer(5, 9)
    places = [draw.integer(2, 3), draw.integer(5, 7), draw.integer(9, 11)]
    n = 2**power + draw.integer(1, 20)
    code = Code("""
        __global__ void scan(int* s, int rounds) {
          int t = threadIdx.x;
          for (int r = 0, distance = 1; r < rounds; ++r, distance *= 2) {
            int left = t >= distance ? s[t - distance] : 0;
            __syncthreads();
            s[t] += left;
            __syncthreads();
          }
        }""")

    def run(rounds: int) -> Trial:
        return Trial(
            code,
            f"""int* s = array_of({{{listed(values)}}});
            scan<<<1, 12>>>(s, {rounds});
            show(s, 12);""",
        )

    def terms(place: int, rounds: int) -> list[int]:
        return values[max(0, place + 1 - 2**rounds) : place + 1]

    last = places[-1]
    parts = [
        wholes(
            "What do these places hold if `rounds` is 2?",
            {f"`s[{place}]`": sum(terms(place, 2)) for place in places[:2]},
            f"""A place then has its own term and up to three before it:
            {listed(terms(places[0], 2), " + ")}, and
            {listed(terms(places[1], 2), " + ")}.""",
            "the array after the first round.",
            run(2).at(*places[:2]),
        ),
        whole(
            f"What does `s[{last}]` hold if `rounds` is 3?",
            sum(terms(last, 3)),
            f"The eight terms from place {last - 7}: {listed(terms(last, 3), ' + ')}.",
            "the right eight terms.",
            run(3).at(last),
        ),
        whole(
            f"How many rounds does a whole scan of {n} values need, with {n} threads?",
            power + 1,
            f"{power} rounds gather only {2**power} terms, so it takes one more.",
            "rounding the logarithm down.",
        ),
    ]
    stem = "One block of 12 threads runs this kernel on the array `s`."
    return Question([stem, Array("`s`", values), code], parts)
