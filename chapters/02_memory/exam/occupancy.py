"""Which limit of an SM binds, and what it would take to fit one block more."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, registers = draw.pick(128, 256, 512), draw.integer(32, 96, 8)
    kibibytes = draw.integer(12, 48, 4)
    by_threads, by_shared = 2048 // threads, 228 // kibibytes
    by_registers = 65536 // (threads * registers)
    blocks = min(by_threads, by_shared, by_registers)
    # One limit binds alone, and the 1 KiB that a card adds to a block changes nothing.
    draw.require(by_registers != by_shared and 2 <= blocks < by_threads)
    draw.require(by_shared == 228 // (kibibytes + 1) < by_threads)
    code = Code(f"""
        __global__ void filter(float* data) {{
          __shared__ float tile[{4 * kibibytes}][64];
          ...
        }}""")
    run = Trial(
        code.edited("...", "tile[0][0] = data[0]; data[1] = tile[0][0];"),
        f"""int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, filter, {threads}, 0);
        show(blocks);""",
    )
    cures = ["Fewer registers for each thread.", "A smaller `tile`."]
    cure, other = cures if by_registers < by_shared else cures[::-1]
    stem = f"""An SM has room for 32 blocks, 2048 threads, 65536 registers and 228 KiB
        of shared memory. A KiB is 1024 bytes, and a float has 4. This kernel has blocks
        of {threads} threads, and needs {registers} registers for each thread. Ignore
        the hardware's rounding."""
    parts = [
        wholes(
            "How many blocks would each of these limits allow by itself?",
            {"shared memory": by_shared, "registers": by_registers},
            f"""The tile has {kibibytes} KiB, and a block needs {threads} * {registers}
            = {threads * registers} registers. Round down 228 / {kibibytes} and 65536 /
            {threads * registers}.""",
            "what one block needs.",
            run.shown().then(lambda shown: [*shown, None]),
        ),
        whole(
            "How many warps of 32 threads are resident on a full SM?",
            blocks * threads // 32,
            f"""The threads would allow {by_threads} blocks. The smallest limit is
            {blocks} blocks, of {threads // 32} warps each.""",
            f"{blocks} blocks.",
        ),
        choice(
            "Which change, by itself, can raise the occupancy?",
            cure,
            [other, "More blocks in the grid, which already has many waves."],
            "Only the limit that allows the fewest blocks matters.",
        ),
    ]
    return Question([stem, code], parts)
