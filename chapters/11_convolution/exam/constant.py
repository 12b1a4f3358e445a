"""A filter for each channel: the same indices in constant and in shared memory."""

from exam.draw import Draw
from exam.machine import BANKS, LANES, passes
from exam.markup import Code
from exam.question import Question, choice, whole
from exam.trial import Probe, Trial


def question(draw: Draw) -> Question:
    channels, side = draw.pick(3, 4, 5, 6, 8), draw.integer(5, 15, 2)
    room, run = draw.pick(16, 24), draw.pick(8, 16, 32)
    draw.require(32 // run != channels)
    shared = passes(t % channels * room for t in LANES)
    code = Code(f"""
        __constant__ float weights[8][{room}];
        __global__ void convolve(const float* in, float* out) {{
          int t = threadIdx.x, channel = t % {channels};
          float sum = 0;
          for (int j = 0; j < {side}; ++j) {{
            sum += weights[channel][j] * in[t + {channels} * j];
          }}
          out[t] = sum;
        }}""")
    host = "convolve<<<1, 32>>>(filled<float>(256), filled<float>(32));"
    line = code.line("sum +=")

    def turns(listing: Code) -> Probe[int]:
        """The profiler does not count them, so each lane prints its addresses."""
        watch = f'printf("%d\\n", {room} * channel + j); sum +='
        trial = Trial(listing.edited("sum +=", watch), host)
        return trial.shown().then(lambda words: len(set(words)))

    copy = f"""__shared__ float weights[8][{room}];
        if (t < {room}) for (int c = 0; c < 8; ++c) weights[c][t] = 0;
        __syncthreads(); float sum"""
    moved = Trial(code.edited("float sum", " ".join(copy.split())), host)
    stem = f"""A sound has {channels} channels, with their samples interleaved.
        Each channel has a filter of its own. One warp runs this kernel. The constant
        cache needs a turn for each different address in a request. {BANKS}"""
    parts = [
        whole(
            "How many turns do the loads from `weights` take, in the whole loop?",
            channels * side,
            f"Each of {side} requests has {channels} different addresses.",
            "the turns of one request.",
            turns(code),
        ),
        whole(
            f"""How many would they take if the samples were arranged so that `channel`
            is `t / {run}`?""",
            32 // run * side,
            f"Each of {side} requests would have 32 / {run} different addresses.",
            "the turns of one request.",
            turns(code.edited(f"t % {channels}", f"t / {run}")),
        ),
        whole(
            f"""Keep `t % {channels}`, but let `weights` be an array of the same shape
            in shared memory. How many passes do its loads take, in the whole loop?""",
            shared * side,
            f"""The {channels} words of a request are {room} apart, so the busiest bank
            has {shared} of them, in each of {side} requests.""",
            "the passes of one request.",
            moved.count("shared loads", line).then(lambda x: x.requests + x.cost),
        ),
        choice(
            "Which of these tables is best suited to constant memory?",
            draw.pick(
                "200 floats that each thread reads in order, in a loop.",
                "200 floats, of which each thread reads the one at `blockIdx.x`.",
            ),
            [
                "32 floats, of which each lane reads the one at its own number.",
                "256 floats, of which each thread reads the one that its sample names.",
                "One float, to which each thread adds its result.",
            ],
            "The lanes should all want one address, and a kernel cannot write there.",
        ),
    ]
    return Question([stem, code], parts)
