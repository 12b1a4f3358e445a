"""Which faults spoil a radix sort of two digits, and which one does not."""

from exam.draw import Draw
from exam.markup import Array, Code, listed
from exam.question import Question, whole
from exam.trial import Trial

Passes = list[tuple[int, bool]]  # the unit of each, and whether it reverses ties


def after(keys: list[int], passes: Passes) -> list[int]:
    if not passes:
        return keys
    unit, reverses = passes[0]
    order = keys[::-1] if reverses else keys
    return after(sorted(order, key=lambda key: key // unit % 10), passes[1:])


def question(draw: Draw) -> Question:
    tens, ones = draw.sample(range(1, 10), 3), draw.sample(range(10), 6)
    keys = draw.sample([10 * x + y for x in tens for y in ones], 8)
    digits = len({key % 10 for key in keys})
    draw.require(digits != 4)  # or as many places would be written as not
    code = Code("""
        __global__ void pass(const int* from, int* to, int unit) {
          int i = threadIdx.x, mine = from[i] / unit % 10, rank = 0;
          for (int j = 0; j < 8; ++j) {
            int other = from[j] / unit % 10;
            if (other < mine || (other == mine && j < i)) ++rank;
          }
          to[rank] = from[i];
        }""")
    cases: list[tuple[str, Passes, str]] = [
        (
            "The two passes are made in the opposite order.",
            [(10, False), (1, False)],
            "The last pass decides, and the first only settles its ties",
        ),
        (
            "Only in the first pass, `j < i` becomes `j > i`.",
            [(1, True), (10, False)],
            "The first pass has no earlier order to keep, so the sort is still right",
        ),
        (
            "Only in the second pass, `j < i` becomes `j > i`.",
            [(1, False), (10, True)],
            "The tens rise, but keys with the same tens are the wrong way round",
        ),
    ]
    results = [after(keys, passes) for _, passes, _ in cases]
    parts = []
    places = draw.sample(range(8), 3)
    draw.require(len({x[place] for x, place in zip(results, places, strict=True)}) == 3)
    for (change, passes, why), result, place in zip(
        cases, results, places, strict=True
    ):
        draw.require(sum(other[place] == result[place] for other in results) == 1)
        (first, _), (second, _) = passes
        reversing = sum(unit for unit, reverses in passes if reverses)
        host = f"""int *keys = array_of({{{listed(keys)}}}), *spare = filled<int>(8);
            pass<<<1, 8>>>(keys, spare, {first});
            pass<<<1, 8>>>(spare, keys, {second});
            show(keys, 8);"""
        edited = code.edited("j < i", f"(unit == {reversing} ? j > i : j < i)")
        parts.append(
            whole(
                f"{change} Which key ends at index {place}?",
                result[place],
                f"{why}: {listed(result)}.",
                f"the list after the first pass, {listed(after(keys, passes[:1]))}.",
                Trial(edited, host).at(place),
            )
        )
    host = f"""int* to = filled<int>(8);
        pass<<<1, 8>>>(array_of({{{listed(keys)}}}), to, 1);
        show(to, 8);"""
    untied = code.edited(" || (other == mine && j < i)", "")
    parts.append(
        whole(
            """The test on line 5 is only `other < mine`. How many places of `to` does
            the first pass leave unwritten?""",
            8 - digits,
            f"""Keys with the same last digit get one rank, and race for one place.
            There are {digits} different digits, so only {digits} places are
            written.""",
            "the number of places that are written.",
            Trial(untied, host, faulty=True).shown().then(lambda to: to.count(0)),
        )
    )
    stem = """A radix sort makes two passes with this kernel, in one block of 8 threads.
        The first has `unit` = 1, and the second sorts its result with `unit` = 10. Each
        part below makes one change to that sort, and starts from these keys."""
    return Question([stem, Array("keys", keys), code], parts)
