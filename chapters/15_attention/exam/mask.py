"""The tiles that the causal mask saves, and keys of padding that nothing hides."""

from exam.draw import Draw
from exam.markup import listed
from exam.question import Question, whole, wholes


def question(draw: Draw) -> Question:
    keys, ratio, blocks = draw.pick(16, 32), draw.pick(2, 4), draw.integer(5, 9)
    queries, block = keys * ratio, draw.integer(2, blocks - 2)
    tokens, query = queries * blocks, queries * block + draw.integer(1, keys - 2)
    walks = [ratio * (b + 1) for b in range(blocks)]
    heads, long = draw.pick(8, 12, 16, 24), draw.integer(2, 8)
    room = keys * draw.integer(2, 4)
    short, each = room - draw.integer(3, keys - 3), draw.integer(2, 5)
    stem = f"""In an attention kernel, a block takes {queries} neighbouring queries of
        one head, and walks along the keys in tiles of {keys}. Under the causal mask,
        query i sees only the keys 0 to i, and a block stops after the last tile of
        which any of its queries sees a key."""
    parts = [
        wholes(
            f"""A head has {tokens} tokens, and the mask is on. How many tiles does the
            block with query {query} visit? In how many of those must it hide a
            score?""",
            {"visits": walks[block], "must hide": ratio},
            f"""It has the queries {queries * block} to {queries * (block + 1) - 1}, so
            it needs {queries * (block + 1)} / {keys} tiles. All its queries see the
            keys before {queries * block}, so it hides scores only in the last {queries}
            / {keys}.""",
            "the block's first and last queries.",
        ),
        whole(
            "How many visits to tiles do all the blocks of that head make together?",
            sum(walks),
            f"""{listed(walks, " + ")}. That is a little more than half of the
            {blocks * walks[-1]} without the mask.""",
            "the number without the mask, or half of that.",
        ),
        whole(
            f"""How many MiB would it take to store all the scores of {heads} heads of
            {1024 * long} tokens, as floats of 4 bytes and with no mask? A MiB is 2^20
            bytes.""",
            4 * heads * long**2,
            f"""A head has {1024 * long}^2 = {long**2} * 2^20 scores, so it takes
            {heads} * {long**2} * 4.""",
            "the size for one head, or the number of scores.",
        ),
        whole(
            f"""A head has {short} tokens, and no mask. The kernel fills up its last
            tile with keys and values of zeros, but forgets to hide them. One query is
            all zeros, and every number in the real values is {each * room}. What is
            each number of that query's result?""",
            each * short,
            f"""All {room} keys have the score 0, and so the same weight. The result is
            {each * room} * {short} / {room}, where it should be {each * room}.""",
            f"seeing that {room} keys share the weight equally.",
        ),
    ]
    return Question([stem], parts)
