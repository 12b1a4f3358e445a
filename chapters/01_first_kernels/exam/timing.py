"""What a clock on the host sees, and when the copies are repaid."""

from exam.draw import Draw
from exam.machine import divide_up
from exam.markup import Code
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    rate, up, down = (
        draw.pick(10, 20, 25),
        draw.integer(20, 60, 4),
        draw.pick(8, 12, 16),
    )
    kernel, launches = draw.integer(2, 5), draw.integer(3, 7)
    saved = draw.integer(5, 11)
    draw.require((up + down) % saved > 0)
    code = Code(f"""
        cudaMemcpy(device_in, in, in_bytes, cudaMemcpyHostToDevice);
        WallTimer timer;  // starts the host's clock
        for (int i = 0; i < {launches}; ++i)
          step<<<blocks, threads>>>(device_in, device_out);
        double first = timer.elapsed_ms();
        cudaMemcpy(out, device_out, out_bytes, cudaMemcpyDeviceToHost);
        double second = timer.elapsed_ms();""")
    stem = f"""The input has {rate * up} MB and the output {rate * down} MB. PCIe moves
        {rate} GB/s each way, and a GB is 1000 MB. The kernel `step` has been warmed up,
        and runs for {kernel} ms. Take a launch itself to cost no time, and the first
        copy to be over when its call returns."""
    parts = [
        whole(
            "How many milliseconds do the two copies take together?",
            up + down,
            f"""{rate} GB/s is {rate} MB in a millisecond, so they take {up} + {down}
            ms.""",
            "one of the two times.",
        ),
        wholes(
            "To the nearest millisecond, what are the two readings of the clock?",
            {"`first`": 0, "`second`": launches * kernel + down},
            f"""A launch only queues its kernel, so no time has passed at `first`. The
            copy waits for all the kernels: {launches} * {kernel} + {down} ms.""",
            f"""for `second`, {launches * kernel} or {kernel + down}; for `first`,
            nothing.""",
        ),
        whole(
            f"""The host could do a step in {kernel + saved} ms, with no copies. What is
            the least number of steps for which the GPU, with both copies, is
            faster?""",
            divide_up(up + down, saved),
            f"""Each step saves {kernel + saved} - {kernel} = {saved} ms, and the copies
            cost {up + down} ms once: {up + down} / {saved}, rounded up.""",
            "rounding down, or leaving out the kernel's own time.",
        ),
    ]
    return Question([stem, code], parts)
