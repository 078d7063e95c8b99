"""Dyna-Q and expected Dyna, with alpha = 0.25 and gamma = 0.8. A comment gives a step's target."""

from functools import partial

from rlgrade.checks.model import Check, Question

from .scripts import counted, counting_check, ends, on, plan, plan_check


def direct_check(agent: str, weight: float = 1.0) -> Check:
    alone = partial(plan, agent, planning_steps=0)
    return plan_check(
        "direct",
        "With no planning steps, it is Q-learning",
        weight=weight,
        cases=[
            alone(on(0, 1, 2, 1), gives={(0, 1): 3.05}),  # 2 + 0.8 * 9
            alone(on(1, 2, -3, 2), gives={(1, 2): 2.6}),  # -3 + 0.8 * -2
            alone(ends(0, 1, 2, 1), gives={(0, 1): 1.25}),  # 2
            alone(ends(1, 0, 6, 2), on(1, 0, 1, 1), gives={(1, 0): 4.3}),  # 1 + 0.8 * 9
        ],
    )


# Two pairs that do not affect each other, and two of which the newer raises the older's target.
OLD, NEW = on(0, 0, 6, 2), ends(3, 1, 4, 1)  # 4.4 and 4
INTO, RAISE = on(0, 0, 6, 3), ends(3, 0, 15, 1)  # 6 + 0.8 * 9, once Q[3, 0] is 9; and 15
UNPAID = on(3, 1, 0, 1)  # 7.2. A pair that pays nothing has been seen all the same
# One pair is tried four times, and its state has three pairs to the newest state's one.
OFTEN = ends(0, 1, 5, 1)
UNEVEN = [OFTEN, OFTEN, OLD, OFTEN, ends(0, 2, 8, 1), OFTEN, NEW]
# A pair with five different outcomes is still one pair. The last pays 6, and their mean is 4.
FICKLE = [ends(0, 0, reward, 2) for reward in (2, 3, 4, 5, 6)]

dyna = partial(plan, "DynaQ", planning_steps=1)

DYNA_Q = Question(
    "dyna_q",
    "Dyna-Q",
    9,
    [
        direct_check("DynaQ", 2),
        plan_check(
            "replay",
            "Each planning step is one more update with alpha, from a remembered step",
            weight=2,
            cases=[
                dyna(on(0, 1, 2, 1), gives={(0, 1): 4.5875}),  # 9.2 twice
                dyna(on(0, 1, 2, 1), planning_steps=2, gives={(0, 1): 5.740625}),
                dyna(on(1, 1, -1, 1), gives={(1, 1): 7.635}),  # 6.2, then -1 + 0.8 * 8.3
                # Each update raises the next one's target: 17.2, 18.84 and 20.398.
                dyna(on(1, 1, 10, 1), planning_steps=2, gives={(1, 1): 14.847625}),
            ],
        ),
        plan_check(
            "model",
            "The model holds each pair's last outcome, with its terminated flag",
            weight=2,
            cases=[
                dyna(ends(0, 1, 2, 1), gives={(0, 1): 1.4375}),  # 2 twice
                dyna(ends(0, 1, -5, 2), on(0, 1, 2, 1), gives={(0, 1): 4.5875}),
                dyna(on(0, 1, -5, 3), ends(0, 1, 2, 1), gives={(0, 1): 1.4375}),
                dyna(ends(0, 1, 6, 1), on(0, 1, 2.8, 1), gives={(0, 1): 4.9375}),  # 10 twice
                dyna(
                    *(on(0, 0, 1, 1), ends(0, 0, 6, 3), on(1, 2, -3, 2)),  # 6 and -4.6
                    gives=[(1 / 2, {(0, 0): 3, (1, 2): 2.6}), (1 / 2, {(1, 2): 0.8})],
                ),
            ],
        ),
        plan_check(
            "draws",
            "After the direct update, draws are independent and uniform over the pairs seen",
            weight=2,
            cases=[
                dyna(
                    *(INTO, RAISE),
                    gives=[(1 / 2, {(0, 0): 4.8, (3, 0): 9}), (1 / 2, {(3, 0): 10.5})],
                ),
                dyna(
                    *(OLD, NEW),
                    planning_steps=2,
                    gives=[
                        (1 / 4, {(0, 0): 3.05, (3, 1): 1}),
                        (1 / 2, {(0, 0): 2.6, (3, 1): 1.75}),
                        (1 / 4, {(3, 1): 2.3125}),
                    ],
                ),
                dyna(
                    *(OLD, UNPAID),
                    runs=100,
                    gives=[(1 / 2, {(0, 0): 2.6, (3, 1): 1.8}), (1 / 2, {(3, 1): 3.15})],
                ),
                dyna(
                    *(*FICKLE, NEW),
                    runs=250,
                    gives=[(1 / 2, {(0, 0): 3, (3, 1): 1}), (1 / 2, {(3, 1): 1.75})],
                ),
                dyna(
                    *(OLD, NEW),
                    runs=100,
                    one_agent=True,
                    gives=[(1 / 2, {(0, 0): 2.6, (3, 1): 1}), (1 / 2, {(3, 1): 1.75})],
                ),
                dyna(
                    *UNEVEN,
                    runs=600,
                    gives=[
                        (1 / 4, {(0, 0): 2.6, (3, 1): 1}),
                        (1 / 4, {(0, 1): 2, (3, 1): 1}),
                        (1 / 4, {(0, 2): -1, (3, 1): 1}),
                        (1 / 4, {(3, 1): 1.75}),
                    ],
                ),
            ],
        ),
        counting_check(
            "`updates` counts direct and planning updates alike",
            cases=[counted("DynaQ", 0, [1, 2, 3, 4]), counted("DynaQ", 5, [6, 12, 18, 24])],
        ),
    ],
)

expected = partial(plan, "ExpectedDyna", planning_steps=1)
# Enough runs that code which samples the outcomes shows every one of them.
mixed = partial(expected, runs=60)

EXPECTED_DYNA = Question(
    "expected_dyna",
    "Dyna with expected updates",
    9,
    [
        direct_check("ExpectedDyna", 1.5),
        plan_check(
            "backup",
            "An expected update has step size 1, and stops at a terminated outcome",
            weight=2,
            cases=[
                expected(on(0, 1, 2, 1), gives={(0, 1): 9.2}),
                expected(on(1, 2, -3, 2), gives={(1, 2): -4.6}),
                expected(ends(0, 1, 2.5, 1), gives={(0, 1): 2.5}),
                # The direct update gives 8.3, and the first expected one 5.64.
                expected(on(1, 1, -1, 1), planning_steps=2, gives={(1, 1): 3.512}),
                # Here they give 11.05 and 18.84, so the pair stays the best of its state.
                expected(on(1, 1, 10, 1), planning_steps=2, gives={(1, 1): 25.072}),
            ],
        ),
        plan_check(
            "counts",
            "Each outcome weighs as much as it has occurred",
            weight=3,
            cases=[
                mixed(on(0, 1, 2, 1), on(0, 1, -3, 2), gives={(0, 1): 2.3}),  # 9.2 and -4.6
                mixed(*[ends(0, 1, 0, 2)] * 2, ends(0, 1, 9, 2), gives={(0, 1): 3}),
                mixed(ends(0, 1, 2, 1), on(0, 1, 2, 1), gives={(0, 1): 5.6}),  # 2 and 9.2
                mixed(
                    *(on(0, 1, 2, 1), on(0, 1, 2, 3), on(0, 1, 2, 1), on(0, 1, 2, 2)),
                    gives={(0, 1): 6.6},  # 9.2 twice, 7.6 and 0.4
                ),
            ],
        ),
        plan_check(
            "draws",
            "After the direct update, pairs are drawn as in Dyna-Q",
            weight=1.5,
            cases=[
                expected(
                    *(INTO, RAISE),
                    gives=[(1 / 2, {(0, 0): 13.2, (3, 0): 9}), (1 / 2, {(3, 0): 15})],
                ),
                expected(
                    *(OLD, NEW),
                    planning_steps=2,
                    gives=[
                        (1 / 4, {(0, 0): 4.4, (3, 1): 1}),
                        (1 / 2, {(0, 0): 4.4, (3, 1): 4}),
                        (1 / 4, {(3, 1): 4}),
                    ],
                ),
                expected(
                    *(OLD, UNPAID),
                    runs=100,
                    gives=[(1 / 2, {(0, 0): 4.4, (3, 1): 1.8}), (1 / 2, {(3, 1): 7.2})],
                ),
                expected(
                    *(*FICKLE, NEW),
                    runs=250,
                    gives=[(1 / 2, {(0, 0): 4, (3, 1): 1}), (1 / 2, {(3, 1): 4})],
                ),
                expected(
                    *(OLD, NEW),
                    runs=100,
                    one_agent=True,
                    gives=[(1 / 2, {(0, 0): 4.4, (3, 1): 1}), (1 / 2, {(3, 1): 4})],
                ),
                expected(
                    *UNEVEN,
                    runs=600,
                    gives=[
                        (1 / 4, {(0, 0): 4.4, (3, 1): 1}),
                        (1 / 4, {(0, 1): 5, (3, 1): 1}),
                        (1 / 4, {(0, 2): 8, (3, 1): 1}),
                        (1 / 4, {(3, 1): 4}),
                    ],
                ),
            ],
        ),
        counting_check(
            "`updates` counts direct and expected updates alike",
            cases=[
                counted("ExpectedDyna", 0, [1, 2, 3, 4]),
                counted("ExpectedDyna", 5, [6, 12, 18, 24]),
            ],
        ),
    ],
)
