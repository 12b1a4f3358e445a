"""The codes of signed keys, and where floats end when their code is wrong."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    sizes, negatives = draw.sample(range(1, 40), 8), draw.integer(3, 5)
    below = [-size for size in sorted(sizes[:negatives])]
    above = sorted(sizes[negatives:])
    keys = draw.sample(below + above, 8)
    (one, other), positive = draw.sample(below, 2), draw.pick(*above)
    flipped, raw = below + above, above + below
    draw.require(all(below.index(x) != sorted(keys).index(x) for x in (one, other)))
    small = -draw.integer(3, 120)
    code = Code("""
        __device__ unsigned code_of(float key) {
          return __float_as_uint(key) ^ 0x80000000;
        }""")
    ranking = """__global__ void order(const float* keys, float* out) {
          int i = threadIdx.x, rank = 0;
          for (int j = 0; j < 8; ++j) rank += code_of(keys[j]) < code_of(keys[i]);
          out[rank] = keys[i];
        }"""
    host = f"""float* out = filled<float>(8);
        order<<<1, 8>>>(array_of<float>({{{listed(keys)}}}), out);
        show(out, 8);"""
    stem = """A radix sort puts these **floats** in the rising order of the codes that
        this faulty function gives them. A float has a sign bit at the top, then an
        exponent, and then a fraction. `__float_as_uint` gives its bits, and `^` is the
        exclusive or."""
    parts = [
        whole(
            f"At which index does the key {one} end?",
            flipped.index(one),
            f"""The negative keys come first, but their codes rise with their
            magnitudes: {listed(flipped)}.""",
            "putting all the negative keys first.",
            Trial(code, host, after=ranking).shown().then(lambda out: out.index(one)),
        ),
        wholes(
            f"""At which indices do the keys {positive} and {other} end, if
            `^ 0x80000000` is left out?""",
            {f"key {positive}": raw.index(positive), f"key {other}": raw.index(other)},
            f"The sign bit now puts the negative keys last: {listed(raw)}.",
            "putting all the negative keys last.",
            Trial(code.edited(" ^ 0x80000000", ""), host, after=ranking)
            .shown()
            .then(lambda out: [out.index(positive), out.index(other)]),
        ),
        whole(
            f"""Other keys are signed **integers** of 8 bits, and their codes have 8
            bits too. What is the right code of {small}, as a decimal number?""",
            small + 128,
            f"""Its bits are those of {small + 256}, and we flip only the sign bit. So
            the codes run from 0 for -128 to 255 for 127.""",
            f"the bits, {small + 256}.",
        ),
    ]
    return Question([stem, Array("keys", keys), code], parts)
