"""The bytes between an examiner and an answer, as common/lab/exchange.hpp has them."""

import struct
from dataclasses import dataclass
from typing import IO

from corpus import ALPHABET

COUNT = struct.Struct("q")
HEADING = struct.Struct("4q32s32s")  # role, place, bytes, offset, type, name
REPORT = struct.Struct("d3q")  # ms, bytes read back, and two arguments that were harmed
NUMBER, OUTPUT = 0, 2  # roles


@dataclass(frozen=True)
class Argument:
    role: int
    type: str
    data: bytes

    def is_number(self) -> bool:
        return self.role == NUMBER

    def number(self) -> float:
        value: float = struct.unpack("f" if self.type == "float" else "q", self.data)[0]
        return value


def read_calls(question: IO[bytes]) -> list[list[Argument]]:
    def count() -> range:
        return range(COUNT.unpack(question.read(COUNT.size))[0])

    def argument() -> Argument:
        role, _, size, _, kind, _ = HEADING.unpack(question.read(HEADING.size))
        data = bytes(size) if role == OUTPUT else question.read(size)
        return Argument(role, kind.rstrip(b"\0").decode(), data)

    return [[argument() for _ in count()] for _ in count()]


def reply(to: IO[bytes], ms: float, results: list[bytes]) -> None:
    to.write(REPORT.pack(ms, 0, -1, -1))
    to.writelines(results)


def texts_in(replied: IO[bytes], batch: int, length: int) -> list[str]:
    """Those of a generation's first call. What is no character becomes a "?"."""
    replied.seek(REPORT.size)
    codes = struct.unpack(f"{batch * length}i", replied.read(4 * batch * length))
    text = "".join(ALPHABET[c] if 0 <= c < len(ALPHABET) else "?" for c in codes)
    return [text[first : first + length] for first in range(0, len(text), length)]
