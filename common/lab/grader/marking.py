"""Marks one answer to one task: cases, then the checker, then efficiency."""

import math
import re
import statistics
from dataclasses import dataclass, field, replace
from itertools import chain

from grader import feedback, rules
from grader.catalogue import Case, Efficiency, Lab, Task
from grader.counts import MEASURES, cost, costliest_grid, measured
from grader.marks import Item, share_of_bands
from grader.process import Ending
from grader.trial import CHECKER_FOUND, Answer, Trial
from manifest import ToolError

MOST_BREACHES = 2  # after so many broken limits, the larger cases are not tried
TIMED_CALLS = 4
PAR_TOLERANCE = 0.05  # for what another compiler may change
NOT_YET = "These points need every case to pass."


def median_ms(trial: Trial) -> float:
    """The first call is the warm-up."""
    return statistics.median(trial.ms[1:])


def only_races(report: str) -> bool:
    kinds = re.findall(r"^checker: (?!note)([a-z ]+):", report, re.M)
    return bool(kinds) and all(kind.startswith("race") for kind in kinds)


@dataclass
class Marking:
    lab: Lab
    answer: Answer
    cases: dict[str, list[Case]]  # visible, and perhaps hidden
    solution: Answer | None  # to be timed beside the answer, on a GPU
    sets_par: bool = False  # the answer is the solution
    notes: list[str] = field(default_factory=list)  # the checker's, by case

    @property
    def task(self) -> Task:
        return self.answer.task

    def item(self, part: str, share: float, summary: str, detail: str = "") -> Item:
        most = self.task.points[part]
        return Item(self.task.name, part, round(share * most, 2), most, summary, detail)

    def failure(self, trial: Trial) -> str:
        return feedback.failure(self.lab, self.task, trial)

    def run_cases(self, variant: str) -> dict[Case, Trial]:
        trials, breaches = {}, 0
        for case in sorted(chain(*self.cases.values()), key=Case.volume):
            if breaches < MOST_BREACHES:
                trials[case] = self.answer.attempt(variant, case)
                breaches += bool(trials[case].ending.breach)
            else:
                fault = "not tried, because smaller cases broke a limit"
                trials[case] = Trial(case, fault, Ending(1, "", fault))
        return trials

    def run_checker(self, trials: dict[Case, Trial]) -> Trial | None:
        """The first visible case that does not come through the checker clean."""
        for case in self.cases["visible"]:
            if trials[case].ending.breach:
                continue
            trial = self.answer.attempt("check", case)
            rules.check_findings(trial.ending.output)
            if trial.ending.fault() or (trial.fault and not trials[case].fault):
                return trial
            if notes := re.findall(
                r"^checker: note.*?\n\n", trial.ending.output, re.M | re.S
            ):
                self.notes.append("".join(notes))
        return None

    def forgive_races(self, trials: dict[Case, Trial]) -> None:
        """A race that a GPU would get away with costs the checker's points, no more.

        The plain CPU backend runs each thread to its barrier, so there it always
        shows. The profiler keeps the threads abreast, much as a GPU does.
        """
        for case, trial in trials.items():
            if trial.fault and not trial.ending.fault():
                again = self.answer.attempt("profile", case)
                if again.ending.fault():
                    return
                trials[case] = replace(again, ending=trial.ending)

    def correctness(self, part: str, trials: dict[Case, Trial], correct: bool) -> Item:
        cases = self.cases[part]
        failed = [trials[case] for case in cases if trials[case].fault]
        failed.sort(key=lambda trial: trial.input_bytes or math.inf)
        passed = len(cases) - len(failed)
        summary, detail = f"{passed} of {len(cases)} passed.", ""
        if failed:
            summary += f" On {failed[0].case.text}: {feedback.inert(failed[0].fault)}."
            detail = "That is the smallest case that fails.\n"
            if re.search(feedback.POISON, failed[0].fault):
                detail += "Outputs start as that value: was the entry ever written?\n"
            detail += self.failure(replace(failed[0], fault=""))
        # The visible points must not give away how the hidden cases went.
        if correct or self.task.partial_credit or (part == "visible" and not failed):
            return self.item(part, passed / len(cases), summary, detail)
        return self.item(part, 0, summary, detail or NOT_YET)

    def checker(self, finding: Trial | None, correct: bool) -> Item:
        if finding is None:
            summary = "It found nothing." if correct else NOT_YET
            if not self.notes:
                return self.item("checker", correct, summary)
            summary = "It found no fault." if correct else summary
            summary += " It has a note, which costs no points."
            return self.item(
                "checker", correct, summary, feedback.quoted(self.notes[0])
            )
        summary = f"On {finding.case.text} it "
        if finding.ending.status == CHECKER_FOUND:
            summary += "found a fault."
            finding = replace(finding, fault="")
        else:
            summary += "could not follow the program to a right result."
        return self.item("checker", 0, summary, self.failure(finding))

    def by_counts(self, rule: Efficiency, counted: Trial) -> Item:
        counts = counted.counts
        spent = cost(counts, rule.weights)
        if self.sets_par and abs(spent / rule.par - 1) > PAR_TOLERANCE:
            raise ToolError(
                f"{self.lab.folder}/lab.ini: the solution costs {spent:.0f}, "
                f"so par must be that, and not {rule.par:.0f}"
            )
        share = share_of_bands(spent / rule.par, rule.count_bands)
        summary = f"On {counted.case.text} the cost is {spent:.0f}, "
        summary += f"{spent / rule.par:.2f} times the solution's {rule.par:.0f}."
        detail = "".join(
            f"{measured(counts, name)} {MEASURES[name][0]}, at {weight:g} each\n"
            for name, weight in rule.weights.items()
        )
        blocks = costliest_grid(counts, rule.weights)
        if blocks < rule.least_blocks:
            summary = f"On {counted.case.text} the kernel that costs most leaves a GPU "
            summary += (
                f"idle: it needs {rule.least_blocks} blocks, and has {blocks:.3g}."
            )
            return self.item("efficiency", 0, summary)
        if share < 1:
            detail += f"Full points need at most {rule.count_bands[0]:g} times. "
            command = feedback.repeat_command(self.lab, self.task, counted)
            detail += f"For the counts by line: {command} BACKEND=profile\n"
        return self.item("efficiency", share, summary, detail)

    def by_time(self, rule: Efficiency, solution: Answer) -> Item:
        timed = self.answer.attempt("gpu", rule.timed, TIMED_CALLS, timed=True)
        if timed.fault:
            return self.fails_at_size(timed)
        model = solution.attempt("gpu", rule.timed, TIMED_CALLS, timed=True)
        if model.fault:
            raise ToolError(f"the solution failed when it was timed: {model.fault}")
        ratio = median_ms(timed) / median_ms(model)
        summary = f"On {rule.timed.text} it took {median_ms(timed):.3g} ms, "
        summary += f"{ratio:.2f} times the solution's {median_ms(model):.3g} ms."
        return self.item("efficiency", share_of_bands(ratio, rule.time_bands), summary)

    def fails_at_size(self, trial: Trial) -> Item:
        summary = f"It fails on {trial.case.text}, where efficiency is measured."
        return self.item("efficiency", 0, summary, self.failure(trial))

    def efficiency(self, rule: Efficiency, counted: Trial | None) -> Item:
        if counted is None:
            return self.item("efficiency", 0, NOT_YET)
        if self.solution:
            return self.by_time(rule, self.solution)
        if counted.fault:
            return self.fails_at_size(counted)
        return self.by_counts(rule, counted)

    def count(self) -> Trial:
        counted = self.answer.attempt("profile", self.task.counted, calls=1)
        if not counted.fault:
            rules.check_loads(counted.counts, counted.input_bytes)
        return counted

    def items(self) -> list[Item]:
        variant = "gpu" if self.answer.toolchain.gpu else "cpu"
        trials = self.run_cases(variant)
        finding = self.run_checker(trials)
        if variant == "cpu" and finding and only_races(finding.ending.output):
            self.forgive_races(trials)
        passes = [not trial.fault for trial in trials.values()]
        counted = self.count() if any(passes) else None

        correct = all(passes)
        items = [self.correctness(part, trials, correct) for part in self.cases]
        items.append(self.checker(finding, correct))
        if rule := self.task.efficiency:
            items.append(self.efficiency(rule, counted if correct else None))
        return items
