"""What Python's clock sees when the GPU is the slower side, and when the host is."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    calls, host = draw.integer(10, 50, 10), draw.integer(15, 40, 5)
    large, small = draw.integer(200, 900, 50), draw.integer(4, 10, 2)
    code = Code(f"""
        y = softmax(x)
        torch.cuda.synchronize()
        start = microseconds()
        for call in range({calls}):
            y = softmax(x)
        first = microseconds() - start
        torch.cuda.synchronize()
        second = microseconds() - start""")
    stem = f"""In this Python program, `microseconds` reads the host's clock. Each
        call of `softmax` in the loop keeps the host busy for {host} microseconds, at
        the end of which it queues one kernel in the current stream. A kernel starts as
        soon as it can, and nothing else takes time. Give all times in microseconds."""
    parts = [
        wholes(
            f"""On a large tensor the kernel runs for {large} microseconds. What are the
            two readings?""",
            {"`first`": calls * host, "`second`": host + calls * large},
            f"""The calls only queue their kernels, in {calls} * {host}. The GPU starts
            after the first call, and is then never idle: {host} + {calls} *
            {large}.""",
            f"for `second`, {calls * large}; for `first`, nothing.",
        ),
        whole(
            f"On a tiny tensor it runs for {small} microseconds. What is `second`?",
            calls * host + small,
            f"""Each kernel ends during the next call, so only the last adds to the
            host's time: {calls} * {host} + {small}.""",
            f"{calls * host}.",
        ),
        whole(
            "What would it be if that tiny kernel ran twice as fast?",
            calls * host + small // 2,
            f"The host is the limit, so the whole loop saves only {small // 2}.",
            f"{calls * host}.",
        ),
        whole(
            f"""The kernel takes {small} again, but the loop is replaced by one launch
            of a graph that was built earlier. That takes the host {host}, and then
            queues all {calls} kernels. What is `second`?""",
            host + calls * small,
            f"The GPU no longer waits between kernels: {host} + {calls} * {small}.",
            f"{calls * small}.",
        ),
    ]
    return Question([stem, code], parts)
