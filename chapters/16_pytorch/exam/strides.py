"""Two views of a tensor, and a kernel that takes them to be contiguous."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    rows, cols = draw.sample(range(7, 13), 2)
    down, across = draw.sample(range(1, 4), 2)
    height, width, offset = cols - across, rows - down, down * cols + across
    r, c = draw.sample(range(1, min(height, width)), 2)
    true, read = offset + r + c * cols, offset + r * width + c
    draw.require(true != read)
    repeated = draw.integer(2, rows - 2)
    code = Code("""
        __global__ void copy(const float* in, float* out, int cols) {
          int r = blockIdx.x, c = threadIdx.x;
          out[r * cols + c] = in[r * cols + c];
        }""")
    memory = f"filled<float>({rows * cols}, 0, 1)"
    host = f"""float* out = filled<float>({height * width});
        copy<<<{height}, {width}>>>({memory} + {offset}, out, {width});
        show(out, {height * width});"""
    beyond = f"""copy<<<{rows}, {cols}>>>({memory} + {repeated * cols},
        filled<float>({rows * cols}), {cols});"""
    stem = f"""Let `v = x[{down}:, {across}:].t()`. This is a view, which keeps the rows
        of `x` from {down} on and its columns from {across} on, and transposes them. `x`
        is contiguous, has {rows} rows and {cols} columns, and holds 0, 1, 2 and so on,
        in the order of memory. A careless binding gives this kernel a tensor's pointer
        and its number of columns, with a block for each row and a thread for each
        column."""
    parts = [
        wholes(
            "What are the strides of `v`, in elements?",
            {"dimension 0": 1, "dimension 1": cols},
            f"""Slicing only moves the pointer, and keeps the strides ({cols}, 1). The
            transpose exchanges them.""",
            "the right two numbers, exchanged.",
        ),
        whole(
            f"What is `v[{r}, {c}]`?",
            true,
            f"""The pointer is at {down} * {cols} + {across} = {offset}, and we add {r}
            * 1 + {c} * {cols}.""",
            "leaving out the pointer's move.",
        ),
        whole(
            f"""The binding is given `v`. What does the kernel put in row {r} and column
            {c} of the result?""",
            read,
            f"""`v` has the shape ({height}, {width}), so the kernel reads {r} * {width}
            + {c} elements beyond the pointer, which is at {offset}.""",
            "the right shape of `v`, or leaving out the pointer's move.",
            Trial(code, host).at(r * width + c),
        ),
        whole(
            f"""Now it is given `x[{repeated}].expand({rows}, {cols})`, a view that
            repeats row {repeated} of `x`. What is the lowest `blockIdx.x` that reads
            beyond the memory of `x`?""",
            rows - repeated,
            f"""The view has a stride of 0, but the kernel moves on all the same. So its
            block r reads row {repeated} + r of `x`, whose last row is {rows - 1}.""",
            "the last block that stays inside.",
            Trial(code, beyond, faulty=True)
            .finding("out of bounds")
            .then(lambda finding: finding.first_thread[0]),
        ),
    ]
    return Question([stem, code], parts)
