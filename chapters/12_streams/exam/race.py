"""Two streams and an event that orders some of their launches, but not enough."""

from itertools import combinations
from typing import NamedTuple

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, choice, whole, wholes
from exam.trial import Trial

RECORD, WAIT = "cudaEventRecord(done, a);", "cudaStreamWaitEvent(b, done);"
FIRST = 3  # the line of the first call


class Add(NamedTuple):
    stream: str
    to: int
    source: int

    def __str__(self) -> str:
        return f"add<<<1, 1, 0, {self.stream}>>>(v, {self.to}, {self.source});"


Calls = list[Add | str]


def conflicts(calls: Calls) -> list[tuple[int, Add, int, Add]]:
    """Launches in different streams, one of which writes what the other uses."""
    adds = [(i, call) for i, call in enumerate(calls) if isinstance(call, Add)]
    return [
        (i, p, j, q)
        for (i, p), (j, q) in combinations(adds, 2)
        if p.stream != q.stream and (p.to in (q.to, q.source) or q.to == p.source)
    ]


def races(calls: Calls) -> list[tuple[int, Add, int, Add]]:
    record, wait = calls.index(RECORD), calls.index(WAIT)
    return [
        (i, p, j, q)
        for i, p, j, q in conflicts(calls)
        if not (p.stream == "a" and i < record < wait < j)
    ]


def moves(calls: Calls, call: str) -> dict[str, Calls]:
    """What becomes of the calls if this one goes elsewhere, by the words for that."""
    old, result = calls.index(call), {}
    for after, other in enumerate(calls):
        if isinstance(other, Add) and after != old - 1:
            moved = [x for x in calls if x is not call]
            moved.insert(after + (after < old), call)
            words = f"Move line {FIRST + old} to just after line {FIRST + after}."
            result[words] = moved
    return result


def listing(calls: Calls) -> str:
    head = """\
__global__ void add(int* v, int to, int from) { v[to] += v[from]; }
void queue(int* v, cudaStream_t a, cudaStream_t b, cudaEvent_t done) {"""
    return listed([head, *calls], "\n  ") + "\n}"


def after(calls: Calls, order: list[int], start: list[int]) -> list[int]:
    values = list(start)
    for call in (calls[i] for i in order):
        if isinstance(call, Add):
            values[call.to] += values[call.source]
    return values


def question(draw: Draw) -> Question:
    streams = ["a", *draw.sample("aab", 3), "b"]
    calls: Calls = [Add(stream, *draw.sample(range(6), 2)) for stream in streams]
    record, wait = sorted(draw.sample(range(1, 6), 2))
    calls.insert(record, RECORD)
    calls.insert(wait, WAIT)
    draw.require(len(races(calls)) == 1 and len(conflicts(calls)) > 1)
    ((early, p, late, q),) = races(calls)
    draw.require(p.to != q.to and (p.to == q.source) != (q.to == p.source))
    writer, reader = (p, q) if p.to == q.source else (q, p)

    changes = [moves(calls, RECORD), moves(calls, WAIT)]
    mends = [one for some in changes for one in some.items() if not races(one[1])]
    draw.require(len(mends) > 0)
    mend, mended = draw.pick(*mends)
    useless = [draw.pick(*(x for x in some if races(some[x]))) for some in changes]

    start = draw.sample(range(1, 20), 6)
    adds = [i for i, call in enumerate(calls) if isinstance(call, Add)]
    held = [i for i, s in zip(adds, streams, strict=True) if s == "a" and i > record]
    overtaken = [i for i in adds if i not in held] + held
    if early not in held:  # then it is the wait that comes too late
        ahead = [i for i, s in zip(adds, streams, strict=True) if s == "b" and i < wait]
        overtaken = ahead + [i for i in adds if i not in ahead]
    ends = [after(calls, order, start)[reader.to] for order in (adds, overtaken)]
    draw.require(ends[0] != ends[1])

    code = Code(listing(calls))
    host = f"""int* v = array_of({{{listed(start)}}});
        cudaDeviceSynchronize();
        cudaStream_t a, b;
        cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
        cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
        cudaEvent_t done;
        cudaEventCreate(&done);
        queue(v, a, b, done);
        cudaStreamSynchronize(b);
        cudaDeviceSynchronize();
        show(v, 6);"""
    safe = Trial(Code(listing(mended), code), host)
    # The CPU backend runs a job as late as it may, so b overtakes if we wait for it.
    hurried = [*calls[: late + 1], "cudaStreamSynchronize(b);", *calls[late + 1 :]]

    def in_order(order: list[int], end: int) -> str:
        return f"""Running the lines in the order {listed(FIRST + i for i in order)}
            leaves {end} there."""

    stem = """The host calls `queue` while the device is idle, with two non-blocking
        streams and a new event. Exactly one pair of its launches races."""
    parts = [
        wholes(
            "On which lines are the two launches that race?",
            {"the earlier": FIRST + early, "the later": FIRST + late},
            f"""One writes `v[{writer.to}]`, which the other reads. The event puts only
            the launches in `a` before line {FIRST + record} ahead of those in `b` after
            line {FIRST + wait}.""",
            "a pair in different streams that uses one element, but is in order.",
            Trial(code, host, faulty=True)
            .finding("race between streams")
            .then(lambda race: [line for line in race.lines if line >= FIRST]),
        ),
        whole(
            f"""What is `v[{reader.to}]` in the end, if those two happen to run in the
            order of their lines?""",
            ends[0],
            in_order(adds, ends[0]),
            "the right order, with one slip.",
            safe.at(reader.to),
        ),
        whole(
            "And if they run in the opposite order?",
            ends[1],
            in_order(overtaken, ends[1]),
            "an order that the streams allow, with one slip.",
            Trial(Code(listing(hurried), code), host, faulty=True).at(reader.to),
        ),
        choice(
            "Which change leaves no race?",
            mend,
            [*useless, "Make both streams with plain `cudaStreamCreate`."],
            f"""The calls must come in this order: line {FIRST + early}, the record, the
            wait, line {FIRST + late}. `cudaStreamCreate` orders a stream only with the
            default one.""",
            safe.clean(mend),
        ),
    ]
    return Question([stem, Array("`v`", start), code], parts)
