"""Writes the tables and plots of the README and the docs, from recorded results."""

import math
import re
import statistics
from pathlib import Path

from book import predictions, project
from book.figures import quantities, significant
from manifest import ROOT
from measure.accuracy import Accuracy
from measure.results import DEFAULT_CARD, Record, case_of, read_records

PLOT = "book/docs/ladders.svg"
CORE = re.compile(rb"^// Needs: .*\bcore ladder\b", re.M)

# The last step of a ladder, its standard case, that in words, and its library.
HEADLINES = [
    ("matmul_any_shape", "4096", "FP32, order 4096", "cuBLAS"),
    ("reduction_coarsened", "268435456", "2^28 floats", "CUB"),
    ("scan_look_back", "268435456", "2^28 floats", "CUB"),
    ("histogram_tuned", "268435456", "2^28 bytes", "CUB"),
    ("indexed_copy_scatter_partitioned", "67108864", "2^26 floats", "Thrust"),
    ("binary_search_adaptive", "67108864x67108864", "2^26 keys and queries", "Thrust"),
    ("inversion_tuned", "4096", "FP64, order 4096", "cuSOLVER"),
    ("inversion_batched", "32x100000", "100,000 of order 32", "cuBLAS"),
    ("tensor_cores_any_shape", "4096", "BF16, order 4096", "cuBLAS"),
    ("tensor_cores_mma_tuned", "4096", "The same, with sm_80's means", "cuBLAS"),
    ("tensor_cores_split_fp32", "4096", "FP32, order 4096", "cuBLAS"),
    ("tensor_cores_split_mma", "4096", "The same, with sm_80's means", "cuBLAS"),
    ("convolution_tuned", "8192x8192", "8192x8192 floats, filter 5x5", "NPP"),
    ("sort_tuned", "268435456", "2^28 keys of 32 bits", "CUB"),
    ("sort_pairs_tuned", "268435456", "The same, each with a value", "CUB"),
    ("sparse_tuned", "15000000", "10^8 entries of a stencil", "cuSPARSE"),
    ("attention_tuned", "4x16x4096x128", "BF16, 64 heads of 4096 tokens", "cuDNN"),
]
IN_README = [
    "matmul_any_shape",
    "indexed_copy_scatter_partitioned",
    "binary_search_adaptive",
    "inversion_tuned",
    "sort_tuned",
    "attention_tuned",
]
WIDTH, LINE, LEFT, DECADE = 720, 19, 200, 150  # in pixels
LEAST = 0.01  # the ratio at the left edge


def measurements(record: Record) -> dict[str, dict[str, float]]:
    return {
        case_of(run): quantities(run) for run in record["runs"] if "baseline_ms" in run
    }


def surveyed(record: Record) -> list[float]:
    runs = [run for run in record["runs"] if "survey" in run and "baseline_ms" in run]
    return [quantities(run)["ratio"] for run in runs]


def mean(ratios: list[float]) -> str:
    if not ratios:
        return "not surveyed"
    return f"{statistics.geometric_mean(ratios):.2f} over {len(ratios)}"


def table(records: dict[str, Record], steps: list[str]) -> str:
    card = records[steps[0]]["card"]
    text = f"On an {card['name']} with CUDA {card['toolkit']}:\n\n"
    text += "| Step | Work | ms | Times the library | Mean on other cases "
    text += "| Its worst recorded case |\n|---|---|---|---|---|---|\n"
    for step, case, work, library in (row for row in HEADLINES if row[0] in steps):
        cases = measurements(records[step])
        worst, worst_case = min((one["ratio"], name) for name, one in cases.items())
        text += f"| `{step}` | {work} | {significant(cases[case]['ms'])} "
        text += f"| {cases[case]['ratio']:.2f} ({library}) "
        text += f"| {mean(surveyed(records[step]))} "
        text += f"| {worst:.2f} at `--size {worst_case}` |\n"
    return text


def whole_table(records: dict[str, Record]) -> str:
    steps = [step for step, *_ in HEADLINES]
    overall = mean([ratio for step in steps for ratio in surveyed(records[step])])
    last_words = f"The means are geometric. That of all is {overall}."
    return f"{table(records, steps)}\n{last_words}\n"


def place(ratio: float) -> float:
    return round(LEFT + DECADE * math.log10(max(ratio, LEAST) / LEAST), 1)


def label(x: float, line: float, words: str, style: str) -> str:
    return f'<text x="{x}" y="{line * LINE:g}" {style}>{words}</text>\n'


def plotted(records: dict[str, Record]) -> list[tuple[str, str, str, str]]:
    """The first headline of each core ladder."""
    firsts: dict[Path, tuple[str, str, str, str]] = {}
    for headline in HEADLINES:
        folder = (ROOT / records[headline[0]]["source"]).parent
        if any(CORE.search(path.read_bytes()) for path in folder.glob("*.cu")):
            firsts.setdefault(folder, headline)
    return list(firsts.values())


def plot(records: dict[str, Record]) -> str:
    """A dot for each step of the core ladders that was timed at the standard size."""
    body, line = "", 1.0
    for top, case, work, library in plotted(records):
        chapter, operation = records[top]["chapter"], records[top]["operation"]
        body += label(
            8, line, f"{chapter}: {work}, against {library}", 'font-weight="bold"'
        )
        for name, record in records.items():
            here = (record["chapter"], record["operation"]) == (chapter, operation)
            found = measurements(record).get(case)
            if here and found and name != record["baseline"]:
                line += 1
                x, y = place(found["ratio"]), line * LINE - 4
                step = name.removeprefix(f"{chapter}_")
                body += label(LEFT - 10, line, step, 'text-anchor="end"')
                body += f'<path d="M{place(1)} {y:g}H{x}" stroke="#144682"/>'
                body += f'<circle cx="{x}" cy="{y:g}" r="4" fill="#144682"/>\n'
                ratio = significant(found["ratio"])
                body += label(max(x, place(1)) + 10, line, ratio, 'fill="#555"')
        line += 1.5
    grid = ""
    for tick in (0.01, 0.1, 1, 10):
        shade = "#000" if tick == 1 else "#ddd"
        rule = f"M{place(tick)} {LINE + 6}V{(line - 1) * LINE:g}"
        grid += f'<path d="{rule}" stroke="{shade}"/>'
        grid += label(place(tick), line, f"{tick:g}", 'text-anchor="middle"')
    grid += label(
        place(0.1), line + 1, "times the library's speed", 'text-anchor="middle"'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{(line + 1.5) * LINE:g}" font-family="sans-serif" font-size="13">\n'
        f'<rect width="100%" height="100%" fill="#fff"/>\n{grid}{body}</svg>\n'
    )


def filled(page: str, marker: str, text: str) -> str:
    old = (ROOT / page).read_text(encoding="utf-8")
    between = rf"(?<=<!-- {marker} -->\n).*(?=<!-- /{marker} -->)"
    return re.sub(between, lambda _: text, old, flags=re.S)


def generated_files() -> dict[str, str]:
    folder = ROOT / "book" / "results" / DEFAULT_CARD
    records = {record["example"]: record for record in read_records(folder)}
    accuracy, page = Accuracy(folder / "model"), "book/docs/predictions.md"
    speeds = {
        "README.md": table(records, IN_README),
        "book/docs/results.md": whole_table(records),
        "book/docs/project.md": project.markdown(folder),
    }
    return {
        **{name: filled(name, "speeds", text) for name, text in speeds.items()},
        PLOT: plot(records),
        page: filled(page, "accuracy", predictions.tables(accuracy)),
        "book/docs/predictions.svg": predictions.plot(accuracy),
    }


if __name__ == "__main__":
    for file, content in generated_files().items():
        (ROOT / file).write_text(content, encoding="utf-8")
