"""Prioritized sweeping. Every script has one result, however the queue treats duplicates and ties.

Each step stands beside the changes that it makes. Unless a case says otherwise, Q starts at 0,
alpha is 1 and gamma is 0.8.
"""

from functools import partial
from typing import Any

from rlgrade.checks.model import Case, Question, case

from ..drivers.planners import Step, Table
from .scripts import TABLE, Changes, changed, counting_check, ends, on, script_check

ZEROS: Table = [[0, 0]] * 5
IDLE = ends(4, 0, 0, 4)  # has no error, so it only gives the queue another turn


def script(*lines: tuple[Step, Changes], Q: Table = ZEROS, **settings: Any) -> Case:
    tables: list[Any] = [Q]
    for _, changes in lines:
        tables.append(changed(tables[-1], changes))
    return case(
        agent="PrioritizedSweeping",
        Q=Q,
        steps=[step for step, _ in lines],
        expected=tables[1:],
        **{"planning_steps": 5, "alpha": 1.0, "gamma": 0.8, **settings},
    )


def count(script: Case, *updates: int) -> Case:
    return Case(script.inputs, list(updates))


partway = partial(script, Q=TABLE, alpha=0.25)
one_a_step = partial(script, planning_steps=1)

#   [ 0 ] -- 0 --> [ 1 ] -- 0 --> [ 2 ] -- 10 --> (end)
CHAIN: list[tuple[Step, Changes]] = [(on(0, 0, 0, 1), {}), (on(1, 1, 0, 2), {})]
WHOLE_CHAIN = script(*CHAIN, (ends(2, 0, 10, 3), {(2, 0): 10, (1, 1): 8, (0, 0): 6.4}))
SHORT_OF_STEPS = script(
    *CHAIN, (ends(2, 0, 10, 3), {(2, 0): 10, (1, 1): 8}), (IDLE, {(0, 0): 6.4}), planning_steps=2
)

# With one update a step, this leaves the pair (0, 0) in the queue, with priority 8.
#
#   [ 0 ] -- 0 --> [ 1 ] -- 10 --> (end)          [ 3 ] -- ? --> (end)
WAITING: list[tuple[Step, Changes]] = [(on(0, 0, 0, 1), {}), (ends(1, 0, 10, 2), {(1, 0): 10})]
SKIPPED = one_a_step(*WAITING, (ends(1, 0, 0, 2), {(1, 0): 0}), (ends(3, 0, 5, 2), {(3, 0): 5}))

PRIORITIZED_SWEEPING = Question(
    "prioritized_sweeping",
    "Prioritized sweeping",
    11,
    [
        script_check(
            "update",
            "A step with an error is queued and updated once, and there is no direct update",
            weight=2.5,
            cases=[
                partway((on(0, 1, 2, 1), {(0, 1): 3.05})),
                partway((on(1, 2, -3, 2), {(1, 2): 2.6})),
                partway((ends(0, 1, 2, 1), {(0, 1): 1.25})),
                partway((on(0, 1, 2, 1), {}), planning_steps=0),
                partway((on(0, 1, 2, 1), {(0, 1): 3.05}), (ends(0, 1, 7.05, 2), {(0, 1): 4.05})),
            ],
        ),
        script_check(
            "predecessors",
            "After each update, every predecessor of its state is considered",
            weight=2.5,
            cases=[
                WHOLE_CHAIN,
                script(
                    *CHAIN,
                    (on(2, 0, 1, 3), {(2, 0): 5, (1, 1): 4, (0, 0): 3.2}),
                    Q=[[0, 0], [0, 0], [0, 0], [5, 0]],
                ),
                script(  # three pairs lead to state 2
                    (on(0, 0, -1, 2), {(0, 0): -1}),
                    (on(0, 1, 0, 2), {}),
                    (on(1, 1, 3, 2), {(1, 1): 3}),
                    (ends(2, 0, 10, 3), {(2, 0): 10, (0, 0): 7, (0, 1): 8, (1, 1): 11}),
                ),
                script(  # a pair's outcome changes, and it now leads to state 2
                    (on(0, 0, 0, 1), {}),
                    (on(0, 0, 0, 2), {}),
                    (ends(2, 0, 10, 3), {(2, 0): 10, (0, 0): 8}),
                ),
                # A pair that leads to its own state is its own predecessor: 1, 1.8, 2.44.
                script((on(0, 0, 1, 0), {(0, 0): 2.44}), planning_steps=3),
                # With alpha below 1 an update leaves an error, which only a predecessor revisits.
                script(
                    (ends(1, 0, 8, 2), {(1, 0): 2}), (on(0, 0, 0, 1), {(0, 0): 0.4}), alpha=0.25
                ),
                script(
                    (on(0, 0, 8, 1), {(0, 0): 2}),
                    (ends(1, 1, -4, 2), {(1, 1): -1, (0, 0): 3.5}),
                    alpha=0.25,
                ),
            ],
        ),
        script_check(
            "queue",
            "The largest priority goes first, and the rest wait for later steps",
            weight=3,
            cases=[
                SHORT_OF_STEPS,
                script(  # two predecessors, and one planning step left for them
                    (on(0, 0, 0, 2), {}),
                    (on(1, 1, 0.25, 2), {}),
                    (ends(2, 0, 10, 3), {(2, 0): 10, (1, 1): 8.25}),
                    (IDLE, {(0, 0): 8}),
                    planning_steps=2,
                    threshold=0.5,
                ),
                one_a_step(  # the same two, and both have to wait
                    (on(0, 0, 0, 2), {}),
                    (on(1, 1, 0.25, 2), {}),
                    (ends(2, 0, 10, 3), {(2, 0): 10}),
                    (IDLE, {(1, 1): 8.25}),
                    (IDLE, {(0, 0): 8}),
                    threshold=0.5,
                ),
                one_a_step(  # a pair that has left the queue can join it again
                    *WAITING,
                    (IDLE, {(0, 0): 8}),
                    (ends(1, 1, 30, 2), {(1, 1): 30}),
                    (IDLE, {(0, 0): 24}),
                ),
                one_a_step(*WAITING, (ends(3, 0, 5, 2), {(0, 0): 8}), (IDLE, {(3, 0): 5})),
                one_a_step(*WAITING, (ends(3, 0, -9, 2), {(3, 0): -9}), (IDLE, {(0, 0): 8})),
                one_a_step(  # the error of (0, 0) falls to 0.8, but it was queued with 8
                    *WAITING,
                    (ends(1, 0, 1, 2), {(1, 0): 1}),
                    (ends(3, 0, 5, 2), {(0, 0): 0.8}),
                ),
                one_a_step(  # (0, 0) is queued with 8, and then with 24
                    *WAITING,
                    (ends(1, 1, 30, 2), {(1, 1): 30}),
                    (ends(3, 0, 15, 2), {(0, 0): 24}),
                ),
                one_a_step(  # the same two priorities do not add up to 32
                    *WAITING,
                    (ends(1, 1, 30, 2), {(1, 1): 30}),
                    (ends(3, 0, 28, 2), {(3, 0): 28}),
                ),
                one_a_step(*WAITING, (ends(3, 0, 30, 2), {(3, 0): 30})),
                one_a_step(  # state 1 falls from 10 to its other action's 5, so (0, 0) waits with 4
                    (on(0, 0, 0, 1), {(0, 0): 8}),
                    (ends(1, 0, -20, 2), {(1, 0): -20}),
                    (ends(3, 0, 6, 2), {(3, 0): 6}),
                    (IDLE, {(0, 0): 4}),
                    Q=[[0, 0], [10, 5], *ZEROS[2:]],
                ),
            ],
        ),
        script_check(
            "threshold",
            "Only an error above the threshold is updated, and skipping a pair costs no step",
            weight=2,
            cases=[
                script(
                    (ends(0, 0, 0.25, 4), {}),
                    (ends(0, 1, 0.5, 4), {}),
                    (ends(1, 0, 0.75, 4), {(1, 0): 0.1875}),
                    (ends(1, 1, -0.75, 4), {(1, 1): -0.1875}),
                    threshold=0.5,
                    alpha=0.25,
                ),
                script((ends(0, 0, 8e-5, 4), {}), (ends(0, 1, 1.2e-4, 4), {(0, 1): 1.2e-4})),
                script((on(0, 0, 0, 1), {}), (ends(1, 0, 0.6, 2), {(1, 0): 0.6}), threshold=0.5),
                SKIPPED,
                one_a_step(  # (0, 0) is popped with an error of just the threshold
                    *WAITING, (ends(0, 0, 0.5, 2), {}), (IDLE, {}), threshold=0.5
                ),
            ],
        ),
        counting_check(
            "`updates` counts the updates that were made, and no skipped pair",
            cases=[
                count(WHOLE_CHAIN, 0, 0, 3),
                count(SHORT_OF_STEPS, 0, 0, 2, 3),
                count(SKIPPED, 0, 1, 2, 3),
                count(script((ends(1, 0, 8, 2), {(1, 0): 2}), alpha=0.25), 1),
            ],
        ),
    ],
)
