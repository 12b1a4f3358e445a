"""How fast an answer is: by the profiler, or by a GPU's clock."""

import math
import statistics
from dataclasses import dataclass

from grader.catalogue import Efficiency
from grader.counts import (
    CARD_SMS,
    MEASURES,
    Kernel,
    cost,
    costliest_grid,
    measured,
    summed,
)
from grader.marks import share_of_bands
from grader.trial import Answer, Trial

TIMED_CALLS = 4
MAIN_SHARE = 0.25  # of the accesses; a smaller kernel may well have few blocks
NOTICEABLE = 1.1
FEW_ACCESSES = 1024  # as to a flag, or a total


@dataclass(frozen=True)
class Cost:
    amount: float
    detail: str


@dataclass(frozen=True)
class Speed:
    share: float  # of the points
    summary: str
    detail: str = ""
    cost: float = 0  # microseconds, or a count
    ratio: float = 0  # of that to the solution's


def median_ms(trial: Trial) -> float:
    """The first call is the warm-up."""
    return statistics.median(trial.ms[1:])


def is_main(kernel: Kernel, kernels: list[Kernel]) -> bool:
    return kernel.counts["accesses"] >= MAIN_SHARE * summed(kernels, "accesses")


def grids_of(trial: Trial) -> dict[str, float]:
    return {kernel.name: kernel.grid() for kernel in trial.kernels}


def full_grids(answer: Answer, rule: Efficiency, counted: Trial) -> dict[str, float]:
    """What the answer launches for the timed case on the whole card. No thread runs.

    A launcher may fail without its kernels' results. Then all that can be known is
    that a grid is fixed, if the first visible case has it too.
    """
    case = rule.grids or rule.timed
    trial = answer.attempt(
        "profile", case, calls=1, sms=CARD_SMS, only_grids=1, no_reply=1
    )
    if not trial.fault:
        return grids_of(trial)
    small = answer.attempt("profile", answer.task.visible[0], calls=1, sms=CARD_SMS)
    return dict(grids_of(small).items() & grids_of(counted).items())


def with_shared_grid(answer: Answer, counted: Trial, full: dict[str, float]) -> Trial:
    """A large fixed grid is meant for the whole card, so the modelled SMs get their
    share of it. That run counts if it is still right, as with a grid-stride loop."""
    for kernel in counted.kernels:
        blocks = round(kernel.grid())
        is_fixed = blocks > CARD_SMS and blocks == full.get(kernel.name)
        if is_fixed and is_main(kernel, counted.kernels):
            pair = f"{blocks} {math.ceil(blocks / CARD_SMS) * answer.task.sms}"
            again = answer.count(counted.case, grid_share=pair)
            if not again.fault and cost(again.kernels, {}) < cost(counted.kernels, {}):
                return again
    return counted


def is_one_of_many(kernel: Kernel, rule: Efficiency, full: dict[str, float]) -> bool:
    """Where launches count, most kernels are short. If such a one's grid grows with the
    case, a block has the same work on both, and that is what takes the time."""
    is_repeated = bool(rule.launch_share) and kernel.counts["launches"] > 1
    return is_repeated and full[kernel.name] > kernel.grid()


def cost_of(answer: Answer, rule: Efficiency, counted: Trial) -> Cost:
    if rule.weights:
        lines = [
            f"{measured(counted.kernels, key)} {MEASURES[key][0]}, at {weight:g} each\n"
            for key, weight in rule.weights.items()
        ]
        return Cost(cost(counted.kernels, rule.weights), "".join(lines))
    full, sms = full_grids(answer, rule, counted), answer.task.sms
    counted = with_shared_grid(answer, counted, full)
    kernels, total, detail = counted.kernels, 0.0, ""
    for kernel in kernels:
        us = cost([kernel], {}) / answer.task.counted_calls()
        detail += f"{kernel.name}: {us:.1f} us, limited by {kernel.limit}\n"
        is_known = is_main(kernel, kernels) and kernel.name in full
        if is_known and not is_one_of_many(kernel, rule, full):
            used = min(full[kernel.name], CARD_SMS)
            factor = (min(kernel.grid(), sms) / sms) / (used / CARD_SMS)
            us *= factor
            if factor > NOTICEABLE:
                detail += f"  On {rule.timed} its grid would use {used:.0f} of the "
                detail += f"{CARD_SMS} SMs, so that time counts {factor:.3g} times.\n"
        total += us
    if rule.launch_share:
        us = rule.launch_share * summed(kernels, "start ns") / 1000
        detail += f"Launches: {summed(kernels, 'launches')}, at {rule.launch_share:g} "
        detail += f"of their fixed cost: {us:.1f} us\n"
        total += us
    if answer.task.on_host:  # no overlap can hide kernels that take longer than that
        timeline = counted.program["call ns"] / 1000
        detail += f"The whole timeline, with the copies: {timeline:.1f} us\n"
        total = max(total, timeline)
    return Cost(total, detail)


def without_copies(counted: Trial) -> Speed | None:
    """A kernel can reach pinned memory by itself, but that is not what the lab asks."""
    accesses = counted.program["accesses to host"]
    if accesses <= FEW_ACCESSES:
        return None
    summary = f"On {counted.case} its kernels made {accesses} accesses to the host's "
    return Speed(0, f"{summary}memory. These points are for copies that overlap.")


def by_profile(rule: Efficiency, counted: Trial, spent: Cost, par: float) -> Speed:
    blocks = costliest_grid(counted.kernels, rule.weights)
    summary = f"On {counted.case} "
    if blocks < rule.least_blocks:
        summary += "the kernel that costs most leaves a GPU idle: "
        return Speed(
            0, f"{summary}it needs {rule.least_blocks} blocks, and has {blocks:.3g}."
        )
    if rule.weights:
        summary += f"the cost is {spent.amount:.0f}, {spent.amount / par:.2f} times "
        summary += f"the solution's {par:.0f}."
    else:
        summary += f"the predicted time is {spent.amount:.1f} us, "
        summary += f"{spent.amount / par:.2f} times the solution's {par:.1f} us."
    share = share_of_bands(spent.amount / par, rule.count_bands)
    wanted = f"Full points need at most {rule.count_bands[0]:g} times.\n"
    detail = spent.detail + wanted * (share < 1)
    return Speed(share, summary, detail, spent.amount, spent.amount / par)


def by_clock(rule: Efficiency, timed: Trial, solution: Trial) -> Speed:
    ratio = median_ms(timed) / median_ms(solution)
    summary = f"On {rule.timed} it took {median_ms(timed):.3g} ms, "
    summary += f"{ratio:.2f} times the solution's {median_ms(solution):.3g} ms."
    share = share_of_bands(ratio, rule.time_bands)
    return Speed(share, summary, "", 1000 * median_ms(timed), ratio)
