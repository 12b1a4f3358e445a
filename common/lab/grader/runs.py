"""Runs an answer on the cases and under the checker, and gives a race its chance."""

import re
from dataclasses import dataclass, field
from itertools import chain

from grader.catalogue import Case
from grader.findings import Finding, findings_in
from grader.process import Ending
from grader.trial import Answer, Trial

MOST_BREACHES = 2  # after so many broken limits, the larger cases are not tried
POISON = r"got (-?nan|-1|4294967295),"


@dataclass
class Runs:
    answer: Answer
    cases: dict[str, list[Case]]  # visible, and perhaps hidden
    counted: Case
    trials: dict[Case, Trial] = field(default_factory=dict)
    checks: dict[Case, Trial] = field(default_factory=dict)
    forgiven: int = 0  # cases that fail only because of a race

    def run(self) -> None:
        self.run_cases()
        for case in self.cases["visible"]:
            if self.trials[case].input_bytes <= self.answer.task.checked_bytes:
                self.check(case)
        self.check_failures()
        # The overlap that earns points must be safe, and small cases may have none.
        if self.answer.task.on_host and self.passed() and not self.is_racy():
            self.checks[self.counted] = self.answer.attempt("check", self.counted, 1)
        if self.is_racy():
            self.run_abreast()
            self.check_failures()

    def run_cases(self) -> None:
        mode, breaches = self.answer.toolchain.backend(), 0
        for case in sorted(chain(*self.cases.values()), key=Case.volume):
            if breaches < MOST_BREACHES:
                self.trials[case] = self.answer.attempt(mode, case)
                breaches += bool(self.trials[case].ending.breach)
            else:
                fault = "not tried, because smaller cases broke a limit"
                self.trials[case] = Trial(case, fault, Ending(1, "", fault))

    def check(self, case: Case) -> None:
        if case not in self.checks and not self.trials[case].ending.breach:
            self.checks[case] = self.answer.attempt("check", case)

    def check_failures(self) -> None:
        for part in self.cases:
            for trial in self.failures(part)[:1]:
                self.check(trial.case)

    def run_abreast(self) -> None:
        """Whether a race shows is luck, which must neither cost nor earn points."""
        for case, trial in self.trials.items():
            if not trial.ending.breach:
                again = self.abreast(case)
                if again.ending.breach:
                    return
                self.trials[case] = again
                self.forgiven += bool(trial.fault and not again.fault)

    def abreast(self, case: Case, calls: int = 2) -> Trial:
        """As if a barrier followed every access to memory."""
        return self.answer.attempt("profile", case, calls, abreast=1)

    def failures(self, part: str) -> list[Trial]:
        """The smallest first. One that was not tried has no size, and comes last."""
        failed = [self.trials[c] for c in self.cases[part] if self.trials[c].fault]
        return sorted(failed, key=lambda one: (not one.input_bytes, one.input_bytes))

    def passed(self) -> list[Trial]:
        return [trial for trial in self.trials.values() if not trial.fault]

    def findings(self, case: Case) -> list[Finding]:
        check = self.checks.get(case)
        return findings_in(check.ending.output) if check else []

    def is_racy(self) -> bool:
        return any(one.is_race() for case in self.checks for one in self.findings(case))

    def is_clean(self, case: Case) -> bool:
        """It is right, and the checker could follow it to that result."""
        check = self.checks.get(case, self.trials[case])
        return not (self.trials[case].fault or check.fault or check.ending.fault())

    def is_unwritten(self, trial: Trial) -> bool:
        """Whether its wrong entry is the rubbish with which an output starts."""
        if not re.search(POISON, trial.fault):
            return False
        mode = self.answer.toolchain.backend()
        again = self.answer.attempt(mode, trial.case, other_rubbish=1)
        return not re.search(POISON, again.fault)

    def printed(self, trial: Trial) -> str:
        """What the program says on that case. The launcher's own words come once."""
        if not self.answer.prints or trial.ending.fault():
            return trial.ending.output
        mode = self.answer.toolchain.backend()
        return self.answer.attempt(mode, trial.case, calls=1, loud=True).ending.output
