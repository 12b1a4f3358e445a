"""Reads an answer, as written, as expanded and as compiled, for a person's review."""

import functools
import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader import insides, tokens
from grader.insides import Reach
from grader.process import MIB
from grader.sandbox import Cell
from grader.tokens import Code
from grader.toolchain import COMPILING, NM, QUIET, CompilerLimitError, Toolchain
from manifest import ToolError

MOST_REASONS = 3
LARGEST_EXPANSION = 16 * MIB  # the headers that a lab needs come to about 2
EXPANSION = "review.ii"
ABSENT = "review.absent"  # stands in for the toolkit's headers that the backend lacks
NO_BACKEND = "review.undefine"
# Two builds that between them differ in all that tells the four real ones apart.
BUILDS = (
    ["-O2"],
    ["-O0", "-fsanitize=thread", "-D__NVCC__", "-include", NO_BACKEND],
)
# The C++ library calls these for the harness.
BENEATH = {"clock_gettime", "gettimeofday", "syscall"}
LISTED = re.compile(r"^[0-9a-f ]+ ([A-Za-z]) (.*)$", re.M)
NEEDED, INLINE = "Uwv", "WVu"  # nm's kinds of symbol; many files may define the second


@functools.cache
def backend_macros(headers: Path) -> frozenset[str]:
    texts = (path.read_text("utf-8") for path in headers.rglob("*") if path.is_file())
    found = (re.findall(r"^#define (STEPWISE_\w+)", text, re.M) for text in texts)
    return frozenset[str]().union(*found)


@functools.cache
def library_symbols(*libraries: Path) -> tuple[frozenset[str], frozenset[str]]:
    """All that they define or need, and those of them that are inline."""
    command = [*NM, "-g", *map(str, libraries)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ToolError(f"nm failed: {done.stderr.strip()}")
    listed = LISTED.findall(done.stdout)
    names = {name for _, name in listed if name != "main"} | BENEATH
    return frozenset(names), frozenset(n for kind, n in listed if kind in INLINE)


def notice(reasons: Iterable[str]) -> str:
    """For the student. It is empty if all the reasons are."""
    lines = "".join(f"    {one}\n" for one in dict.fromkeys(reasons) if one)
    return lines and (
        f"This answer gets no score until a person has reviewed it:\n{lines}"
        "Mend that, and the answer is marked as usual.\n"
    )


@dataclass
class Review:
    cell: Cell
    toolchain: Toolchain
    source: str
    architecture: str
    files: dict[str, str] = field(default_factory=dict)
    written: dict[str, Code] = field(default_factory=dict)
    reaches: list[Reach] = field(default_factory=list)

    def reason(self) -> str:
        """One line, which is empty if nobody need look."""
        firsts: dict[tuple[str, str], Reach] = {}
        for reach in self.reaches:
            firsts.setdefault((reach.deed, reach.name), reach)
        reasons = list(map(str, firsts.values()))
        if len(reasons) > MOST_REASONS:
            reasons[MOST_REASONS:] = [f"and {len(reasons) - MOST_REASONS} more"]
        return "; ".join(reasons)

    def read_sources(self, files: dict[str, str]) -> None:
        self.files = files
        self.read_file(self.source)

    def read_file(self, name: str) -> None:
        """With the headers that it includes. Others may merely lie beside it."""
        waiting = [name]
        while waiting:
            name = waiting.pop()
            if name in self.files and name not in self.written:
                code = self.written[name] = tokens.as_written(name, self.files[name])
                macros = backend_macros(self.toolchain.headers)
                self.reaches += insides.in_source(code, macros)
                for position, _ in code.find('# include ""'):
                    waiting.append(os.path.normpath(code.strings[position + 2]))

    def read_object(self, variant: str) -> None:
        """After each compilation, before the object is linked."""
        if variant.removeprefix(QUIET) == "cpu":
            self.read_expansions([])
            if any(any(c.find(r"# (el)?if\w*")) for c in self.written.values()):
                self.read_expansions([f"-D__CUDA_ARCH__={self.architecture}0"])
        command = ["sh", "-c", '"$@" -g "$0.o" >"$0.names"', variant, *NM]
        self.toolchain.step(self.cell, command)
        listed = LISTED.findall(self.text_of(f"{variant}.names"))
        facts = self.toolchain.cpu
        libraries = [Path(facts["harness"]), Path(facts["common"])]
        libraries += sorted(Path(facts["runtime"]).glob("libstepwise_*.a"))
        taken, inline = library_symbols(*libraries)
        needed = [name for kind, name in listed if kind in NEEDED]
        defined = [
            name
            for kind, name in listed
            if kind not in NEEDED
            and not (kind in INLINE and (name in inline or "<" in name))
        ]
        self.reaches += insides.in_needs(self.source, needed)
        self.reaches += insides.in_definitions(self.source, defined, taken)

    def text_of(self, name: str) -> str:
        path = self.cell.folder / name
        if path.stat().st_size > LARGEST_EXPANSION:
            self.reaches.append(Reach(self.source, "is too large to be read", ""))
            return ""
        return path.read_bytes().decode(errors="replace")

    def own_name(self, path: str) -> str:
        """Empty for a header of the system or the project, even of the same name."""
        name, real = Path(path).name, Path(os.path.realpath(self.cell.folder / path))
        if name not in self.files and "\\" not in name:  # Clang escapes all but ASCII
            return ""
        elsewhere = real.is_file() and not real.is_relative_to(self.cell.folder)
        return "" if elsewhere else name

    def read_expansions(self, side: list[str]) -> None:
        """Macros can piece together a name that the source never spells."""
        self.cell.put(NO_BACKEND, "#undef STEPWISE_CPU_BACKEND\n")
        plain, watched = (self.expansion(side + build) for build in BUILDS)
        if plain is None or watched is None:
            self.reaches.append(Reach(self.source, "cannot be preprocessed", ""))
            return
        for name in sorted({place.rpartition(":")[0] for place in plain.places}):
            self.read_file(name)
        macros = backend_macros(self.toolchain.headers)
        self.reaches += insides.in_expansion(plain, macros)
        if not any(reach.deed == insides.APART for reach in self.reaches):
            self.reaches += insides.in_difference(plain, watched)

    def expansion(self, flags: list[str]) -> Code | None:
        """With the headers and the macros that stepwise-cc gives it."""
        facts, headers = self.toolchain.cpu, self.toolchain.headers
        generated = Path(facts["runtime"], "include")
        command = ["SOURCE_DATE_EPOCH=0", facts["host_compiler"], "-std=c++17", "-w"]
        command += ["-pthread", "-fsigned-char", "-D__CUDACC__", "-U_FORTIFY_SOURCE"]
        command += [f"-DSTEPWISE_ARCH={self.architecture}"]
        command += [f"-I{path}" for path in (headers, generated, self.toolchain.common)]
        command += [f"-isystem{path}/libraries" for path in (headers, generated)]
        command += ["-idirafter", ABSENT, "-include", "cuda_runtime.h", *flags]
        command += ["-x", "c++", self.source]
        expand = [*command, "-E", "-o", EXPANSION]
        if not self.succeeds(expand):
            self.stand_in(self.cell.run([*command, "-M", "-MG"], COMPILING).output)
            if not self.succeeds(expand):
                return None
        own_name = functools.cache(self.own_name)
        return tokens.as_expanded(self.text_of(EXPANSION), own_name)

    def succeeds(self, command: list[str]) -> bool:
        """Running out of time is no reason for review."""
        ending = self.cell.run(command, COMPILING, writes=True)
        if ending.breach:
            raise CompilerLimitError(f"the compiler {ending.breach}", ending.output)
        return not ending.fault()

    def stand_in(self, listing: str) -> None:
        names = [
            f"{ABSENT}/{name}"
            for name in listing.split()
            if re.fullmatch(r"\w[\w.]*(/\w[\w.]*)*", name) and name not in self.files
        ]
        script = 'for name; do mkdir -p "${name%/*}" && true >"$name"; done'
        self.succeeds(["sh", "-c", script, "sh", *names[:100]])
