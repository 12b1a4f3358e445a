"""Reads the view's pages and the profiler's tables, so that they can be compared."""

import json
import re
from collections import Counter

EVENTS = ["global load", "global store", "global atomic"]
EVENTS += ["shared load", "shared store", "shared atomic", "branch"]


def data_of(page):
    text = page.read_text(errors="replace")
    return json.loads(re.search(r'<script id="data".*?>(.*?)</script>', text, re.S)[1])


def counts_in_page(page):
    """By kernel, the kernel's own line, event, and "requests" or "cost"."""
    data, counts = data_of(page), Counter()
    names = {number: name for number, name, *_ in data["kernels"]["kept"]}
    for kernel, chain, event, requests, cost in data["rows"]["kept"]:
        key = (names[kernel], chain[0][1], EVENTS[event])
        counts.update({(*key, "requests"): requests, (*key, "cost"): cost})
    return counts


def counts_in_table(table):
    counts, kernel, line = Counter(), None, None
    for text in table.splitlines():
        if found := re.match(r"Profile of (.*), \d+ launch", text):
            kernel = found[1]
        elif found := re.match(r"  \S+?:(\d+)|  Whole kernel", text):
            line = found[1]
        elif line and (found := re.match(r"    (\w[a-z ]+?)e?s +(\d+) +(\d+) ", text)):
            event = next(name for name in EVENTS if name.startswith(found[1]))
            counts[kernel, int(line), event, "requests"] += int(found[2])
            counts[kernel, int(line), event, "cost"] += int(found[3])
    return counts
