"""Host and device have an array each, and a copy counts bytes."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    values = draw.sample(range(1, 10), 8)
    few, back = draw.integer(2, 3), draw.integer(5, 7)
    many = draw.integer(few + 1, back - 1)
    small, large = draw.integer(10, 40, 10), draw.integer(100, 400, 100)
    inside, outside = draw.integer(few, many - 1), draw.integer(back, 7)
    first, idle = draw.integer(0, few - 1), draw.integer(many, back - 1)
    code = Code(f"""
        __global__ void add(int* data, int amount) {{ data[threadIdx.x] += amount; }}
        void run(int* a) {{
          int* device_a = nullptr;
          cudaMalloc(&device_a, 32);
          cudaMemcpy(device_a, a, 32, cudaMemcpyHostToDevice);
          a[{inside}] = 0;
          add<<<1, {many}>>>(device_a, {small});
          a[{outside}] *= 2;
          add<<<1, {few}>>>(device_a, {large});
          a[{idle}] += 50;
          cudaMemcpy(a, device_a, {4 * back}, cudaMemcpyDeviceToHost);
          cudaFree(device_a);
        }}""")
    run = Trial(
        code, f"int a[] = {{{listed(values)}}}; run(a); for (int x : a) show(x);"
    )
    answers = {
        first: values[first] + small + large,
        inside: values[inside] + small,
        idle: values[idle],
        outside: 2 * values[outside],
    }
    stem = "The host calls `run` with this array. An `int` has 4 bytes."
    part = wholes(
        "What do these elements hold when `run` returns?",
        {f"`a[{place}]`": value for place, value in answers.items()},
        f"""On the device, places 0 to {many - 1} gain {small}, and places 0 to
        {few - 1} also gain {large}. The host's changes come after the first copy, so
        the device never sees them. The last copy brings back {4 * back} bytes, or
        places 0 to {back - 1}, and so overwrites the changes to `a[{inside}]` and
        `a[{idle}]`, but not that to `a[{outside}]`.""",
        "in any box, the right value of that place on the device.",
        run.at(*answers),
    )
    return Question([stem, Array("`a`", values), code], [part])
