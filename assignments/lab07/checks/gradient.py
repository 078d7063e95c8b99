"""From a batch of episodes to a direction: returns, baseline, gradient and normalising."""

from typing import Any

from rlgrade.checks.judges import close
from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers import formulas as drivers
from .policy import THETA, ZERO, finite_and_close


def to_go(id: str, title: str, table: list[Any]) -> Check:
    cases = [case(rewards=rewards, gamma=gamma, expected=due) for rewards, gamma, due in table]
    story = "rewards_to_go(np.array({rewards}), gamma={gamma})"
    return Check(id, title, drivers.rewards_to_go, close("the returns"), story, cases)


REWARDS_TO_GO = Question(
    "rewards_to_go",
    "Discounted rewards-to-go",
    5,
    [
        to_go(
            "discounted",
            "Each step's return discounts from that step on",
            [
                ([-2.0], 0.8, [-2]),
                ([1.0, -2.0, 5.0], 0.8, [2.6, 2, 5]),
                ([-0.5, 0.0, 3.0, -1.0], 0.9, [1.201, 1.89, 2.1, -1]),
                ([-1.0, -1.0, -1.0], 0.8, [-2.44, -1.8, -1]),
                ([-0.9] * 19 + [-1.0], 0.1, [-1] * 20),
            ],
        ),
        to_go(
            "limits",
            "Discounts of 0 and 1 work, and so do integer rewards",
            [
                ([1.0, -2.0, 5.0], 1.0, [4, 3, 5]),
                ([1.0, -2.0, 5.0], 0.0, [1, -2, 5]),
                ([1, -2, 4], 0.8, [1.96, 1.2, 4]),
            ],
        ),
    ],
)


def averaging(id: str, title: str, table: list[Any]) -> Check:
    cases = [case(returns=returns, expected=due) for returns, due in table]
    return Check(id, title, drivers.baseline, close("the baseline"), "baseline({returns})", cases)


BASELINE = Question(
    "baseline",
    "A baseline for each time step",
    5,
    [
        averaging(
            "equal",
            "Each time step has its own mean over the episodes",
            [
                ([[-3, 1]], [-3, 1]),
                ([[-6, -3, -1], [-2, 1, 4]], [-4, -1, 1.5]),
                ([[-9, -4, 2], [-2, 0, 1], [-1, -2, 6]], [-4, -2, 3]),
            ],
        ),
        averaging(
            "unequal",
            "An episode that has ended takes no part in the later means",
            [
                ([[-6, -3, -1], [-2]], [-4, -3, -1]),
                ([[-9], [-2, 0, 1], [-1, -5]], [-4, -2.5, 1]),
            ],
        ),
    ],
)

# Three steps under THETA, each as (state, action, mean, score).
A = [0.5, -0.2], [2, 0.3], [1.3, -1.7], [[0.35, 1], [-0.14, -0.4], [0.7, 2]]
B = [-0.8, 0.6], [0.3, 1.5], [-0.9, 2], [[-0.96, 0.4], [0.72, -0.3], [1.2, -0.5]]
C = [0, 0.4], [-0.4, 3.6], [0.6, 0.6], [[0, 0], [-0.4, 1.2], [-1, 3]]
FIRST = [0.5, -0.2], [1, 0], [0, 0], [[0.5, 0], [-0.2, 0], [1, 0]]  # and one under ZERO


def batch(
    due: Any,
    *episodes: Any,
    baseline: Any,
    used: bool = False,
    theta: Any = THETA,
    gamma: float = 0.8,
) -> Case:
    """Each episode is (steps, rewards, rewards-to-go)."""
    steps = [step for episode in episodes for step in episode[0]]
    return case(
        theta=theta,
        episodes=[[[s[0] for s in own], [s[1] for s in own], paid] for own, paid, _ in episodes],
        gamma=gamma,
        use_baseline=used,
        worked={
            "means": [step[2] for step in steps],
            "scores": [step[3] for step in steps],
            "returns": [episode[2] for episode in episodes],
            "baseline": baseline,
        },
        expected=due,
    )


def tell_batch(theta: Any, episodes: Any, gamma: float, use_baseline: bool, worked: Any) -> str:
    lines = [f"batch_gradient(theta={theta}, episodes, gamma={gamma}, {use_baseline=}), with"]
    for (states, actions, rewards), returns in zip(episodes, worked["returns"], strict=True):
        lines.append(f"  states {states}, actions {actions}, rewards {rewards}")
        lines.append(f"    (so the rewards-to-go are {show(returns)})")
    return "\n".join(lines)


def summing(id: str, title: str, cases: list[Case]) -> Check:
    needs = ["policy_mean", "grad_log_prob", "rewards_to_go", "baseline"]
    judge = close("the gradient")
    return Check(id, title, drivers.batch_gradient, judge, tell_batch, cases, needs=needs)


LONG = [A, B], [1, -5], [-3, -5]

BATCH_GRADIENT = Question(
    "batch_gradient",
    "The gradient of a batch",
    11,
    [
        summing(
            "one_episode",
            "An episode gives the sum of each score times its reward-to-go",
            [
                batch([[1, 0], [-0.4, 0], [2, 0]], ([FIRST], [2], [2]), baseline=[2], theta=ZERO),
                batch([[-0.7, -2], [0.28, 0.8], [-1.4, -4]], ([A], [-2], [-2]), baseline=[-2]),
                batch(
                    [[3.75, -5], [-3.18, 2.7], [-8.1, -3.5]], LONG, baseline=[-3, -5]
                ),  # -3 A - 5 B
                batch(  # -100 A - 50 B
                    [[13, -120], [-22, 55], [-130, -175]],
                    ([A, B], [-100, -50], [-100, -50]),
                    baseline=[-100, -50],
                    gamma=0.0,
                ),
            ],
        ),
        summing(
            "mean",
            "The episodes are averaged, whatever their lengths",
            [
                # (-2 A + 4 C) / 2, and (-3 A - 5 B + 4 C) / 2
                batch(
                    [[-0.35, -1], [-0.66, 2.8], [-2.7, 4]],
                    ([A], [-2], [-2]),
                    ([C], [4], [4]),
                    baseline=[1],
                ),
                batch(
                    [[1.875, -2.5], [-2.39, 3.75], [-6.05, 4.25]],
                    LONG,
                    ([C], [4], [4]),
                    baseline=[0.5, -5],
                ),
            ],
        ),
        summing(
            "baseline",
            "Each time step's baseline is taken from its rewards-to-go",
            [
                batch(  # (-3 A + 3 C) / 2
                    [[-0.525, -1.5], [-0.39, 2.4], [-2.55, 1.5]],
                    ([A], [-2], [-2]),
                    ([C], [4], [4]),
                    baseline=[1],
                    used=True,
                ),
                batch(  # (-2 A - 5 B + 2 C + 5 A) / 2
                    [[2.925, 0.5], [-2.41, 1.35], [-2.95, 7.25]],
                    LONG,
                    ([C, A], [-3, 5], [1, 5]),
                    baseline=[-1, 0],
                    used=True,
                ),
                batch(  # (3 C - 3 A - 3 B + 0 C + 3 A) / 3
                    [[0.96, -0.4], [-1.12, 1.5], [-2.2, 3.5]],
                    ([C], [3], [3]),
                    LONG,
                    ([C, A], [-0.8, 1], [0, 1]),
                    baseline=[0, -2],
                    used=True,
                ),
                batch(ZERO, LONG, baseline=[-3, -5], used=True),  # it is its own baseline
            ],
        ),
    ],
)


def scaling(id: str, title: str, table: list[Any]) -> Check:
    cases = [case(gradient=gradient, expected=due) for gradient, due in table]
    return Check(
        id, title, drivers.normalize, finite_and_close("the result"), "normalize({gradient})", cases
    )


NORMALIZE = Question(
    "normalize",
    "Normalise the gradient",
    3,
    [
        scaling(
            "length",
            "The whole matrix is scaled to length 1",
            [
                ([[3, 0], [0, 4], [0, 0]], [[0.6, 0], [0, 0.8], [0, 0]]),
                ([[1, -2], [3, 1], [-3, 1]], [[0.2, -0.4], [0.6, 0.2], [-0.6, 0.2]]),
                ([[0.03, 0], [0, 0], [-0.04, 0]], [[0.6, 0], [0, 0], [-0.8, 0]]),
            ],
        ),
        scaling(
            "tiny",
            "The 1e-8 is added to the length, so a zero gradient stays zero",
            [
                ([[0, 3], [0, 0], [0, 0]], [[0, 1], [0, 0], [0, 0]]),
                ([[0, 3e-8], [0, 0], [0, 0]], [[0, 0.75], [0, 0], [0, 0]]),
                (ZERO, ZERO),
            ],
        ),
    ],
)
