"""What the tests that are scripts share. CTest puts this folder on their path."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ["STEPWISE_BUILD"])

# What an enclosing make has set must not steer the commands under test.
INHERITED = {
    name: value
    for name, value in os.environ.items()
    if name not in ("E", "BACKEND", "ARCH", "INSTALL", "CUDAARCHS", "SEED")
}
# If there is a compiler cache, the tests' copies of the tree share their objects.
CACHED = {}
if "CCACHE_DIR" in os.environ and shutil.which("ccache"):
    CACHED = {
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CCACHE_BASEDIR": tempfile.gettempdir(),
    }


def run(*command, cwd=None, env=None):
    return subprocess.run(
        command,
        cwd=cwd,
        env=INHERITED | CACHED | (env or {}),
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


def stepwise_cc(*arguments, cwd=None):
    return run(BUILD / "bin" / "stepwise-cc", *arguments, cwd=cwd)


class Scratch(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)
        return path

    def succeeds(self, done):
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done


def main(*needed):
    """Exits with 77, a skip, if one of the needed programs is missing."""
    for program in needed:
        if run("sh", "-c", 'command -v "$0"', program).returncode != 0:
            print(f"skipped: needs {program}")
            sys.exit(77)
    if "bwrap" in needed and run("bwrap", "--bind", "/", "/", "true").returncode != 0:
        print("skipped: bwrap may not make namespaces here")
        sys.exit(77)
    result = unittest.main(exit=False).result
    sys.exit(0 if result.wasSuccessful() and result.testsRun > 0 else 1)
