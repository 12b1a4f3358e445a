"""Little's law: how much must be under way to keep DRAM busy."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.question import Question, about, whole, wholes


def question(draw: Draw) -> Question:
    sms, latency = draw.pick(40, 50, 80, 100), draw.pick(400, 500, 640, 800)
    bandwidth, loads = draw.integer(600, 2000, 200), draw.pick(2, 4, 8)
    most, few = draw.pick(32, 48, 64), draw.integer(4, 16, 4)
    under_way = bandwidth * latency
    warps = divide_up(under_way, 128 * sms)
    draw.require(most < warps <= loads * most)
    stem = f"""A card has {sms} SMs, each with room for {most} warps of 32 threads. Its
        DRAM has a bandwidth of {bandwidth} GB/s (10^9 bytes a second) and a latency of
        {latency} ns. A kernel does nothing but coalesced loads of floats, of 4 bytes
        each. Assume that the latency stays the same however busy DRAM is."""
    parts = [
        whole(
            "How many bytes must the whole card have under way to use the bandwidth?",
            under_way,
            f"By Little's law, {bandwidth} bytes in a nanosecond * {latency} ns.",
            "the right product, with a slip in the powers of ten.",
        ),
        wholes(
            f"""How many warps would each SM need for that, if each thread has 1 load
            under way? And if it has {loads}? Round up, and ignore whether they
            fit.""",
            {"1 load": warps, f"{loads} loads": divide_up(warps, loads)},
            f"""A warp's load is 128 bytes, so {under_way} / ({sms} * 128), and {loads}
            times fewer. Only the second fits in {most} warps.""",
            "a count of threads, or of the warps on the whole card.",
        ),
        about(
            f"""Each SM has only {few} warps, and each thread one load under way. How
            many GB/s does the kernel read?""",
            sms * few * 128 / latency,
            f"{sms} * {few} * 128 bytes arrive in every {latency} ns.",
            f"the {sms * few * 128} bytes under way.",
        ),
    ]
    return Question([stem], parts)
