"""The folders that all users share, and the removal of what one user left in them."""

import contextlib
import shutil
import stat
import tempfile
from pathlib import Path

USUAL = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", "/var/crash")


def shared_folders() -> list[Path]:
    paths = (Path(name).resolve() for name in (*USUAL, tempfile.gettempdir()))
    return [path for path in dict.fromkeys(paths) if path.is_dir()]


def remove(user: int, folder: Path, but: Path) -> None:
    """Also from the folders within it that anyone may write. Links are not followed."""
    for path in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):
            facts = path.lstat()
            is_folder = stat.S_ISDIR(facts.st_mode)
            if facts.st_uid != user:
                if is_folder and facts.st_mode & stat.S_IWOTH:
                    remove(user, path, but)
            elif not is_folder:
                path.unlink()
            elif path != but:
                shutil.rmtree(path)
