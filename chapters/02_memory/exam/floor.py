"""The two bounds on a kernel's time, and which change would lower the larger."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, about, choice, wholes


def question(draw: Draw) -> Question:
    bandwidth, peak = draw.pick(400, 800, 1000, 2000), draw.pick(10, 20, 40)
    millions, trips = draw.integer(100, 400, 100), draw.integer(20, 200, 20)
    third = draw.pick("", " * c[i]")
    size = 16 if third else 12
    moving, computing = (
        1000 * size * millions // bandwidth,
        2 * trips * millions // peak,
    )
    draw.require(max(moving, computing) >= 1.5 * min(moving, computing))
    code = Code(f"""
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        float x = a[i], y = b[i]{third};
        for (int k = 0; k < {trips}; ++k) y = y * x + 0.5f;
        out[i] = y;""")
    cards = ["Only on the first.", "Only on the second."]
    card, other = cards if moving > computing else cards[::-1]
    bound = "memory-bound" if moving > computing else "compute-bound"
    stem = f"""This is the body of a kernel, with a thread for each of {millions}
        million elements. All the arrays hold floats of 4 bytes, and lie in DRAM. The
        card moves {bandwidth} GB/s (a GB is 10^9 bytes), and does {peak} TFLOP/s (10^12
        operations a second). Count only the operations of the loop's body; a
        multiply-add is two."""
    parts = [
        about(
            "What is the kernel's arithmetic intensity, in operations for each byte?",
            2 * trips / size,
            f"A thread does {2 * trips} operations, and moves {size // 4} floats.",
            "leaving out the store, or counting a multiply-add as one.",
        ),
        wholes(
            "What is the least time for each of these, in microseconds?",
            {"the bytes": moving, "the arithmetic": computing},
            f"""{size * millions} MB at {bandwidth} GB/s, and {2 * trips * millions}
            million operations at {peak} TFLOP/s. The floor is the larger.""",
            "the right amount of work, with a slip in the powers of ten.",
        ),
        choice(
            """Two other cards are like this one, except that the first has twice the
            bandwidth, and the second twice the TFLOP/s. Where is the floor lower than
            here?""",
            card,
            [other, "On both.", "On neither."],
            f"The kernel is {bound}, and only the larger time sets the floor.",
        ),
    ]
    return Question([stem, code], parts)
