"""Takes the screenshots of the view: python3 common/tools/view_figures.py"""

import subprocess

from browser import browser
from manifest import ROOT

# The example, the part of its page, and a height of window that holds all of that.
FIGURES = {
    "docs/view.png": ("memory_transpose_naive", "body", 720),
    "figures/view-sectors.png": ("memory_transpose_naive", "figure", 1000),
    "figures/view-banks.png": ("memory_transpose_tiled", "figure", 1000),
}


def main() -> None:
    with browser() as tab:
        for figure, (example, part, height) in FIGURES.items():
            subprocess.run(["make", "view", f"E={example}"], cwd=ROOT, check=True)
            tab.open(ROOT / "build" / "view" / f"{example}.html", 1280, height)
            picture = tab.screenshot(part, scale=1.6 if part == "figure" else 1)
            (ROOT / "book" / figure).write_bytes(picture)


if __name__ == "__main__":
    main()
