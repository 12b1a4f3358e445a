"""Random numbers that depend on a seed and a name, and on nothing else.

Python promises the same results in every version only for random.random(), and a
student who has seen some numbers must not be able to work out the rest. So these come
from HMAC-SHA256 of a counter.
"""

import hashlib
import hmac
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
STRETCH = 200_000  # rounds of hashing, which make each guess at a seed slow


class UnsuitableError(Exception):
    """These numbers make a poor question, which is therefore drawn again."""


class Draw:
    def __init__(self, key: bytes) -> None:
        self._key, self._count = key, 0

    @classmethod
    def from_seed(cls, seed: bytes) -> "Draw":
        # HMAC pads a short key with zeros, so the seed is the salt and not the key.
        return cls(hashlib.pbkdf2_hmac("sha256", b"stepwise exam", seed, STRETCH))

    def digest(self, text: str) -> bytes:
        return hmac.digest(self._key, text.encode(), "sha256")

    def named(self, name: str) -> "Draw":
        """A generator of its own, whatever has been drawn from this one."""
        return Draw(self.digest(f"name {name}"))

    def integer(self, least: int, most: int, step: int = 1) -> int:
        """Both ends are included."""
        self.require(least <= most)
        self._count += 1
        bits = int.from_bytes(self.digest(f"number {self._count}"), "big")
        return least + step * (bits % ((most - least) // step + 1))

    def integers(self, count: int, least: int, most: int) -> list[int]:
        return [self.integer(least, most) for _ in range(count)]

    def pick(self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """From different places, in a random order. A set has no fixed places."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def require(self, condition: bool) -> None:
        if not condition:
            raise UnsuitableError
