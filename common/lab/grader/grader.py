"""Grades a submission to a lab: each of its tasks, in a cell of its own."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader import carry, efficiency, feedback
from grader.catalogue import PARTS, Efficiency, Lab, Task
from grader.marking import Marking
from grader.marks import Item
from grader.process import Limits
from grader.runs import Runs
from grader.sandbox import Cell, Sandbox
from grader.submissions import Work, solution_of
from grader.toolchain import RefusedError, Toolchain
from grader.trial import Answer
from manifest import ROOT, ToolError


def tidied(text: str, cell: Cell) -> str:
    """Without the folders of this run, so that feedback is the same every time."""
    return text.replace(f"{cell.folder}/", "").replace(f"{ROOT}/", "")


@dataclass
class Grader:
    lab: Lab
    toolchain: Toolchain
    sandbox: Sandbox
    seed: str | None = None  # the instructor's; without it there are no hidden cases
    solutions: dict[str, Answer] = field(default_factory=dict)
    pars: dict[str, float] = field(default_factory=dict)  # the solution's costs

    def answer(self, task: Task, cell: Cell) -> Answer:
        examiner = self.toolchain.examiners / self.lab.name
        return Answer(task, cell, self.toolchain, examiner)

    def refusal(self, task: Task, reason: str, detail: str) -> list[Item]:
        parts = [part for part in PARTS if task.points[part]]
        parts = [part for part in parts if part != "hidden" or self.seed is not None]
        summary = f"No points: {feedback.inert(reason)}."
        items = [Item(task.name, part, 0, task.points[part], summary) for part in parts]
        kind = reason.partition(" (")[0].removeprefix("it ")
        return [
            replace(items[0], detail=feedback.quoted(detail), kind=kind),
            *items[1:],
        ]

    def cost_of_solution(self, task: Task, rule: Efficiency) -> float:
        with self.sandbox.cell() as cell:
            answer = self.answer(task, cell)
            try:
                answer.admit(solution_of(self.lab)[task.name].files)
                counted = answer.count(task.measured(self.seed))
            except RefusedError as refused:
                raise ToolError(f"the solution: {': '.join(refused.args)}") from refused
            if counted.fault:
                raise ToolError(
                    f"the solution, on {counted.case.text}: {counted.fault}"
                )
            return efficiency.cost_of(answer, rule, counted).amount

    def par(self, task: Task) -> float | None:
        """Students have no solution, and take lab.ini's word for its cost."""
        if task.efficiency is None:
            return None
        if self.seed is None:
            return task.efficiency.par
        if task.name not in self.pars:
            self.pars[task.name] = self.cost_of_solution(task, task.efficiency)
        return self.pars[task.name]

    def require_health(self, task: Task, cell: Cell) -> None:
        """No points are lost on a machine that has stopped working."""
        ending = cell.run(["true"], Limits(5))
        if ending.fault() and not ending.breach:
            raise ToolError(f"the sandbox has failed: {ending.output.strip()}")
        if solution := self.solutions.get(task.name):
            trial = solution.attempt("gpu", task.visible[0])
            if trial.fault:
                raise ToolError(f"the GPU has failed: {trial.ending.output.strip()}")

    def grade_task(self, task: Task, work: Work, sets_par: bool = False) -> list[Item]:
        if work.fault:
            return self.refusal(task, work.fault, "")
        cases = {"visible": task.visible}
        if self.seed is not None:
            cases["hidden"] = task.hidden(self.seed)
        par = None if sets_par else self.par(task)
        counted, solution = task.measured(self.seed), self.solutions.get(task.name)
        with self.sandbox.cell() as cell:
            answer = self.answer(task, cell)
            try:
                answer.admit(work.files)
                runs = Runs(answer, cases, counted)
                marking = Marking(self.lab, runs, counted, par, solution)
                items = marking.items()
                if sets_par and marking.par:
                    self.pars[task.name] = marking.par
            except RefusedError as refused:
                reason, detail = refused.args
                items = self.refusal(task, reason, tidied(detail, cell))
                # It compiled at home, where make lab had put that header.
                if self.lab.follows and (lost := carry.left_out(work.files, detail)):
                    why = f"it needs {lost}, which was not handed in"
                    items = [replace(item, review=why) for item in items]
            if not all(item.passed() for item in items):
                self.require_health(task, cell)
            if review := answer.review.reason():
                items = [replace(item, review=review) for item in items]
            return [replace(item, detail=tidied(item.detail, cell)) for item in items]

    def grade(self, works: dict[str, Work], sets_par: bool = False) -> list[Item]:
        return [
            item
            for task in self.lab.tasks
            for item in self.grade_task(task, works[task.name], sets_par)
        ]

    @contextlib.contextmanager
    def proven(self) -> Iterator[None]:
        """Grades the solution first, so that a broken machine costs no student marks.

        On a GPU the solution then stays built, to be timed beside each answer.
        """
        works = solution_of(self.lab)
        items = self.grade(works, sets_par=True)
        if not all(item.passed() for item in items):
            report = feedback.report(self.lab, items)
            raise ToolError(f"the lab's own solution loses points here:\n{report}")
        with contextlib.ExitStack() as stack:
            for task in self.lab.tasks:
                if self.toolchain.gpu:
                    answer = self.answer(task, stack.enter_context(self.sandbox.cell()))
                    answer.admit(works[task.name].files)
                    answer.build("gpu")
                    self.solutions[task.name] = answer
            yield
