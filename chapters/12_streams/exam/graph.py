"""What a graph keeps from its capture, and when it has repaid its building."""

from exam.draw import Draw
from exam.markup import Code, listed
from exam.question import Question, whole, wholes
from exam.trial import Trial

HELPERS = """
void print(const int* number) { cudaDeviceSynchronize(); show(number, 1); }
void set(int* to, int value) {
  cudaDeviceSynchronize();
  cudaMemcpy(to, &value, sizeof(int), cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
}"""


def question(draw: Draw) -> Question:
    start, a, b, new = draw.sample(range(10, 100, 10), 4)
    extra, later = draw.sample(range(1, 10), 2)
    nodes, launches = draw.integer(2, 4), draw.integer(2, 3)
    extras = range(extra, extra + nodes)
    once, last = nodes * a + sum(extras), nodes * new + sum(extras)
    before = start + launches * once
    kernels, plain = draw.integer(200, 800, 100), draw.integer(4, 7)
    node, building = draw.integer(1, 2), draw.integer(12, 40)
    saved = kernels * (plain - node)
    draw.require(1000 * building % saved > 0)
    code = Code(f"""
        __global__ void add(int* total, int* from, int k) {{ *total += *from + k; }}
        void work(int* total, int* a, int* b, cudaStream_t s) {{
          cudaGraph_t graph;
          cudaGraphExec_t ready;
          int* from = a;
          int k = {extra};
          cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
          for (int i = 0; i < {nodes}; ++i) add<<<1, 1, 0, s>>>(total, from, k + i);
          cudaStreamEndCapture(s, &graph);
          cudaGraphInstantiate(&ready, graph, 0);
          print(total);
          for (int i = 0; i < {launches}; ++i) cudaGraphLaunch(ready, s);
          print(total);
          set(a, {new});
          from = b;
          k = {later};
          cudaGraphLaunch(ready, s);
          print(total);
        }}""")
    host = f"""cudaStream_t s;
        cudaStreamCreate(&s);
        work(array_of({{{start}}}), array_of({{{a}}}), array_of({{{b}}}), s);"""
    stem = f"""`total`, `a` and `b` each point to an `int` on the device, and these
        start as {start}, {a} and {b}. `print` fetches and prints such a number, and
        `set` stores one. Both first wait until the device is idle."""
    parts = [
        wholes(
            "What is printed?",
            {"line 11": start, "line 13": before, "line 18": before + last},
            f"""Nothing runs during the capture. A launch of the graph adds {nodes} *
            {a} + {listed(extras, " + ")} = {once}. The nodes keep their arguments, so
            lines 15 and 16 change nothing, but they read the new number in `a`: the
            last launch adds {last}.""",
            "for lines 13 and 18, the right amount for one launch of the graph.",
            Trial(code, host, before=HELPERS).shown(),
        ),
        whole(
            f"""Another program repeats a chain of {kernels} tiny kernels. Each takes
            {plain} microseconds as a plain launch, and {node} as a node of a graph.
            Building the graph takes {building} ms. What is the least number of runs of
            the chain for which the graph saves time?""",
            1000 * building // saved + 1,
            f"""A run saves {kernels} * {plain - node} = {saved} microseconds:
            {1000 * building} / {saved}, rounded up.""",
            "what one run saves.",
        ),
    ]
    return Question([stem, code], parts)
