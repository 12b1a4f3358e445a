"""Whether an answer's threads share its work."""

from grader.counts import summed, threads_at_work
from grader.runs import Runs
from grader.trial import Trial

SHARE_IT = "Many threads must each do a part of the work, and not all of it"


def repeated(runs: Runs) -> str:
    """Threads that each do the whole work store in the same places, which the checker
    reports. If one thread alone is then right, that shows how much work there is."""
    suspects = [trial for trial in runs.passed() if runs.findings(trial.case)]
    if not suspects:
        return ""
    answer, case = runs.answer, max(suspects, key=lambda one: one.input_bytes).case
    alone = answer.attempt("profile", case, calls=1, one_thread=1)
    work = summed(alone.kernels, "accesses")
    if alone.fault or work < answer.task.least_threads:
        return ""
    if summed(answer.attempt("profile", case, calls=1).kernels, "busiest") < work:
        return ""
    return f"on {case}, one thread does as much as it would alone. {SHARE_IT}"


def uneven(runs: Runs, counted: Trial) -> str:
    task = runs.answer.task
    least, trials = task.least_threads, [counted]
    if counted.ending.fault():  # too slow, perhaps, for this very reason
        ended = (one for one in runs.trials.values() if not one.ending.fault())
        largest = sorted(ended, key=lambda one: -one.input_bytes)[:4]
        trials = [runs.answer.attempt("profile", one.case, calls=1) for one in largest]
        least = min(least, 2)  # these have little work to share
    # A case of one element proves nothing.
    trials = [t for t in trials if summed(t.kernels, "accesses") >= task.least_threads]
    if not trials:
        return ""
    shown = max(trials, key=lambda one: threads_at_work(one.kernels))
    threads = threads_at_work(shown.kernels)
    if threads < least:
        why = f"{1 / max(threads, 1):.0%} of all accesses to memory, and at least "
        why += f"{task.least_threads:g} must share them"
    elif (busiest := summed(counted.kernels, "busiest")) > task.most_accesses:
        why = f"{busiest} accesses to memory, and may make {task.most_accesses:g}. "
        why += SHARE_IT
    else:
        return ""
    return f"on {shown.case}, one thread makes {why}"


def why_not(runs: Runs, counted: Trial) -> str:
    """Empty if the answer is parallel."""
    return repeated(runs) or uneven(runs, counted)
