"""A folding tree that pads with a value which is not its identity."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    name, word, sign = draw.pick(("max", "largest", -1), ("min", "smallest", 1))
    best = max if name == "max" else min
    n = draw.pick(6, 7)
    values = [sign * size for size in draw.sample(range(2, 30), n)]
    code = Code(f"""
        __global__ void {word}(const int* values, int n, int* out) {{
          __shared__ int partial[8];
          int t = threadIdx.x;
          partial[t] = t < n ? values[t] : 0;
          for (int distance = 4; distance > 0; distance /= 2) {{
            __syncthreads();
            if (t < distance) partial[t] = {name}(partial[t], partial[t + distance]);
          }}
          out[t] = partial[t];
        }}""")
    partial, rounds = values + [0] * (8 - n), []
    for distance in (4, 2, 1):
        for t in range(distance):
            partial[t] = best(partial[t], partial[t + distance])
        rounds.append(partial[:distance])
    host = f"""int* out = filled<int>(8);
        {word}<<<1, 8>>>(array_of({{{listed(values)}}}), {n}, out);
        show(out, 8);"""
    first_round = Trial(code.edited("distance > 0", "distance > 2"), host)
    ends = ["The lowest `int`.", "The highest `int`."]
    right, other = ends if name == "max" else ends[::-1]
    stem = f"One block of 8 threads looks for the {word} of these n = {n} values."
    parts = [
        wholes(
            "What does `partial` hold after the round with distance 4?",
            {f"`partial[{t}]`": rounds[0][t] for t in range(3)},
            f"""Places from {n} on start as 0. Place t takes the {word} of itself and
            place t + 4.""",
            "the right pair of places.",
            first_round.at(0, 1, 2),
        ),
        whole(
            "What is `out[0]` in the end?",
            partial[0],
            f"""Distance 2 leaves {listed(rounds[1])}. The padding wins, although it is
            none of the values.""",
            f"the true {word}, {best(values)}, with the rounds shown.",
            Trial(code, host).at(0),
        ),
        choice(
            "What should replace the 0 on line 4, to be right for any values?",
            right,
            [
                other,
                "The number 1.",
                "Nothing: the threads past n should return there.",
            ],
            """The identity is the value that never wins. A thread may not return before
            a barrier.""",
        ),
    ]
    return Question([stem, Array("`values`", values), code], parts)
