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
    # They share the objects of the build under test too, if their flags are the same.
    if "STEPWISE_WERROR:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
        CACHED["CXXFLAGS"] = f"{os.environ.get('CXXFLAGS', '')} -Werror"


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
        self.tools_first = {"PATH": f"{self.folder}/tools:{os.environ['PATH']}"}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)
        return path

    def tool(self, name, script):
        """A stand-in for a program, for commands that are given `tools_first`."""
        self.write(f"tools/{name}", f"#!/bin/sh\n{script}\n")

    def copy_in(self, *names):
        """Files or folders of the project, each to the same place here."""
        for name in names:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, self.folder / name)

    def exits(self, status, done):
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def succeeds(self, done):
        return self.exits(0, done)


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(77)


def main(*needed):
    """Skips if one of the needed programs is missing."""
    for program in needed:
        if not shutil.which(program):
            skip(f"needs {program}")
    if "bwrap" in needed and run("bwrap", "--bind", "/", "/", "true").returncode != 0:
        skip("bwrap may not make namespaces here")
    result = unittest.main(exit=False).result
    sys.exit(0 if result.wasSuccessful() and result.testsRun > 0 else 1)
