"""The cycles of one round on the tensor cores, and on the load path that feeds them."""

from exam.draw import Draw
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    down, across = draw.pick((2, 2), (2, 3), (3, 2), (2, 4), (4, 2))
    high, wide = draw.pick((2, 4), (4, 2), (2, 3))  # warps
    depth, path = draw.pick(32, 48, 64), draw.pick(64, 128)
    rate = draw.pick(512, 1024, 2048)
    warps, steps, fragment = high * wide, depth // 16, 512 // path
    rows, cols = 16 * down * high, 16 * across * wide
    products, slabs = warps * down * across * steps, 2 * depth * (rows + cols)
    stem = f"""An SM's tensor cores do {rate} multiply-adds in a cycle, all together.
        Its load path delivers {path} bytes in a cycle, and no pass is wasted. A block
        of {warps} warps computes a tile of {rows} rows and {cols} columns, from factors
        in FP16 (2 bytes). Each warp has a patch that is {down} fragments high and
        {across} wide, and a fragment is 16 * 16. In one round, the block copies slabs
        of A and B for {depth} values of k into shared memory. Each warp then loads
        every fragment that it needs once."""
    parts = [
        whole(
            "For how many cycles does one round keep the tensor cores busy?",
            products * 4096 // rate,
            f"{rows} * {cols} * {depth} multiply-adds, at {rate} in a cycle.",
            f"the round's {products} products of fragments.",
        ),
        wholes(
            """How many cycles of the load path go to copying the slabs, and how many to
            loading fragments? A byte that is copied takes the path twice.""",
            {
                "copying": 2 * slabs // path,
                "fragments": warps * steps * (down + across) * fragment,
            },
            f"""The slabs have 2 * {depth} * ({rows} + {cols}) = {slabs} bytes. Each of
            {warps} warps loads {down} + {across} fragments, {steps} times, at
            512 / {path} = {fragment} cycles each.""",
            "the bytes of the slabs; the number of fragments.",
        ),
        wholes(
            """Half as many warps now cover the same tile, with patches twice as high.
            How many cycles of a round go to loading fragments, and how many sums does
            each lane hold?""",
            {
                "cycles": warps // 2 * steps * (2 * down + across) * fragment,
                "sums": 16 * down * across,
            },
            f"""{warps // 2} * ({2 * down} + {across}) * {steps} * {fragment} cycles. A
            warp has {2 * down * across} fragments of 256 sums, in 32 lanes.""",
            "the fragments that one warp loads; the sums of a whole warp.",
        ),
    ]
    return Question([stem], parts)
