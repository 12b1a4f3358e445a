"""The sectors of a naive product, when one factor is stored transposed."""

from exam.draw import Draw
from exam.machine import SECTORS, WARPS, divide_up
from exam.markup import Code
from exam.question import Part, Question, whole
from exam.trial import Trial


def question(draw: Draw) -> Question:
    width, order = draw.pick(4, 8, 16), draw.integer(64, 256, 32)
    height = 32 // width
    row_from, col_from = draw.pick(("x", "y"), ("y", "x"))
    rows, cols = (width, height) if row_from == "x" else (height, width)
    turned = draw.pick("A", "B")
    a, b = f"a[row * {order} + k]", f"b[k * {order} + col]"
    if turned == "A":
        a = f"a[k * {order} + row]"
    else:
        b = f"b[col * {order} + k]"
    code = Code(f"""
        __global__ void product(const float* a, const float* b, float* c) {{
          int row = blockIdx.{row_from} * blockDim.{row_from} + threadIdx.{row_from};
          int col = blockIdx.{col_from} * blockDim.{col_from} + threadIdx.{col_from};
          float sum = 0;
          for (int k = 0; k < {order}; ++k) {{
            float from_a = {a};
            sum += from_a * {b};
          }}
          c[row * {order} + col] = sum;
        }}""")
    matrix = f"filled<float>({order * order})"
    launch = f"product<<<1, dim3({width}, 16)>>>({matrix}, {matrix}, {matrix});"
    run = Trial(code, launch)

    def load(line: int, count: int, are_neighbours: bool) -> Part:
        where = "side by side" if are_neighbours else f"{order} floats apart"
        return whole(
            f"How many sectors does it touch with one load on line {line}?",
            divide_up(count, 8) if are_neighbours else count,
            f"It wants {count} different floats, which lie {where}.",
            f"the {count} floats.",
            run.sectors("global loads", line),
        )

    stem = f"""The matrices have order {order}, and {turned} is stored transposed. The
        blocks are `dim3({width}, 16)`. {WARPS} {SECTORS} Look at the first warp of the
        first block."""
    parts = [
        whole(
            "How many different values of `row` does that warp have?",
            rows,
            f"It has {width} values of x and {height} of y, and the row is {row_from}.",
            "the warp's shape.",
        ),
        load(6, rows, turned == "A"),
        load(7, cols, turned == "A"),
        whole(
            "How many sectors does its store on line 9 touch?",
            rows * divide_up(cols, 8),
            f"It writes {cols} neighbouring floats in each of {rows} rows.",
            "the sectors of one row.",
            run.sectors("global stores", 9),
        ),
    ]
    return Question([stem, code], parts)
