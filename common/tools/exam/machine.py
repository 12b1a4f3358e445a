"""The machine's rules, as questions state them and as keys compute them."""

from collections import Counter
from collections.abc import Iterable

LANES = range(32)
WARPS = """A warp is 32 consecutive threads of a block, counted with x changing
    fastest."""
SECTORS = """A sector is an aligned piece of 32 bytes, a float has 4 bytes, and each
    array starts where a sector does."""
BANKS = """Shared memory has 32 banks. Word i of an array (4 bytes) is in bank i mod
    32, a bank serves one word in a pass, and lanes that want the same word are served
    together."""


def divide_up(amount: int, size: int) -> int:
    return -(-amount // size)


def sectors(indices: Iterable[int], size: int = 4) -> int:
    """Those that one request touches, in an array of elements of `size` bytes."""
    return len({index * size // 32 for index in indices})


def passes(words: Iterable[int]) -> int:
    """Those that one request to shared memory takes."""
    return max(Counter(word % 32 for word in set(words)).values())


def divergent_warps(tests: Iterable[bool]) -> int:
    """From the outcome of a test in each thread of a block."""
    ways = {(thread // 32, test) for thread, test in enumerate(tests)}
    return len(ways) - len({warp for warp, _ in ways})
