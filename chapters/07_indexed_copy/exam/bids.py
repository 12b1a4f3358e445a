"""Bidding with values in place of positions, which may tie or be negative."""

import re

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole
from exam.trial import Finding, Trial


def element_of(race: Finding) -> int:
    return int(re.findall(r"byte (\d+)", race.text)[0]) // 4


def question(draw: Draw) -> Question:
    tied, decoy, negative, mixed = draw.sample(range(5), 4)
    low, middle, high, top = sorted(draw.sample(range(1, 20), 4))
    worse, better = sorted(draw.sample(range(-9, 0), 2))
    entries = [(tied, middle), (tied, middle), (tied, low)]
    entries += [(decoy, high), (decoy, high), (decoy, top)]
    entries += [(negative, worse), (negative, better), (mixed, worse), (mixed, middle)]
    entries = draw.sample(entries, len(entries))
    indices, values = [x for x, _ in entries], [x for _, x in entries]
    rivals = [i for i, entry in enumerate(entries) if entry == (tied, middle)]
    code = Code("""
        __global__ void bid(const int* list, const int* values, int* best) {
          int i = threadIdx.x;
          atomicMax(&best[list[i]], values[i]);
        }
        __global__ void name(const int* list, const int* values, int* best, int* who) {
          int i = threadIdx.x, e = list[i];
          if (values[i] == best[e]) who[e] = i;
        }""")
    host = f"""int* list = array_of({{{listed(indices)}}});
        int* values = array_of({{{listed(values)}}});
        int *best = filled<int>(5), *who = filled<int>(5, -1);
        bid<<<1, 10>>>(list, values, best);
        name<<<1, 10>>>(list, values, best, who);
        show(who, 5);"""
    run, mend = Trial(code, host, faulty=True), "atomicMax(&who[e], i);"
    right = f"Replace the store by `{mend}`"
    stem = """Entry i offers `values[i]` to the element `list[i]`, one of five.
        `who[e]` should end as the i that offers element e its largest value. At first
        `best` holds zeros, and `who` holds -1 everywhere. The two kernels run in this
        order, each as one block of 10 threads."""
    parts = [
        whole(
            f"What is `who[{decoy}]` in the end?",
            entries.index((decoy, top)),
            f"Its values are {high}, {high} and {top}, and only the {top} matches.",
            f"`best[{decoy}]` = {top}.",
            run.at(decoy),
        ),
        whole(
            "On which element of `who` is there a race?",
            tied,
            f"""Threads {listed(rivals, " and ")} both offer it its largest value,
            {middle}, so both store. Equal values that lose store nothing.""",
            "naming those two threads.",
            run.finding("checker: race").then(element_of),
        ),
        whole(
            "Which element is named in the list, and yet keeps its -1 in `who`?",
            negative,
            f"Its values, {worse} and {better}, both lose to the 0 that `best` held.",
            "seeing that the zeros take part in the bidding.",
            run.shown().then(lambda who: [e for e in indices if who[e] < 0][-1]),
        ),
        choice(
            f"""Which change to line {code.line("who[e]")} makes `who` the same on every
            run?""",
            right,
            [
                "Replace the store by `atomicExch(&who[e], i);`",
                "Put `__syncthreads();` before the line.",
                "Put `__syncthreads();` after the line.",
            ],
            """A maximum is the same in any order. An exchange leaves whichever came
            last, and neither barrier stands between the two stores.""",
            Trial(code.edited("who[e] = i;", mend), host).clean(right),
        ),
    ]
    return Question(
        [stem, Array("`list`", indices), Array("`values`", values), code], parts
    )
