"""The checker and the profiler run the printed kernels, and agree with the keys.

All the trials go into one program for each tool. Each listing is a file of its own, so
that the tools' line numbers are the paper's.
"""

import re
from pathlib import Path

from banks import KINDS, drawn
from exam.markup import Code
from exam.trial import Count, Finding, Outcome
from scripting import Scratch, main, run, stepwise_cc

PLACE = r"listing_(\d+)\.cuh:(\d+)"
ROW = r"    (\w+(?: \w+)?) +(\d+) +(\d+) (?:sectors|conflicts|divergent)"
MAIN = """int main(int count, char** words) {
  for (int i = 1; i < count; ++i) {
    trials[std::atoi(words[i])]();
    cudaDeviceSynchronize();
  }
  return cudaGetLastError() == cudaSuccess ? 0 : 1;
}"""


def findings_in(report):
    texts = re.findall(r"^checker: (?!note|\d+ finding).*?\n\n", report, re.M | re.S)
    places = (re.findall(rf"^    at \S*{PLACE}", text, re.M) for text in texts)
    return [
        Finding(text, sorted(int(line) for _, line in found))
        for text, found in zip(texts, places, strict=True)
    ]


def counts_in(report):
    """Each with its listing's number. A row belongs to the innermost printed line."""
    places = []
    for line in report.splitlines():
        if row := re.match(ROW, line):
            for listing, number in places[-1:]:
                yield int(listing), Count(int(number), row[1], int(row[2]), int(row[3]))
        else:
            places = re.findall(PLACE, line)


def agrees(seen, answers):
    """A probe gives None for a box that it cannot see, but must see one."""
    seen = seen if isinstance(seen, list) else [seen]
    if len(seen) != len(answers) or all(one is None for one in seen):
        return False
    return all(
        one is None
        or one == answer
        or (isinstance(answer, float) and abs(one / answer - 1) < 1e-6)
        for one, answer in zip(seen, answers, strict=True)
    )


class Confirmed(Scratch):
    def program(self, tool, trials):
        headers = sorted({name for trial in trials for name in trial.headers})
        text = '#include "trial.cuh"\n' + "".join(f"#include <{x}>\n" for x in headers)
        for n, trial in enumerate(trials):
            self.write(f"{tool}/listing_{n}.cuh", "\n".join(trial.code.lines) + "\n")
            text += f"namespace trial_{n} {{\n{trial.before}\n"
            text += f'#include "listing_{n}.cuh"\n{trial.after}\n'
            text += f"void run_trial() {{\n{trial.host}\n}}\n}}\n"
        names = ", ".join(f"trial_{n}::run_trial" for n in range(len(trials)))
        source = self.write(
            f"{tool}/all.cu", f"{text}void (*trials[])() = {{{names}}};\n{MAIN}"
        )
        flags = [f"--{tool}", "-arch=sm_90", "-O0", f"-I{Path(__file__).parent}"]
        self.succeeds(stepwise_cc(*flags, source, "-o", source.with_suffix("")))
        return source.with_suffix("")

    def outcomes(self, probes):
        trials = list(dict.fromkeys(probe.trial for probe in probes))
        program, outcomes = self.program("check", trials), {}
        for n, trial in enumerate(trials):  # apart, since a bad address ends a run
            done = run(program, str(n))
            with self.subTest(listing=trial.code.text, host=trial.host):
                self.exits(3 if trial.faulty else 0, done)
            shown = [float(word) for word in done.stdout.split()]
            outcomes[trial] = Outcome(shown, findings_in(done.stderr))

        trials = list(dict.fromkeys(x.trial for x in probes if x.needs_profile))
        if trials:
            done = run(self.program("profile", trials), *map(str, range(len(trials))))
            for n, count in counts_in(self.succeeds(done).stderr):
                outcomes[trials[n]].counts.append(count)
        return outcomes

    def test_the_tools_see_what_the_keys_say(self):
        cases = [
            (kind.name, question, part)
            for kind in KINDS
            for question in drawn(kind, 3)
            for part in question.parts
            if part.seen
        ]
        outcomes = self.outcomes([part.seen for *_, part in cases])
        for name, question, part in cases:
            trial, answers = part.seen.trial, list(part.boxes.values())
            with self.subTest(name, ask=part.ask):
                printed = [one.text for one in question.stem if isinstance(one, Code)]
                self.assertIn((trial.code.edit_of or trial.code).text, printed)
                seen = part.seen.read(outcomes[trial])
                said = f"the tool saw {seen}, the key says {answers}{trial.code.text}"
                self.assertTrue(agrees(seen, answers), said)
        print(f"{len(cases)} parts confirmed, by {len(outcomes)} trials")

    def test_a_wrong_key_or_a_blind_probe_would_fail(self):
        self.assertTrue(agrees([4.0, None], [4, 9]))
        for seen in ([5.0, None], [None, None], [4.0], 4):
            self.assertFalse(agrees(seen, [4, 9]))


if __name__ == "__main__":
    main()
