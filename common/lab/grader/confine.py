"""Becomes a job: takes its user and its restrictions, and then runs its command.

    confine.py USER GROUP FILTER [ACCESS:PATH ...] -- COMMAND ...

FILTER is a seccomp program in hexadecimal. If there are paths, Landlock closes all
others. This is a program, since a process with threads cannot safely do it after a
fork. It starts before every job, so it imports little.
"""

import ctypes
import os
import signal
import struct
import sys
import warnings  # noqa: F401 (execvp imports it, when it may be out of reach)

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # on every machine
ASK_VERSION, PATH_BENEATH = 1, 1
SET_SECCOMP, SET_NO_NEW_PRIVILEGES, FILTER_MODE = 22, 38, 2

EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER, TRUNCATE = 1, 2, 4, 8, 1 << 14
OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
READ = EXECUTE | READ_FILE | READ_FOLDER
ACCESS = {"read": READ, "change": READ | WRITE_FILE | TRUNCATE, "own": -1}
FAILED = 126

libc = ctypes.CDLL(None, use_errno=True)


def call(purpose: str, function: str, *arguments: int | bytes) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    result = int(getattr(libc, function)(*words))
    if result < 0:
        raise OSError(f"cannot {purpose}: {os.strerror(ctypes.get_errno())}")
    return result


def landlock_version() -> int:
    """0 where the kernel, or the container, has no Landlock."""
    try:
        return call("ask for Landlock", "syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
    except OSError:
        return 0


def ruleset_of(grants: list[str]) -> int:
    # Its second and third versions each know one more kind of access.
    known = (1 << (12 + min(landlock_version(), 3))) - 1
    handled = struct.pack("=Q", known)
    ruleset = call("use Landlock", "syscall", CREATE_RULESET, handled, len(handled), 0)
    for grant in grants:
        access, _, path = grant.partition(":")
        try:
            place = os.open(path, os.O_PATH)
        except (FileNotFoundError, NotADirectoryError):
            continue
        is_folder = os.path.isdir(place)  # noqa: PTH112
        rights = ACCESS[access] & (known if is_folder else known & OF_A_FILE)
        rule = struct.pack("=Qi", rights, place)
        call(f"let it use {path}", "syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
        os.close(place)
    return ruleset


def install_filter(program: bytes) -> None:
    steps = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
    call("install the seccomp filter", "prctl", SET_SECCOMP, FILTER_MODE, header, 0, 0)


def become(words: list[str]) -> None:
    end = words.index("--")
    user, group, program, *grants = words[:end]
    call("give up privileges", "prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    if grants:
        call("use Landlock", "syscall", RESTRICT_SELF, ruleset_of(grants), 0)
    os.setgroups([])
    os.setgid(int(group))
    os.setuid(int(user))
    os.umask(0o027)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    install_filter(bytes.fromhex(program))
    os.execvp(words[end + 1], words[end + 1 :])


if __name__ == "__main__":
    try:
        become(sys.argv[1:])
    except OSError as error:
        print(f"sandbox: {error}", file=sys.stderr)
        sys.exit(FAILED)
