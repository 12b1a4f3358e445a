"""Takes the book's two screenshots of the view: python3 common/tools/view_figures.py"""

import subprocess

from browser import browser
from manifest import ROOT

FIGURES = {
    "view-sectors.png": "memory_transpose_naive",
    "view-banks.png": "memory_transpose_tiled",
}


def main() -> None:
    with browser() as tab:
        for figure, example in FIGURES.items():
            subprocess.run(["make", "view", f"E={example}"], cwd=ROOT, check=True)
            # A page opens on its costliest request, and this window holds all of it.
            tab.open(ROOT / "build" / "view" / f"{example}.html", 1280, 1000)
            picture = tab.screenshot("figure", scale=1.6)
            (ROOT / "book" / "figures" / figure).write_bytes(picture)


if __name__ == "__main__":
    main()
