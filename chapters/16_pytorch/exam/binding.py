"""A binding that counts its rows wrongly, and lacks one of three precautions."""

from exam.draw import Draw
from exam.markup import Code, listed
from exam.question import Question, choice, whole
from exam.trial import Trial

# As much of PyTorch as the listing needs, for a contiguous tensor of floats.
TORCH = """
#define TORCH_CHECK(condition) if (!(condition)) std::abort()
namespace at {
constexpr int kFloat = 0;
struct Tensor {
  int shape[3];
  float* data;
  int size(int d) const { return shape[(d + 3) % 3]; }
  int numel() const { return shape[0] * shape[1] * shape[2]; }
  int scalar_type() const { return kFloat; }
  bool is_cuda() const { return true; }
  bool is_contiguous() const { return true; }
  void* data_ptr() const { return data; }
};
Tensor empty_like(Tensor x) { x.data = filled<float>(x.numel()); return x; }
}
namespace c10::cuda { cudaStream_t getCurrentCUDAStream() { return nullptr; } }"""

PRECAUTIONS = {
    "A tensor of doubles.": "TORCH_CHECK(x.scalar_type() == at::kFloat);",
    "A view that leaves out the first column of a matrix.": (
        "TORCH_CHECK(x.is_contiguous());"
    ),
    "A tensor that a kernel in the current stream, a non-blocking one, is filling.": (
        "c10::cuda::getCurrentCUDAStream()"
    ),
}
REASONS = [
    "Nothing checks the type, so the kernel takes each half of a double for a float.",
    "Nothing checks the strides, and the view's rows do not follow one another.",
    "The kernel goes into the default stream, and does not wait for the current one.",
]


def question(draw: Draw) -> Question:
    a, b = draw.sample(range(2, 8), 2)
    cols, dimension = draw.integer(10, 60, 10), draw.pick(0, -2)
    launched, missing = (a, b)[dimension != 0], draw.integer(0, 2)
    cases = list(PRECAUTIONS)
    kind, strides, stream = (
        line * (i != missing) for i, line in enumerate(PRECAUTIONS.values())
    )
    code = Code(f"""
        __global__ void twice(const float* x, float* y, int cols) {{
          int first = blockIdx.x * cols;
          for (int c = threadIdx.x; c < cols; c += 32) y[first + c] = 2 * x[first + c];
        }}
        at::Tensor forward(at::Tensor x) {{
          TORCH_CHECK(x.is_cuda());
          {kind}
          {strides}
          at::Tensor y = at::empty_like(x);
          int rows = x.size({dimension}), cols = x.size(-1);
          cudaStream_t stream = {stream or "nullptr"};
          float *from = (float*)x.data_ptr(), *to = (float*)y.data_ptr();
          twice<<<rows, 32, 0, stream>>>(from, to, cols);
          return y;
        }}""")

    def unwritten(*shape: int) -> Trial:
        count = shape[0] * shape[1] * shape[2]
        host = f"""at::Tensor x{{{{{listed(shape)}}}, filled<float>({count}, 1)}};
            show(forward(x).data, {count});"""
        return Trial(code, host, before=TORCH)

    shapes = [(a, 1, cols), (1, b, cols), (a, b, 1)]
    hidden = shapes.pop(dimension != 0)
    line = code.line("int rows")
    stem = f"""This binding should double every element of a tensor of two or more
        dimensions, or else refuse it. The machine has one card. `x` is a contiguous
        tensor of floats on that card, with the shape ({a}, {b}, {cols})."""
    parts = [
        whole(
            "What should `rows` be for `x`?",
            a * b,
            f"Every dimension but the last counts towards the rows: {a} * {b}.",
            "`x.numel() / cols`, without its value.",
        ),
        whole(
            "As the binding stands, how many elements of `y` are never written?",
            (a * b - launched) * cols,
            f"""It launches only {launched} blocks, which leaves {a * b - launched} rows
            of {cols}.""",
            "the number of elements that are written.",
            unwritten(a, b, cols).shown().then(lambda y: y.count(0)),
        ),
        choice(
            f"With which shape would a test **miss** the fault in line {line}?",
            str(hidden),
            [str(shape) for shape in shapes],
            f"""`x.size({dimension})` is the number of rows only if the other dimension
            before the last is 1.""",
            unwritten(*hidden).shown().then(lambda y: str(hidden) if all(y) else None),
        ),
        choice(
            f"""Line {line} is mended. Which argument can still get a wrong result, with
            no error?""",
            cases.pop(missing),
            [*cases, "A tensor in the host's memory."],
            REASONS[missing],
        ),
    ]
    return Question([stem, code], parts)
