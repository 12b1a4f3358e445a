"""The labs, as their lab.ini and hidden.ini describe them."""

import configparser
import hashlib
import math
import re
from dataclasses import dataclass
from pathlib import Path

from grader.counts import CARD_SMS, MEASURES
from manifest import ROOT, ToolError
from measure.source_hash import included

PARTS = ("visible", "hidden", "checker", "efficiency")
PUBLIC_SEED = 1
EXTENT = r"\d+(?:\.\.\d+)?"
TASK_KEYS = {"points", "partial_credit", "visible", "counted", "architecture"}
TASK_KEYS |= {"least_threads", "serial_share", "sms", "par", "bands", "timed"}
TASK_KEYS |= {"weights", "least_blocks", "count_bands", "time_bands", "clock"}
TASK_KEYS |= {"operands", "checked_kib", "launch_share", "grids", "leaderboard"}
TASK_KEYS |= {"most_accesses"}
GRADING_CODE = ("lab", "stepwise", "cpu")  # folders of common
ARCHITECTURES = ("75", "80", "86", "89", "90")


@dataclass(frozen=True)
class Case:
    text: str  # a size and words, such as "35x79x19 tiny"
    seed: int = PUBLIC_SEED

    def __str__(self) -> str:
        return self.text if "x" in self.text.split()[0] else f"size {self.text}"

    def volume(self) -> int:
        size = self.text.split()[0]
        return math.prod(max(int(extent), 1) for extent in size.split("x"))


@dataclass(frozen=True)
class Efficiency:
    weights: dict[str, float]  # without any, the cost is the predicted time
    par: float  # the solution's cost on the public counted case
    count_bands: tuple[float, ...]
    least_blocks: int  # of the kernel that costs most
    timed: Case
    time_bands: tuple[float, ...]
    clock: bool = True  # whether a GPU, if there is one, judges by its measured time
    launch_share: float = 0  # of each launch's fixed cost, in the predicted time
    grids: Case | None = None  # has the timed case's grids, and is quicker to call
    leaderboard: bool = False


@dataclass(frozen=True)
class Task:
    name: str
    source: Path
    points: dict[str, float]
    partial_credit: bool
    visible: list[Case]
    hidden_patterns: list[str]
    counted: Case
    counted_pattern: str  # from which the instructor's seed draws
    efficiency: Efficiency | None
    architecture: str  # of the card that the CPU backend imitates
    sms: int  # of the card that the profiler predicts for
    least_threads: float  # that share the work of a parallel answer
    serial_share: float  # of its points that any other keeps
    on_host: bool  # its arrays are, so an answer must copy them, and may pin memory
    checked_bytes: int  # of input, in the largest visible case that is always checked
    most_accesses: float  # by one thread of a parallel answer, on the counted case

    def counted_calls(self) -> int:
        """A timeline is the second call's, in which the Workspace allocates nothing."""
        return 2 if self.on_host else 1

    def drawn(self, pattern: str, seed: str, label: object) -> Case:
        """A case's own seed can be shown: it does not give the instructor's away."""
        size, *words = pattern.split()
        extents = []
        for axis, (low, high) in enumerate(ranges_of(size)):
            draw = derived(seed, self.name, label, axis)
            extents.append(str(low + draw % (high - low + 1)))
        text = " ".join(["x".join(extents), *words])
        return Case(text, derived(seed, self.name, label, "data"))

    def hidden(self, seed: str) -> list[Case]:
        patterns = enumerate(self.hidden_patterns)
        cases = [self.drawn(pattern, seed, number) for number, pattern in patterns]
        return sorted(cases, key=Case.volume)

    def measured(self, seed: str | None) -> Case:
        """The case on which parallelism and efficiency are judged."""
        if seed is None:
            return self.counted
        return self.drawn(self.counted_pattern, seed, "counted")


@dataclass(frozen=True)
class Criterion:
    name: str
    points: float
    words: str


@dataclass(frozen=True)
class Report:
    """A written one, which comes with the answer and which a person marks."""

    name: str  # of its column in the totals
    criteria: list[Criterion]

    def maximum(self) -> float:
        return sum(criterion.points for criterion in self.criteria)


@dataclass(frozen=True)
class Lab:
    name: str
    folder: Path
    title: str
    hours: str
    tasks: list[Task]
    follows: str = ""  # the lab whose code a student carries into this one
    report: Report | None = None

    def ranked_task(self) -> Task | None:
        ranked = (t for t in self.tasks if t.efficiency and t.efficiency.leaderboard)
        return next(ranked, None)

    def require_secrets(self) -> None:
        if not (self.folder / "hidden.ini").exists():
            raise ToolError(
                f"{self.folder} has no hidden.ini: this needs the instructor's tree, "
                "not a student kit"
            )

    def files(self) -> list[Path]:
        """All that grading it takes from its chapter."""
        fixed = [self.folder / name for name in ("lab.ini", "hidden.ini", "cases.cpp")]
        headers = included(ROOT, str(self.folder / "cases.cpp"))[1:]
        fixed += [one for one in headers if not one.is_relative_to(ROOT / "common")]
        return fixed + [task.source for task in self.tasks]

    def fingerprint(self) -> str:
        """Of the lab, and of the code that grades it."""
        files = self.files()
        for folder in GRADING_CODE:
            files += filter(
                decides_marks, sorted((ROOT / "common" / folder).rglob("*"))
            )
        return digest(*(file.read_bytes() for file in files))


def decides_marks(path: Path) -> bool:
    name = path.relative_to(ROOT).as_posix()
    others = r"/(tests|__pycache__|grader/lms|grader/reports|cpu/view)/|/\.|~$"
    return path.is_file() and not re.search(others, name)


def ranges_of(size: str) -> list[tuple[int, int]]:
    """The least and the greatest of each extent of "33..63x5"."""
    ends = (extent.split("..") for extent in size.split("x"))
    return [(int(pair[0]), int(pair[-1])) for pair in ends]


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def derived(*parts: object) -> int:
    return int(digest(*parts)[:12], 16)


def read_ini(path: Path) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read(path, encoding="utf-8-sig")
    except (configparser.Error, UnicodeError) as error:
        raise ToolError(f"{path}: {error}") from error
    return parser


def case_lines(text: str, ranges: bool = False) -> list[str]:
    extent = EXTENT if ranges else r"\d+"
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for line in lines:
        if not re.fullmatch(rf"{extent}(x{extent})*( +[a-z_]+)*", line):
            raise ValueError(f"'{line}' is not a case, such as '35x79 tiny'")
        for low, high in re.findall(r"(\d+)\.\.(\d+)", line):
            if int(low) > int(high):
                raise ValueError(f"the range {low}..{high} is empty")
    if not lines:
        raise ValueError("a list of cases is empty")
    return lines


def amounts(text: str, names: tuple[str, ...]) -> dict[str, float]:
    """From "visible 20, hidden 40"."""
    found = {}
    for piece in text.split(","):
        match = re.fullmatch(r"\s*(\w+) +(\d+(?:\.\d+)?)\s*", piece)
        if not match or match[1] not in names:
            known = ", ".join(names)
            raise ValueError(f"'{piece.strip()}' is not one of {known}, and a number")
        found[match[1]] = float(match[2])
    return found


def bands(text: str) -> tuple[float, ...]:
    limits = tuple(float(word) for word in text.split())
    if not limits or limits[0] < 1 or list(limits) != sorted(limits):
        raise ValueError(f"bands are rising ratios of at least 1, not '{text}'")
    return limits


def bounded(
    section: configparser.SectionProxy, key: str, usual: float, low: float, high: float
) -> float:
    text = section.get(key, str(usual))
    if not re.fullmatch(r"\d+(\.\d+)?", text) or not low <= float(text) <= high:
        raise ValueError(f"{key} is a number from {low:g} to {high:g}, not '{text}'")
    return float(text)


def read_efficiency(section: configparser.SectionProxy) -> Efficiency:
    par = float(section.get("par", "1"))  # until make check-lab sets it
    if not 0 < par < math.inf:
        raise ValueError("par must be positive")
    return Efficiency(
        amounts(section["weights"], tuple(MEASURES)) if "weights" in section else {},
        par,
        bands(section.get("count_bands") or section["bands"]),
        section.getint("least_blocks", 1),
        Case(case_lines(section["timed"])[0]),
        bands(section.get("time_bands") or section["bands"]),
        section.getboolean("clock", True),
        bounded(section, "launch_share", 0, 0, 1),
        Case(case_lines(section["grids"])[0]) if "grids" in section else None,
        section.getboolean("leaderboard", False),
    )


def read_task(
    folder: Path, section: configparser.SectionProxy, hidden: list[str], counted: str
) -> Task:
    match = re.fullmatch(r"task ([a-z0-9_]+)", section.name)
    if not match:
        raise ValueError("a section is [lab], [report] or [task NAME]")
    if unknown := set(section) - TASK_KEYS:
        raise ValueError(f"there is no setting '{min(unknown)}'")
    source = folder / f"{match[1]}.cu"
    if not source.is_file():
        raise ValueError(f"there is no {source.name} beside it")
    points = dict.fromkeys(PARTS, 0.0) | amounts(section["points"], PARTS)
    architecture = section.get("architecture", ARCHITECTURES[0]).removeprefix("sm_")
    if architecture not in ARCHITECTURES:
        raise ValueError(f"architecture is one of {', '.join(ARCHITECTURES)}")
    operands = section.get("operands", "device")
    if operands not in ("device", "host"):
        raise ValueError(f"operands is device or host, not '{operands}'")
    return Task(
        match[1],
        source,
        points,
        section.getboolean("partial_credit", True),
        sorted(map(Case, case_lines(section["visible"])), key=Case.volume),
        hidden,
        Case(case_lines(section["counted"])[0]),
        counted or case_lines(section["counted"])[0],
        read_efficiency(section) if points["efficiency"] else None,
        architecture,
        int(bounded(section, "sms", 2, 2, CARD_SMS)),
        bounded(section, "least_threads", 8, 1, 1e6),
        bounded(section, "serial_share", 0.3, 0, 1),
        operands == "host",
        int(1024 * bounded(section, "checked_kib", 256, 0, 16384)),
        bounded(section, "most_accesses", 10**12, 1, 10**12),
    )


def read_report(section: configparser.SectionProxy) -> Report:
    criteria = []
    for name in (name for name in section if name != "name"):
        found = re.fullmatch(r"(\d+(?:\.\d+)?),\s*(.+)", section[name], re.S)
        if not found:
            raise ValueError(f"{name} is its points, a comma, and what earns them")
        criteria.append(Criterion(name, float(found[1]), " ".join(found[2].split())))
    if not criteria:
        raise ValueError("it has no criterion, such as 'design = 20, What it does.'")
    return Report(section["name"], criteria)


def read_lab(name: str, folder: Path) -> Lab:
    public, secret = read_ini(folder / "lab.ini"), read_ini(folder / "hidden.ini")
    tasks, place = [], ""
    try:
        for section in public.sections():
            if section in ("lab", "report"):
                continue
            hidden, counted = [], ""
            if (folder / "hidden.ini").exists():
                place = f"hidden.ini, [{section}]"
                hidden = case_lines(secret[section]["hidden"], ranges=True)
                if "counted" in secret[section]:
                    counted = case_lines(secret[section]["counted"], ranges=True)[0]
            place = f"lab.ini, [{section}]"
            tasks.append(read_task(folder, public[section], hidden, counted))
        place = "lab.ini, [report]"
        report = read_report(public["report"]) if "report" in public else None
        place = "lab.ini"
        if not tasks:
            raise ValueError("it has no [task NAME]")
        if sum(bool(t.efficiency and t.efficiency.leaderboard) for t in tasks) > 1:
            raise ValueError("only one task can have a leaderboard")
        about = public["lab"]
        follows = about.get("follows", "")
        names = list(lab_folders())
        if follows in names and name in names[: names.index(follows) + 1]:
            raise ValueError(
                f"it cannot follow {follows}, which does not come before it"
            )
        return Lab(name, folder, about["title"], about["hours"], tasks, follows, report)
    except KeyError as error:
        raise ToolError(f"{folder}/{place}: {error} is missing") from error
    except ValueError as error:
        raise ToolError(f"{folder}/{place}: {error}") from error


def lab_folders(root: Path = ROOT) -> dict[str, Path]:
    """A lab is named after its chapter, and a milestone after its own folder too."""
    chapters = root / "chapters"
    files = [*chapters.glob("*/lab/lab.ini"), *chapters.glob("*/*/lab/lab.ini")]

    def name_of(folder: Path) -> str:
        parts = folder.parent.relative_to(chapters).parts
        return "_".join(re.sub(r"^\d+_", "", part) for part in parts)

    return {name_of(path.parent): path.parent for path in sorted(files)}


def require_lab(name: str, root: Path = ROOT) -> Path:
    folders = lab_folders(root)
    if name not in folders:
        fault = f"there is no lab '{name}'" if name else "name a lab, as in L=matmul"
        raise ToolError(f"{fault}. The labs are: {', '.join(folders)}")
    return folders[name]


def find_lab(name: str) -> Lab:
    return read_lab(name, require_lab(name))
