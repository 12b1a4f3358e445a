"""Tells a student's latest attempt on Canvas from what earlier downloads left."""

import contextlib
import re
from dataclasses import replace
from pathlib import PurePosixPath

from grader.archives import File, UnreadableError
from grader.lms.names import Label
from grader.submissions import HEADERS, LARGEST_FILE, decoded, is_source

MOST_SEARCHED = 32  # files, for the names of headers

Upload = tuple[Label, list[File]]


def first_name(name: str) -> str:
    """Canvas calls a second linear.cu linear-1.cu."""
    return re.sub(r"(?<=.)-\d+(?=\.[^.]*$)", "", name)


def loose_sources(uploads: list[Upload]) -> list[File]:
    return [
        file
        for label, files in uploads
        for file in files
        if str(file.path) == label.file and is_source(file.path)
    ]


def latest_headers(uploads: list[Upload]) -> list[File]:
    """Under the names that include them: tile-16.cuh may well be meant as it is."""
    sources, text = loose_sources(uploads), ""
    for file in sources[:MOST_SEARCHED]:
        with contextlib.suppress(UnreadableError):  # reading the attempt reports it
            text += decoded(file.read(LARGEST_FILE))
    headers: dict[str, File] = {}
    for file in (file for file in sources if file.path.suffix.lower() in HEADERS):
        name = file.path.name
        name = name if f'"{name}"' in text else first_name(name)
        headers.setdefault(name, replace(file, path=PurePosixPath(name)))
    return list(headers.values())


def attempts(uploads: list[Upload]) -> list[list[File]]:
    """The latest first. A file is earlier if it came again, or before late work."""
    uploads = sorted(uploads, key=lambda upload: -upload[0].file_id)
    numbered = [upload for upload in uploads if upload[0].file_id]
    headers = latest_headers(numbered)
    found: list[list[File]] = [[]]
    versions: dict[str, list[int]] = {}
    for label, files in uploads:
        age = 0
        if label.file_id:
            if PurePosixPath(label.file).suffix.lower() in HEADERS:
                continue
            ids = versions.setdefault(first_name(label.file), [])
            ids += [label.file_id] * (label.file_id not in ids)
            age = max(len(ids) - 1, label.late != numbered[0][0].late)
        found += [[] for _ in range(age + 1 - len(found))]
        found[age] += files
    return [files + headers for files in found]
