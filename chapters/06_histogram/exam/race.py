"""A private histogram with only one of its two barriers."""

from exam.draw import Draw
from exam.markup import Code
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial


def question(draw: Draw) -> Question:
    threads, bins = draw.pick(64, 96, 128), draw.integer(300, 600, 10)
    first_is_missing, chosen = (
        draw.pick(True, False),
        draw.integer(2 * threads, bins - 1),
    )
    barrier = "__syncthreads();"
    top, bottom = ("", barrier) if first_is_missing else (barrier, "")
    code = Code(f"""
        __global__ void count(const int* data, int n, int* counts) {{
          __shared__ int own[{bins}];
          int t = threadIdx.x;
          for (int b = t; b < {bins}; b += {threads}) own[b] = 0;
          {top}
          for (int i = t; i < n; i += {threads}) atomicAdd(&own[data[i]], 1);
          {bottom}
          for (int b = t; b < {bins}; b += {threads}) atomicAdd(&counts[b], own[b]);
        }}""")
    host = f"""count<<<1, {threads}>>>(
        filled<int>({bins}, {bins - 1}, -1), {bins}, filled<int>({bins}));"""
    clears, adds = code.line("= 0;"), code.line("data[i]")
    lines = [clears, adds] if first_is_missing else [adds, code.line("&counts")]
    faults = [
        "A bin is set to zero after a value has been counted in it.",
        "A bin is merged before all its values have been counted.",
    ]
    fault, other = faults if first_is_missing else faults[::-1]
    stem = f"""One block of {threads} threads counts values from 0 to {bins - 1}. The
        kernel has a race."""
    parts = [
        wholes(
            "On which lines are the two accesses that race?",
            {"earlier line": lines[0], "later line": lines[1]},
            f"""Any thread may add to a bin, but one thread
            {"clears" if first_is_missing else "merges"} it, with no barrier
            between.""",
            "the right two lines, exchanged.",
            Trial(code, host, faulty=True).racing_lines(),
        ),
        choice(
            "What can go wrong?",
            fault,
            [
                other,
                "Two threads add to one bin at once, and one addition is lost.",
                "A bin is merged twice.",
            ],
            "Atomic additions lose nothing, but they do not say when they happen.",
        ),
        whole(
            f"Which thread clears and merges bin {chosen}?",
            chosen % threads,
            f"{chosen} = {chosen // threads} * {threads} + {chosen % threads}.",
            "the right division, with a slip.",
        ),
    ]
    return Question([stem, code], parts)
