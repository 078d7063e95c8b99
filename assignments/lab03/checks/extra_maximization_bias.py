"""The book's example 6.7, as the student's own environment."""

from typing import Any

from rlgrade.checks import Observed, Question, Sample, Wrong, draw, environment, example
from rlgrade.checks.environment_judges import repeatable

extra_maximization_bias = Question(
    "extra_maximization_bias", "The maximization bias example, as an environment", 5
)


@extra_maximization_bias.check(story="MaximizationBias()")
@example(expected=[["Discrete", 3], ["Discrete", 10]])
def spaces(lab: Any) -> Observed:
    """It declares its spaces, and passes Gymnasium's check_env"""
    environment.conformance(lab.MaximizationBias())
    yield "the two spaces", environment.spaces(lab.MaximizationBias())


@extra_maximization_bias.check(weight=2, count=10)
def moves(lab: Any, seed: int, first: int = draw.one_of(*range(10))) -> Observed:
    """Even actions lead from A to B, and all others end the episode"""
    env = lab.MaximizationBias()
    for second in range(10):
        yield "the first state", environment.reset(env, None if second else seed)
        outcome = environment.step(env, first)
        yield "(next_state, reward, terminated, truncated)", outcome
        if not outcome[2]:
            next_state, _, *flags = environment.step(env, second)
            yield "(next_state, terminated, truncated)", (next_state, *flags)


def going_left(lab: Any) -> Any:
    if environment.play(lab.MaximizationBias(), [0], 0)["steps"] != [[1, 0, False, False]]:
        raise Wrong("action 0 does not lead from A to B, so B's rewards cannot be checked")
    return lab.MaximizationBias


@extra_maximization_bias.check()
def rewards(lab: Any, seed: int) -> Observed:
    """Leaving B pays a normal reward with mean -0.1 and standard deviation 1"""
    env = going_left(lab)()
    environment.reset(env, seed)

    def reward() -> float:
        env.reset()
        env.step(0)
        return float(environment.step(env, 3)[1])

    yield "reward > -0.1", Sample(lambda: reward() > -0.1, 12_000)
    yield "round(reward), at most 2 from 0", Sample(lambda: max(-2, min(2, round(reward()))), 3000)


@extra_maximization_bias.check("seed", judge=repeatable, count=1, hidden=1, episodes=4)
@example(first_seed=0)
def reruns(lab: Any, episodes: int, first_seed: int = draw.seeds()) -> Any:
    """A seed fixes the rewards that follow"""
    return environment.replays(going_left(lab), [0, 0], first_seed, episodes)
