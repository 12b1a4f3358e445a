"""What is known of a source file: its program, its command and the step before it."""

import re
import shlex
from functools import cache
from html import unescape
from pathlib import Path

from make.export import examples, operation_of
from manifest import ROOT
from measure.source_hash import included, text_of
from web.pages import Page
from web.site.code import likeness

SCRIPT = re.compile(r"chapters/\w+/python/\d+_(\w+)\.py")


def is_public(file: str) -> bool:
    """The files of a lab or an exam hold answers, so none is ever shown whole."""
    return not {"lab", "exam"} & set(Path(file).parts)


def is_step(file: str) -> bool:
    """A baseline's name has no number."""
    return Path(file).name[0].isdigit()


@cache
def reached(root: Path, file: str) -> list[str]:
    """The file and all of the project's that it includes."""
    return [str(one.relative_to(root.resolve())) for one in included(root, file)]


class Programs:
    """Files are named by their paths from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.names = {
            str(path.relative_to(ROOT)): name for name, path in examples().items()
        }

    def of_chapter(self, page: Page) -> list[str]:
        folder = rf"chapters/\d+_{re.escape(Path(page.file).stem)}/"
        return [file for file in self.names if re.match(folder, file)]

    def runnable(self, page: Page) -> list[str]:
        """Those, and the chapter's Python scripts."""
        scripts = self.root.glob(f"chapters/[0-9][0-9]_{Path(page.file).stem}/python/*")
        files = sorted(str(script.relative_to(self.root)) for script in scripts)
        return self.of_chapter(page) + [x for x in files if SCRIPT.fullmatch(x)]

    def command(self, file: str, text: str = "") -> str:
        """Empty for a file that is no program. A transcript in `text` may say how."""
        if file in self.names:
            return f"make run E={self.names[file]}"
        if script := SCRIPT.fullmatch(file):
            return f"make pytorch E={script[1]}"
        if not re.search(r"^int main\(", text_of(self.root / file), re.M):
            return ""
        name, path = re.escape(Path(file).name), shlex.quote(file)
        if shown := re.search(rf"\$ (.+) {name}(.*)\n\$ (\./[^<\n]+)", text):
            compiler, flags, run = map(unescape, shown.groups())
            return f"{compiler} {path}{flags} && {run}"
        compiler = "stepwise-cc" if file.endswith(".cu") else "c++"
        return f"{compiler} {path} && ./a.out"

    def shown_by(self, file: str, page: Page, position: int) -> str:
        """For a header, the step that includes it and that the text names nearest."""

        def distance(step: str) -> int:
            names = "|".join(map(re.escape, (step, self.names[step])))
            mentions = re.finditer(rf"\b({names})\b", page.body)
            gaps = (abs(one.start() - position) for one in mentions)
            return min(gaps, default=len(page.body))

        users = [x for x in self.of_chapter(page) if file in reached(self.root, x)]
        return min(users, key=lambda x: (not is_step(x), distance(x)), default=file)

    def before(self, step: str) -> str | None:
        """The rung below on its ladder, or else the file before, if much alike."""
        if step not in self.names or not is_step(step):
            return None
        folder, operation = Path(step).parent, operation_of(self.root / step)
        earlier = [x for x in self.names if Path(x).parent == folder and x < step]
        ladder = [x for x in earlier if operation_of(self.root / x) == operation]
        if ladder and operation:
            return ladder[-1]
        if earlier and likeness(self.root / earlier[-1], self.root / step) >= 0.5:
            return earlier[-1]
        return None
