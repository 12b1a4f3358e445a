"""Runs LaTeX, and turns its log into errors and warnings."""

import os
import re
import subprocess
from pathlib import Path

from manifest import ToolError

FLAGS = ["-interaction=nonstopmode", "-halt-on-error", "-file-line-error"]
# With these, a message in the log is whole, and on one line.
SETTINGS = {"max_print_line": "1000", "error_line": "254", "half_error_line": "60"}
UNRESOLVED = r"^.*Warning: (?:Reference|Citation|Label) .*(?:undefined|multiply).*$"


def read_log(path: Path) -> str:
    log = path.read_text(errors="replace") if path.exists() else ""
    # An error inside an expansion comes on two lines more, after a meaningless first.
    return re.sub(r"Use of \\\?\?\? .*\n.*\n *! ", "", log)


def run(command: list[str], root: Path, log_file: Path, *more: Path) -> str:
    """Returns the log. Inputs may lie beside it, and in `more` folders."""
    folders = ":".join(str(one.relative_to(root)) for one in (log_file.parent, *more))
    settings = SETTINGS | {"TEXINPUTS": f"book:{folders}:"}
    done = subprocess.run(
        command, cwd=root, env=os.environ | settings, capture_output=True, check=False
    )
    log = read_log(log_file)
    faults = re.findall(r"^(?:\S+:\d+: |! ).*$", log, re.M)
    if faults or done.returncode != 0:
        said = (done.stdout + done.stderr).decode(errors="replace").splitlines()
        raise ToolError("\n".join(faults or said[-20:]))
    return log


def typeset(root: Path, out: Path, source: str, name: str) -> list[str]:
    """Returns the warnings about the layout. A failure leaves no PDF."""
    command = ["latexmk", "-pdf", "-g", *FLAGS, f"-outdir={out.relative_to(root)}"]
    command.append(f"-jobname={name}")
    try:
        log = run([*command, source], root, out / f"{name}.log")
        if unresolved := re.findall(UNRESOLVED, log, re.M):
            raise ToolError("\n".join(unresolved))
    except ToolError:
        (out / f"{name}.pdf").unlink(missing_ok=True)
        raise
    return re.findall(r"^(?:Overfull|LaTeX Warning: Float too large).*$", log, re.M)


def skim(root: Path, out: Path, source: str) -> dict[str, str]:
    """The number of each label, from one pass that draws and lists nothing."""
    (out / "skim.aux").unlink(missing_ok=True)  # an interrupted run leaves half of one
    command = ["pdflatex", "-draftmode", *FLAGS, "-jobname=skim"]
    command += [f"-output-directory={out.relative_to(root)}"]
    run([*command, f"\\def\\skimming{{}}\\input{{{source}}}"], root, out / "skim.log")
    aux = (out / "skim.aux").read_text(errors="replace")
    return dict(re.findall(r"^\\newlabel\{([^}]*)\}\{\{+([^}]*)\}", aux, re.M))
