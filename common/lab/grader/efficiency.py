"""How fast an answer is: by the profiler, or by a GPU's clock."""

import statistics
from dataclasses import dataclass

from grader.catalogue import Efficiency
from grader.counts import CARD_SMS, MEASURES, cost, costliest_grid, measured, summed
from grader.marks import share_of_bands
from grader.trial import Answer, Trial

TIMED_CALLS = 4
MAIN_SHARE = 0.25  # of the accesses; a smaller kernel may well have a fixed grid


@dataclass(frozen=True)
class Cost:
    amount: float
    detail: str


@dataclass(frozen=True)
class Speed:
    share: float  # of the points
    summary: str
    detail: str = ""


def median_ms(trial: Trial) -> float:
    """The first call is the warm-up."""
    return statistics.median(trial.ms[1:])


def fixed_grids(answer: Answer, counted: Trial) -> dict[str, float]:
    """The main kernels whose few blocks grow neither with the input nor with the card.

    They would fill the few SMs that are modelled, and leave a whole card idle.
    """
    least = MAIN_SHARE * summed(counted.kernels, "accesses")
    main = (one for one in counted.kernels if one.counts["accesses"] >= least)
    grids = {one.name: one.grid() for one in main if one.grid() < CARD_SMS}
    if not grids:
        return {}
    tiny = answer.attempt("profile", answer.task.visible[0], calls=1, sms=1)
    return {k.name: k.grid() for k in tiny.kernels if k.grid() == grids.get(k.name)}


def cost_of(answer: Answer, rule: Efficiency, counted: Trial) -> Cost:
    if rule.weights:
        lines = [
            f"{measured(counted.kernels, key)} {MEASURES[key][0]}, at {weight:g} each\n"
            for key, weight in rule.weights.items()
        ]
        return Cost(cost(counted.kernels, rule.weights), "".join(lines))
    fixed, total, detail = fixed_grids(answer, counted), 0.0, ""
    for kernel in counted.kernels:
        us = cost([kernel], {})
        detail += f"{kernel.name}: {us:.1f} us, limited by {kernel.limit}\n"
        if blocks := fixed.get(kernel.name):
            factor = CARD_SMS / max(blocks, answer.task.sms)
            us *= factor
            detail += f"  Its grid of {blocks:g} never grows, and the whole card has "
            detail += f"{CARD_SMS} SMs. So that time counts {factor:.3g} times.\n"
        total += us
    return Cost(total, detail)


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
    return Speed(share, summary, spent.detail + wanted * (share < 1))


def by_clock(rule: Efficiency, timed: Trial, solution: Trial) -> Speed:
    ratio = median_ms(timed) / median_ms(solution)
    summary = f"On {rule.timed} it took {median_ms(timed):.3g} ms, "
    summary += f"{ratio:.2f} times the solution's {median_ms(solution):.3g} ms."
    return Speed(share_of_bands(ratio, rule.time_bands), summary)
