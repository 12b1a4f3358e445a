"""Files in folders and in zips, read alike. Nothing is unpacked onto the disk."""

import contextlib
import io
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

LARGEST_INNER_ZIP = 64 << 20  # one inside another is held in memory
MOST_MEMBERS = 100_000
# Reading a part of a member of another kind could unpack all of it.
COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # flags of a member


class UnreadableError(Exception):
    pass


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # what to call it
    place: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo]

    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    def held(self) -> int:
        """The bytes of memory that it takes to open it as a zip."""
        return 0 if isinstance(self.place, Path) else self.place[1].file_size

    def read(self, most: int) -> bytes:
        if isinstance(self.place, Path):
            with self.place.open("rb") as file:
                return file.read(most)
        archive, member = self.place
        try:
            with archive.open(member) as packed:
                return packed.read(most)
        except Exception as error:  # zipfile and zlib raise many kinds
            raise UnreadableError(f"{self.path} is damaged in its zip") from error


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def files_under(top: Path) -> list[File]:
    """Links are not followed: one could lead to the solution."""

    def fail(error: OSError) -> None:
        raise error

    paths = [top]
    if top.is_dir():
        paths = []
        for folder, folders, names in os.walk(top, onerror=fail):
            folders[:] = [name for name in folders if not is_litter(name)]
            paths += [Path(folder, name) for name in names if not is_litter(name)]
    return [
        File(PurePosixPath(path.relative_to(top) if path != top else top.name), path)
        for path in sorted(paths)
        if path.is_file() and not path.is_symlink()
    ]


def path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & UTF8_NAME:  # macOS writes UTF-8, and does not say so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def members(file: File) -> list[File]:
    """The files of a zip, by their paths in it."""
    unreadable = f"{file.path} is not a zip file that can be read"
    if file.held() > LARGEST_INNER_ZIP:
        raise UnreadableError(f"{file.path} is over {LARGEST_INNER_ZIP >> 20} MiB")
    place = file.place
    source = place if isinstance(place, Path) else io.BytesIO(file.read(file.held()))
    try:
        archive = zipfile.ZipFile(source)
    except PermissionError:
        raise
    except Exception as error:
        raise UnreadableError(unreadable) from error
    if len(archive.infolist()) > MOST_MEMBERS:
        raise UnreadableError(f"{file.path} holds over {MOST_MEMBERS} files")
    found = []
    for member in archive.infolist():
        path = path_of(member)
        if ".." in path.parts:
            raise UnreadableError(f"{file.path} holds a path that leads out of it")
        is_folder = member.filename.endswith(("/", "\\")) or not path.parts
        if is_folder or any(map(is_litter, path.parts)):
            continue
        if member.flag_bits & ENCRYPTED:
            raise UnreadableError(f"{unreadable}: it has a password")
        if member.compress_type not in COMPRESSIONS:
            raise UnreadableError(f"{unreadable}: its method is not Deflate")
        found.append(File(path, (archive, member)))
    return sorted(found, key=lambda inner: inner.path)
