"""A correct scatter at column-major indices, called with its arrays exchanged."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

COUNT = 6


def question(draw: Draw) -> Question:
    rows, cols = draw.sample([3, 4, 5], 2)
    size, first = rows * cols, draw.integer(20, 70, 10)
    indices = draw.sample(range(size), COUNT)
    offsets = [k % rows * cols + k // rows for k in indices]
    inside = [i for i in range(COUNT) if offsets[i] < COUNT]
    draw.require(2 <= len(inside) <= 4)
    draw.require(len(inside) != sum(k < COUNT for k in indices))
    writer, asked = draw.pick(*inside), draw.integer(0, COUNT - 1)
    k, place = indices[asked], offsets[writer]
    draw.require(asked != writer and k != offsets[asked] and k % rows != k // rows)
    draw.require(place not in (writer, indices[writer]))
    code = Code(f"""
        __global__ void assign(int* a, int* b, const int* list) {{
          int i = threadIdx.x, k = list[i];
          int offset = k % {rows} * {cols} + k / {rows};
          b[offset] = a[i];
        }}""")
    arrays = f"""int* matrix = filled<int>({size}, {first}, 1);
        int* zeros = filled<int>({COUNT});
        int* list = array_of({{{listed(indices)}}});"""
    alone = f"assign<<<1, 1>>>(zeros, matrix, list + {asked}); show(matrix, {size});"
    wrong = f"assign<<<1, {COUNT}>>>(matrix, zeros, list)"
    run = Trial(code, f"{arrays} {wrong};", faulty=True)
    roomy = f"{arrays} zeros = filled<int>({size}); {wrong}; show(zeros, {COUNT});"
    stem = f"""A matrix of {rows} rows and {cols} columns is stored by rows, and its
        element at offset j holds {first} + j. The elements at these column-major
        indices are to become 0. The array `zeros` holds {COUNT} zeros, and the caller
        has all three arrays as `int*`."""
    call = f"By mistake, the launch is `{wrong}`."
    parts = [
        wholes(
            f"Which element of the matrix was thread {asked} meant to clear?",
            {"row": k % rows, "column": k // rows},
            f"""The index counts down the columns, and {k} = {k // rows} * {rows} +
            {k % rows}.""",
            "the right two numbers, exchanged.",
            Trial(code, arrays + alone)
            .shown()
            .then(lambda matrix: list(divmod(matrix.index(0), cols))),
        ),
        whole(
            "In this launch, how many threads write beyond the end of an array?",
            COUNT - len(inside),
            f"""The stores go to `zeros`, at the offsets {listed(offsets)}. It ends at
            {COUNT - 1}.""",
            "the right offsets.",
            run.finding("out of bounds").then(lambda finding: finding.times),
        ),
        whole(
            f"""Suppose that those stores land in unused memory, and raise no error.
            What is `zeros[{place}]` afterwards?""",
            first + writer,
            f"Thread {writer} has that offset, and stores `matrix[{writer}]`.",
            f"thread {writer}.",
            Trial(code, roomy).at(place),
        ),
        choice(
            "Which change would let the compiler refuse this launch?",
            "Wrap the two arrays in structs of different types.",
            [
                "Declare the parameter `a` as `const int*`.",
                "Rename the parameters `a` and `b` to `from` and `to`.",
            ],
            "Names are not checked, and an `int*` converts silently to `const int*`.",
        ),
    ]
    return Question([stem, Array("`list`", indices), code, call], parts)
