"""Writes the student kit as a folder, a zip archive or a bare git repository."""

import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from manifest import ROOT, ToolError

# Marks an archive or a repository as ours, which a later export may replace.
TITLE = b"Stepwise CUDA, the student kit\n"
TOP = "stepwise-kit"


def write_folder(files: dict[Path, bytes], out: Path) -> None:
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
        if name.suffix == ".sh" or os.access(ROOT / name, os.X_OK):
            (out / name).chmod(0o755)


def write_zip(tree: Path, out: Path) -> None:
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = TITLE
        for path in sorted(tree.rglob("*")):
            archive.write(path, path.relative_to(tree.parent))


def write_repository(tree: Path, out: Path) -> None:
    """With one commit. None of the user's settings, hooks or ignore rules apply."""
    settings = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}

    def git(*words: str | Path) -> None:
        done = subprocess.run(
            ["git", *words], cwd=tree, env=settings, capture_output=True, check=False
        )
        if done.returncode != 0:
            raise ToolError(f"git failed: {done.stderr.decode(errors='replace')}")

    inside = [f"--git-dir={out}", "--work-tree=.", "-c", "user.name=Stepwise CUDA"]
    inside += ["-c", "user.email=kit@stepwise.invalid"]
    git("init", "--bare", "--initial-branch=main", out)
    git(*inside, "add", "--force", ".")
    git(*inside, "commit", "--message", TITLE.decode())
    (out / "description").write_bytes(TITLE)


def is_earlier_kit(out: Path) -> bool:
    if out.suffix == ".zip":
        return out.is_file() and out.read_bytes().endswith(TITLE)
    mark = out / "description"
    return out.suffix == ".git" and mark.is_file() and mark.read_bytes() == TITLE


def write(files: dict[Path, bytes], out: Path) -> None:
    """An earlier kit is replaced whole, so that nothing of it can be recovered."""
    is_free = not out.exists() or (out.is_dir() and not any(out.iterdir()))
    if not is_free and not is_earlier_kit(out):
        raise ToolError(f"{out} is not empty; remove it, or choose another OUT")
    pack = {".zip": write_zip, ".git": write_repository}.get(out.suffix)
    if not pack:
        write_folder(files, out)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        tree, draft = Path(scratch, TOP), Path(scratch, "draft")
        write_folder(files, tree)
        pack(tree, draft)
        if out.is_dir():
            shutil.rmtree(out)
        draft.replace(out)
