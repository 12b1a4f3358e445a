"""Turns the runs of one answer to one task into points, each with its reason."""

from dataclasses import dataclass, field, replace

from grader import efficiency, feedback, parallel, rules
from grader.catalogue import Case, Efficiency, Lab, Task
from grader.efficiency import TIMED_CALLS, Speed
from grader.findings import Finding, findings_in
from grader.marks import Item
from grader.runs import Runs
from grader.trial import Answer, Trial
from manifest import ToolError

NOT_YET = "These points need every case to pass."
PRINTS = "It still prints. That costs no points, but take it out of finished work."
MAY_BE_THE_RACE = "The race may be the cause, so mend that first.\n"
MOST_FINDINGS = 2  # that are quoted for one case


@dataclass
class Marking:
    lab: Lab
    runs: Runs
    counted: Case
    par: float | None  # the solution's cost on that case; None if this is the solution
    solution: Answer | None  # to be timed beside the answer, on a GPU
    shown: set[tuple[str, ...]] = field(default_factory=set)  # findings, by identity

    @property
    def task(self) -> Task:
        return self.runs.answer.task

    def item(
        self, part: str, share: float, summary: str, detail: str = "", kind: str = ""
    ) -> Item:
        most = self.task.points[part]
        score = round(share * most, 2)
        return Item(self.task.name, part, score, most, summary, detail, kind)

    def repeat(self, case: Case) -> str:
        return f"To repeat it: {feedback.repeat_command(self.lab, self.task, case)}\n"

    def quoted(self, findings: list[Finding]) -> str:
        """Each mistake is explained once."""
        new = [one for one in findings if one.identity() not in self.shown]
        del new[MOST_FINDINGS:]
        self.shown |= {one.identity() for one in new}
        return "".join(feedback.quoted(one.text) for one in new)

    def all_or_nothing(self, share: float, part: str) -> float:
        """The visible points must not give away how the hidden cases went."""
        if self.task.partial_credit:
            return share
        whole = part == "visible" or len(self.runs.passed()) == len(self.runs.trials)
        return float(whole and share == 1)

    def correctness(self, part: str) -> Item:
        count, failed = len(self.runs.cases[part]), self.runs.failures(part)
        share = self.all_or_nothing(1 - len(failed) / count, part)
        summary = f"{count - len(failed)} of {count} passed."
        if not failed:
            return self.item(part, share, summary, NOT_YET * (share < 1))
        trial = failed[0]
        if not trial.input_bytes:
            summary += " The others were not tried, since smaller cases broke a limit."
            return self.item(part, share, summary)
        # A race has been said, with what may follow from it.
        racing = ("race", "uninitialised") * self.runs.is_racy()
        findings = self.runs.findings(trial.case)
        findings = [one for one in findings if not one.kind.startswith(racing)]
        fault = feedback.inert(trial.fault)
        if findings:
            kind = findings[0].kind
            said = "has a note" if findings[0].is_note() else f"found: {kind}"
            summary += f" On {trial.case} the checker {said}."
            is_new = findings[0].identity() not in self.shown
            detail = self.quoted(findings) if is_new else ""
            detail += f"The outcome: {fault}.\n"
        else:
            kind = feedback.kind_of(trial)
            summary += f" On {trial.case}: {fault}."
            unwritten = self.runs.is_unwritten(trial)
            detail = "Outputs start as that value: the entry was never written.\n"
            detail *= unwritten
        detail += MAY_BE_THE_RACE * self.runs.is_racy()
        first_failure = part == "visible" or not self.runs.failures("visible")
        checker_said_it = findings and trial.ending.fault()
        if first_failure and not checker_said_it:
            detail += feedback.quoted(self.runs.printed(trial))
        detail += "That is the smallest case that fails. " + self.repeat(trial.case)
        return self.item(part, share, summary, detail, kind)

    def race(self) -> Item:
        case, found = next(
            (case, found)
            for case in self.runs.checks
            if (found := [one for one in self.runs.findings(case) if one.is_race()])
        )
        detail = self.quoted(found)
        if self.runs.forgiven:
            detail += f"It spoiled {self.runs.forgiven} of the cases. They count, "
            detail += "since they are right in a run that makes up for the race.\n"
        summary = f"On {case} it found a {found[0].kind}."
        return self.item("checker", 0, summary, detail + self.repeat(case), "race")

    def checker(self) -> Item:
        cases = self.runs.cases["visible"]
        clean = sum(map(self.runs.is_clean, cases))
        share = self.all_or_nothing(clean / len(cases), "checker")
        summary = (
            f"{clean} of {len(cases)} visible cases are right and without a finding."
        )
        for case in cases:
            if self.runs.trials[case].fault or self.runs.is_clean(case):
                continue
            findings, check = self.runs.findings(case), self.runs.checks[case]
            if findings and not findings[0].is_note():
                kind = findings[0].kind
                detail = self.quoted(findings) or "That is the finding above.\n"
                summary = f"On {case} it found: {kind}. {summary}"
            else:
                kind = feedback.kind_of(check)
                summary += f" Under the checker, {case} fails."
                detail = f"{feedback.inert(check.fault)}\n"
                detail += feedback.quoted(check.ending.output)
            return self.item(
                "checker", share, summary, detail + self.repeat(case), kind
            )
        if clean < len(cases) or share < 1:
            return self.item(
                "checker", share, summary if clean < len(cases) else NOT_YET
            )
        notes = next(filter(None, map(self.runs.findings, cases)), [])
        if detail := self.quoted(notes):
            return self.item(
                "checker", 1, "It has a note, which costs no points.", detail
            )
        return self.item("checker", 1, "It found nothing.")

    def count(self) -> Trial:
        counted = self.runs.answer.count(self.counted)
        if self.runs.is_racy() and not counted.ending.fault():
            counted = replace(counted, fault=self.runs.abreast(self.counted, 1).fault)
        if not counted.fault:
            rules.check_loads(counted.kernels, counted.input_bytes)
        if self.task.on_host:
            self.try_without_threads(counted)
        return counted

    def try_without_threads(self, counted: Trial) -> None:
        """The host can reach these arrays, so the kernels' loads prove little."""
        visible = [self.runs.trials[case] for case in self.runs.cases["visible"]]
        for case in (trial.case for trial in [counted, *visible] if not trial.fault):
            idle = self.runs.answer.attempt("profile", case, calls=1, only_grids=1)
            rules.check_without_threads(case, idle.fault)

    def speed(self, rule: Efficiency, counted: Trial) -> Speed | Trial:
        """Or the trial that failed."""
        answer = self.runs.answer
        if self.task.on_host and (refused := efficiency.without_copies(counted)):
            return refused
        if self.solution and rule.clock:
            # With the public seed, an answer could know the result by heart.
            case = replace(rule.timed, seed=self.counted.seed)
            timed = answer.attempt("gpu", case, TIMED_CALLS, timed=True)
            if timed.fault:
                return timed
            model = self.solution.attempt("gpu", case, TIMED_CALLS, timed=True)
            if model.fault:
                raise ToolError(f"the solution failed when it was timed: {model.fault}")
            return efficiency.by_clock(rule, timed, model)
        if counted.fault:
            return counted
        spent = efficiency.cost_of(answer, rule, counted)
        self.par = self.par or spent.amount
        speed = efficiency.by_profile(rule, counted, spent, self.par)
        if speed.share == 1:
            return speed
        command = feedback.repeat_command(self.lab, self.task, counted.case)
        more = f"For the costs by line: {command} BACKEND=profile\n"
        return replace(speed, detail=speed.detail + more)

    def cause_of(self, trial: Trial) -> str:
        if trial.case == self.counted and not trial.ending.breach:
            check = self.runs.answer.attempt("check", trial.case, calls=1)
            if found := self.quoted(findings_in(check.ending.output)):
                return found
        return feedback.quoted(trial.ending.output)

    def efficiency(self, rule: Efficiency, counted: Trial | None) -> Item:
        passed, count = len(self.runs.passed()), len(self.runs.trials)
        earned = self.all_or_nothing(passed / count, "efficiency")
        if counted is None or not earned:
            return self.item("efficiency", 0, "These points need right results.")
        speed = self.speed(rule, counted)
        if isinstance(speed, Trial):
            summary = f"It fails on {speed.case}, where efficiency is measured."
            detail = f"{feedback.inert(speed.fault)}\n"
            if passed == count:  # or else the reason has been given
                detail = self.cause_of(speed) + detail
            detail += self.repeat(speed.case)
            return self.item("efficiency", 0, summary, detail, feedback.kind_of(speed))
        detail = speed.detail
        if passed < count and speed.share:
            detail += (
                f"{passed} of the {count} cases pass, so that share of it counts.\n"
            )
        kind = "slower than the solution" * (speed.share < 1)
        item = self.item(
            "efficiency", earned * speed.share, speed.summary, detail, kind
        )
        return replace(item, cost=speed.cost, ratio=speed.ratio)

    def items(self) -> list[Item]:
        """What explains the most comes first."""
        self.runs.run()
        counted = self.count() if self.runs.passed() else None
        racy = self.runs.is_racy()
        reason = parallel.why_not(self.runs, counted) if counted else ""
        if racy or reason:  # a timed run might be spoiled, or hold the GPU for long
            self.solution = None
        items = [self.race()] if racy else []
        items += [self.correctness(part) for part in self.runs.cases]
        items += [] if racy else [self.checker()]
        if rule := self.task.efficiency:
            items.append(self.efficiency(rule, counted))
        if self.runs.answer.prints:
            items[-1] = replace(items[-1], detail=f"{items[-1].detail}{PRINTS}\n")
        if reason:
            share = self.task.serial_share
            items = [replace(one, score=round(share * one.score, 2)) for one in items]
            summary = f"The answer is not parallel: {reason}. "
            summary += f"So it keeps {share:.0%} of its points. {items[0].summary}"
            items[0] = replace(items[0], summary=summary, kind="not parallel")
        if counted and (reason := self.runs.answer.uses_host):
            items = [replace(item, review=reason) for item in items]
        return items
